"""IndexedDB as awaitable transactions, with errors that a player can act on."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from js import window
from pyodide.ffi import JsException, to_js

from fairboard.web.dom import DomEvent
from fairboard.web.scope import Scope

T = TypeVar("T")

VERSION = 1
MATCHES, EVENTS, ITEMS = "matches", "events", "items"


class StorageError(Exception):
    """The browser would not read or write."""


class ConflictError(StorageError):
    """Another tab has already written what this one tried to add."""


class Database:
    """`matches` has a row for each match, `events` its log, and `items` any other text by key."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._connection: Any = None
        self._opening = asyncio.Lock()

    async def read(self, stores: list[str], requests: Callable[..., T]) -> T:
        """Call `requests` with the object stores. Its requests have their results on return."""
        return await self._transact(stores, "readonly", requests)

    async def write(self, stores: list[str], requests: Callable[..., T]) -> T:
        """Like `read`. All of the writes are made, or none."""
        return await self._transact(stores, "readwrite", requests)

    async def _transact(self, stores: list[str], mode: str, requests: Callable[..., T]) -> T:
        transaction = None
        try:
            async with self._opening:
                self._connection = self._connection or await self._open()
            transaction = self._connection.transaction(to_js(stores), mode)
            made = requests(*map(transaction.objectStore, stores))
            transaction.commit()
        except (JsException, AttributeError) as error:
            self._connection = None  # It may have been closed under us; the next use reopens it.
            if transaction:
                transaction.abort()
            raise _explained(error) from error
        await _outcome(transaction, "complete", "abort")
        return made

    async def _open(self) -> Any:
        request = window.indexedDB.open(self._name, VERSION)
        scope = Scope()
        scope.listen(request, "upgradeneeded", lambda _: _create_stores(request.result))
        try:
            await _outcome(request, "success", "error")
        finally:
            scope.close()
        connection = request.result
        # A newer version of the page, in another tab, must not have to wait for this one.
        connection.onversionchange = connection.close.bind(connection)
        return connection


def _create_stores(connection: Any) -> None:
    connection.createObjectStore(MATCHES, keyPath="id").createIndex("order", "order")
    connection.createObjectStore(EVENTS)
    connection.createObjectStore(ITEMS)


async def _outcome(source: Any, success: str, failure: str) -> None:
    ended: asyncio.Future[str] = asyncio.get_event_loop().create_future()

    def settle(event: DomEvent) -> None:
        if not ended.done():
            ended.set_result(event.type)

    scope = Scope()
    for type in (success, failure):
        scope.listen(source, type, settle)
    try:
        if await ended == failure:
            raise _explained(source.error)
    finally:
        scope.close()


def _explained(error: object) -> StorageError:
    match getattr(error, "name", ""):
        case "ConstraintError":
            return ConflictError("The match has gone on in another tab.")
        case "QuotaExceededError":
            return StorageError("This browser’s storage is full.")
        case "VersionError":
            return StorageError("A newer version of Fairboard has opened the storage: reload.")
    return StorageError("This browser is blocking Fairboard’s storage.")
