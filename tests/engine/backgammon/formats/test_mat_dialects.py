"""The ways in which other programs write match text, each in a file of our own."""

import pytest

from engine.backgammon.errors import UnreadableError
from engine.backgammon.formats.files import read_match
from engine.backgammon.formats.hops import Hop, find_play
from engine.backgammon.notation import write_steps
from engine.backgammon.position import Position
from engine.backgammon.situation import Cube, Player

RIGHT = " " * 33
OPENING = "  1) 62: 24/18 13/11             "


def game(*rows, length=7, names="Ann : 0      Bo : 0", headers=""):
    text = "\n".join([headers, f"{length} point match", "Game 1", names, *rows])
    return read_match(text).games[0]


@pytest.mark.parametrize(
    ("cell", "play"),
    [
        ("61: 13/7* 7/6", "13/7*/6"),
        ("16: 7/6 13/7", "13/7*/6"),
        ("61: 13/7*/6", "13/7*/6"),
        ("61: 13/6*", "13/7*/6"),
        ("61: 13/6", "13/7*/6"),  # The only way: the 12-point is closed.
        ("62: 13/5", "13/5"),
        ("33: 13/7*(2)", "13/7*(2)"),
        ("33: 13/7(2)*", "13/7*(2)"),
        ("33: 24/21(2), 13/10(2)", "24/21(2) 13/10(2)"),
        ("55: 13/3(2)", "13/3(2)"),
    ],
)
def test_spellings_of_a_play(cell, play):
    assert write_steps(game(OPENING + cell).decisions[-1].action.steps) == play


def test_hops_that_are_right_only_in_sum_are_accepted():
    position = Position.of({13: 1, 6: 14}, {18: 2})
    assert write_steps(find_play(position, (6, 1), [Hop(13, 7), Hop(7, 6)]).steps) == "13/6"


@pytest.mark.parametrize(
    ("hops", "hits"), [([Hop(5, 0)], 0), ([Hop(5, 4), Hop(4, 0)], 1), ([Hop(5, 0, True)], 1)]
)
def test_the_last_checker_may_leave_at_once_or_hit_first(hops, hits):
    result = find_play(Position.of({5: 1}, {21: 1, 6: 14}), (6, 1), hops).result
    assert (result.is_finished, result.opponent[25]) == (True, hits)


@pytest.mark.parametrize("nothing", ["", "Cannot Move", "cannot move"])
@pytest.mark.parametrize("bar", ["25", "bar", "Bar"])
def test_spellings_of_the_bar_and_of_no_play(nothing, bar):
    played = game(OPENING + "61: 13/7* 8/7", f"  2) 66: {nothing:24}21: 6/3", f"  3) 21: {bar}/22")
    assert [len(d.action.steps) for d in played.decisions if d.situation.dice] == [2, 2, 0, 2, 2]


@pytest.mark.parametrize(
    ("rows", "winner", "points"),
    [
        ([OPENING + "31: ???", "      Wins 2 point"], Player.ZERO, 2),
        ([OPENING + "Wins 1 points"], Player.ONE, 1),
        ([OPENING, "  2)" + RIGHT + "Wins 3 point", "  3)"], Player.ONE, 3),
        ([OPENING + "Losses 1 point", "", "      Wins 1 point"], Player.ZERO, 1),
        (["  1)" + RIGHT + "Losses 7 point", "      Wins 7 point and the match"], Player.ZERO, 7),
        ([OPENING + "Doubles => 2", "  2)  Takes", "      Wins 4016 point"], Player.ZERO, 7),
        ([OPENING + "Doubles => 2", RIGHT + "Wins 1 point"], Player.ONE, 1),
    ],
)
def test_spellings_of_a_result(rows, winner, points):
    ending = game(*rows).ending
    assert (ending.winner, ending.points) == (winner, points)


def test_points_capped_at_what_was_needed_are_restored():
    rows = OPENING + "Doubles => 2", "  2)  Takes", "      Wins 3 points and the match"
    assert game(*rows, names="Ann : 4   Bo : 0").ending.points == 4


def test_points_that_the_cube_cannot_give_are_refused():
    with pytest.raises(UnreadableError, match="cube on 2, a game cannot win 3"):
        game(OPENING + "Doubles => 2", "  2)  Takes", "      Wins 3 points")


def test_a_resignation_is_not_guessed_once_the_columns_are_lost():
    with pytest.raises(UnreadableError, match="unclear who resigned"):
        game("1) 62: 24/18 13/11 31: 8/5 6/5", "Wins 1 point", names="Ann : 0 Bo : 0")


@pytest.mark.parametrize("raccoon", ["Beavers", "Raccoons"])
def test_a_raccoon_needs_no_take(raccoon):
    played = game(
        OPENING + "Doubles => 2",
        f"  2)  Beavers => 4                {raccoon} => 8",
        "  3)" + RIGHT + "31: 8/5 6/5",
        length=0,
    )
    assert (played.final.cube, played.final.raccoons) == (Cube(8, Player.ZERO), True)


def test_a_first_double_to_four_shows_an_automatic_double():
    assert game(OPENING + "Doubles => 4", length=0).start.cube == Cube(2)


def test_ratings_are_not_part_of_names():
    text = "1 point match\nGame 1\n Ann Lee,1612 : 0    Bo 2: 0"
    assert read_match(text).names == ("Ann Lee", "Bo 2")


@pytest.mark.parametrize(
    ("headers", "row", "crawford"),
    [("", "", True), ('; [Crawford "Off"]', "", False), ("", "Doubles => 2", False)],
)
def test_the_crawford_game_is_derived(headers, row, crawford):
    assert game(OPENING + row, names="Ann : 6  Bo : 2", headers=headers).start.crawford is crawford
