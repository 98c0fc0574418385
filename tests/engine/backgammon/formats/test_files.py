import codecs
import random
import re

import pytest

from engine.backgammon.actions import Call
from engine.backgammon.errors import BackgammonError, UnreadableError
from engine.backgammon.formats.files import (
    LARGEST_FILE,
    MOST_GAMES,
    WRITERS,
    DamagedMatchError,
    read_match,
    read_match_gradually,
)
from engine.backgammon.formats.transcript import Occasion
from engine.backgammon.situation import Player
from tests.transcripts import SAMPLES, random_transcripts

MAT = (SAMPLES / "match.mat").read_text(encoding="utf-8")
SGF = (SAMPLES / "match.sgf").read_text(encoding="utf-8")
both_formats = pytest.mark.parametrize("text", [MAT, SGF], ids=["mat", "sgf"])
SAVED_AS = {
    "UTF-8 with a mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode() + b"\x1a",
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: text.replace("\n", "\n \n\n"),
    "a covering note": lambda text: f"Hi (again)!\nOur 5 point match;\nGame 1 was fun\n{text}\nBye",
    "tabs": lambda text: re.sub(" {8}", "\t", text),
    "one tab a gap": lambda text: re.sub(" {2,}", "\t", text),
    "single spaces": lambda text: re.sub(" +", " ", text),
    "hard spaces": lambda text: text.replace(" ", "\u00a0"),
    "no last newline": lambda text: text.rstrip(),
}


def test_the_sample_says_what_happened():
    transcript = read_match(MAT)
    assert transcript.names == ("Zoë", "Max 2")
    assert transcript.occasion == Occasion("Club night", "", "Fairboard", "2026-03-14")
    assert (transcript.match_length, transcript.score, transcript.winner) == (3, (1, 3), Player.ONE)
    assert [game.start.crawford for game in transcript.games] == [False, False, True]
    calls = [d.action for d in transcript.games[0].decisions if isinstance(d.action, Call)]
    assert calls == [Call.ROLL] * 4 + [Call.DOUBLE, Call.PASS]
    assert transcript.games[1].final.dice == (5, 2)


@both_formats
@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(text, way):
    assert read_match(SAVED_AS[way](text)) == read_match(MAT)


def test_one_format_quoted_in_another_is_only_text():
    assert read_match(SGF.replace("RU[", "C[A\n3 point match]RU[")) == read_match(MAT)
    assert read_match(MAT.replace("Club night", "(;GM[6]")).games == read_match(MAT).games


@both_formats
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_letter_case_does_not_matter(text, case):
    assert read_match(case(text)).games == read_match(MAT).games


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (MAT, "42: 8/4 6/4", "42: 8/4 6/3", "Game 2, line 23: 8/4 6/3 is not a legal play of 4-2"),
        (MAT, "42: 8/4 6/4", "42:", "Game 2, line 23: A roll of 4-2 could be played"),
        (MAT, "Takes", "Hmm", "Game 2, line 23: Cannot read 'Hmm"),
        (MAT, "Takes", "     ", "Game 2, line 23: The game awaits an answer"),
        (MAT, "=> 2\n", "=> 8\n", "Game 2, line 22: The cube goes to 2 here"),
        (MAT, "Zoë : 1 ", "Zoë ", "Game 2, line 20: Expected the players"),
        (MAT, "Zoë : 1 ", "Zoë : 3", "Game 2, line 20: A match to 3 is already over"),
        (SGF, "B[42qusu]", "B[42qusv]", "Game 2, line 15: 8/4 6/3 is not a legal play"),
        (SGF, "B[42qusu]", "W[42qusu]", "Game 2, line 15: It is the other player's turn"),
        (SGF, "B[42qusu]", "B 42", "Game 2, line 15: Cannot read"),
    ],
    ids=lambda value: value[:12],
)
def test_damage_is_placed_and_the_games_before_it_are_offered(text, old, new, message):
    with pytest.raises(DamagedMatchError, match=f"^{message}") as caught:
        read_match(text.replace(old, new))
    assert caught.value.readable.games == read_match(MAT).games[:1]


