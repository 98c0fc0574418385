"""The sending side of one WebSocket. It never makes a sender wait, and never holds much."""

import asyncio
from collections import deque
from contextlib import suppress

from aiohttp import web

from engine.fairplay.remote.frames import Refusal, Reply, write_frame
from fairboard.relay.metrics import Metrics

_SECONDS_TO_CLOSE = 1


class Outlet:
    def __init__(
        self,
        socket: web.WebSocketResponse,
        transport: asyncio.Transport,
        most_bytes: int,
        metrics: Metrics,
    ) -> None:
        self._socket, self._transport = socket, transport
        self._most_bytes, self._metrics = most_bytes, metrics
        self._queue: deque[str] = deque()
        self._bytes = 0
        self._writer: asyncio.Task[None] | None = None

    def send(self, reply: Reply) -> None:
        if isinstance(reply, Refusal):
            self._metrics.refusals.labels(reply.reason.value).inc()
        self.send_text(write_frame(reply))

    def send_text(self, text: str) -> None:
        if self._transport.is_closing():
            return
        if self._bytes + len(text) > self._most_bytes:
            # It loses nothing: when it comes back, it reads on from the database.
            self._metrics.slow_readers.inc()
            self._transport.abort()
            return
        self._queue.append(text)
        self._bytes += len(text)
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())

    async def close(self, code: int) -> None:
        """Send what is waiting and say goodbye, unless the other end is too slow for that."""
        try:
            async with asyncio.timeout(_SECONDS_TO_CLOSE):
                if self._writer:
                    await asyncio.shield(self._writer)
                await self._socket.close(code=code)
        except TimeoutError:
            self._transport.abort()

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while self._queue:
                await self._socket.send_str(self._queue[0])
                self._bytes -= len(self._queue.popleft())
