"""Decisions to be tested on, from games of gnubg against itself, so they never depend on us."""

import random
from collections.abc import Iterator
from dataclasses import replace

from bench.bot.gnubg import Gnubg
from engine.backgammon.situation import Cube, Situation
from engine.backgammon.steps import Dice, high_first


def throw(rng: random.Random, *, opening: bool = False) -> Dice:
    dice = rng.sample(range(1, 7), 2) if opening else rng.choices(range(1, 7), k=2)
    return high_first(dice)


def one_game(gnubg: Gnubg, start: Situation, rng: random.Random) -> Iterator[Situation]:
    """Each moment when a player may double or has dice to play, at gnubg's 0 plies."""
    situation = replace(start, dice=throw(rng, opening=True))
    while True:
        yield situation
        situation = situation.passed_on(gnubg.play(situation, 0))
        if situation.position.is_finished:
            return
        if situation.can_double:
            yield situation
            equities = gnubg.cube(situation, 0)
            if equities.doubling_error(doubles=False):
                if equities.double_take >= 1:
                    return
                taken = Cube(2 * situation.cube.value, situation.on_roll.other)
                situation = replace(situation, cube=taken)
        situation = replace(situation, dice=throw(rng))


def unlimited_play(gnubg: Gnubg, seed: int) -> Iterator[Situation]:
    rng = random.Random(seed)
    while True:
        yield from one_game(gnubg, Situation(), rng)


def match_play(gnubg: Gnubg, seed: int) -> Iterator[Situation]:
    """Games at random scores of a match to 9, those after the Crawford game included."""
    rng = random.Random(seed)
    while True:
        score = rng.randrange(9), rng.randrange(9)
        yield from one_game(gnubg, Situation(match_length=9, score=score), rng)
