"""Every legal way to play a roll."""

from __future__ import annotations

from dataclasses import dataclass

from engine.backgammon.position import BAR, Position
from engine.backgammon.steps import Dice, Step, after_step, dice_to_play, open_steps


@dataclass(frozen=True, slots=True)
class Play:
    """A whole turn. In `result` the mover is still on roll."""

    steps: tuple[Step, ...]
    result: Position


def legal_plays(position: Position, dice: Dice) -> list[Play]:
    """One play for each distinct result of the roll; empty when nothing can move."""
    order = dice_to_play(dice)
    if position.is_finished:
        return []
    plays = _longest_plays(position, order)
    if order[0] != order[1]:
        smaller_first = _longest_plays(position, order[::-1])
        # Both dice if possible; failing that the larger, which `plays` starts with.
        if len(smaller_first[0].steps) > len(plays[0].steps):
            plays = smaller_first
        elif len(smaller_first[0].steps) == 2:
            plays += smaller_first
    distinct: dict[Position, Play] = {}
    for play in plays:
        if play.steps:
            distinct.setdefault(play.result, play)
    return list(distinct.values())


def _longest_plays(position: Position, order: tuple[int, ...]) -> list[Play]:
    """The plays that use as many of the dice as possible, in the order given."""
    doubles = order[0] == order[1]
    plays = [Play((), position)]
    for die in order:
        longer = [
            Play((*play.steps, step), after_step(play.result, step))
            for play in plays
            # With doubles, back to front reaches every result without the permutations.
            for step in open_steps(
                play.result, die, play.steps[-1].source if doubles and play.steps else BAR
            )
        ]
        if not longer:
            break
        plays = longer
    return plays
