"""Everything in Fairboard that touches the outside: the page, the server and the command."""

__version__ = "0.1.0"
