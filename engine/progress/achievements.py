"""The achievements: what each is called, what it asks for, and the chips that it brings."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from engine.backgammon.bot.levels import LEVELS
from engine.progress import feats
from engine.progress.ledger import Ledger

_EASY, _HARD, _RARE = 10, 25, 50
_FEWEST_DECISIONS = 20
"""Over fewer, a low PR says more about the dice than about the player."""


@dataclass(frozen=True, slots=True)
class Achievement:
    key: str
    name: str
    description: str
    chips: int
    count: Callable[[Ledger], int]
    """How often it has been done."""
    goal: int = 1

    def is_earned(self, ledger: Ledger) -> bool:
        return self.count(ledger) >= self.goal


def _feat(key: str, name: str, description: str, chips: int) -> Achievement:
    def count(ledger: Ledger) -> int:
        return sum(key in match.feats for match in ledger.unaided)

    return Achievement(key, name, description, chips, count)


def _beating(key: str, name: str, length: int, chips: int) -> Achievement:
    keys = [level.key for level in LEVELS]
    level, strong_enough = LEVELS[keys.index(key)], keys[keys.index(key) :]
    above = " or above" if len(strong_enough) > 1 else ""
    description = f"Beat the computer at {level.name}{above}, in a match to {length} or more."

    def count(ledger: Ledger) -> int:
        return sum(win.level in strong_enough and win.length >= length for win in ledger.wins)

    return Achievement(f"beat-{key}", name, description, chips, count)


def _under_pr(limit: int, name: str, chips: int) -> Achievement:
    description = (
        f"Play a match under PR {limit}, over {_FEWEST_DECISIONS} decisions or more, and review it."
    )

    def count(ledger: Ledger) -> int:
        ratings = (match.pr for match in ledger.unaided if match.decisions >= _FEWEST_DECISIONS)
        return sum(pr is not None and pr < limit for pr in ratings)

    return Achievement(f"pr-{limit}", name, description, chips, count)


_CHECKER_PLAY = (
    _feat("golden-point", "Golden point", "Anchor on your opponent’s five-point.", _EASY),
    _feat("double-hit", "Two in the air", "Hit two checkers with one roll.", _EASY),
    _feat("full-prime", "Full prime", "Trap a checker behind six points in a row.", _HARD),
    _feat("closed-board", "Closed out", "Close your board with a checker on the bar.", _HARD),
    _feat("gammon", "Gammon", "Win a gammon.", _EASY),
    _feat("backgammon", "Backgammon", "Win a backgammon.", _RARE),
    _feat("untouched", "Untouched", "Bear off and win without once being hit.", _EASY),
    _feat(
        "race", "The tortoise", f"Win a race from {feats.RACE_DEFICIT} pips behind or more.", _HARD
    ),
    _feat(
        "photo-finish",
        "Photo finish",
        f"Bear off and win when your opponent has at most {feats.PHOTO_FINISH_LEFT} checkers left.",
        _EASY,
    ),
    _feat("saved-gammon", "Off the hook", "Save the gammon with just one checker off.", _EASY),
    _feat(
        "back-game",
        "Back game",
        f"Hold two points in your opponent’s home board while {feats.BACK_GAME_DEFICIT} pips "
        "behind, and win.",
        _RARE,
    ),
    _feat(
        "last-shot",
        "The last shot",
        f"Hit after your opponent has borne off {feats.LAST_SHOT_BORNE_OFF} checkers, and win.",
        _RARE,
    ),
)
_CUBE_AND_SCORE = (
    _feat("cash", "Cashing in", "Win a game with a double that is passed.", _EASY),
    _feat("good-take", "A good take", "Take a double, and win the game.", _EASY),
    _feat("recube", "Sent back", "Have a redouble taken, and win the game.", _HARD),
    _feat(
        "whitewash",
        "Whitewash",
        f"Win a match to {feats.WHITEWASH_LENGTH} or more without losing a game.",
        _HARD,
    ),
    _feat(
        "comeback",
        "From the brink",
        f"Win a match from {feats.COMEBACK_AWAY} or more away, with your opponent at match point.",
        _HARD,
    ),
    _feat(
        "double-match-point",
        "Double match point",
        "Win a match to 2 or more from one away each.",
        _HARD,
    ),
)
_MATCHES = (
    Achievement("first-win", "First win", "Win a match.", _EASY, lambda done: bool(done.wins)),
    Achievement(
        "beat-a-person",
        "Across the table",
        "Beat a friend on another device, or a player in the lobby.",
        _EASY,
        lambda ledger: sum(not win.level for win in ledger.wins),
    ),
    Achievement(
        "long-match",
        "The long game",
        "Win a match to 11 or more.",
        _HARD,
        lambda ledger: sum(win.length >= 11 for win in ledger.wins),
    ),
    _beating("club", "Club night", 3, _HARD),
    _beating("world-class", "Giant killer", 5, _RARE),
    Achievement(
        "regular", "A regular", "Finish 50 matches.", _HARD, lambda done: len(done.unaided), 50
    ),
)
_STUDY = (
    Achievement("lessons", "Schooled", "Finish 10 lessons.", _HARD, lambda done: done.lessons, 10),
    Achievement(
        "puzzles",
        "Never twice",
        "Solve 25 puzzles made from your own mistakes.",
        _HARD,
        lambda ledger: ledger.puzzles,
        25,
    ),
    _under_pr(10, "Steady hand", _HARD),
    _under_pr(5, "Master class", _RARE),
)

GROUPS = {
    "Checker play": _CHECKER_PLAY,
    "The cube and the score": _CUBE_AND_SCORE,
    "Matches": _MATCHES,
    "Study": _STUDY,
}
ACHIEVEMENTS = tuple(achievement for group in GROUPS.values() for achievement in group)
