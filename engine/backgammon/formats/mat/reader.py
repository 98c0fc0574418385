"""Reads the heading of match text and divides the rest into games."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.backgammon.errors import UnreadableError
from engine.backgammon.formats.mat.cells import LONGEST_ROW, Cell, Double, Result, is_row, read_row
from engine.backgammon.formats.mat.game import Score, replay_cells
from engine.backgammon.formats.replay import MOST_DECISIONS
from engine.backgammon.formats.source import LineError, Source, blaming, iso_date
from engine.backgammon.formats.transcript import Occasion, PlayedGame, label
from engine.backgammon.situation import UNLIMITED, Player, Situation

_FLAGS = re.ASCII | re.IGNORECASE | re.MULTILINE
_LENGTH = re.compile(r"^[ \t]*+(\d{1,5})[ \t-]++points?[ \t]++match\b", _FLAGS)
_GAME = re.compile(r"^[ \t]*+game[ \t]++\d++[ \t]*+$", _FLAGS)
_HEADER = re.compile(r'^[ \t]*+;[ \t]*+\[([\w \t]{1,30})"(.{0,1000})"[ \t]*+\]', _FLAGS)
_NAMES = re.compile(r"(.*?) ?: ?(\d{1,9}) (.*?) ?: ?(\d{1,9})", re.ASCII)
_RATING = re.compile(r", ?\d{3,4}(?:\.\d+)?$")
_PLAYERS = {"player 1": Player.ZERO, "player 2": Player.ONE}
_FILLED_LINE = re.compile(r"^[ \t]*+\S.*", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class _Section:
    """The text under one `Game N`, with its first line read."""

    line: int
    names: tuple[str, str]
    score: Score
    rows: str


def is_mat(text: str) -> bool:
    return bool(_LENGTH.search(text))


def read_mat(text: str) -> Source:
    length = _LENGTH.search(text)
    first_game = length and _GAME.search(text, length.end())
    if not first_game:
        raise UnreadableError("The file names a match, but holds no game")
    heading = text[: first_game.start()]
    headers = {"".join(key.lower().split()): value for key, value in _HEADER.findall(heading)}
    variation = label(headers.get("variation", ""))
    if variation.lower() not in ("", "backgammon", "standard"):
        raise UnreadableError(f"This is a match of {variation}; only backgammon is supported")
    # A title above the heading may speak of a match too; the last mention is the real one.
    match_length = int(_LENGTH.findall(heading)[-1])

    def is_on(header: str) -> bool:
        return match_length == UNLIMITED and headers.get(header, "").lower() == "on"

    rules = Situation(
        match_length=match_length,
        jacoby=is_on("jacoby"),
        beavers=is_on("beaver"),
        uses_cube=headers.get("cubelimit") != "1",
    )
    uses_crawford = rules.uses_cube and headers.get("crawford", "").lower() != "off"
    event, round_, site = (label(headers.get(key, "")) for key in ("event", "round", "site"))
    return Source(
        names=next(_sections(text, first_game.start())).names,
        occasion=Occasion(event, round_, site, iso_date(headers.get("eventdate", ""))),
        games=_games(text, first_game.start(), rules, uses_crawford),
        awarded_to=_PLAYERS.get(headers.get("awardedto", "").lower()),
    )


def _games(text: str, offset: int, rules: Situation, uses_crawford: bool) -> Iterator[PlayedGame]:
    # Text pasted from a web page may have lost its runs of spaces, and with them its columns.
    aligned = "    " in text or "\t\t" in text
    sections = _sections(text, offset)
    section: _Section | None = next(sections)
    names = section.names if section else None
    match_point, crawford_is_due = rules.match_length - 1, uses_crawford
    while section:
        following, fault = None, None
        try:
            following = next(sections, None)
        except LineError as error:
            fault = error  # It belongs to the next game, and this one may be sound.
        cells = _cells(section, aligned)
        at_match_point = section.score.count(match_point)
        doubled = any(isinstance(cell.content, Double) for cell in cells)
        with blaming(section.line):
            crawford = crawford_is_due and at_match_point == 1 and not doubled
            start = replace(rules, score=section.score, crawford=crawford)
        crawford_is_due &= not at_match_point
        same_columns = following and following.names == section.names
        game = replay_cells(start, cells, following.score if following and same_columns else None)
        changed_ends = section.names != names and section.names[::-1] == names
        yield game.with_players_swapped() if changed_ends else game
        if fault:
            raise fault
        section = following


def _sections(text: str, offset: int) -> Iterator[_Section]:
    line, counted = 1, 0
    title = _GAME.search(text, offset)
    while title:
        next_title = _GAME.search(text, title.end())
        end = next_title.start() if next_title else len(text)
        first = _FILLED_LINE.search(text, title.end(), end) or title
        line += text.count("\n", counted, first.start())
        counted = first.start()
        players = _NAMES.fullmatch(" ".join(first[0][:LONGEST_ROW].split()))
        if not players:
            raise LineError(line, "Expected the players and their scores, as in 'Ann : 0  Bo : 2'")
        names = label(_RATING.sub("", players[1])), label(_RATING.sub("", players[3]))
        yield _Section(line, names, (int(players[2]), int(players[4])), text[first.end() : end])
        title = next_title


def _cells(section: _Section, aligned: bool) -> list[Cell]:
    cells: list[Cell] = []
    line, counted = section.line, 0
    for count, filled in enumerate(_FILLED_LINE.finditer(section.rows)):
        line += section.rows.count("\n", counted, filled.start())
        counted = filled.start()
        if count > MOST_DECISIONS:
            raise LineError(line, f"A game is limited to {MOST_DECISIONS} lines")
        row = filled[0].rstrip()
        is_comment = row.lstrip().startswith((";", "#"))
        after_the_end = cells and isinstance(cells[-1].content, Result) and not is_row(row)
        if not is_comment and not after_the_end:
            with blaming(line):
                cells += read_row(row, line, aligned)
    return cells
