"""Asks the lobby for what it publishes. Every failure is a `LobbyError`."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any, TypeVar

from js import AbortSignal, fetch
from pyodide.ffi import JsException

from fairboard.web.lobby.errors import UNREACHABLE, LobbyError
from fairboard.web.remote.wire import relay_address

T = TypeVar("T")

_PATIENCE_MILLISECONDS = 20_000
_UNREADABLE = "The lobby’s answer cannot be read. It may run another version of Fairboard."


async def fetch_text(path: str) -> str:
    try:
        signal = AbortSignal.timeout(_PATIENCE_MILLISECONDS)
        response = await fetch(f"{relay_address()}api/{path}", cache="no-store", signal=signal)
        text = str(await response.text())
    except JsException as error:
        raise LobbyError(UNREACHABLE) from error
    if response.ok:
        return text
    try:
        problem = f"{json.loads(text)['error']}."
    except (ValueError, LookupError, TypeError):  # A proxy answered in the lobby's place.
        problem = f"The lobby cannot be reached (status {response.status})."
    raise LobbyError(problem)


async def fetch_report(path: str, read: Callable[[Any], T]) -> T:
    text = await fetch_text(path)
    try:
        return read(json.loads(text))
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise LobbyError(_UNREADABLE) from error
