"""Everything that a player can do."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, IntEnum

from engine.backgammon.steps import Step


class Win(IntEnum):
    """How big a win is; the value multiplies the cube."""

    SINGLE = 1
    GAMMON = 2
    BACKGAMMON = 3


class Call(Enum):
    """The actions that take one word."""

    ROLL = "roll"
    """The wish to roll. The dice themselves come from outside, through `Match.rolled`."""
    DOUBLE = "double"
    TAKE = "take"
    PASS = "pass"
    BEAVER = "beaver"
    RACCOON = "raccoon"
    ACCEPT = "accept"
    """Accept a resignation."""
    DECLINE = "decline"
    NEXT_GAME = "next"
    END_SESSION = "end"
    TIME_OUT = "timeout"


@dataclass(frozen=True, slots=True)
class Move:
    """Play the roll; no steps when nothing can move."""

    steps: tuple[Step, ...] = ()


@dataclass(frozen=True, slots=True)
class Resign:
    """Offer the opponent a win of this size."""

    win: Win


Action = Call | Move | Resign
