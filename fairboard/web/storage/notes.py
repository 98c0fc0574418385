"""Small texts in `localStorage`, which can be read before anything is drawn."""

from __future__ import annotations

from contextlib import suppress

from js import window
from pyodide.ffi import JsException


class Notes:
    """Nothing here is precious, so a browser that refuses storage just forgets."""

    def __init__(self, namespace: str) -> None:
        self._prefix = f"{namespace}:"

    def get(self, key: str) -> str:
        with suppress(JsException, AttributeError):
            return str(window.localStorage.getItem(self._prefix + key) or "")
        return ""

    def put(self, key: str, text: str) -> None:
        with suppress(JsException, AttributeError):
            window.localStorage.setItem(self._prefix + key, text)

    def remove(self, key: str) -> None:
        with suppress(JsException, AttributeError):
            window.localStorage.removeItem(self._prefix + key)
