"""Measures what each of the search's shortcuts costs, against the same search without it.

Run from the checkout: python -m bench.bot.shortcuts [--positions N]
"""

import argparse
from dataclasses import replace
from itertools import islice

from bench.bot.decisions import match_play, unlimited_play
from bench.bot.figures import mean_and_error
from bench.bot.gnubg import Gnubg
from engine.backgammon.bot.luck import roll_equities
from engine.backgammon.bot.ranking import rank_plays
from engine.backgammon.situation import Situation
from fairboard.native.kernel import Kernel


def pruner_loss(kernel: Kernel, situation: Situation) -> float:
    """Inside the search: the best shortlisted play against the best of all."""
    everything = kernel.run(rank_plays(situation, 0, limit=1))
    shortlisted = kernel.run(roll_equities(replace(situation, dice=None)))[situation.dice]
    return everything[0].equity - shortlisted if everything else 0


def filter_loss(kernel: Kernel, situation: Situation) -> float:
    """At the root: the play chosen against the best of the first twenty, all at 2 plies."""
    chosen = kernel.run(rank_plays(situation, 2, choice_only=True))
    results = [each.play.result for each in chosen]
    searched = kernel.run(rank_plays(situation, 2, including=results))
    equities = {each.play.result: each.equity for each in searched}
    return searched[0].equity - equities[results[0]] if chosen else 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=300)
    count = parser.parse_args().positions

    kernel = Kernel()
    print("Thousandths of a point lost a roll\n\n| play | pruner | move filter |\n|---|---|---|")
    with Gnubg() as gnubg:
        for name, games in (("unlimited", unlimited_play), ("match", match_play)):
            # The pruner's losses are rare and cheap to find, so it gets ten times the positions.
            rolls = list(islice((each for each in games(gnubg, 6) if each.dice), 10 * count))
            pruned = [pruner_loss(kernel, situation) for situation in rolls]
            filtered = [filter_loss(kernel, situation) for situation in rolls[::10]]
            figures = (mean_and_error(each, ".2f", scale=1000) for each in (pruned, filtered))
            print(f"| {name} |", *(f"{figure} |" for figure in figures), flush=True)


if __name__ == "__main__":
    main()
