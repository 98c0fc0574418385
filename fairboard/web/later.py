"""The way in to the code that arrives after start-up.

A target such as `"review.history:open_history"` names a module under `fairboard.web` and a function
in it, which is called with a scope, the services and any other arguments.
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from types import ModuleType

from js import window
from pyodide.ffi import JsException

from fairboard.web.pacing import import_gradually, paced
from fairboard.web.scope import Scope
from fairboard.web.screens.problem import show_problem
from fairboard.web.services import Services

_MISSING, _ADVICE = "This part of Fairboard did not download", "Check your connection."


async def load(module: str) -> ModuleType:
    """Import a module under `fairboard.web`. Raises `JsException` if it cannot be fetched."""
    await window.fairboardBoot.later()
    return await paced(import_gradually(f"fairboard.web.{module}"))


def later_screen(services: Services, target: str) -> Callable[..., Awaitable[None]]:
    """A route's opener."""

    async def open_screen(scope: Scope, argument: object) -> None:
        if not await _enter(scope, services, target, argument):
            show_problem(scope, _MISSING, _ADVICE, {"Try again": services.router.reopen})

    return open_screen


def later_action(services: Services, target: str) -> Callable[..., Awaitable[None]]:
    """Something done on a screen that stays in view."""

    async def act(scope: Scope, *arguments: object) -> None:
        if not await _enter(scope, services, target, *arguments):
            ways = {"Try again": partial(act, scope, *arguments)}
            services.notices.show(scope, "later", f"{_MISSING}. {_ADVICE}", ways)

    return act


async def _enter(scope: Scope, services: Services, target: str, *arguments: object) -> bool:
    name, _, function = target.partition(":")
    try:
        module = await load(name)
    except JsException:
        return False
    await asyncio.sleep(0)
    scope.run(getattr(module, function), scope, services, *arguments)
    return True
