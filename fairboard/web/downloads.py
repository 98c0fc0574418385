"""Hands the player a file."""

from __future__ import annotations

from js import URL, Blob, document, window
from pyodide.ffi import JsProxy, to_js

_SECONDS_TO_SAVE = 60


def download(name: str, content: str | bytes | JsProxy, media_type: str) -> None:
    """`content` may be a `Blob`."""
    link = document.createElement("a")
    link.href = address = URL.createObjectURL(Blob.new(to_js([content]), type=media_type))
    link.download = name
    link.click()
    window.setTimeout(URL.revokeObjectURL.bind(URL), _SECONDS_TO_SAVE * 1000, address)
