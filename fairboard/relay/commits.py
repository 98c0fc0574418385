"""Group commit: all that arrives during one transaction goes into the next."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial

from sqlalchemy.exc import SQLAlchemyError

from engine.fairplay.remote.frames import Reason, Refusal
from fairboard.relay import store
from fairboard.relay.database import Database
from fairboard.relay.errors import RefusedError
from fairboard.relay.limits import Limits
from fairboard.relay.metrics import Metrics
from fairboard.relay.store import Outcome, Posting

LARGEST_BATCH = 500
_SECONDS_TO_GATHER = 0.003  # Under load, fewer and fuller commits.
_NOT_STORED = Refusal(Reason.UNAVAILABLE, "The relay cannot store messages at the moment")

_log = logging.getLogger(__name__)


class Commits:
    def __init__(self, database: Database, limits: Limits, metrics: Metrics) -> None:
        self._database, self._limits, self._metrics = database, limits, metrics
        self._waiting: list[tuple[Posting, Callable[[Outcome], None]]] = []
        self._writer: asyncio.Task[None] | None = None

    def submit(self, posting: Posting, then: Callable[[Outcome], None]) -> None:
        """`then` is called after the commit, in the order of submission."""
        if len(self._waiting) >= self._limits.uncommitted_envelopes:
            raise RefusedError(Reason.UNAVAILABLE, "The relay is too busy at the moment")
        self._waiting.append((posting, then))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())

    async def drain(self) -> None:
        if self._writer:
            await self._writer

    async def _write(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
            outcomes = await self._commit([posting for posting, _ in batch])
            for (_, then), outcome in zip(batch, outcomes, strict=True):
                then(outcome)
            await asyncio.sleep(_SECONDS_TO_GATHER)

    async def _commit(self, postings: list[Posting]) -> list[Outcome]:
        work = partial(store.append, postings=postings, limits=self._limits, now=int(time.time()))
        try:
            with self._metrics.commit_seconds.time():
                return await self._database.run(work)
        except SQLAlchemyError as error:  # Clients send again whatever has no ack.
            _log.error("Could not store %d envelopes: %s", len(postings), error)
            return [_NOT_STORED] * len(postings)
