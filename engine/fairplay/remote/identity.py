"""Who a player is: a key, made silently, and a name."""

from __future__ import annotations

from engine.fairplay.remote.sodium import Sodium, derive
from engine.fairplay.signing import Signer

SECRET_BYTES = 32


class Identity:
    def __init__(self, sodium: Sodium, secret: bytes, name: str) -> None:
        self.sodium = sodium
        self.name = name
        self.signer = sodium.signer(secret)
        self.key = self.signer.public_key
        self._secret = secret

    def named(self, name: str) -> Identity:
        return Identity(self.sodium, self._secret, name)

    def signer_for_room(self, room: bytes) -> Signer:
        """A key for one room, so that a relay cannot tell that two rooms have the same player."""
        return self.sodium.signer(derive(self._secret, "room signer", room))
