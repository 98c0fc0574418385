"""The six strengths at which the computer plays."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Level:
    key: str
    """Saved with matches, so it never changes."""
    name: str
    description: str
    pr: float
    """Performance rating, as measured by bench/bot/levels.py. Lower is stronger."""
    plies: int
    noise: float
    """The standard deviation, in equity, of the level's misjudgement of a play."""


LEVELS = (
    Level("beginner", "Beginner", "Knows the rules and little else.", 47, 0, 0.35),
    Level("casual", "Casual", "Has the right ideas, and often misses the best one.", 19, 0, 0.14),
    Level("club", "Club player", "Solid, with a few real mistakes a game.", 9.5, 0, 0.08),
    Level("advanced", "Advanced", "Seldom blunders, and punishes yours.", 5, 0, 0.045),
    Level("expert", "Expert", "As accurate as the best human players.", 2.5, 0, 0.02),
    Level("world-class", "World class", "Full strength, looking three rolls ahead.", 0.3, 3, 0),
)

TURN_SECONDS = 2.0
"""The time budget for one decision. Only a slow device runs into it."""