@both_formats
def test_a_second_match_in_the_file_is_not_added_to_the_first(text):
    with pytest.raises(DamagedMatchError, match=r"Game 4.*another match") as caught:
        read_match(text + text)
    assert caught.value.readable == read_match(MAT)


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (b"RGMH\x01\x00\x00\x00", "renamed.mat", r"eXtreme Gammon.*\.mat"),
        (b"\x01\x02", "MATCH.XG", "eXtreme Gammon"),
        (b'{"format":"BGF","version":"1.0"}\n\x1f\x8b', "", "BGBlitz"),
        (b"PK\x03\x04", "matches.zip", "archive.*unpack"),
        (b"{\\rtf1 " + MAT.encode(), "", "plain text"),
        (b"(;GM[1]SZ[19];B[pd])", "", "another game"),
        (SGF.replace("RU[", "RU[Nackgammon:"), "", "Nackgammon"),
        (MAT.replace('"Backgammon"', '"HyperGammon"'), "", "HyperGammon"),
        (b"7 point match", "", "no game"),
        (b"shopping list", "list.txt", "not a match file"),
        (b" \r\n", "", "empty"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_an_unsupported_file_is_named(content, name, message):
    with pytest.raises(UnreadableError, match=message):
        read_match(content, name)


def test_limits_of_size():
    with pytest.raises(UnreadableError, match="over 20 MB"):
        read_match(bytes(LARGEST_FILE + 1))
    games = (f"Game {n}\na : {n} b : 0\n      Wins 1 point\n" for n in range(MOST_GAMES + 1))
    with pytest.raises(DamagedMatchError, match="limited to 1000 games") as caught:
        read_match("0 point match\n" + "".join(games))
    assert caught.value.readable.score == (MOST_GAMES, 0)


def test_reading_pauses_after_each_game():
    assert list(read_match_gradually(MAT)) == [1, 2, 3]


def mutated(text, rng):
    pieces = re.findall(r"\w+|\W", text)
    for _ in range(rng.choice([1, 1, 2, 5])):
        at = rng.randrange(len(pieces))
        odd = rng.choice(["0", "25", "99", "9" * 5000, "²", "٣", "\n", "\0", "(", "[", "\\", "*"])
        pieces[at : at + 1] = rng.choice(
            [[], [odd], [rng.choice(pieces)], pieces[at : at + rng.randrange(60)] * 2]
        )
    text = "".join(pieces)
    return text[: rng.randrange(len(text))] if rng.random() < 0.1 else text


def positions(transcript):
    return [[(s.position, s.cube, s.score) for s in game.situations] for game in transcript.games]


def test_a_mutated_file_gives_a_clear_error_or_a_round_trip():
    rng = random.Random(5)
    beavers = random_transcripts()[5]
    seeds = [MAT, SGF, *(WRITERS[kind](beavers)[:700] for kind in (".mat", ".sgf"))]
    read = 0
    for _ in range(1500):
        try:
            transcript = read_match(mutated(rng.choice(seeds), rng).encode())
        except BackgammonError as error:
            assert str(error).isprintable()
            assert 10 < len(str(error)) < 300
            continue
        read += 1
        for extension in (".sgf", ".mat")[: 2 - any(game.set_ups for game in transcript.games)]:
            again = read_match(WRITERS[extension](transcript))
            assert again.score == transcript.score
            assert positions(again) == positions(transcript)
    assert read > 200


@pytest.mark.parametrize("filler", [" ", "\n", "(", "(;", "[", "\\", ";", "1", "1/", ": 1 ", "A"])
@pytest.mark.parametrize(
    "start", ["", "(;GM[6]C[", "(;GM[6]", "1 point match\nGame 1\n", MAT[:290]], ids=len
)
def test_a_flood_of_one_thing_ends_without_a_crash(start, filler):
    try:
        transcript = read_match(start + filler * 100_000)
    except UnreadableError as error:
        assert len(str(error)) < 300
    else:
        assert len(transcript.games) == 1
