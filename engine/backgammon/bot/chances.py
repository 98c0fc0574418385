"""How a game may end."""

from __future__ import annotations

from typing import NamedTuple


class Chances(NamedTuple):
    """Without the cube. Each includes the rarer ones: a gammon is also a win."""

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float

    @property
    def lose(self) -> float:
        return 1 - self.win

    def flipped(self) -> Chances:
        """The other player's chances."""
        return Chances(
            self.lose, self.lose_gammon, self.lose_backgammon, self.win_gammon, self.win_backgammon
        )
