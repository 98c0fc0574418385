"""Stands in for a screen whose contents the lobby has yet to send."""

from __future__ import annotations

from collections.abc import Awaitable
from typing import TypeVar

from fairboard.web.lobby.errors import LobbyError
from fairboard.web.router import mount
from fairboard.web.scope import Scope
from fairboard.web.screens.problem import show_problem
from fairboard.web.services import Services

T = TypeVar("T")

_UNNOTICED_SECONDS = 0.3


async def wait_for(scope: Scope, services: Services, what: str, work: Awaitable[T]) -> T | None:
    """None if the work raises `LobbyError`, which is then on the screen."""
    waiting = scope.child()

    def say_so() -> None:
        mount(waiting, "meeting").write(title=f"Opening the {what}", status="Loading…")

    waiting.after(_UNNOTICED_SECONDS, say_so)
    try:
        return await work
    except LobbyError as error:
        ways = {"Try again": services.router.reopen}
        show_problem(scope, f"This {what} cannot be shown", str(error), ways)
        return None
    finally:
        waiting.close()
