"""Measures each level's PR in unlimited play, judged by gnubg at 2 plies.

Run from the checkout: python -m bench.bot.levels [--decisions N] [KEY...]
"""

import argparse
import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from itertools import islice

from bench.bot.decisions import unlimited_play
from bench.bot.figures import mean_and_error
from bench.bot.gnubg import Gnubg
from engine.backgammon.actions import Call
from engine.backgammon.bot.levels import LEVELS, Level
from engine.backgammon.bot.player import choose_action
from engine.backgammon.bot.ranking import rank_plays
from engine.backgammon.position import Position
from engine.backgammon.situation import Offer, Situation
from engine.backgammon.steps import after_step
from fairboard.native.kernel import Kernel

JUDGE_PLIES = 2

Choice = Position | Call
Chooser = Callable[[Situation], Choice]


def counted(kernel: Kernel, gnubg: Gnubg, situation: Situation) -> list[Situation]:
    """The decisions here that a PR counts: not forced or idle plays, nor obvious non-doubles."""
    if situation.dice:
        ranked = kernel.run(rank_plays(situation, 0, limit=None))
        return [situation] if ranked and ranked[0].equity - ranked[-1].equity > 0.001 else []
    glance = gnubg.cube(situation, 0)
    if glance.doubling_error(doubles=True) > 0.2:
        return []
    doubled = glance.doubling_error(doubles=False) > 0
    return [situation, replace(situation, offer=Offer.DOUBLE)] if doubled else [situation]


def level_choice(kernel: Kernel, level: Level, rng: random.Random, situation: Situation) -> Choice:
    action = kernel.run(choose_action(situation, level, rng))
    return reduce(after_step, action.steps, situation.position) if situation.dice else action


def gnubg_choice(gnubg: Gnubg, situation: Situation) -> Choice:
    if situation.dice:
        return gnubg.play(situation, 0)
    equities = gnubg.cube(situation, 0)
    if situation.offer:
        return Call.PASS if equities.taking_error(takes=True) else Call.TAKE
    return Call.ROLL if equities.doubling_error(doubles=True) else Call.DOUBLE


def loss(gnubg: Gnubg, situation: Situation, choice: Choice) -> float:
    if situation.offer:
        return gnubg.cube(situation, JUDGE_PLIES).taking_error(choice is Call.TAKE)
    if situation.dice is None:
        return gnubg.cube(situation, JUDGE_PLIES).doubling_error(choice is Call.DOUBLE)
    best = gnubg.play(situation, JUDGE_PLIES)
    if choice == best:
        return 0
    after_best, after_choice = (
        gnubg.cube(situation.passed_on(result), JUDGE_PLIES).best for result in (best, choice)
    )
    return max(0, after_choice - after_best)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("keys", nargs="*", help="the levels to measure (default: all)")
    parser.add_argument("--decisions", type=int, default=3000)
    args = parser.parse_args()
    known = [level.key for level in LEVELS]
    if unknown := set(args.keys).difference(known):
        parser.error(f"there is no level {unknown.pop()}; choose from {', '.join(known)}")

    kernel = Kernel()
    with Gnubg() as gnubg:
        moments = unlimited_play(gnubg, seed=1)
        found = (each for moment in moments for each in counted(kernel, gnubg, moment))
        decisions = list(islice(found, args.decisions))
        players: dict[str, Chooser] = {
            level.name: partial(level_choice, kernel, level, random.Random(1))
            for level in LEVELS
            if level.key in args.keys or not args.keys
        }
        players["gnubg, 0 plies"] = partial(gnubg_choice, gnubg)
        print(f"{len(decisions)} decisions\n\n| player | PR |\n|---|---|")
        for name, choose in players.items():
            losses = [loss(gnubg, situation, choose(situation)) for situation in decisions]
            print(f"| {name} | {mean_and_error(losses, '.2f', scale=500)} |", flush=True)


if __name__ == "__main__":
    main()
