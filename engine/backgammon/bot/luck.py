"""How much better a roll was than the average one."""

from __future__ import annotations

from dataclasses import replace
from statistics import fmean

from engine.backgammon.bot import requests
from engine.backgammon.bot.stakes import Stakes
from engine.backgammon.bot.thinking import Batch, Thinking
from engine.backgammon.errors import ImpossibleError
from engine.backgammon.situation import Situation
from engine.backgammon.steps import Dice


def roll_equities(situation: Situation, *, cubeful: bool = True) -> Thinking[dict[Dice, float]]:
    """Each roll, higher die first, and its best play's equity by the bare network."""
    stakes = Stakes.of(situation, cubeful=cubeful)
    [reply] = yield Batch((requests.judge_rolls(situation.position, stakes),))
    return requests.read_rolls(reply)


def luck(situation: Situation, *, opening: bool = False, cubeful: bool = True) -> Thinking[float]:
    """The luck of the situation's dice for their roller, in equity. It averages zero.

    The `opening` roll is never a double, and might have fallen to the other player.
    """
    if situation.dice is None:
        raise ImpossibleError("There is no luck to measure before the dice are rolled")
    equities = yield from roll_equities(situation, cubeful=cubeful)
    rolled = equities[max(situation.dice), min(situation.dice)]
    if not opening:
        ways = [1 if high == low else 2 for high, low in equities]
        return rolled - fmean(equities.values(), ways)
    other_starts = replace(
        situation, position=situation.position.flipped(), on_roll=situation.on_roll.other
    )
    theirs = yield from roll_equities(other_starts, cubeful=cubeful)
    return rolled - fmean((equities[r] - theirs[r]) / 2 for r in equities if r[0] != r[1])
