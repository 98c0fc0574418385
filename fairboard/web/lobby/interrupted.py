"""A search that a reload has cut short, as it is stored for the page that follows."""

from __future__ import annotations

from dataclasses import dataclass

from engine.backgammon.errors import BackgammonError
from engine.backgammon.refereed import terms_of
from engine.fairplay import canonical
from engine.fairplay.errors import FairPlayError
from engine.fairplay.lobby.codec import from_json, to_json
from engine.fairplay.lobby.notions import Queue

KEY = "search"
_VERSION = 1
_FRESH_SECONDS = 60
"""After longer than this, the player would not expect to be given an opponent."""


@dataclass(frozen=True, slots=True)
class _Note:
    queue: Queue
    at: int
    """Seconds since 1970."""
    version: int = _VERSION


def write_search(queue: Queue, now: float) -> str:
    return canonical.encode(to_json(_Note(queue, int(now)))).decode()


def read_search(text: str, now: float) -> Queue | None:
    """None unless the text is a search that was cut short just now."""
    try:
        note = from_json(_Note, canonical.decode(text, 1000))
        terms_of(note.queue)
    except (FairPlayError, BackgammonError):
        return None
    is_fresh = note.version == _VERSION and 0 <= now - note.at <= _FRESH_SECONDS
    return note.queue if is_fresh else None
