"""How the relay says no."""

from engine.fairplay.remote.frames import Reason, Refusal


class DatabaseError(Exception):
    """The database cannot be opened. The message says why, and holds no password."""


class RefusedError(Exception):
    """A request that is answered with a `Refusal`."""

    def __init__(self, reason: Reason, text: str) -> None:
        super().__init__(text)
        self.refusal = Refusal(reason, text)
