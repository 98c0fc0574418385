"""The routes of the study screens. Their code arrives after start-up, and is imported on use."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from importlib import import_module

from js import document

from fairboard.web.later import later
from fairboard.web.pacing import each
from fairboard.web.play.session import Session
from fairboard.web.scope import Scope
from fairboard.web.services import Services
from fairboard.web.uploads import accept_drops

# Imported all at once, they would hold up the page. Each needs only those before it.
_ANALYSIS = (
    "formats.transcript",
    "coach.cube_facts",
    "coach.play_facts",
    "coach.advice",
    "coach.review",
)
_FILES = ("formats.replay", "formats.mat.reader", "formats.sgf.reader", "formats.files")
_SCREEN_PARTS = ("study.shelf", "study.advice_view", "study.attempt", "study.playing_on")
_PROGRESS = (
    "engine.backgammon.formats.record",
    "engine.progress.summary",
    "engine.progress.standing",
    "fairboard.web.study.records",
    "fairboard.web.progress.earned",
)


async def import_engine(files: bool = False) -> None:
    async for name in each((*_ANALYSIS, *_FILES) if files else _ANALYSIS):
        import_module(f"engine.backgammon.{name}")
    async for name in each(_PROGRESS):
        import_module(name)


def add_study_routes(services: Services) -> None:
    door = partial(_door, services)
    services.router.routes |= {
        "learn": door("learn.course", "open_course"),
        "puzzles": door("review.puzzles", "open_puzzles"),
        "position": door("positions.screen", "open_position"),
        "history": door("review.history", "open_history", files=True),
        "import": door("review.history", "open_import", files=True),
        "review": door("review.opening", "open_review", files=True),
    }
    import_file = partial(door("review.importing", "import_file", files=True), services.page)
    accept_drops(services.page, document.getElementById("home"), import_file)


def review_session(services: Services, session: Session) -> None:
    """Leave the play screen for the review of its match, which is over."""
    door = _door(services, "review.opening", "open_played", files=True)
    services.router.go(f"review/{session.id}", lambda scope, _id: door(scope, session))


def _door(
    services: Services, module: str, function: str, files: bool = False
) -> Callable[..., object]:
    async def enter(services: Services, scope: Scope, argument: object) -> None:
        await import_engine(files)
        async for name in each((*_SCREEN_PARTS, module)):
            imported = import_module(f"fairboard.web.{name}")
        await asyncio.sleep(0)
        scope.run(getattr(imported, function), scope, services, argument)

    return later(services, enter)
