"""Runs long Python loops a slice at a time, so that the page keeps drawing and taking input."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Generator, Iterable
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")

_SLICE_SECONDS = 0.012


async def each(items: Iterable[T]) -> AsyncIterator[T]:
    """The items, with a pause whenever they and the loop's body have used up a slice."""
    began = perf_counter()
    for item in items:
        yield item
        if perf_counter() - began > _SLICE_SECONDS:
            await asyncio.sleep(0)
            began = perf_counter()


async def paced(work: Generator[object, None, T]) -> T:
    """What a generator returns. It yields wherever it can be paused."""
    results: list[T] = []

    def steps() -> Generator[object, None, None]:
        results.append((yield from work))

    async for _ in each(steps()):
        pass
    return results[0]
