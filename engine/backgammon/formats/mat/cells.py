"""Cuts a row of match text into its one or two cells."""

from __future__ import annotations

import re
from dataclasses import dataclass

from engine.backgammon.actions import Call
from engine.backgammon.errors import UnreadableError
from engine.backgammon.formats.hops import Hop
from engine.backgammon.position import BAR, OFF, Position, opposite
from engine.backgammon.situation import Player
from engine.backgammon.steps import Dice

LONGEST_ROW = 1000
_LAST_LEFT_OFFSET = 20
_BOARD_FIELDS = slice(12, 38)

_NUMBER = re.compile(r"\s*(?:\d+\))?", re.ASCII)
_PLACE = r"(?:\d\d?|bar|off)"
_CELL = re.compile(
    rf"""\s*+(?P<cell>
        (?P<dice>[1-6]\ ?[1-6])\s*+:\s*+(?:
            illegal\s+play\s*\((?P<board>[^\n]*?;)\s*\)
            | (?P<unplayed>\?+)
            | (?:cannot|can't|no)\s+move
            | (?P<play>(?:{_PLACE}(?:/{_PLACE}\*?)+(?:\([1-4]\))?\*?(?:[\s,]++|$))*+)
        )
        | (?:(?:re)?doubles|beavers|raccoons)(?:\s*+=>\s*+(?P<cube>\d{{1,9}}))?(?P<doubles>)
        | (?P<takes>takes|accepts)
        | (?P<passes>drops|passes|rejects)
        | (?:(?P<wins>wins)|losses|loses)\s++(?P<points>\d{{1,9}})\s*+points?
            (?P<match>\s+and\s+the\s+match)?
    )""",
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)
_ROUTE = re.compile(r"([^\s,(]+)(?:\((\d)\)(\*?))?")


@dataclass(frozen=True, slots=True)
class Roll:
    dice: Dice
    play: tuple[Hop, ...] | Position | None
    """The hops; or the position after an illegal play; or nothing if the roll went unplayed."""


@dataclass(frozen=True, slots=True)
class Double:
    """A double, beaver or raccoon."""

    new_value: int | None


@dataclass(frozen=True, slots=True)
class Result:
    won: bool
    points: int
    ends_match: bool


@dataclass(frozen=True, slots=True)
class Cell:
    line: int
    column: Player | None
    """Unknown for a lone cell in a file whose spacing has been lost."""
    content: Roll | Double | Call | Result


def is_row(text: str) -> bool:
    """Whether a line begins as a row does."""
    number = _NUMBER.match(text)
    return bool(number and (number[0].strip() or _CELL.match(text)))


def read_row(text: str, line: int, aligned: bool) -> list[Cell]:
    if len(text) > LONGEST_ROW:
        raise UnreadableError(f"A row is limited to {LONGEST_ROW} characters")
    number = _NUMBER.match(text)
    assert number is not None
    found: list[re.Match[str]] = []
    offset = number.end()
    while offset < len(text):
        cell = _CELL.match(text, offset)
        if not cell:
            raise UnreadableError(f"Cannot read {text[offset:].strip()[:40]!r}")
        found.append(cell)
        offset = cell.end()
    if len(found) > 2:
        raise UnreadableError("A row holds one cell for each player, not more")
    if len(found) == 1:
        column = _column(text[: found[0].start("cell")], aligned)
        return [Cell(line, column, _content(found[0]))]
    return [Cell(line, column, _content(cell)) for column, cell in zip(Player, found, strict=False)]


def _column(indent: str, aligned: bool) -> Player | None:
    if len(indent.expandtabs()) > _LAST_LEFT_OFFSET or "\t\t" in indent:
        return Player.ONE
    return Player.ZERO if aligned else None


def _content(cell: re.Match[str]) -> Roll | Double | Call | Result:
    if written := cell["dice"]:
        dice = int(written[0]), int(written[-1])
        if cell["board"]:
            return Roll(dice, _after_illegal_play(cell["board"]))
        return Roll(dice, None if cell["unplayed"] else _hops(cell["play"] or ""))
    if cell["doubles"] is not None:
        return Double(int(cell["cube"]) if cell["cube"] else None)
    if cell["points"]:
        return Result(bool(cell["wins"]), int(cell["points"]), bool(cell["match"]))
    return Call.TAKE if cell["takes"] else Call.PASS


def _hops(play: str) -> tuple[Hop, ...]:
    hops: list[Hop] = []
    for route, count, late_star in _ROUTE.findall(play.lower()):
        stops = (route + late_star).split("/")
        places = [_place(stop.rstrip("*")) for stop in stops]
        stars = ["*" in stop for stop in stops[1:]]
        hops += [*map(Hop, places, places[1:], stars)] * int(count or 1)
    return tuple(hops)


def _place(name: str) -> int:
    return BAR if name == "bar" else OFF if name == "off" else int(name)


def _after_illegal_play(fields: str) -> Position:
    """Snowie lists the board as the next player sees it, positive for that player's checkers."""
    board = fields.split(";")[_BOARD_FIELDS]
    if len(board) != BAR + 1 or not all(re.fullmatch("-?[0-9]{1,2}", count) for count in board):
        raise UnreadableError("The position after the illegal play cannot be read")
    movers_bar, *points, next_players_bar = map(int, board)
    places = dict(enumerate(points, 1))
    return Position.of(
        {opposite(point): -n for point, n in places.items() if n < 0} | {BAR: abs(movers_bar)},
        {point: n for point, n in places.items() if n > 0} | {BAR: abs(next_players_bar)},
    )
