"""Reads a match file of any supported kind, and writes one by its extension."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace

from engine.backgammon.actions import Call
from engine.backgammon.errors import UnreadableError
from engine.backgammon.formats import foreign
from engine.backgammon.formats.decoding import decode, tidy
from engine.backgammon.formats.mat.reader import is_mat, read_mat
from engine.backgammon.formats.mat.writer import write_mat
from engine.backgammon.formats.record import is_record, read_record
from engine.backgammon.formats.sgf.nodes import is_sgf
from engine.backgammon.formats.sgf.reader import read_sgf
from engine.backgammon.formats.sgf.writer import write_sgf
from engine.backgammon.formats.source import DamageError, Source
from engine.backgammon.formats.transcript import PlayedGame, Transcript
from engine.backgammon.situation import UNLIMITED
from engine.gradual import at_once

LARGEST_FILE = 20 * 1024 * 1024
MOST_GAMES = 1000
WRITERS: dict[str, Callable[[Transcript], str]] = {
    ".mat": write_mat,
    ".txt": write_mat,
    ".sgf": write_sgf,
}


class DamagedMatchError(UnreadableError):
    """A file that goes wrong part of the way through. `readable` holds the games before that."""

    def __init__(self, place: str, reason: str, readable: Transcript | None) -> None:
        super().__init__(f"{place}: {reason}")
        self.readable = readable


def check_size(size: int) -> None:
    """Refuse a file by its size in bytes, before it is loaded."""
    if size > LARGEST_FILE:
        raise UnreadableError("The file is over 20 MB, which is more than any match needs")


def read_match(content: bytes | str, file_name: str = "") -> Transcript:
    """Read a file or pasted text. The name serves only to explain an unsupported kind."""
    return at_once(read_match_gradually(content, file_name))


def read_match_gradually(
    content: bytes | str, file_name: str = ""
) -> Generator[int, None, Transcript]:
    """`read_match`, pausing after each game with the number of games read."""
    games: list[PlayedGame] = []
    try:
        source = _open(content, file_name)
    except DamageError as error:
        raise DamagedMatchError(f"Game 1, {error.place}", error.reason, None) from error
    fault: tuple[str, str] | None = None
    try:
        for game in source.games:
            if objection := _objection(games, game):
                fault = f"Game {len(games) + 1}", objection
                break
            games.append(game)
            yield len(games)
    except DamageError as error:
        fault = f"Game {len(games) + 1}, {error.place}", error.reason
    while len(games) > 1 and games[-1].is_blank:
        games.pop()
    yield from _apply_unstated_rules(games)
    transcript = Transcript(source.names, tuple(games), source.occasion)
    if fault:
        raise DamagedMatchError(*fault, transcript if games else None)
    return replace(transcript, awarded_to=source.awarded_to)


def _open(content: bytes | str, file_name: str) -> Source:
    check_size(len(content))
    if isinstance(content, bytes) and (refusal := foreign.by_content(content)):
        raise UnreadableError(refusal)
    text = tidy(decode(content) if isinstance(content, bytes) else content)
    if not text.strip():
        raise UnreadableError("The file is empty")
    if is_record(text):
        return read_record(text)
    if is_sgf(text):
        return read_sgf(text)
    if is_mat(text):
        return read_mat(text)
    raise UnreadableError(foreign.by_name(file_name))


def _objection(earlier: Sequence[PlayedGame], game: PlayedGame) -> str | None:
    """Why a game that is sound in itself cannot follow the earlier ones."""
    if not earlier:
        return None
    if len(earlier) == MOST_GAMES:
        return f"A file is limited to {MOST_GAMES} games"
    last, start = earlier[-1], game.start
    went_back = any(now < then for now, then in zip(start.score, last.start.score, strict=True))
    already_won = UNLIMITED < start.match_length <= max(last.score_after)
    if start.match_length != last.start.match_length or went_back or already_won:
        return "This belongs to another match; save each match in a file of its own"
    return None


def _apply_unstated_rules(games: list[PlayedGame]) -> Generator[int, None, None]:
    """Few files state the options of unlimited play, but the games may show them."""
    if not games or games[0].start.match_length != UNLIMITED:
        return
    calls = {d.action for game in games for d in game.decisions if isinstance(d.action, Call)}
    rules = games[0].start
    jacoby = rules.jacoby or any(map(_shows_jacoby, games))
    beavers = rules.beavers or Call.BEAVER in calls
    raccoons = rules.raccoons or Call.RACCOON in calls
    if Call.BEAVER in calls or jacoby != rules.jacoby:
        for index, game in enumerate(games):
            games[index] = game.amended(
                lambda s: replace(s, jacoby=jacoby, beavers=beavers, raccoons=raccoons)
            )
            yield len(games)


def _shows_jacoby(game: PlayedGame) -> bool:
    """Whether a gammon with the cube in the middle scored as a single game."""
    cube = game.final.cube
    as_single = game.ending is not None and game.ending.points == cube.value
    return cube.owner is None and as_single and game.is_scored_down
