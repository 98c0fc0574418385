"""The doors to the lobby, whose code loads after start-up."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module

from fairboard.web.later import later
from fairboard.web.pacing import each
from fairboard.web.scope import Scope
from fairboard.web.services import Services
from fairboard.web.storage.saved import LOBBY

# Imported all at once, they would hold up the page. Each needs only those before it.
_STAGES = (
    "engine.fairplay.remote.seat",
    "engine.fairplay.remote.client",
    "engine.fairplay.lobby.notions",
    "engine.fairplay.lobby.client",
    "fairboard.web.lobby.matches",
)


def add_lobby_routes(services: Services) -> None:
    services.router.routes |= {
        LOBBY: lobby_door(services, "open_lobby"),
        "leaderboard": lobby_door(services, "open_leaderboard"),
        "player": lobby_door(services, "open_player"),
        "archive": lobby_door(services, "open_archive"),
    }


def lobby_door(services: Services, name: str) -> Callable[..., object]:
    """`name` is a function in `lobby.entrance`."""

    async def enter(services: Services, scope: Scope, *arguments: object) -> None:
        async for stage in each(_STAGES):
            import_module(stage)
        from fairboard.web.lobby import entrance

        await getattr(entrance, name)(services, scope, *arguments)

    return later(services, enter)
