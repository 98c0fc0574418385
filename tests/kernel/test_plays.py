"""The kernel's move generator against the rules in Python."""

import json
from functools import reduce
from pathlib import Path

from engine.backgammon import Position, legal_plays
from engine.backgammon.bot import requests
from engine.backgammon.bot.stakes import Stakes
from engine.backgammon.situation import Situation
from engine.backgammon.steps import after_step
from engine.backgammon.turn import Turn

CASES = Path(__file__).parents[1] / "data" / "legal_plays.jsonl"


def kernel_plays(kernel, position, dice):
    request = requests.judge_plays(position, Stakes.of(Situation()), dice)
    plays = [
        each.unpack(position)[0] for each in requests.read_plays(kernel.answer(request.message))
    ]
    return [play for play in plays if play.steps]


def test_the_same_results_as_the_rules_by_steps_that_the_rules_accept(kernel):
    for case in map(json.loads, CASES.read_text().splitlines()):
        position, dice = Position.from_id(case["position"]), tuple(case["dice"])
        plays = kernel_plays(kernel, position, dice)
        assert sorted(play.result.to_id() for play in plays) == case["results"], case
        for play in plays[:: max(1, len(plays) // 3)]:
            assert reduce(after_step, play.steps, position) == play.result
            assert Turn.begin(position, dice).through(play.steps).play().result == play.result


def test_the_roll_with_the_most_plays_fits(kernel):
    spread = Position.of(
        dict.fromkeys([24, 22, 20, 18, 16, 14, 12, 10, 9, 8, 7, 6, 5, 4, 3], 1), {24: 2}
    )
    results = [play.result for play in kernel_plays(kernel, spread, (1, 1))]
    assert len(results) > 2000
    assert sorted(results, key=Position.to_id) == sorted(
        (play.result for play in legal_plays(spread, (1, 1))), key=Position.to_id
    )
