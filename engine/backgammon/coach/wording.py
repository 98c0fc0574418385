"""Numbers and points as a teacher says them."""

from __future__ import annotations

from collections.abc import Sequence

_SMALL = ("no", "one", "two", "three", "four", "five", "six")
_NICKNAMES = {7: "bar point", 13: "midpoint"}


def number(count: int) -> str:
    return _SMALL[count] if count < len(_SMALL) else str(count)


def counted(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def point_names(points: Sequence[int]) -> str:
    *others, last = (_NICKNAMES.get(point, f"{point}-point") for point in points)
    return f"{', '.join(others)} and {last}" if others else last


def percent(share: float) -> str:
    return f"{share:.0%}"
