"""Work that waits for a task of its own, so that no one task keeps the page from drawing."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable
from time import perf_counter

from fairboard.web.scope import Scope

_QUICK_SECONDS = 0.002
"""A chore averages about 1 ms on a desktop, and 3 ms with its CPU slowed four times."""

_due: list[Chore] = []
_recent_seconds: deque[float] = deque(maxlen=32)


class Chore:
    """However often it is requested, it is done once, after the chores requested before."""

    def __init__(self, scope: Scope, work: Callable[[], object]) -> None:
        self._scope = scope
        self._work = work

    def request(self) -> None:
        if not _due:
            asyncio.get_event_loop().call_soon(_do_one)
        elif self in _due:
            _due.remove(self)
        _due.append(self)

    def request_promptly(self) -> None:
        """Waiting can cost a frame, so a device on which chores are quick does it at once."""
        self.request()
        if sum(_recent_seconds) <= _QUICK_SECONDS * len(_recent_seconds):
            self.hasten()

    def hasten(self) -> None:
        """Do it now, if it is due."""
        if self in _due:
            _due.remove(self)
            if not self._scope.closed:
                began = perf_counter()
                self._scope.run(self._work)
                _recent_seconds.append(perf_counter() - began)


def _do_one() -> None:
    if len(_due) > 1:
        asyncio.get_event_loop().call_soon(_do_one)
    if _due:
        _due[0].hasten()
