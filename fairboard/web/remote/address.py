"""The address of this page as a friend's device can open it."""

from __future__ import annotations

import json
from dataclasses import dataclass

from js import fetch, window
from pyodide.ffi import JsException

from fairboard.web.remote.wire import relay_address

_ONLY_HERE = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")
_NO_WAY_IN = (
    "This link opens only on this computer. For a friend far away, use a copy hosted on the web. "
    "For one on your network, run"
)


@dataclass(frozen=True, slots=True)
class Address:
    url: str
    caveat: str = ""
    is_only_here: bool = False
    """If so, the caveat is followed by the command that lets other devices in."""


async def shareable_address() -> Address:
    location = window.location
    here = str(location.origin + location.pathname)
    if location.hostname not in _ONLY_HERE:
        return Address(here)
    if relay_address() == here.removesuffix("index.html") and (url := await _ask_server()):
        return Address(url, "This link opens on devices in the same network as this computer.")
    return Address(here, _NO_WAY_IN, is_only_here=True)


async def _ask_server() -> str:
    """`fairboard serve` tells a page on its own machine where other devices can find it."""
    try:
        response = await fetch(relay_address() + "addresses", cache="no-store")
        return str(json.loads(await response.text())["urls"][0])
    except (JsException, ValueError, LookupError, TypeError):
        return ""
