"""What goes wrong between the page and the lobby."""

UNREACHABLE = "The lobby cannot be reached. Check your connection."


class LobbyError(Exception):
    """Its message is fit to show."""
