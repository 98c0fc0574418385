"""What follows a finished match: the note of what it earned, and its review."""

from __future__ import annotations

from pyodide.ffi import JsException

from fairboard.web.dom import Element
from fairboard.web.later import later_screen, load
from fairboard.web.play.session import Session
from fairboard.web.services import Services


async def credit_match(services: Services, session: Session, card: Element) -> None:
    try:
        await load("progress.earned")
    except JsException:
        return  # The progress screen counts the match instead.
    from fairboard.web.progress import earned

    await earned.credit_match(services, session, card)


def review_session(services: Services, session: Session) -> None:
    open_played = later_screen(services, "review.opening:open_played")
    services.router.go(f"review/{session.id}", lambda scope, _id: open_played(scope, session))
