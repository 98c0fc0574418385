from functools import partial
from itertools import product

import pytest

from engine.backgammon import Position
from engine.backgammon.errors import IllegalActionError
from engine.backgammon.notation import write_steps
from engine.backgammon.position import BAR, START
from engine.backgammon.steps import Step
from engine.backgammon.turn import Turn, position_after


@pytest.mark.parametrize(
    ("position", "dice", "step", "reason"),
    [
        (START, (5, 1), (24, 5), "That point is closed"),
        (START, (5, 1), (23, 5), "You have no checker there"),
        (START, (5, 1), (13, 4), "You have no 4 to play"),
        (START, (6, 1), (6, 6), "Bring all your checkers home"),
        (Position.of({BAR: 1, 13: 1}, {6: 2}), (3, 1), (13, 3), "Enter from the bar first"),
        (Position.of({5: 1, 2: 1}, {6: 2}), (4, 3), (2, 4), "higher points first"),
        (Position.of({24: 1}, {12: 2}), (6, 5), (24, 5), "You must play the 6"),
        (Position.of({24: 1, 10: 1}, {7: 2, 11: 2}), (6, 4), (10, 4), "must play both dice"),
    ],
)
def test_a_refused_step_says_why(position, dice, step, reason):
    for order in (dice, dice[::-1]):
        with pytest.raises(IllegalActionError, match=reason):
            Turn.begin(position, order).step(*step)


def test_a_turn_cannot_end_while_a_die_can_be_played():
    with pytest.raises(IllegalActionError, match="every die"):
        Turn.begin(START, (3, 1)).step(8, 3).play()


@pytest.mark.parametrize(
    ("position", "dice"),
    [
        (START, (6, 5)),
        (Position.of({24: 1, 10: 1}, {7: 2, 11: 2}), (6, 4)),
        (Position.of({BAR: 1, 8: 1}, {3: 1, 6: 2, 20: 1}), (6, 3)),
        (Position.of({7: 1, 3: 1}, {6: 1}), (3, 1)),
        (Position.of({2: 1}, {6: 1}), (2, 1)),
        (Position.of({9: 1, 5: 2}, {24: 1}), (4, 4)),
    ],
)
def test_a_whole_play_is_judged_as_it_would_be_step_by_step(position, dice):
    def outcome(judge, steps):
        try:
            return judge(steps)
        except IllegalActionError as error:
            return str(error)

    start = Turn.begin(position, dice)
    held = {place for place in range(1, BAR + 1) if position.mover[place]}
    places = {place - pips for place in held for pips in (0, *dice) if place > pips}
    choices = [Step(place, die) for place in places for die in {*dice, 1}]
    for count in range(len(start.remaining) + 1):
        for steps in product(choices, repeat=count):
            slowly = outcome(lambda steps: start.through(steps).play().result, steps)
            assert outcome(partial(position_after, position, dice), steps) == slowly


def test_undoing_gives_back_each_earlier_turn_and_the_checker_that_was_hit():
    begun = Turn.begin(Position.of({24: 1}, {7: 1}), (6, 5))
    hit = begun.step(24, 6)
    assert (hit.step(18, 5).undo(), hit.undo(), begun.undo()) == (hit, begun, begun)
    assert (hit.position.opponent[BAR], hit.undo().position.opponent[BAR]) == (1, 0)


def test_bearing_off_can_begin_in_mid_turn():
    turn = Turn.begin(Position.of({7: 1, 3: 1}, {6: 1}), (3, 1))
    assert Step(3, 3) not in turn.options
    assert Step(3, 3) in turn.step(7, 1).options


@pytest.mark.parametrize(
    ("position", "dice", "steps", "written"),
    [
        (START, (3, 1), [(6, 1), (8, 3)], "8/5 6/5"),
        (START, (6, 5), [(24, 6), (18, 5)], "24/13"),
        (START, (4, 4), [(13, 4), (9, 4), (13, 4), (9, 4)], "13/5(2)"),
        (Position.of({24: 1}, {7: 1}), (6, 5), [(24, 6), (18, 5)], "24/18*/13"),
        (Position.of({8: 1, 6: 1}, {20: 1}), (3, 1), [(6, 1), (8, 3)], "8/5* 6/5"),
        (Position.of({BAR: 1, 6: 1}, {3: 1}), (3, 1), [(BAR, 3), (6, 1)], "bar/22* 6/5"),
        (Position.of({5: 2, 1: 3}, {6: 1}), (6, 5), [(5, 6), (5, 5)], "5/off(2)"),
    ],
)
def test_plays_are_written_in_standard_notation(position, dice, steps, written):
    turn = Turn.begin(position, dice).through(Step(*step) for step in steps)
    assert write_steps(turn.steps) == written
