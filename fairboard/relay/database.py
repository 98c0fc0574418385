"""Opens and migrates the database, and runs transactions without holding up the event loop."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import (
    URL,
    Connection,
    Engine,
    StaticPool,
    create_engine,
    event,
    func,
    inspect,
    make_url,
    select,
)
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from fairboard.relay.errors import DatabaseError
from fairboard.relay.schema import rooms

T = TypeVar("T")

_MIGRATIONS = Path(__file__).parent / "migrations"
_TAKE_TURNS = select(func.pg_advisory_xact_lock(int.from_bytes(b"fairbord", "big")))
# A lost server must be noticed in seconds, where TCP left alone would take many minutes.
_LIBPQ_DEFAULTS = {
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
}


class Database:
    """Writes go one at a time, in order. Reads have a connection of their own, to hold none up."""

    def __init__(self, engine: Engine, reader: Engine) -> None:
        self.engine, self.reader = engine, reader
        self.is_shared = is_shared(engine)
        self._turn = asyncio.Lock()
        self._writing = ThreadPoolExecutor(1, thread_name_prefix="database")
        self._reading = ThreadPoolExecutor(1, thread_name_prefix="reader")

    @classmethod
    def open(cls, url: str | URL, create: bool = True) -> "Database":
        """Without `create`, it must be Fairboard's already, so that a slip fills no other."""
        try:
            url = make_url(url)
        except (ArgumentError, ValueError):
            raise DatabaseError("a database URL looks like sqlite:///relay.sqlite3") from None
        try:
            engine, reader = _engines(url, create)
            with engine.begin() as connection:
                if not create and not inspect(connection).has_table(rooms.name):
                    raise DatabaseError(f"{url} is not a Fairboard database")
                _migrate(connection)
        except CommandError as error:
            raise DatabaseError(f"{url} is from a newer version of Fairboard: {error}") from error
        except ImportError as error:
            raise DatabaseError(
                f"cannot open the database {url}: {error}. "
                "For PostgreSQL, run in the checkout: pip install '.[postgresql]'"
            ) from error
        except SQLAlchemyError as error:
            raise DatabaseError(f"cannot open the database {url}: {cause_of(error)}") from error
        return cls(engine, reader)

    async def run(self, work: Callable[[Connection], T]) -> T:
        """Do `work` in one transaction. It is committed when this returns."""
        if self.is_shared:
            return await _on(self._writing, _transact, self.engine, work)
        return await asyncio.shield(self._run_here(work))

    async def read(self, work: Callable[[Connection], T]) -> T:
        """Like `run`, for work that changes nothing. It sees the database at one moment."""
        if self.reader is self.engine:  # A database in memory has only the one connection.
            return await self.run(work)
        return await _on(self._reading, _transact, self.reader, work)

    async def drain(self) -> None:
        """Wait for transactions whose callers have been cancelled."""
        async with self._turn:
            pass

    def close(self) -> None:
        self._reading.shutdown()
        self._writing.shutdown()
        self.reader.dispose()
        self.engine.dispose()

    async def _run_here(self, work: Callable[[Connection], T]) -> T:
        """Only the waits, for SQLite's lock and for the disk, leave the event loop.

        Its driver gives up the interpreter lock at every row. On a thread, winning that back from
        a busy loop takes many times as long as the row does.
        """
        async with self._turn:
            with self.engine.connect() as connection:
                await _on(self._writing, connection.begin)
                result = work(connection)
                await _on(self._writing, connection.commit)
                return result


def is_shared(database: Engine | Connection) -> bool:
    """Whether other nodes may be using it."""
    return database.dialect.name == "postgresql"


def take_turns(connection: Connection) -> None:
    """Wait for any other transaction that has called this. Call it before locking any row."""
    if is_shared(connection):
        connection.execute(_TAKE_TURNS)


def cause_of(error: Exception) -> str:
    """The driver's own words, without the statement."""
    return " ".join(str(error.orig if isinstance(error, DBAPIError) else error).split())


def _on(thread: ThreadPoolExecutor, call: Callable[..., T], *arguments: object) -> Awaitable[T]:
    return asyncio.get_running_loop().run_in_executor(thread, call, *arguments)


def _transact(engine: Engine, work: Callable[[Connection], T]) -> T:
    with engine.begin() as connection:
        return work(connection)


def _engines(url: URL, create: bool) -> tuple[Engine, Engine]:
    """One for writing and one for reading."""
    if url.get_backend_name() in ("postgresql", "postgres"):
        url = url.set(drivername="postgresql+psycopg", query=_LIBPQ_DEFAULTS | dict(url.query))
        reader = _postgresql(url, isolation_level="REPEATABLE READ", pool_pre_ping=True)
        return _postgresql(url, isolation_level="READ COMMITTED"), reader
    if url.get_backend_name() != "sqlite":
        raise DatabaseError(f"cannot open the database {url}: it must be SQLite or PostgreSQL")
    # SQLite has no FOR UPDATE, and left alone its driver begins only at the first write.
    writer = _sqlite(url, "BEGIN IMMEDIATE")
    if not url.database or url.database == ":memory:":
        return writer, writer
    if not (file := Path(url.database)).exists():
        if not create:
            raise DatabaseError(f"there is no database at {file}")
        with suppress(OSError):  # SQLite will say what is wrong with the place.
            file.touch(mode=0o600)  # It will hold the referee's key.
    return writer, _sqlite(url, "BEGIN")


def _postgresql(url: URL, **options: object) -> Engine:
    engine = create_engine(url, hide_parameters=True, **options)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # A node that freezes in a transaction must not keep its locks from the others.
        connection.execute("SET idle_in_transaction_session_timeout = '30s'")
        connection.commit()

    return engine


def _sqlite(url: URL, begin: str) -> Engine:
    options = {"check_same_thread": False, "isolation_level": None, "timeout": 30}
    engine = create_engine(url, poolclass=StaticPool, connect_args=options, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")  # An ack must outlive a power cut.
        connection.execute("PRAGMA foreign_keys = ON")

    @event.listens_for(engine, "begin")
    def lock(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine


def _migrate(connection: Connection) -> None:
    take_turns(connection)  # Of nodes that start together, one migrates and the rest find it done.
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
