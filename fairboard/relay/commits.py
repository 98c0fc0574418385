"""Group commit: all that arrives during one transaction goes into the next."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from prometheus_client import Histogram
from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from fairboard.relay.database import Database, cause_of

Job = TypeVar("Job")
Result = TypeVar("Result")

_LARGEST_BATCH = 500
# A commit costs as much as a dozen jobs, so under load make few of them.
_SECONDS_TO_GATHER = 0.015

_log = logging.getLogger(__name__)


class Commits(Generic[Job, Result]):
    def __init__(
        self,
        database: Database,
        work: Callable[[list[Job], Connection], Result],
        done: Callable[[list[Job], Result | None], None],
        seconds: Histogram,
    ) -> None:
        """`done` follows each transaction, and gets None if that failed. Clients then try again."""
        self._database, self._work, self._done, self._seconds = database, work, done, seconds
        self._waiting: list[Job] = []
        self._writer: asyncio.Task[None] | None = None

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def submit(self, job: Job) -> None:
        self._waiting.append(job)
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())

    async def drain(self) -> None:
        if self._writer:
            await asyncio.shield(self._writer)

    async def _write(self) -> None:
        while self._waiting:
            jobs, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
            self._done(jobs, await self._commit(jobs))
            await asyncio.sleep(_SECONDS_TO_GATHER)

    async def _commit(self, jobs: list[Job]) -> Result | None:
        try:
            with self._seconds.time():
                return await self._database.run(partial(self._work, jobs))
        except SQLAlchemyError as error:
            _log.error("Could not commit %d jobs: %s", len(jobs), cause_of(error))
        except Exception:
            _log.exception("Could not commit %d jobs", len(jobs))
        return None
