"""Runs long Python loops a slice at a time, so that the page keeps drawing and taking input."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import AsyncIterator, Generator, Iterable
from importlib import import_module
from importlib.util import find_spec
from time import perf_counter
from types import ModuleType
from typing import Any, TypeVar

T = TypeVar("T")

_SLICE_SECONDS = 0.012
_OURS = ("engine.", "fairboard.")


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


def import_gradually(name: str, within: tuple[str, ...] = ()) -> Generator[None, None, ModuleType]:
    """Import first, one at a time, those modules of ours that this one imports."""
    for needed in () if name in sys.modules else _imports_of(name):
        if needed not in sys.modules and needed not in within:
            yield from import_gradually(needed, (*within, name))
            yield None
    return import_module(name)


def _imports_of(name: str) -> list[str]:
    """Of the names in a module's compiled code, only those that it imports hold a dot."""
    loader: Any = getattr(find_spec(name), "loader", None)
    names = loader.get_code(name).co_names if loader else ()
    return [dotted for dotted in names if dotted.startswith(_OURS)]
