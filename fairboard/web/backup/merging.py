"""How what a backup brings joins what a device has. Merging it a second time changes nothing."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from engine.backgammon.coach.puzzles import Deck
from engine.backgammon.errors import UnreadableError
from engine.backgammon.stored import NewerVersionError
from engine.progress.summary import Summary
from fairboard.web.progress.slots import OTHER_TALLIES, SUMMARIES, UNLOCKS
from fairboard.web.settings import Settings
from fairboard.web.study.records import COURSE, DECK, Course, Slot, Tally

T = TypeVar("T")


@dataclass(frozen=True)
class Merger(Generic[T]):
    slot: Slot[T]
    merge: Callable[[T, T], T]
    """Given this device's record, then the backup's."""

    def merged(self, own: str, brought: str) -> str:
        """Raises `NewerVersionError` rather than write over what it cannot read."""
        if own in ("", brought):
            return brought
        try:
            kept = self.slot.read(own)
        except NewerVersionError:
            raise
        except UnreadableError:
            return brought
        return self.slot.write(self.merge(kept, self.slot.read(brought)))


def _courses(own: Course, brought: Course) -> Course:
    reached = {key: max(count, own.reached.get(key, 0)) for key, count in brought.reached.items()}
    return Course(own.finished | brought.finished, {**own.reached, **reached})


def _tallies(own: Tally, brought: Tally) -> Tally:
    return Tally(max(own.solved, brought.solved))


def _summaries(own: Summary, brought: Summary) -> Summary:
    """Unless it is the same side of the match, now reviewed, this device's account stands."""
    return brought if replace(brought, pr=None, decisions=0) == own else own


SINGLES: tuple[Merger[Any], ...] = (
    Merger(COURSE, _courses),
    Merger(DECK, Deck.joined),
)
FAMILIES: tuple[Merger[Any], ...] = (
    Merger(SUMMARIES, _summaries),
    Merger(UNLOCKS, min),
    Merger(OTHER_TALLIES, _tallies),
)
"""Kept under many keys, as `<slot>/<name>`."""


def merger_of(key: str) -> Merger[Any] | None:
    """None for any item that does not travel."""
    family, slash, name = key.partition("/")
    if slash and not re.fullmatch(r"[0-9a-z-]{1,64}", name):
        return None
    return next((m for m in (FAMILIES if slash else SINGLES) if m.slot.key == family), None)


def merged_settings(own: Settings, brought: Settings, takes_key: bool) -> Settings:
    """What was chosen on this device stands, except that the name goes with the key."""
    defaults = Settings().plain()
    chosen = {name: value for name, value in own.plain().items() if value != defaults[name]}
    merged = brought.updated(chosen)
    return replace(merged, name=brought.name) if takes_key and brought.name else merged
