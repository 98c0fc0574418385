"""Where progress is kept in the store of items. None of it goes when a match is deleted."""

from __future__ import annotations

from engine.backgammon.stored import seal, unsealed
from engine.progress.extras import read_unlock, write_unlock
from engine.progress.summary import Summary
from fairboard.web.study.records import Slot, Tally


def _write_name(name: str) -> str:
    return seal("device", 1, {"name": name})


def _read_name(text: str) -> str:
    with unsealed("device", 1, text) as saved:
        return bytes.fromhex(saved["name"]).hex()


SUMMARIES = Slot("summary", Summary.from_text, Summary.to_text)
"""`summary/<match>`."""
UNLOCKS = Slot("unlocked", read_unlock, write_unlock)
"""`unlocked/<extra>`. The settings dialog looks for these keys too."""
OTHER_TALLIES = Slot("tally", Tally.from_text, Tally.to_text)
"""`tally/<device>`: the puzzles solved elsewhere, kept apart so that none is counted twice."""
DEVICE_NAME = Slot("device", _read_name, _write_name)
"""What other devices call this one's tally."""
