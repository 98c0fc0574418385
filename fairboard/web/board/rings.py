"""The rings round checkers that can move, and on the places where they can land."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from engine.backgammon.position import OFF, Checkers
from fairboard.web.board.geometry import CHECKER, Layout, Spot
from fairboard.web.board.scene import Marks
from fairboard.web.dom import Element, svg


class _Ring(NamedTuple):
    classes: str
    centre: Spot
    radius: float


class RingNodes:
    def __init__(self, layer: Element) -> None:
        self._layer = layer
        self._nodes: dict[_Ring, Element] = {}

    def draw(self, marks: Marks, counts: Checkers, layout: Layout, near: bool) -> None:
        stale, self._nodes = self._nodes, {}
        for ring in _rings(marks, counts, layout, near):
            self._nodes[ring] = stale.pop(ring, None) or self._new(ring)
        for node in stale.values():
            node.remove()

    def _new(self, ring: _Ring) -> Element:
        classes, (x, y), radius = ring
        return svg("circle", self._layer, {"class": classes, "cx": x, "cy": y, "r": radius})


def _rings(marks: Marks, counts: Checkers, layout: Layout, near: bool) -> Iterator[_Ring]:
    for place in marks.movable if marks.selected is None else {*marks.movable, marks.selected}:
        kind = "selected" if place == marks.selected else "movable"
        yield _Ring(kind, layout.top(near, place, counts[place]), CHECKER / 2 - 1)
    for place, likely in marks.targets.items():
        spot = layout.top(near, place, counts[place] + (2 if place == OFF else 1))
        yield _Ring("target likely" if likely else "target", spot, CHECKER / 2 - 6)
