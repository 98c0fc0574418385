"""Long work written as a generator, which yields wherever a page may stop to draw."""

from __future__ import annotations

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Gradual: TypeAlias = Generator[object, None, T]


def at_once(work: Gradual[T]) -> T:
    """What the work returns, for a caller that need not pause."""
    while True:
        try:
            next(work)
        except StopIteration as finished:
            result: T = finished.value
            return result
