"""The stored form of the secret that a player's key is made from."""

from __future__ import annotations

from engine.fairplay import canonical
from engine.fairplay.fields import Fields
from engine.fairplay.remote.identity import SECRET_BYTES

_VERSION = 1
IDENTITY = "identity"
"""Its key in the store of items."""


def write_secret(secret: bytes) -> str:
    return canonical.encode({"version": _VERSION, "secret": secret.hex()}).decode()


def read_secret(text: str) -> bytes:
    """Raises `FairPlayError`."""
    fields = Fields(canonical.decode(text, 1000), "version", "secret")
    fields.integer("version", _VERSION, _VERSION)
    return fields.hex("secret", SECRET_BYTES)
