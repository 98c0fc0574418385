"""This process among the nodes: the time that they share, and which of them are in service."""

import time
from collections.abc import Callable

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from fairboard.relay.database import is_shared, take_turns
from fairboard.relay.schema import nodes, seekers

BEAT_SECONDS = 0.5
_SKEW_TO_CORRECT = 0.2

_ROSTER = select(nodes)
_BEAT = update(nodes).where(nodes.c.id == bindparam("which"))
_DATABASE_TIME = select(func.clock_timestamp())


class Node:
    def __init__(self, id: int, clock: Callable[[], float], seconds_of_silence: float) -> None:
        self.id = id
        self.roster: dict[int, int] = {}
        """When each node last gave a sign of life, as of this one's last beat."""
        self.has_failed = False
        """Whether the database has been out of reach since that beat."""
        self._clock, self._silence = clock, 1000 * seconds_of_silence
        self._skew = 0.0

    def now(self) -> int:
        """Milliseconds by the database's clock, since the nodes' own clocks may differ."""
        return int(1000 * (self._clock() + self._skew))

    @property
    def is_overdue(self) -> bool:
        """Whether there may be downtime to account for before any clock is read."""
        return self.has_failed or self.now() - self.roster.get(self.id, 0) > self._silence

    def beat(self, connection: Connection) -> dict[int, int]:
        """Give a sign of life. Returns the nodes that have been out of service, and since when."""
        take_turns(connection)
        if is_shared(connection):
            skew = connection.execute(_DATABASE_TIME).scalar_one().timestamp() - time.time()
            if abs(skew - self._skew) > _SKEW_TO_CORRECT:
                self._skew = skew
        roster, now = {row.id: row.seen_at for row in connection.execute(_ROSTER)}, self.now()
        lost = {id: seen_at for id, seen_at in roster.items() if now - seen_at > self._silence}
        if self.id not in roster:
            connection.execute(insert(nodes), {"id": self.id, "seen_at": now})
            lost[self.id] = self.roster.get(self.id, now)
        else:
            connection.execute(_BEAT, {"which": self.id, "seen_at": now})
            if self.has_failed:
                lost[self.id] = roster[self.id]
        self.roster = {id: at for id, at in roster.items() if id not in lost} | {self.id: now}
        self.has_failed = False
        if lost:
            connection.execute(delete(nodes).where(nodes.c.id.not_in(self.roster)))
            connection.execute(delete(seekers).where(seekers.c.node.not_in(self.roster)))
        return lost
