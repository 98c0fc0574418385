"""Gives a seat's `Live` a WebSocket and a clock."""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic
from typing import Any

from js import WebSocket, document, window
from pyodide.ffi import JsException

from engine.backgammon.match import Match
from engine.fairplay.remote.client import Connect, Disconnect, Send
from engine.fairplay.remote.frames import PATH
from engine.fairplay.remote.live import Live
from fairboard.web.dom import DomEvent
from fairboard.web.scope import Scope

_TICK_SECONDS = 0.5


def relay_address() -> str:
    """Empty in a copy of the site that has no relay."""
    return str(window.fairboardBoot.relay)


class Wire:
    """`stirred` is called whenever something may have happened, and must call `poll`."""

    def __init__(self, scope: Scope, live: Live[Match], stirred: Callable[[], object]) -> None:
        self._scope = scope
        self._live = live
        self._stirred = stirred
        self._socket: Any = None
        self._connection = scope.child()
        scope.listen(window, "online", self._hurry)
        scope.listen(document, "visibilitychange", self._hurry)
        scope.after(_TICK_SECONDS, self._tick)

    def poll(self) -> None:
        if self._scope.closed:
            return
        for command in self._live.poll(monotonic()):
            match command:
                case Connect():
                    self._connect()
                case Send(text) if self._socket.readyState == WebSocket.OPEN:
                    self._socket.send(text)
                case Disconnect():
                    self._connection.close()

    def _connect(self) -> None:
        self._connection.close()
        self._connection = connection = self._scope.child()
        try:
            self._socket = socket = WebSocket.new(relay_address().replace("http", "ws", 1) + PATH)
        except JsException:  # A secure page may not open a plain socket.
            self._live.client.closed(monotonic())
            return
        connection.defer(socket.close)
        for type in ("open", "message", "close"):
            connection.listen(socket, type, self._heard)

    def _heard(self, event: DomEvent) -> None:
        match event.type:
            case "open":
                self._live.client.opened(monotonic())
            case "message":
                self._live.received(str(event.data), monotonic())
            case "close":
                self._live.client.closed(monotonic())
        self._stirred()

    def _hurry(self, _: DomEvent) -> None:
        self._live.client.hurry()
        self._stirred()

    def _tick(self) -> None:
        self._scope.after(_TICK_SECONDS, self._tick)
        self._stirred()
