"""A player's own mistakes as puzzles, which come back at lengthening intervals.

Times are seconds since 1970, passed in. A puzzle holds no answer: `judgement.judge` grades each
attempt afresh, so any good choice solves it.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from engine.backgammon.coach.judgement import Grade
from engine.backgammon.coach.review import Moment, Review
from engine.backgammon.coach.stored import seal, unsealed
from engine.backgammon.formats.xgid import read_xgid, write_xgid
from engine.backgammon.situation import Player, Situation

KIND, VERSION = "puzzles", 1
MOST_PUZZLES = 500
DAY = 24 * 60 * 60
WAITS = (10 * 60, DAY, 3 * DAY, 7 * DAY, 21 * DAY, 60 * DAY)
"""After a failure, then after each success in a row. One more success and the puzzle is learnt."""


@dataclass(frozen=True, slots=True)
class Puzzle:
    situation: Situation
    """The player who must act is ONE."""
    loss: float
    """What the mistake cost."""
    due: int
    streak: int = 0

    @property
    def is_learnt(self) -> bool:
        return self.streak >= len(WAITS)


@dataclass(frozen=True, slots=True)
class Deck:
    puzzles: tuple[Puzzle, ...] = ()

    def with_mistakes(self, review: Review, player: Player, now: int) -> Deck:
        """Add a player's mistakes and blunders. Adding the same review again changes nothing."""
        puzzles = {write_xgid(puzzle.situation): puzzle for puzzle in self.puzzles}
        for moment in review.errors(Grade.MISTAKE, player):
            seen = _as_puzzle(moment)
            puzzles.setdefault(write_xgid(seen), Puzzle(seen, round(moment.judgement.loss, 3), now))
        # A full deck lets go of what is best known, and then of the smallest mistakes.
        kept = sorted(puzzles.values(), key=lambda puzzle: (puzzle.streak, -puzzle.loss))
        return Deck(tuple(kept[:MOST_PUZZLES]))

    def without_mistakes(self, review: Review, player: Player) -> Deck:
        """Take back `with_mistakes`, when they turn out to be somebody else's."""
        theirs = {write_xgid(_as_puzzle(moment)) for moment in review.errors(Grade.MISTAKE, player)}
        return Deck(tuple(p for p in self.puzzles if write_xgid(p.situation) not in theirs))

    def due(self, now: int) -> list[Puzzle]:
        """Those to try now: the longest overdue first, and of one match the costliest."""
        waiting = (puzzle for puzzle in self.puzzles if puzzle.due <= now and not puzzle.is_learnt)
        return sorted(waiting, key=lambda puzzle: (puzzle.due, -puzzle.loss))

    @property
    def next_due(self) -> int | None:
        return min((puzzle.due for puzzle in self.puzzles if not puzzle.is_learnt), default=None)

    def answered(self, puzzle: Puzzle, grade: Grade, now: int) -> Deck:
        """Reschedule after an attempt. A success before the puzzle is due earns no longer wait."""

        def rescheduled(current: Puzzle) -> Puzzle:
            if solves(grade) and now < current.due:
                return current
            streak = current.streak + 1 if solves(grade) else 0
            return replace(current, streak=streak, due=now + WAITS[min(streak, len(WAITS) - 1)])

        return Deck(
            tuple(rescheduled(p) if p.situation == puzzle.situation else p for p in self.puzzles)
        )

    def to_text(self) -> str:
        return seal(KIND, VERSION, {"puzzles": [_write(puzzle) for puzzle in self.puzzles]})

    @classmethod
    def from_text(cls, text: str) -> Deck:
        with unsealed(KIND, VERSION, text) as saved:
            return cls(tuple(map(_read, saved["puzzles"])))


def solves(grade: Grade) -> bool:
    return grade < Grade.INACCURACY


def _as_puzzle(moment: Moment) -> Situation:
    situation = moment.situation
    return situation if moment.player is Player.ONE else situation.with_players_swapped()


def _write(puzzle: Puzzle) -> dict[str, object]:
    situation = puzzle.situation
    return {
        "xgid": write_xgid(situation),
        "cube": situation.uses_cube,
        "raccoons": situation.raccoons,
        "loss": puzzle.loss,
        "due": puzzle.due,
        "streak": puzzle.streak,
    }


def _read(saved: dict[str, Any]) -> Puzzle:
    situation = replace(
        read_xgid(str(saved["xgid"])),
        uses_cube=bool(saved["cube"]),
        raccoons=bool(saved["raccoons"]),
    )
    return Puzzle(situation, float(saved["loss"]), int(saved["due"]), max(int(saved["streak"]), 0))
