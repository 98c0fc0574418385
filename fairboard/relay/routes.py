"""The relay as part of an aiohttp application: its routes, its chores and its shutdown."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress

from aiohttp import WSCloseCode, web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from engine.fairplay.remote.frames import LARGEST_REQUEST, PATH
from fairboard.relay.addresses import Network, client_address
from fairboard.relay.conversation import Conversation
from fairboard.relay.database import Database
from fairboard.relay.errors import RefusedError
from fairboard.relay.hub import Hub
from fairboard.relay.limits import Door, Limits
from fairboard.relay.metrics import Metrics
from fairboard.relay.outlet import Outlet
from fairboard.relay.rooms import Rooms

HEARTBEAT_SECONDS = 40
CHORES_EVERY_SECONDS = 300


class Relay:
    def __init__(
        self, database: Database, limits: Limits | None = None, proxies: Sequence[Network] = ()
    ) -> None:
        """The relay closes the database when it stops. `proxies` may name a request's client."""
        self.limits = limits or Limits()
        self.metrics = Metrics()
        self.hub = Hub()
        self.rooms = Rooms(database, self.hub, self.limits, self.metrics)
        self._database, self._proxies = database, proxies
        self._door = Door(self.limits)
        self._outlets: set[Outlet] = set()
        self.metrics.connections.set_function(lambda: self._door.connections)
        self.metrics.occupied_rooms.set_function(lambda: len(self.hub.occupied))

    def add_to(self, app: web.Application) -> None:
        app.router.add_get(f"/{PATH}", self._connect)
        app.router.add_get("/metrics", self._report)
        app.cleanup_ctx.append(self._running)
        app.on_shutdown.append(self._say_goodbye)

    async def _connect(self, request: web.Request) -> web.WebSocketResponse:
        """Pages of any origin may connect: there is no cookie or other authority to borrow."""
        socket = web.WebSocketResponse(
            compress=False, heartbeat=HEARTBEAT_SECONDS, max_msg_size=2 * LARGEST_REQUEST
        )
        await socket.prepare(request)
        if request.transport is None:
            return socket
        forwarded = request.headers.getall("X-Forwarded-For", ())
        client = client_address(request.remote or "", forwarded, self._proxies)
        outlet = Outlet(socket, request.transport, self.limits.unread_bytes, self.metrics)
        self._outlets.add(outlet)
        try:
            with self._door.entered(client, time.monotonic()) as bucket:
                await Conversation(self.rooms, self.limits, outlet, client, bucket).hold(socket)
        except RefusedError as error:  # In a frame, since a page cannot read a failed handshake.
            outlet.send(error.refusal)
        finally:
            self._outlets.remove(outlet)
        await outlet.close(WSCloseCode.POLICY_VIOLATION)
        return socket

    async def _report(self, request: web.Request) -> web.Response:
        headers = {"Content-Type": CONTENT_TYPE_LATEST, "Cache-Control": "no-store"}
        return web.Response(body=generate_latest(self.metrics.registry), headers=headers)

    async def _running(self, app: web.Application) -> AsyncIterator[None]:
        chores = asyncio.create_task(self._do_chores())
        yield
        chores.cancel()
        with suppress(asyncio.CancelledError):
            await chores
        await self.rooms.drain()
        self._database.close()

    async def _do_chores(self) -> None:
        while True:
            await self.rooms.expire()
            self._door.forget_the_departed(time.monotonic())
            await asyncio.sleep(CHORES_EVERY_SECONDS)

    async def _say_goodbye(self, app: web.Application) -> None:
        await self.rooms.drain()
        await asyncio.gather(*(outlet.close(WSCloseCode.GOING_AWAY) for outlet in self._outlets))
