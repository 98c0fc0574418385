"""Tells the other nodes what this one has committed, through PostgreSQL's LISTEN and NOTIFY.

A notice only saves a reader from asking: all that matters is in the tables. On SQLite there are no
other nodes, and the bus does nothing.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import NamedTuple

from sqlalchemy import Connection, text

from fairboard.relay.commits import Commits
from fairboard.relay.database import Database, cause_of
from fairboard.relay.metrics import Metrics

LONGEST_NOTICE = 7500

_CHANNEL = "fairboard_1"
_NOTIFY = text(f"SELECT pg_notify('{_CHANNEL}', :payload)")
_LARGEST_PAYLOAD = 7900  # PostgreSQL takes less than 8,000 bytes.
_SECONDS_TO_RETRY = 0.5

_log = logging.getLogger(__name__)


class Notice(NamedTuple):
    kind: str
    about: bytes
    text: str = ""
    """ASCII, on one line."""


class Bus:
    def __init__(self, database: Database, metrics: Metrics) -> None:
        self.node = secrets.randbits(52)
        """This process's number, which is new at every start."""
        self.hearers: dict[str, Callable[[Notice], None]] = {}
        """What to do with each kind of notice from another node."""
        self.has_listened = asyncio.Event()
        self._database = database
        self._loose = Commits(database, self.attach, lambda *_: None, metrics.commit_seconds)

    def attach(self, notices: Iterable[Notice], connection: Connection) -> None:
        """Send these if the transaction commits, and only then."""
        for payload in self._packed(notices) if self._database.is_shared else ():
            connection.execute(_NOTIFY, {"payload": payload})

    def send(self, notice: Notice) -> None:
        if self._database.is_shared:
            self._loose.submit(notice)

    async def drain(self) -> None:
        await self._loose.drain()

    async def listen(self, after_a_gap: Callable[[], Awaitable[None]]) -> None:
        """Runs until cancelled. `after_a_gap` is awaited whenever notices may have been missed."""
        if not self._database.is_shared:
            self.has_listened.set()
            return
        import psycopg  # An optional extra.

        url = self._database.engine.url
        options = self._database.engine.dialect.create_connect_args(url)[1]
        while True:
            try:
                line = await psycopg.AsyncConnection.connect(**options, autocommit=True)
                async with line:
                    await line.execute(f"LISTEN {_CHANNEL}")
                    if self.has_listened.is_set():
                        await after_a_gap()
                    self.has_listened.set()
                    async for notification in line.notifies():
                        self._hear(notification.payload)
            except psycopg.Error as error:
                _log.error("Cannot hear the other nodes: %s", cause_of(error))
            await asyncio.sleep(_SECONDS_TO_RETRY)

    def _hear(self, payload: str) -> None:
        sender, *lines = payload.split("\n")
        if sender == str(self.node):
            return
        for line in lines:
            try:
                kind, about, said = line.split(" ", 2)
                if hearer := self.hearers.get(kind):
                    hearer(Notice(kind, bytes.fromhex(about), said))
            except ValueError:
                _log.exception("Could not read a notice from node %s", sender)

    def _packed(self, notices: Iterable[Notice]) -> Iterator[str]:
        payload = empty = str(self.node)
        for notice in notices:
            line = f"\n{notice.kind} {notice.about.hex()} {notice.text}"
            if len(payload) + len(line) > _LARGEST_PAYLOAD:
                yield payload
                payload = empty
            payload += line
        if payload != empty:
            yield payload
