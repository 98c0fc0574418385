"""A row of buttons, one for each way forward from a message."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from js import document

from fairboard.web.dom import Element
from fairboard.web.scope import Scope

Ways = Mapping[str, Callable[[], object]]
"""What each button does, by its label. The first is the one to recommend."""


def offer_ways(scope: Scope, holder: Element, ways: Ways) -> None:
    for index, label in enumerate(ways):
        button = document.createElement("button")
        button.textContent = label
        button.className = "button" if index else "button primary"
        button.setAttribute("data-action", label)
        holder.append(button)
    scope.on_actions(holder, ways)
