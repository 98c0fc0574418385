"""The cube actions among which a situation asks its actor to choose."""

from __future__ import annotations

from engine.backgammon.actions import Call
from engine.backgammon.situation import Offer, Situation


def open_calls(situation: Situation) -> list[Call]:
    """The one that simply plays on comes last."""
    if not situation.offer:
        return [Call.DOUBLE, Call.ROLL]
    again = Call.BEAVER if situation.offer is Offer.DOUBLE else Call.RACCOON
    return [Call.PASS, again, Call.TAKE] if situation.can_redouble else [Call.PASS, Call.TAKE]
