import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.backgammon import Position
from engine.backgammon.errors import BackgammonError, ImpossibleError, UnreadableError
from engine.backgammon.position import BAR, START, pips


def test_the_starting_position_has_its_well_known_id():
    assert START.to_id() == "4HPwATDgc/ABMA"
    assert Position.from_id(" 4HPwATDgc/ABMA\n") == START
    assert pips(START.mover) == 167


def test_flipping_gives_the_other_sides_view():
    after_31 = Position.from_id("4HPwATCwZ/ABMA")
    assert after_31.flipped().to_id() == "sGfwATDgc/ABMA"
    assert after_31.flipped().flipped() == after_31


@pytest.mark.parametrize(
    ("mover", "opponent", "reason"),
    [
        ({6: 16}, {6: 1}, "has 16"),
        ({6: 1}, {6: 8, BAR: 8}, "has 16"),
        ({6: 1}, {19: 1}, "Both sides have checkers on the 6-point"),
        ({26: 1}, {6: 1}, "no point 26"),
        ({6: -1}, {6: 1}, "15 checkers"),
        ({}, {}, "borne off every checker"),
    ],
)
def test_impossible_positions_are_refused(mover, opponent, reason):
    with pytest.raises(ImpossibleError, match=reason):
        Position.of(mover, opponent)


@pytest.mark.parametrize(
    "text", ["", "4HPwATDgc/ABM", "4HPwATDgc/ABMAA", "4HPwATDgc/AB!A", "é" * 14]
)
def test_text_that_is_no_id_is_refused(text):
    with pytest.raises(UnreadableError):
        Position.from_id(text)


@settings(derandomize=True, max_examples=300)
@given(st.text("AAAAAAABCDEMgw/+4", min_size=14, max_size=14))
def test_any_id_is_refused_clearly_or_read_whole(text):
    try:
        position = Position.from_id(text)
    except BackgammonError as error:
        assert "checker" in str(error)
    else:
        assert position.to_id()[:13] == text[:13]


def test_contact_ends_when_the_last_checkers_have_passed():
    assert Position.of({13: 1}, {13: 1}).has_contact
    assert not Position.of({12: 1}, {12: 1}).has_contact
    assert Position.of({1: 1}, {BAR: 1}).has_contact
