import json
from itertools import combinations_with_replacement
from pathlib import Path

import pytest

from engine.backgammon import Position, legal_plays
from engine.backgammon.errors import ImpossibleError
from engine.backgammon.position import START
from engine.backgammon.turn import Turn

DATA = Path(__file__).parents[2] / "data"
CASES = [json.loads(line) for line in (DATA / "legal_plays.jsonl").read_text().splitlines()]
ROLLS = list(combinations_with_replacement(range(6, 0, -1), 2))


def reachable_by_hand(position, dice):
    """Every position in which stepping, in any order, can end."""
    ends, seen, turns = set(), set(), [Turn.begin(position, dice)]
    while turns:
        turn = turns.pop()
        if (turn.position, turn.remaining) in seen:
            continue
        seen.add((turn.position, turn.remaining))
        assert bool(turn.options) != turn.is_complete
        if turn.is_complete and turn.steps:
            ends.add(turn.position)
        turns += [turn.through([step]) for step in turn.options]
    return ends


def test_plays_agree_with_gnu_backgammon():
    assert len(CASES) == 4000
    for case in CASES:
        plays = legal_plays(Position.from_id(case["position"]), tuple(case["dice"]))
        assert sorted(play.result.to_id() for play in plays) == case["results"], case


def test_stepping_by_hand_reaches_exactly_the_legal_plays():
    for case in CASES:
        ends = reachable_by_hand(Position.from_id(case["position"]), tuple(case["dice"]))
        extra = {end for end in ends if end.to_id() not in case["results"]}
        assert len(ends) - len(extra) == len(case["results"]), case
        # The last checker may also leave at once, where the list has only the hit.
        assert len(extra) == ("last_checker_hit" in case["tags"]), case
        assert all(end.is_finished for end in extra)


def test_the_steps_of_each_play_lead_to_its_result():
    for case in CASES[::5]:
        position, dice = Position.from_id(case["position"]), tuple(case["dice"])
        for play in legal_plays(position, dice):
            assert Turn.begin(position, dice).through(play.steps).play() == play


def test_move_counts_from_the_start():
    perft = json.loads((DATA / "perft.json").read_text())
    counts = {}
    for dice in ROLLS:
        replies = [play.result.flipped() for play in legal_plays(START, dice)]
        depth_2 = sum(len(legal_plays(reply, roll)) for reply in replies for roll in ROLLS)
        counts[f"{dice[0]}{dice[1]}"] = {"depth_1": len(replies), "depth_2": depth_2}
    assert counts == perft["by_first_roll"]
    assert sum(count["depth_2"] for count in counts.values()) == perft["depth_2"]


@pytest.mark.parametrize("dice", [(0, 1), (7, 1), (3,), (1, 2, 3), ("3", "1")])
def test_a_roll_is_two_numbers_from_one_to_six(dice):
    with pytest.raises(ImpossibleError, match="A roll is"):
        legal_plays(START, dice)
