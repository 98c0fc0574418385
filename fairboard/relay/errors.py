"""How the relay says no."""

from engine.fairplay.lobby import frames as lobby
from engine.fairplay.remote.frames import Reason, Refusal


class DatabaseError(Exception):
    """The database cannot be used. The message says why, and holds no password."""


class RefusedError(Exception):
    """A request that is answered with a refusal. The two protocols name shared reasons alike."""

    def __init__(self, reason: Reason | lobby.Reason, text: str) -> None:
        super().__init__(text)
        self.reason = reason

    @property
    def refusal(self) -> Refusal:
        return Refusal(Reason(self.reason.value), str(self))

    def in_lobby(self, request: str = "") -> lobby.Refusal:
        return lobby.Refusal(lobby.Reason(self.reason.value), str(self), request)
