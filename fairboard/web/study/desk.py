"""A screen for studying: the board, and beside it a panel of words."""

from __future__ import annotations

from engine.backgammon.formats.xgid import write_xgid
from engine.backgammon.position import pips
from engine.backgammon.situation import UNLIMITED, Player, Situation
from fairboard.web.board.scene import Scene
from fairboard.web.board.view import BoardView, Seating
from fairboard.web.dom import Parts
from fairboard.web.router import mount
from fairboard.web.scope import Scope
from fairboard.web.services import Services


class Desk:
    """The template has the parts `table` and `sides`."""

    def __init__(
        self, scope: Scope, services: Services, template: str, names: tuple[str, str]
    ) -> None:
        self.scope, self.services, self.names = scope, services, names
        self.parts = parts = mount(scope, template)
        # Every play here is written in point numbers.
        self.board = BoardView(scope, parts["table"], services.preferences, numbered=True)
        self.board.root.id = "board"
        self._sides = {player: Parts.from_template("side") for player in Player}
        for player, side in self._sides.items():
            side.write(name=names[player])

    def show(self, situation: Situation, seating: Seating, scene: Scene | None = None) -> None:
        self.board.show(scene or Scene.of(situation), seating)
        seen = situation if seating.near is Player.ONE else situation.with_players_swapped()
        self.board.root.setAttribute("data-xgid", write_xgid(seen))
        length = situation.match_length
        for player in (seating.near, seating.near.other):
            side = self._sides[player]
            acts = " acts" if player is situation.actor else ""
            side.root.className = f"side {self.board.shade(player)}{acts}"
            side.write(score="" if length == UNLIMITED else f"{situation.score[player]}/{length}")
            self.parts["sides"].append(side.root)
        self.count_pips()

    def count_pips(self) -> None:
        for player, side in self._sides.items():
            count = pips(self.board.scene.checkers(player))
            side.write(pips=count, unit=" pip" if count == 1 else " pips")
