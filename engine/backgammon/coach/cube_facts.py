"""The things that can be said about a cube decision, to the player who must make it.

Where a fact has a side, `yours` says whether it is that player's strength or the opponent's.
"""

from __future__ import annotations

from dataclasses import dataclass

from engine.backgammon.coach.wording import counted, number, percent


@dataclass(frozen=True, slots=True)
class RaceLead:
    yours: bool
    pips: int
    trailing_pips: int

    def sentence(self) -> str:
        leads = "You lead" if self.yours else "Your opponent leads"
        return (
            f"{leads} the race by {counted(self.trailing_pips - self.pips, 'pip')}, "
            f"{self.pips} to {self.trailing_pips}."
        )


@dataclass(frozen=True, slots=True)
class StrongerBoard:
    yours: bool
    points: int
    weaker_points: int

    def sentence(self) -> str:
        whose = "Your" if self.yours else "Your opponent's"
        return f"{whose} home board is the stronger, {self.points} points to {self.weaker_points}."


@dataclass(frozen=True, slots=True)
class Prime:
    yours: bool
    length: int

    def sentence(self) -> str:
        blocks = "You block" if self.yours else "Your opponent blocks you"
        return f"{blocks} with {number(self.length)} points in a row."


@dataclass(frozen=True, slots=True)
class HasHit:
    """The other side has checkers on the bar."""

    yours: bool
    checkers: int

    def sentence(self) -> str:
        has = "Your opponent has" if self.yours else "You have"
        return f"{has} {counted(self.checkers, 'checker')} on the bar."


@dataclass(frozen=True, slots=True)
class Threat:
    """The player on roll can hit."""

    yours: bool
    rolls: int

    def sentence(self) -> str:
        hits = "You can hit" if self.yours else "Your opponent can hit you"
        return f"{hits} with {self.rolls} of the 36 rolls."


@dataclass(frozen=True, slots=True)
class Anchor:
    yours: bool
    point: int
    """As its holder numbers it."""

    def sentence(self) -> str:
        if self.yours:
            return f"Your anchor on the {self.point}-point cannot be attacked while you hold it."
        return f"Your opponent has a safe anchor on your {25 - self.point}-point."


@dataclass(frozen=True, slots=True)
class Gammons:
    yours: bool
    share: float

    def sentence(self) -> str:
        result = "win" if self.yours else "lose"
        return f"Played to the end, you {result} a gammon in {percent(self.share)} of games."


@dataclass(frozen=True, slots=True)
class TakePoint:
    """The winning chance at which taking equals passing, with no gammons and no later cube."""

    wins: float
    needed: float

    def sentence(self) -> str:
        return (
            f"You win {percent(self.wins)} of games from here; gammons and redoubles aside, "
            f"a take needs {percent(self.needed)}."
        )


@dataclass(frozen=True, slots=True)
class NothingToLose:
    """Any loss of this game already loses the match."""

    def sentence(self) -> str:
        return "Losing this game loses the match anyway, so a higher cube costs you nothing."


CubeFact = (
    RaceLead
    | StrongerBoard
    | Prime
    | HasHit
    | Threat
    | Anchor
    | Gammons
    | TakePoint
    | NothingToLose
)
