"""Makes the tabs of one site take turns at reading a record and writing it back."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from js import navigator
from pyodide.ffi import create_once_callable


@asynccontextmanager
async def locked(namespace: str, key: str) -> AsyncIterator[None]:
    """Where the browser has no locks, as on plain HTTP, or refuses one, it goes ahead without."""
    granted, finished = asyncio.Event(), asyncio.Event()

    async def hold(_lock: object) -> None:
        granted.set()
        await finished.wait()

    def ended(request: asyncio.Future[None]) -> None:
        request.exception()  # Otherwise asyncio logs a refusal.
        granted.set()

    try:
        if locks := getattr(navigator, "locks", None):
            locks.request(f"{namespace}:{key}", create_once_callable(hold)).add_done_callback(ended)
            await granted.wait()
        yield
    finally:
        finished.set()
