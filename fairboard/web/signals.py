"""Tells whoever is watching that something changed."""

from __future__ import annotations

from collections.abc import Callable

from fairboard.web.scope import Scope


class Signal:
    def __init__(self) -> None:
        self._watchers: list[Callable[[], object]] = []

    def watch(self, scope: Scope, watcher: Callable[[], object]) -> None:
        def call() -> None:
            if not scope.closed:
                scope.run(watcher)

        self._watchers.append(call)
        scope.defer(lambda: self._watchers.remove(call))

    def fire(self) -> None:
        for watcher in list(self._watchers):
            watcher()
