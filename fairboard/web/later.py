"""Holds back whatever needs the code that arrives after start-up, until it has arrived."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from js import window
from pyodide.ffi import JsException

from fairboard.web.scope import Scope
from fairboard.web.screens.problem import show_problem
from fairboard.web.services import Services


def later(services: Services, handler: Callable[..., object]) -> Callable[..., object]:
    """A route's opener or a home action. `handler` gets the services first, and imports late."""

    async def when_loaded(scope: Scope, *arguments: object) -> None:
        try:
            await window.fairboardBoot.later()
        except JsException:
            title, text = "This part of Fairboard did not download", "Check your connection."
            if arguments:
                show_problem(scope, title, text, {"Try again": services.router.reopen})
            else:
                ways = {"Try again": partial(when_loaded, scope)}
                services.notices.show(scope, "later", f"{title}. {text}", ways)
        else:
            scope.run(handler, services, scope, *arguments)

    return when_loaded
