"""How a command says that it cannot do what was asked."""


class CommandError(Exception):
    """Its message is shown as one line on standard error, and the status is non-zero."""
