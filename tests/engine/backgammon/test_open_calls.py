import pytest

from engine.backgammon.actions import Call
from engine.backgammon.open_calls import open_calls
from engine.backgammon.situation import Offer, Situation


@pytest.mark.parametrize(
    ("situation", "calls"),
    [
        (Situation(), [Call.DOUBLE, Call.ROLL]),
        (Situation(offer=Offer.DOUBLE), [Call.PASS, Call.TAKE]),
        (Situation(offer=Offer.DOUBLE, beavers=True), [Call.PASS, Call.BEAVER, Call.TAKE]),
    ],
)
def test_only_what_the_rules_allow_is_asked(situation, calls):
    assert open_calls(situation) == calls
