"""The About page, and the doors to progress, whose code loads after start-up."""

from __future__ import annotations

from importlib import import_module

from js import window
from pyodide.ffi import JsException

from fairboard import __version__
from fairboard.web.dom import Element
from fairboard.web.later import later
from fairboard.web.pacing import each
from fairboard.web.play.session import Session
from fairboard.web.router import mount
from fairboard.web.scope import Scope
from fairboard.web.services import Services
from fairboard.web.study_routes import import_engine


def add_progress_routes(services: Services) -> None:
    services.router.routes |= {"progress": later(services, _open_progress), "about": _open_about}


async def credit_match(services: Services, session: Session, card: Element) -> None:
    try:
        await window.fairboardBoot.later()
    except JsException:
        return  # The progress screen counts the match instead.
    await import_engine()
    from fairboard.web.progress import earned

    await earned.credit_match(services, session, card)


async def _open_progress(services: Services, scope: Scope, section: str) -> None:
    await import_engine()
    async for name in each(("merging", "device", "restoring")):  # At once, they hold up the page.
        import_module(f"fairboard.web.backup.{name}")
    from fairboard.web.progress.screen import open_progress

    await open_progress(services, scope, section)


def _open_about(scope: Scope, _rest: str) -> None:
    parts = mount(scope, "about")
    parts.write(version=__version__)
    parts["title"].focus()
