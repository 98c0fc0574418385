"""One node's lobby: its visitors, and the rounds that pair them and keep the clocks."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Protocol

from sqlalchemy import Connection, select
from sqlalchemy.exc import SQLAlchemyError

from engine.fairplay.lobby.frames import Account, Hall, Reason, write_frame
from fairboard.native.sodium import SODIUM
from fairboard.relay.bus import Bus, Notice
from fairboard.relay.database import Database, cause_of
from fairboard.relay.errors import RefusedError
from fairboard.relay.limits import Limits
from fairboard.relay.lobby import expiry, members, queues
from fairboard.relay.lobby.audience import FRAME, Audience
from fairboard.relay.lobby.court import LOST, Court
from fairboard.relay.lobby.node import BEAT_SECONDS, Node
from fairboard.relay.metrics import Metrics
from fairboard.relay.outlet import framed
from fairboard.relay.schema import referee

_log = logging.getLogger(__name__)


class Visitor(Protocol):
    is_dismissed: bool

    def show_hall(self, edition: int, frame: bytes) -> None: ...


class Lobby:
    def __init__(
        self,
        database: Database,
        bus: Bus,
        limits: Limits,
        metrics: Metrics,
        clock: Callable[[], float],
        node_lost: Callable[[int], None],
    ) -> None:
        with database.engine.begin() as connection:
            self.signer = SODIUM.signer(connection.execute(select(referee)).scalar_one())
        self.bus, self.audience = bus, Audience()
        self.node = Node(bus.node, clock, limits.seconds_of_silence)
        self.court = Court(database, bus, self.node, self.signer, limits, metrics)
        self.visitors: dict[int, Visitor] = {}
        self._database, self._limits, self._metrics = database, limits, metrics
        self._hall: Hall | None = None
        self._edition = 0
        bus.hearers[FRAME] = self._pass_on
        bus.hearers[LOST] = lambda notice: node_lost(int(notice.text))
        metrics.nodes.set_function(lambda: len(self.node.roster))

    async def run(self) -> None:
        while True:
            # Alone and unvisited there is nothing to do, and the disk may rest.
            if self._database.is_shared or self.visitors or not self._hall or self._hall.matches:
                await self.tick()
            await asyncio.sleep(BEAT_SECONDS)

    async def tick(self) -> None:
        self.court.beat()
        try:
            round = await self._database.run(self._hold_round)
        except SQLAlchemyError as error:
            _log.error("Could not pair players: %s", cause_of(error))
            return
        except Exception:  # The clocks depend on the next tick.
            _log.exception("Could not pair players")
            return
        self.court.remember(round.chains)
        for notice in round.notices:
            self.audience.publish(notice)
        self._show(round.hall)

    async def attend_to(self, key: bytes, change: Callable[[Connection, int], None]) -> Account:
        """Make a change to a key's profile or place in a queue, and give its account afterwards."""

        def work(connection: Connection) -> Account:
            change(connection, self.node.now())
            return members.account(connection, key, self.node.now())

        try:
            return await self._database.run(work)
        except SQLAlchemyError as error:
            _log.error("Could not serve a player: %s", cause_of(error))
            raise RefusedError(Reason.UNAVAILABLE, "The lobby cannot reach its database") from error

    async def expire(self) -> None:
        before = self.node.now() - 1000 * self._limits.idle_seconds
        try:
            for id in await self._database.read(partial(expiry.called_off, before=before)):
                await self._database.run(partial(expiry.delete_match, id=id))
        except SQLAlchemyError as error:
            _log.error("Could not expire old matches: %s", cause_of(error))

    def dismiss(self, stopping: bool) -> None:
        """The server is about to close every connection, which is no player's doing."""
        for visitor in self.visitors.values():
            visitor.is_dismissed = True
        if not stopping:
            self.node.has_failed = True

    def _pass_on(self, notice: Notice) -> None:
        self.audience.publish(notice)
        self.court.overhear(notice)

    def _hold_round(self, connection: Connection) -> queues.Round:
        node, dealer = self.node, self.signer.public_key
        round = queues.hold_round(
            connection, node.id, self.visitors, dealer, self._limits, node.now()
        )
        self.bus.attach(round.notices, connection)
        return round

    def _show(self, hall: Hall) -> None:
        self._metrics.seekers.set(hall.waiting)
        self._metrics.live_matches.set(hall.matches)
        self._edition += self._hall is None or _gist(hall) != _gist(self._hall)
        self._hall = hall
        frame = framed(write_frame(hall))
        for visitor in self.visitors.values():
            visitor.show_hall(self._edition, frame)


def _gist(hall: Hall) -> object:
    """All but the waiting times, which a page can count for itself."""
    return [(each.member, each.queue) for each in hall.seekers], hall.waiting, hall.matches
