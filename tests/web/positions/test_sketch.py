"""Gestures on the editor's board, whose places are numbered for the player on roll."""

import pytest

from engine.backgammon.coach.editor import Editor
from engine.backgammon.errors import IllegalActionError
from engine.backgammon.position import BAR, OFF
from engine.backgammon.situation import Player, Situation
from fairboard.web.positions.sketch import clicked, dragged, scene_of


@pytest.fixture(params=Player)
def roller(request):
    return request.param


@pytest.fixture
def opening(roller):
    return Editor.of(Situation(on_roll=roller))


def test_a_click_adds_the_brushs_checker_on_the_rollers_point(opening, roller):
    editor = clicked(clicked(opening.cleared(), 5, roller), 7, roller.other)
    assert (editor.sides[roller][5], editor.sides[roller.other][18]) == (1, 1)
    assert scene_of(editor).checkers(roller.other)[18] == 1


def test_a_click_without_a_brush_removes_whoever_is_there(opening, roller):
    editor = clicked(clicked(opening, 6, None), 1, None)
    assert (editor.sides[roller][6], editor.sides[roller.other][24]) == (4, 1)
    assert clicked(editor, 2, None) == editor


@pytest.mark.parametrize("place", [BAR, OFF])
def test_the_other_sides_checker_goes_to_its_own_bar_and_tray(opening, roller, place):
    there = dragged(opening, 1, place)
    assert (there.sides[roller][place], there.sides[roller.other][place]) == (0, 1)
    assert dragged(there, place, 1) == opening


def test_what_cannot_be_done_says_why(opening, roller):
    with pytest.raises(IllegalActionError, match="All 15"):
        clicked(opening, 5, roller)
    with pytest.raises(IllegalActionError, match="other side"):
        dragged(opening, 6, 1)
