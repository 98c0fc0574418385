"""The About page."""

from __future__ import annotations

from fairboard import __version__
from fairboard.web.router import mount
from fairboard.web.scope import Scope


def open_about(scope: Scope, _rest: str) -> None:
    parts = mount(scope, "about")
    parts.write(version=__version__)
    parts["title"].focus()
