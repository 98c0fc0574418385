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

    def clear(self) -> None:
        self._layer.replaceChildren()
        self._nodes.clear()

    def draw(
        self, dice: tuple[Die, ...], layout: Layout, near: Player, shade: Callable[[Player], str]
    ) -> None:
        stale, self._nodes = self._nodes, {}
        per_owner = Counter(die.owner for die in dice)
        for index, die in enumerate(dice):
            key = (die.face, sum(earlier.face == die.face for earlier in dice[:index]))
            node = self._nodes[key] = stale.pop(key, None) or self._new(die.face)
            state = " blank" if die.face == BLANK else " used" if die.used else ""
            node.setAttribute("class", f"die {shade(die.owner)}{state}")
            count = per_owner[die.owner]
            put(node, layout.die(die.owner is near, index % count, count))
        for node in stale.values():
            node.remove()
        self._area.toggleAttribute("hidden", len(per_owner) != 1)
        if dice:
            set_attributes(self._area, layout.dice_area(dice[0].owner is near, len(dice))._asdict())

    def _new(self, face: int) -> Element:
        node = svg("g", self._layer, {})
        svg("use", node, {"href": f"#die-{face}"})
        return node
