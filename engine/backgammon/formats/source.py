"""What the reader of one format hands to `files.read_match`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from engine.backgammon.errors import BackgammonError, UnreadableError
from engine.backgammon.formats.transcript import Occasion, PlayedGame
from engine.backgammon.situation import Player


@dataclass(frozen=True, slots=True)
class Source:
    """A file whose heading has been read. Each game is replayed when it is asked for."""

    names: tuple[str, str]
    occasion: Occasion
    games: Iterator[PlayedGame]
    awarded_to: Player | None = None


class DamageError(UnreadableError):
    """A fault at a known place in a file."""

    def __init__(self, place: str, reason: str) -> None:
        super().__init__(f"{place}: {reason}")
        self.place = place
        self.reason = reason


class LineError(DamageError):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}", reason)


@contextmanager
def blaming(line: int) -> Iterator[None]:
    """Lay whatever the rules refuse at the door of this line."""
    try:
        yield
    except LineError:
        raise
    except BackgammonError as error:
        raise LineError(line, str(error)) from error


def iso_date(text: str) -> str:
    """A year-first date as YYYY-MM-DD. Any other order is ambiguous, and is left out."""
    date = re.match(r"\s*([0-9]{4})[-./]([0-9]{1,2})[-./]([0-9]{1,2})", text)
    return f"{date[1]}-{date[2]:0>2}-{date[3]:0>2}" if date else ""
