"""The server that connects players. Between friends it stores and forwards only ciphertext."""
