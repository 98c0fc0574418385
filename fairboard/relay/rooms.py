"""What the relay does for its clients: `subscribe` and `append`."""

import logging
import time
from functools import partial

from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from engine.fairplay.remote.envelope import Envelope, envelope_id
from engine.fairplay.remote.frames import Ack, Reason, Refusal, Subscribe, proof_bytes, write_frame
from engine.fairplay.remote.invite import Room
from fairboard.native.sodium import SODIUM
from fairboard.relay import store
from fairboard.relay.bus import Bus, Notice
from fairboard.relay.commits import Commits
from fairboard.relay.database import Database, cause_of
from fairboard.relay.errors import RefusedError
from fairboard.relay.hub import Hub, Subscriber, notice_of
from fairboard.relay.limits import Limits
from fairboard.relay.metrics import Metrics
from fairboard.relay.outlet import Outlet, framed
from fairboard.relay.store import Posting, Reading

_NOT_STORED = Refusal(Reason.UNAVAILABLE, "The relay cannot store messages at the moment")
_Job = tuple[Posting, Outlet]
_Outcome = Notice | Refusal | None

_log = logging.getLogger(__name__)


class Rooms:
    def __init__(
        self, database: Database, bus: Bus, hub: Hub, limits: Limits, metrics: Metrics
    ) -> None:
        self._database, self._bus, self._hub = database, bus, hub
        self._limits, self._metrics = limits, metrics
        self._commits = Commits(database, self._store, self._answer, metrics.commit_seconds)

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
        outlet.send(framed(write_frame(reading.page)))
        return subscriber

    async def read_on(self, subscriber: Subscriber, request: Subscribe) -> None:
        if (Room(request.room, request.host), request.key) != (subscriber.room, subscriber.key):
            raise RefusedError(Reason.MALFORMED, "A connection is for one room and one key")
        reading = await self._read(subscriber.room, request)
        subscriber.outlet.send(framed(write_frame(reading.page)))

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
        if self._commits.waiting >= self._limits.uncommitted_envelopes:
            raise RefusedError(Reason.UNAVAILABLE, "The relay is too busy at the moment")
        self._commits.submit((posting, subscriber.outlet))

    async def expire(self) -> None:
        now = int(time.time())
        before, occupied = now - self._limits.idle_seconds, set(self._hub.occupied)
        work = partial(store.expire, before=before, occupied=occupied, now=now)
        try:
            while await self._database.run(work):
                pass
        except SQLAlchemyError as error:
            _log.error("Could not expire idle rooms: %s", cause_of(error))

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
            _log.error("Could not read a room: %s", cause_of(error))
            raise RefusedError(Reason.UNAVAILABLE, "The relay cannot read its database") from error

    def _store(self, jobs: list[_Job], connection: Connection) -> list[_Outcome]:
        postings = [posting for posting, _ in jobs]
        stored = store.append(connection, postings, self._limits, int(time.time()))
        outcomes = [
            notice_of(posting.room.address, each) if isinstance(each, Reading) else each
            for posting, each in zip(postings, stored, strict=True)
        ]
        self._bus.attach((each for each in outcomes if isinstance(each, Notice)), connection)
        return outcomes

    def _answer(self, jobs: list[_Job], outcomes: list[_Outcome] | None) -> None:
        outcomes = outcomes or [_NOT_STORED] * len(jobs)
        for (posting, outlet), outcome in zip(jobs, outcomes, strict=True):
            if isinstance(outcome, Refusal):
                outlet.refuse(outcome.reason.value, write_frame(outcome))
            elif outcome:
                self._hub.publish(outcome, outlet, framed(write_frame(Ack(posting.id))))
            else:
                outlet.send(framed(write_frame(Ack(posting.id))))
        self._metrics.envelopes.inc(sum(isinstance(each, Notice) for each in outcomes))
