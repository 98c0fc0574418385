"""Opens and migrates the database, and runs transactions off the event loop."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, StaticPool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from fairboard.relay.errors import DatabaseError

T = TypeVar("T")

_MIGRATIONS = Path(__file__).parent / "migrations"


class Database:
    """One thread does all the work, since SQLite has one writer and Python one interpreter lock."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="database")

    @classmethod
    def open(cls, url: str | URL) -> "Database":
        try:
            url = make_url(url)
        except (ArgumentError, ValueError):
            raise DatabaseError("a database URL looks like sqlite:///relay.sqlite3") from None
        try:
            engine = _sqlite(url) if url.get_backend_name() == "sqlite" else _server(url)
            with engine.begin() as connection:
                _migrate(connection)
        except CommandError as error:
            raise DatabaseError(f"{url} is from a newer version of Fairboard: {error}") from error
        except (SQLAlchemyError, ImportError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            raise DatabaseError(f"cannot open the database {url}: {cause}") from error
        return cls(engine)

    async def run(self, work: Callable[[Connection], T]) -> T:
        """Do `work` in one transaction. It is committed when this returns."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._transact, work)

    def close(self) -> None:
        self._thread.shutdown()
        self.engine.dispose()

    def _transact(self, work: Callable[[Connection], T]) -> T:
        with self.engine.begin() as connection:
            return work(connection)


def _server(url: URL) -> Engine:
    return create_engine(url, pool_pre_ping=True, hide_parameters=True)


def _sqlite(url: URL) -> Engine:
    options = {"check_same_thread": False, "isolation_level": None}
    engine = create_engine(url, poolclass=StaticPool, connect_args=options, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")  # An ack must outlive a power cut.
        connection.execute("PRAGMA foreign_keys = ON")

    @event.listens_for(engine, "begin")
    def lock(connection: Connection) -> None:
        # SQLite has no FOR UPDATE, and left alone its driver begins only at the first write.
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine


def _migrate(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
