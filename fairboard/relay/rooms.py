"""What the relay does for its clients: `subscribe` and `append`."""

import logging
import time
from functools import partial

from sqlalchemy.exc import SQLAlchemyError

from engine.fairplay.remote.envelope import Envelope, envelope_id
from engine.fairplay.remote.frames import Ack, Reason, Refusal, Subscribe, proof_bytes
from engine.fairplay.remote.invite import Room
from fairboard.native.sodium import SODIUM
from fairboard.relay import store
from fairboard.relay.commits import Commits
from fairboard.relay.database import Database
from fairboard.relay.errors import RefusedError
from fairboard.relay.hub import Hub, Subscriber
from fairboard.relay.limits import Limits
from fairboard.relay.metrics import Metrics
from fairboard.relay.outlet import Outlet
from fairboard.relay.store import Outcome, Posting, Reading

_log = logging.getLogger(__name__)


class Rooms:
    def __init__(self, database: Database, hub: Hub, limits: Limits, metrics: Metrics) -> None:
        self._database, self._hub, self._limits, self._metrics = database, hub, limits, metrics
        self._commits = Commits(database, limits, metrics)

    async def subscribe(self, request: Subscribe, outlet: Outlet) -> Subscriber:
        room = Room(request.room, request.host)
        if not SODIUM.check_signature(request.key, proof_bytes(room), request.proof):
            raise RefusedError(Reason.MALFORMED, "The subscription's signature is wrong")
        subscriber = Subscriber(room, request.key, outlet)
        self._hub.join(subscriber)  # Before reading, so that nothing falls between the two.
        try:
            reading = await self._read(room, request)
            self._hub.announce(room.address, reading.guest)
            seated, most = request.key in (room.host, reading.guest), self._limits.watchers
            if not seated and self._hub.watchers(room.address) > most:
                raise RefusedError(Reason.ROOM_FULL, f"A match can have {most} spectators")
        except BaseException:
            self._hub.leave(subscriber)
            raise
        outlet.send(reading.page)
        return subscriber

    async def read_on(self, subscriber: Subscriber, request: Subscribe) -> None:
        if (Room(request.room, request.host), request.key) != (subscriber.room, subscriber.key):
            raise RefusedError(Reason.MALFORMED, "A connection is for one room and one key")
        subscriber.outlet.send((await self._read(subscriber.room, request)).page)

    def unsubscribe(self, subscriber: Subscriber) -> None:
        self._hub.leave(subscriber)

    def append(self, subscriber: Subscriber, data: bytes, client: str) -> None:
        """The ack, and delivery to the room, follow the commit."""
        if len(data) > (most := self._limits.envelope_bytes):
            raise RefusedError(Reason.TOO_LARGE, f"An envelope may have {most:,} bytes")
        envelope = Envelope.from_bytes(data)
        if not envelope.is_signed(subscriber.room, SODIUM.check_signature):
            raise RefusedError(Reason.MALFORMED, "The envelope is not signed for this room")
        posting = Posting(subscriber.room, envelope, data, envelope_id(data), client)
        self._commits.submit(posting, partial(self._committed, posting, subscriber.outlet))

    async def expire(self) -> None:
        now = int(time.time())
        before, occupied = now - self._limits.idle_seconds, set(self._hub.occupied)
        work = partial(store.expire, before=before, occupied=occupied, now=now)
        try:
            while await self._database.run(work):
                pass
        except SQLAlchemyError as error:
            _log.error("Could not expire idle rooms: %s", error)

    async def drain(self) -> None:
        await self._commits.drain()

    async def _read(self, room: Room, request: Subscribe) -> Reading:
        address, now = room.address, int(time.time())
        try:
            return await self._database.run(
                lambda connection: store.read(
                    connection, address, request.epoch, request.since, now
                )
            )
        except SQLAlchemyError as error:
            _log.error("Could not read a room: %s", error)
            raise RefusedError(Reason.UNAVAILABLE, "The relay cannot read its database") from error

    def _committed(self, posting: Posting, outlet: Outlet, outcome: Outcome) -> None:
        if isinstance(outcome, Reading):
            self._metrics.envelopes.inc()
            self._hub.publish(posting.room.address, outcome)
        outlet.send(outcome if isinstance(outcome, Refusal) else Ack(posting.id))
