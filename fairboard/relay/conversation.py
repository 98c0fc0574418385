"""One client's connection: reads its requests, meters them and hands them to the rooms."""

import asyncio
import time

from aiohttp import WSMessage, WSMsgType, web

from engine.fairplay.errors import MalformedError
from engine.fairplay.remote.frames import (
    LARGEST_REQUEST,
    Append,
    Ping,
    Pong,
    Reason,
    Refusal,
    Subscribe,
    read_request,
)
from fairboard.relay.errors import RefusedError
from fairboard.relay.hub import Subscriber
from fairboard.relay.limits import Bucket, Limits
from fairboard.relay.outlet import Outlet
from fairboard.relay.rooms import Rooms

COST_OF_A_PAGE = 5
"""Reading from the database counts as this many requests."""
_REFUSALS_A_SECOND = 10


class Conversation:
    def __init__(
        self, rooms: Rooms, limits: Limits, outlet: Outlet, client: str, shared: Bucket
    ) -> None:
        self._rooms, self._limits, self._outlet, self._client = rooms, limits, outlet, client
        self._buckets = Bucket(limits.requests_a_second, time.monotonic()), shared
        self._patience = Bucket(_REFUSALS_A_SECOND, time.monotonic())
        self._subscriber: Subscriber | None = None

    async def hold(self, socket: web.WebSocketResponse) -> None:
        """Answer until the client leaves, or shows that it does not heed refusals."""
        try:
            async with asyncio.timeout(self._limits.seconds_to_subscribe) as deadline:
                async for message in socket:
                    if refusal := await self._answer(message):
                        self._outlet.send(refusal)
                        if not self._patience.take(1, time.monotonic()):
                            return
                    elif self._subscriber and deadline.when() is not None:
                        deadline.reschedule(None)
        except TimeoutError:
            self._outlet.send(Refusal(Reason.NO_ROOM, "The connection did not subscribe in time"))
        finally:
            if self._subscriber:
                self._rooms.unsubscribe(self._subscriber)

    async def _answer(self, message: WSMessage) -> Refusal | None:
        try:
            self._charge(1)
            if message.type is not WSMsgType.TEXT:
                raise MalformedError("The relay takes only text frames")
            if len(message.data) > LARGEST_REQUEST:
                raise RefusedError(Reason.TOO_LARGE, f"A frame may have {LARGEST_REQUEST:,} bytes")
            await self._serve(read_request(message.data))
        except MalformedError as error:
            return Refusal(Reason.MALFORMED, str(error))
        except RefusedError as error:
            return error.refusal
        return None

    async def _serve(self, request: Subscribe | Append | Ping) -> None:
        subscriber = self._subscriber
        match request:
            case Subscribe():
                self._charge(COST_OF_A_PAGE - 1)
                if subscriber:
                    await self._rooms.read_on(subscriber, request)
                else:
                    self._subscriber = await self._rooms.subscribe(request, self._outlet)
            case Append(envelope):
                if subscriber is None:
                    raise RefusedError(Reason.NO_ROOM, "Subscribe to a room before appending")
                self._rooms.append(subscriber, envelope, self._client)
            case Ping():
                self._outlet.send(Pong(subscriber.newest if subscriber else 0))

    def _charge(self, requests: int) -> None:
        now = time.monotonic()
        if not all(bucket.take(requests, now) for bucket in self._buckets):
            raise RefusedError(Reason.TOO_FAST, "Too many messages at once. Slow down")
