"""Every answer is worked out again, by the rules or by the bot."""

import re

import pytest

from engine.backgammon.actions import Call, Move
from engine.backgammon.bot.ranking import rank_plays
from engine.backgammon.coach.advice import advise
from engine.backgammon.coach.features import hitting_rolls, made_points
from engine.backgammon.coach.lessons import LESSONS
from engine.backgammon.coach.lessons.lesson import Goal
from engine.backgammon.game import Game
from engine.backgammon.notation import write_steps
from engine.backgammon.plays import legal_plays
from engine.backgammon.position import BAR, OFF, pips, rearmost
from engine.backgammon.situation import Player
from engine.backgammon.steps import Step

# Every wrong answer is an error at least this large, so that a new network agrees.
MARGIN = 0.05
EXERCISES = {
    f"{lesson.key}-{number}": exercise
    for lesson in LESSONS
    for number, exercise in enumerate(lesson.exercises, 1)
}
MEASURES = {
    Goal.ANY_PLAY: lambda play: 0,
    Goal.RUN_FARTHEST: lambda play: re.fullmatch(r"24/\d+", write_steps(play.steps)) is not None,
    Goal.ALL_HOME: lambda play: rearmost(play.result.mover) <= 6,
    Goal.MAKE_POINTS: lambda play: len(made_points(play.result)),
    Goal.HIT: lambda play: play.result.opponent[BAR],
    Goal.BEAR_OFF: lambda play: play.result.mover[OFF],
    Goal.LEAVE_NO_SHOT: lambda play: hitting_rolls(play.result.flipped()) == 0,
}


def each_with(*goals):
    chosen = {name: exercise for name, exercise in EXERCISES.items() if exercise.goal in goals}
    return pytest.mark.parametrize("exercise", chosen.values(), ids=chosen)


@each_with(*MEASURES)
def test_exactly_the_plays_that_reach_the_goal_are_accepted(exercise):
    plays = legal_plays(exercise.situation.position, exercise.situation.dice)
    measure = MEASURES[exercise.goal]
    most = max(map(measure, plays))
    right = [play for play in plays if measure(play) == most]
    assert [play for play in plays if exercise.accepts(Move(play.steps))] == right
    assert exercise.goal is Goal.ANY_PLAY or len(exercise.accepted) == len(right) < len(plays)


@each_with(Goal.BEST_PLAY)
def test_the_bot_agrees_with_each_best_play(exercise, kernel):
    ranked = kernel.run(rank_plays(exercise.situation, limit=None))
    losses = {write_steps(each.play.steps): ranked[0].equity - each.equity for each in ranked}
    right = [losses.pop(play) for play in exercise.accepted]
    assert min(right) == 0
    assert max(right) < MARGIN < min(losses.values())
    assert len(exercise.solutions()) == len(right)


@each_with(Goal.BEST_CUBE_ACTION)
def test_the_bot_agrees_with_each_cube_action(exercise, kernel):
    advice = kernel.run(advise(exercise.situation))
    assert exercise.solutions() == [advice.best]
    for call in advice.equities:
        assert exercise.accepts(call) == (advice.loss(call) < MARGIN)


@each_with(Goal.NAME_THE_POINTS, Goal.COUNT_THE_SHOTS, Goal.SAY_WHO_MAY_DOUBLE)
def test_each_question_has_the_answer_that_the_rules_give(exercise):
    situation = exercise.situation
    if exercise.goal is Goal.NAME_THE_POINTS:
        [play] = legal_plays(situation.position, situation.dice)
        answer = str(Game(situation, opened=True).after(Move(play.steps)).result.points)
    elif exercise.goal is Goal.COUNT_THE_SHOTS:
        answer = str(hitting_rolls(situation.position))
    else:
        who = {(False, True): "Only you", (False, False): "Nobody"}
        answer = who[tuple(situation.has_cube_access(player) for player in Player)]
    assert [choice for choice in exercise.choices if exercise.accepts(choice)] == [answer]


def test_the_figures_in_the_texts_are_those_of_the_positions():
    def rolls_that_finish(position):
        rolls = [(a, b) for a in range(1, 7) for b in range(1, 7)]
        return sum(any(p.result.is_finished for p in legal_plays(position, r)) for r in rolls)

    for name, exercise in EXERCISES.items():
        position = exercise.situation.position
        if race := re.search(r"(\d{2,3})(?: pips)? to (\d{2,3})", exercise.text):
            assert (int(race[1]), int(race[2])) == (pips(position.mover), pips(position.opponent))
        if rolls := re.search(r"(\d+) (?:of the|times in) 36", exercise.text):
            finishing = rolls_that_finish(position)
            assert int(rolls[1]) == (36 - finishing if exercise.situation.offer else finishing), (
                name
            )


def test_the_course_is_whole():
    assert len({lesson.key for lesson in LESSONS}) == len(LESSONS) == 11
    assert {exercise.goal for exercise in EXERCISES.values()} == set(Goal)
    for exercise in EXERCISES.values():
        assert exercise.choices or exercise.situation.actor is Player.ONE
        assert bool(exercise.correction) == (exercise.goal is not Goal.ANY_PLAY)


def test_a_play_is_accepted_in_either_order_and_nothing_else_is():
    exercise = EXERCISES["turn-1"]
    assert exercise.accepts(Move((Step(6, 1), Step(8, 3))))
    assert not exercise.accepts(Move((Step(8, 3),)))
    assert not exercise.accepts(Call.DOUBLE)
