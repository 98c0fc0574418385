"""A screen that says what went wrong and offers the ways forward."""

from __future__ import annotations

from fairboard.web.dom import Parts
from fairboard.web.router import mount
from fairboard.web.scope import Scope
from fairboard.web.ways import Ways, offer_ways


def show_problem(scope: Scope, title: str, text: str, ways: Ways | None = None) -> Parts:
    parts = mount(scope, "problem")
    parts.write(title=title, text=text)
    offer_ways(scope, parts["ways"], ways or {})
    parts["title"].focus()
    return parts
