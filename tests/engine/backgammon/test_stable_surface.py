"""What other programs are promised: docs/architecture.md, "What is stable"."""

import doctest

import pytest

from engine import backgammon


def test_two_names_are_exported_and_their_example_runs():
    assert backgammon.__all__ == ["Position", "legal_plays"]
    result = doctest.testmod(backgammon)
    assert (result.failed, result.attempted) == (0, 2)


def test_positions_compare_and_hash_by_value():
    assert len({backgammon.Position.from_id("4HPwATDgc/ABMA") for _ in range(2)}) == 1


@pytest.mark.parametrize(
    ("text", "dice"), [("no ID", (3, 1)), ("//////////////", (3, 1)), ("4HPwATDgc/ABMA", (7, 1))]
)
def test_a_bad_id_or_roll_is_a_value_error(text, dice):
    with pytest.raises(ValueError):
        backgammon.legal_plays(backgammon.Position.from_id(text), dice)
