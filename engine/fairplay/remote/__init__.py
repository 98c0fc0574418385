"""A signed match between devices, through a relay or by links alone. Nothing here does I/O."""
