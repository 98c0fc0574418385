"""The two things the log needs from Ed25519. The implementations live outside the engine."""

from __future__ import annotations

from typing import Protocol

KEY_BYTES = 32
SIGNATURE_BYTES = 64


class Signer(Protocol):
    @property
    def public_key(self) -> bytes: ...

    def sign(self, message: bytes) -> bytes: ...


class SignatureCheck(Protocol):
    def __call__(self, public_key: bytes, message: bytes, signature: bytes) -> bool:
        """Whether the signature is good. A small-order key has no good signature."""
