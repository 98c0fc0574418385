"""Which names are allowed, and which count as the same."""

import unicodedata
from dataclasses import dataclass
from functools import cache

from engine.fairplay.handshake import LONGEST_NAME
from engine.fairplay.lobby.frames import Reason
from fairboard.relay.errors import RefusedError

DELETED = "Deleted player"
_RESERVED = ("Admin", "Computer", "The computer", "Dealer", "Fairboard", "Referee", DELETED)
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"  # Hangul fillers.
_MOST_MARKS = 3


@dataclass(frozen=True, slots=True)
class Name:
    """Two names are the same if they share a `shape` or a `spelling`."""

    text: str
    shape: str
    """Joins look-alikes as they are written: a capital I, a small l and the digit 1."""
    spelling: str
    """Joins them after case is dropped: a capital I and a small i."""


def read_name(typed: str) -> Name:
    text = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(text) > LONGEST_NAME:
        raise RefusedError(Reason.BAD_NAME, f"A name may have {LONGEST_NAME} characters")
    if not text.isprintable() or any(blank in text for blank in _BLANK_LETTERS):
        raise RefusedError(Reason.BAD_NAME, "A name may not hold invisible characters")
    marks = "".join("^" if unicodedata.category(each) in ("Mn", "Me") else " " for each in text)
    if "^" * (_MOST_MARKS + 1) in marks:
        raise RefusedError(Reason.BAD_NAME, f"A letter may carry {_MOST_MARKS} accents")
    name = _name(text)
    if not name.shape or not name.spelling:
        raise RefusedError(Reason.BAD_NAME, "A name needs a letter or a digit")
    if any(name.shape == kept.shape or name.spelling == kept.spelling for kept in _reserved()):
        raise RefusedError(Reason.BAD_NAME, "That name is kept for the game itself")
    return name


@cache
def _reserved() -> list[Name]:
    return [_name(text) for text in _RESERVED]


def _name(text: str) -> Name:
    return Name(text, _skeleton(_prototypes(text)), _skeleton(text))


def _skeleton(text: str) -> str:
    """Without case, accents, spaces or punctuation."""
    plain = _prototypes(_prototypes(text.casefold()).casefold())
    return "".join(each for each in plain if each.isalnum() or unicodedata.category(each) == "Mc")


def _prototypes(text: str) -> str:
    return _decomposed("".join(map(_prototype, _decomposed(text))))


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFKD", text)


def _prototype(character: str) -> str:
    """What Unicode's list of confusables (UTS 39) says that the character can be taken for."""
    from confusable_homoglyphs.confusables import confusables_data  # Slow to load.

    # The package lists each pair both ways round, so the prototype is the one with most partners.
    partners = [entry["c"] for entry in confusables_data.get(character, ())]
    best: str = min(
        [character, *partners],
        key=lambda each: (-len(confusables_data.get(each, ())), -len(each), each),
    )
    return best
