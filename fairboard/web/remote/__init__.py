"""What every signed match between devices needs in the page: a key, storage and a socket."""
