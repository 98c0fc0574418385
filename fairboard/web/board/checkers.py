"""One side's fifteen checker nodes, which are moved and never redrawn."""

from __future__ import annotations

from typing import NamedTuple

from js import getComputedStyle
from pyodide.ffi import jsnull

from engine.backgammon.position import CHECKERS, OFF, Checkers
from fairboard.web.board.geometry import FULL_STACK, Layout, Spot
from fairboard.web.board.stacks import IN_THE_TRAY, restacked
from fairboard.web.dom import Element, svg


def put(node: Element, spot: Spot) -> None:
    node.style.transform = f"translate({spot.x:.1f}px, {spot.y:.1f}px)"


class _Look(NamedTuple):
    place: int
    spot: Spot
    classes: str
    label: str = ""


class CheckerNodes:
    def __init__(self, layer: Element) -> None:
        self._layer = layer
        self._stacks = IN_THE_TRAY
        self._nodes = [svg("g", layer, {}) for _ in range(CHECKERS)]
        for node in self._nodes:
            svg("use", node, {"class": "face"})
            svg("use", node, {"class": "edge", "href": "#checker-edge"})
            svg("text", node, {})
        self._shade = ""
        self._arranged: object = None
        """What every checker was last aimed for; None while one is being carried."""
        self._drawn: dict[int, _Look] = {}
        self._due: dict[int, _Look] = {}

    def aim(self, counts: Checkers, layout: Layout, near: bool, shade: str, by_hand: bool) -> None:
        """Work out where each checker belongs, for `send`."""
        if shade != self._shade:
            self._shade = shade
            for node in self._nodes:
                node.firstChild.setAttribute("href", f"#checker-{shade}")
        before, self._stacks = self._stacks, restacked(self._stacks, counts)
        settled, self._arranged = self._arranged == (layout, near, shade), (layout, near, shade)
        for place, stack in enumerate(self._stacks):
            if settled and stack == before[place]:
                continue
            for index, checker in enumerate(stack):
                spot = layout.checker(near, place, index, len(stack))
                counted = place != OFF and index + 1 == len(stack) > FULL_STACK
                classes = f"checker {shade}{' off' * (place == OFF)}{' by-hand' * by_hand}"
                self._due.pop(checker, None)  # A stack is drawn from the bottom up.
                self._due[checker] = _Look(place, spot, classes, str(len(stack)) if counted else "")

    def send(self, most: int) -> bool:
        """Draw what is due, moving at most so many checkers between places. True if that is all."""
        for checker, look in list(self._due.items()):
            before = self._drawn.get(checker)
            most -= before is not None and before.place != look.place
            if most < 0:
                return False
            self._draw(checker, self._due.pop(checker))
        return True

    def carry(self, place: int, spot: Spot) -> None:
        """Hold the top checker of a place under the pointer, until the next `aim`."""
        checker = self._stacks[place][-1]
        if self._arranged:
            self._arranged = None
            self._layer.append(self._nodes[checker])
        self._draw(checker, _Look(place, spot, f"checker {self._shade} carried"))

    def _draw(self, checker: int, look: _Look) -> None:
        before = self._drawn.get(checker)
        if before == look:
            return
        self._drawn[checker] = look
        node = self._nodes[checker]
        if before is None:
            self._layer.append(node)
        elif before.place != look.place:
            self._bring_to_top(node)
        if before is None or (before.classes, before.label) != (look.classes, look.label):
            node.setAttribute("class", look.classes)
            node.lastChild.textContent = look.label
        put(node, look.spot)

    def _bring_to_top(self, node: Element) -> None:
        """It travels over the others, and needs to keep a style to travel from."""
        if hasattr(self._layer, "moveBefore"):
            self._layer.moveBefore(node, jsnull)
        else:
            self._layer.append(node)
            _ = getComputedStyle(node).transform  # Slower, since this lays out the whole page.
