"""The note of what a match, a lesson, a puzzle or a review has earned. It asks for no answer."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from engine.progress.standing import Gain, Standing
from engine.progress.summary import Mark
from fairboard.web.dom import Element, Parts
from fairboard.web.notices import announce
from fairboard.web.play.session import Session
from fairboard.web.progress.books import Books, is_played_here
from fairboard.web.progress.wording import amounts, honours
from fairboard.web.scope import Scope
from fairboard.web.services import Services
from fairboard.web.storage.database import StorageError
from fairboard.web.storage.saved import DamagedError
from fairboard.web.study import shelf

# Whoever saves the match or the lesson has already told the player if storage fails.
_QUIETLY = (StorageError, DamagedError)


async def credit_match(services: Services, session: Session, card: Element) -> None:
    """The outcome is the session's, because the last event may not have been stored yet."""
    outcome, books = session.match.outcome, Books(services)
    with suppress(*_QUIETLY):
        saved = await services.matches.load(session.id)
        if not (saved and outcome and is_played_here(header := saved.header())):
            return
        ledger = await books.open()
        if session.id not in books.summaries:
            await books.enter_match(replace(header, winner=outcome.winner), session.log)
        this = books.summaries.pop(session.id)
        # A match that is opened again shows what it earned at the time.
        earlier = tuple(other for other in books.summaries.values() if other.ended <= this.ended)
        before = Standing.of(replace(ledger, matches=earlier))
        await asyncio.sleep(0)
        if gain := Gain.between(before, Standing.of(replace(ledger, matches=(*earlier, this)))):
            _note(card, gain, this.mark)


async def credit_exercises(services: Services, scope: Scope, verdict: Element) -> None:
    await _follow_study(services, scope, lambda gain: _note(verdict, gain))


async def credit_review(services: Services, scope: Scope) -> None:
    def mention(gain: Gain) -> None:
        services.notices.mention(scope, "earned", f"Achievement: {honours(gain)}. {amounts(gain)}")

    await _follow_study(services, scope, mention)


async def _follow_study(services: Services, scope: Scope, show: Callable[[Gain], object]) -> None:
    books, in_turn = Books(services), asyncio.Lock()
    standing: Standing | None = None

    async def look() -> None:
        nonlocal standing
        with suppress(*_QUIETLY):
            async with in_turn:
                ledger = await (books.ledger() if standing else books.open())
                before, standing = standing, Standing.of(ledger)
            if before and (gain := Gain.between(before, standing)):
                show(gain)

    shelf.changed.watch(scope, look)
    await look()


def _note(holder: Element, gain: Gain, mark: Mark = Mark.NONE) -> None:
    if stale := holder.querySelector(".earned"):
        stale.remove()
    note, said = Parts.from_template("earned"), honours(gain, mark)
    note.write(amounts=amounts(gain), honours=said)
    note.show(second=said, medal=gain.achievements)
    holder.append(note.root)
    announce(f"{amounts(gain)}. {'Achieved: ' if gain.achievements else ''}{said}")
