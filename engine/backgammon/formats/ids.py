"""A position ID of either kind, picked out of whatever was pasted with it."""

from __future__ import annotations

import re
import unicodedata

from engine.backgammon.errors import UnreadableError
from engine.backgammon.formats.gnubg_id import read_gnubg_id
from engine.backgammon.formats.xgid import read_xgid
from engine.backgammon.situation import Situation

LONGEST_PASTE = 20_000
"""Room for a board diagram and its analysis, which other programs copy along with the ID."""

_DIGIT = "[A-Za-z0-9+/]"
_XGID = re.compile(r"xgid ?[=:] ?(?:xgid=)?([-\w:]*)|(?<![-\w])([-A-Za-z]{20,30}:[-\w:]*)", re.I)
_LABELLED_POSITION = re.compile(rf"position ?id\W{{0,3}}?[:= ] ?({_DIGIT}+(?::{_DIGIT}+)?)", re.I)
_LABELLED_MATCH = re.compile(rf"match ?id\W{{0,3}}?[:= ] ?({_DIGIT}+)", re.I)
_PAIR = re.compile(rf"(?<!{_DIGIT})({_DIGIT}{{14}})(?:==)?[: ]({_DIGIT}{{12}})(?!{_DIGIT})")
_ALONE = re.compile(rf"[^\w+/]*(?:gnu ?(?:bg|backgammon)? ?id[:= ] ?)?({_DIGIT}[\w+/:]*)\W*", re.I)
# What word processors and chat programs make of hyphens, and the invisible marks that they add.
_TYPOGRAPHY = str.maketrans(
    {"—": "--", "–": "-", "−": "-", "‐": "-", '"': " ", "'": " ", "`": " "}
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
)


def read_id(text: str) -> Situation:
    """Read an XGID, a GNU Backgammon ID or a bare position ID, with any label or quotes."""
    if len(text) > LONGEST_PASTE:
        raise UnreadableError("That is too long to be a position ID")
    tidy = " ".join(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).split())
    tidy = re.sub(" ?: ?", ":", tidy)
    if xgid := _XGID.search(tidy):
        return read_xgid(xgid[1] or xgid[2] or "")
    if position := _LABELLED_POSITION.search(tidy):
        match = _LABELLED_MATCH.search(tidy)
        whole = f"{position[1]}:{match[1]}" if match and ":" not in position[1] else position[1]
        return read_gnubg_id(whole)
    if pair := _PAIR.search(tidy):
        return read_gnubg_id(f"{pair[1]}:{pair[2]}")
    if alone := _ALONE.fullmatch(tidy):
        return read_gnubg_id(alone[1])
    shown = repr(text.strip()[:40]) if tidy else "nothing"
    raise UnreadableError(f"Expected an XGID or a GNU Backgammon ID, but found {shown}")
