"""The secret that admits its holder to a relay's room, and all that derives from it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from engine.fairplay.handshake import NONCE_BYTES
from engine.fairplay.remote.identity import Identity
from engine.fairplay.remote.linktext import Fault, Kind, LinkError, write_fragment
from engine.fairplay.remote.sodium import derive
from engine.fairplay.signing import KEY_BYTES

SECRET_BYTES = 16
REFERENCE_BYTES = 8


@dataclass(frozen=True)
class Room:
    """A room as a relay knows it. The host's key is part of its name, so nobody can take it."""

    id: bytes
    host: bytes

    @cached_property
    def address(self) -> bytes:
        return sha256(b"fairboard room address 1\0" + self.id + self.host).digest()


@dataclass(frozen=True, slots=True, repr=False)
class Invite:
    secret: bytes
    host: bytes
    """The key that the host made for this room."""

    @classmethod
    def make(cls, host: Identity, secret: bytes) -> Invite:
        return cls(secret, host.signer_for_room(derive(secret, "room id")).public_key)

    @classmethod
    def from_bytes(cls, body: bytes) -> Invite:
        if len(body) != SECRET_BYTES + KEY_BYTES:
            raise LinkError(Fault.ALTERED)
        return cls(body[:SECRET_BYTES], body[SECRET_BYTES:])

    def to_bytes(self) -> bytes:
        return self.secret + self.host

    @property
    def fragment(self) -> str:
        """What follows the page's address. Browsers send no fragment to any server."""
        return write_fragment(Kind.INVITE, self.to_bytes())

    @property
    def room(self) -> Room:
        return Room(derive(self.secret, "room id"), self.host)

    @property
    def encryption_key(self) -> bytes:
        return derive(self.secret, "room encryption")

    @property
    def nonce(self) -> bytes:
        """The nonce of the offer that this invite is for."""
        return derive(self.secret, "offer nonce")[:NONCE_BYTES]

    @property
    def reference(self) -> str:
        return reference_of(self.nonce)


def reference_of(nonce: bytes) -> str:
    """The name that a match is stored under. Its invite and all its turn links give the same."""
    return nonce[:REFERENCE_BYTES].hex()
