"""libsodium through PyNaCl, for the relay, the command line and the tests."""

from nacl import bindings
from nacl.exceptions import CryptoError


class _Signer:
    def __init__(self, seed: bytes) -> None:
        self.public_key, self._secret_key = bindings.crypto_sign_seed_keypair(seed)

    def sign(self, message: bytes) -> bytes:
        return bindings.crypto_sign(message, self._secret_key)[: bindings.crypto_sign_BYTES]


class _NativeSodium:
    def signer(self, seed: bytes) -> _Signer:
        return _Signer(seed)

    def check_signature(self, public_key: bytes, message: bytes, signature: bytes) -> bool:
        # The binding hands both to C without looking at their lengths.
        sizes = bindings.crypto_sign_PUBLICKEYBYTES, bindings.crypto_sign_BYTES
        if (len(public_key), len(signature)) != sizes:
            return False
        try:
            bindings.crypto_sign_open(signature + message, public_key)
        except CryptoError:
            return False
        return True

    def encrypt(self, key: bytes, nonce: bytes, plain: bytes) -> bytes:
        return bindings.crypto_secretbox(plain, nonce, key)

    def decrypt(self, key: bytes, nonce: bytes, box: bytes) -> bytes | None:
        try:
            return bindings.crypto_secretbox_open(box, nonce, key)
        except CryptoError:
            return None


SODIUM = _NativeSodium()
