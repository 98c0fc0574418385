"""Matches between strangers: what a page and a lobby say, and what each does, without I/O."""
