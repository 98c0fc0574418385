"""Judges plays and cube decisions by playing them out many times, with the luck subtracted."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf, sqrt
from typing import NamedTuple

from engine.backgammon.bot import requests
from engine.backgammon.bot.chances import Chances
from engine.backgammon.bot.stakes import Stakes
from engine.backgammon.bot.thinking import Batch, OutOfTime, Thinking
from engine.backgammon.errors import ImpossibleError
from engine.backgammon.plays import Play
from engine.backgammon.position import Position
from engine.backgammon.situation import Situation

_MOST_TRIALS = 46_656
WHOLE_GAME = 500
"""A horizon that no game reaches."""

_TRIALS_A_ROUND = 36
_TRIALS_A_REQUEST = 9


@dataclass(frozen=True, slots=True)
class Plan:
    trials: int = 324
    """Best a multiple of 36, since the first roll goes through every throw in turn."""
    horizon: int = 11
    """After so many rolls a trial stops and takes the one-ply judgement."""
    seed: int = 0

    def __post_init__(self) -> None:
        if not 1 <= self.trials <= _MOST_TRIALS or not 0 <= self.horizon <= WHOLE_GAME:
            raise ImpossibleError(
                f"A rollout has 1 to {_MOST_TRIALS} trials of up to {WHOLE_GAME} rolls, "
                f"not {self.trials} of {self.horizon}"
            )


@dataclass(frozen=True, slots=True)
class Rollout:
    """For the player who is deciding."""

    chances: Chances
    equities: tuple[float, ...]
    """Of each trial. All the choices in one rollout get the same dice."""

    @property
    def trials(self) -> int:
        return len(self.equities)

    @property
    def equity(self) -> float:
        return sum(self.equities) / self.trials

    @property
    def error(self) -> float:
        """The equity's standard error. It covers the dice, not the network's own bias."""
        if self.trials < 2:
            return inf
        mean = self.equity
        squares = sum((equity - mean) ** 2 for equity in self.equities)
        return sqrt(squares / (self.trials * (self.trials - 1)))


Progress = Callable[[list[Rollout]], None]
"""Shown the results so far, every 36 trials."""


class _Start(NamedTuple):
    position: Position
    stakes: Stakes
    decider_rolls: bool


def roll_out_plays(
    situation: Situation, plays: Sequence[Play], plan: Plan, progress: Progress | None = None
) -> Thinking[list[Rollout]]:
    """One result for each play, in order."""
    theirs = Stakes.of(situation).flipped()
    starts = [_Start(play.result.flipped(), theirs, decider_rolls=False) for play in plays]
    return _roll_out(starts, plan, progress)


def roll_out_cube(
    situation: Situation, plan: Plan, progress: Progress | None = None
) -> Thinking[list[Rollout]]:
    """Two results for the player on roll: no double, then double and take. A pass is worth 1."""
    stakes = Stakes.of(situation)
    starts = [_Start(situation.position, each, True) for each in (stakes, stakes.after_take())]
    return _roll_out(starts, plan, progress)


def _roll_out(
    starts: list[_Start], plan: Plan, progress: Progress | None
) -> Thinking[list[Rollout]]:
    results = [Rollout(Chances(0, 0, 0, 0, 0), ()) for _ in starts]
    for numbers in _split(range(plan.trials), _TRIALS_A_ROUND):
        parts = _split(numbers, _TRIALS_A_REQUEST)
        asked = tuple(
            requests.roll_out(
                position, stakes, part, seed=plan.seed, horizon=plan.horizon, cube_waits=rolls
            )
            for position, stakes, rolls in starts
            for part in parts
        )
        try:
            replies = iter((yield Batch(asked, optional=numbers.start > 0)))
        except OutOfTime:
            break
        results = [
            _extended(result, b"".join(next(replies) for _ in parts), start.decider_rolls)
            for result, start in zip(results, starts, strict=True)
        ]
        if progress:
            progress(results)
    return results


def _split(numbers: range, size: int) -> list[range]:
    return [numbers[first : first + size] for first in range(0, len(numbers), size)]


def _extended(result: Rollout, reply: bytes, decider_rolls: bool) -> Rollout:
    trials = requests.read_trials(reply)
    if not decider_rolls:
        trials = [(chances.flipped(), -equity) for chances, equity in trials]
    total = result.trials + len(trials)
    means = (
        (mean * result.trials + sum(chances[kind] for chances, _ in trials)) / total
        for kind, mean in enumerate(result.chances)
    )
    return Rollout(Chances(*means), result.equities + tuple(equity for _, equity in trials))
