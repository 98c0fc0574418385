"""The dice on the felt."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from engine.backgammon.situation import Player
from fairboard.web.board.checkers import put
from fairboard.web.board.geometry import Layout
from fairboard.web.board.scene import BLANK, Die
from fairboard.web.dom import Element, set_attributes, svg


class DiceNodes:
    """A die keeps its node for the whole turn, so it tumbles once and slides when swapped."""

    def __init__(self, layer: Element, area: Element) -> None:
        self._layer = layer
        self._area = area
        self._nodes: dict[tuple[int, int], Element] = {}
        self._looks: dict[tuple[int, int], object] = {}
        self._covered: object = None

    def clear(self) -> None:
        self._layer.replaceChildren()
        self._nodes.clear()
        self._looks.clear()

    def draw(
        self, dice: tuple[Die, ...], layout: Layout, near: Player, shade: Callable[[Player], str]
    ) -> None:
        stale, self._nodes = self._nodes, {}
        looks, self._looks = self._looks, {}
        per_owner = Counter(die.owner for die in dice)
        for index, die in enumerate(dice):
            key = (die.face, sum(earlier.face == die.face for earlier in dice[:index]))
            node = self._nodes[key] = stale.pop(key, None) or self._new(die.face)
            state = " blank" if die.face == BLANK else " used" if die.used else ""
            classes, count = f"die {shade(die.owner)}{state}", per_owner[die.owner]
            spot = layout.die(die.owner is near, index % count, count)
            self._looks[key] = (classes, spot)
            if self._looks[key] != looks.get(key):
                node.setAttribute("class", classes)
                put(node, spot)
        for node in stale.values():
            node.remove()
        box = layout.dice_area(dice[0].owner is near, len(dice)) if len(per_owner) == 1 else None
        if box != self._covered:
            self._covered = box
            self._area.toggleAttribute("hidden", box is None)
            if box:
                set_attributes(self._area, box._asdict())

    def _new(self, face: int) -> Element:
        node = svg("g", self._layer, {})
        svg("use", node, {"href": f"#die-{face}"})
        return node
