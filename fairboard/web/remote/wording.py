"""Words that a match with a friend and a match in the lobby have in common."""

from __future__ import annotations

from engine.backgammon.terms import Clock
from engine.words import counted
from fairboard.web.play.stopwatch import Reading

CONNECTING = "Connecting…"
STOPPED = "Play has stopped"
CANNOT_SAVE = "Waiting until the match can be saved"


def minutes(milliseconds: int) -> str:
    return Reading(milliseconds, 0).text


def clock_summary(clock: Clock) -> str:
    free = counted(clock.delay, "free second")
    return f"{minutes(1000 * clock.reserve)} each, plus {free} a turn"


def waiting_for_return(name: str) -> str:
    return f"Waiting for {name} to come back"
