"""Show a position ID in both its forms, or the result of a match file.

Takes XGIDs, GNU Backgammon IDs, .mat and .txt match text, .sgf files and Fairboard records.
"""

import argparse
import json
import os
import re
from pathlib import Path

from engine.backgammon.errors import BackgammonError
from engine.backgammon.formats.gnubg_id import write_gnubg_id
from engine.backgammon.formats.ids import read_id
from engine.backgammon.formats.transcript import Transcript
from engine.backgammon.formats.xgid import write_xgid
from engine.backgammon.situation import UNLIMITED
from fairboard.cli.errors import CommandError
from fairboard.cli.match_files import open_match


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("items", metavar="ID-or-FILE", nargs="+")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def run(args: argparse.Namespace) -> int:
    problems = []
    for item in args.items:
        try:
            (_show_match if _is_file(item) else _show_id)(item, args.json)
        except CommandError as error:
            problems.append(str(error))
        except FileNotFoundError:
            problems.append(f"{item}: No such file")
    if problems:
        raise CommandError("; ".join(problems))
    return 0


def _is_file(item: str) -> bool:
    """An ID may hold slashes, but never ends in an extension."""
    return os.path.lexists(item) or bool(re.search(r"\.[A-Za-z]{2,4}$", item))


def _show_id(text: str, as_json: bool) -> None:
    try:
        situation = read_id(text)
        ids = {"xgid": write_xgid(situation), "gnubg_id": write_gnubg_id(situation)}
    except BackgammonError as error:
        raise CommandError(str(error)) from error
    print(json.dumps(ids) if as_json else "\n".join(ids.values()))


def _show_match(name: str, as_json: bool) -> None:
    with open_match(Path(name)) as transcript:
        print(json.dumps(_as_json(transcript)) if as_json else _as_text(transcript))


def _as_json(transcript: Transcript) -> dict[str, object]:
    endings = [game.ending for game in transcript.games]
    return {
        "match_length": transcript.match_length,
        "score": transcript.score,
        "winner": transcript.winner,
        "games": [
            {"winner": ending and ending.winner, "points": ending and ending.points}
            for ending in endings
        ],
    }


def _as_text(transcript: Transcript) -> str:
    names, score, length = transcript.shown_names, transcript.score, transcript.match_length
    kind = "Unlimited play" if length == UNLIMITED else f"{length}-point match"
    lines = [f"{kind}: {names[0]} {score[0]}, {names[1]} {score[1]}"]
    for number, game in enumerate(transcript.games, 1):
        result = "unfinished"
        if ending := game.ending:
            result = f"{names[ending.winner]} wins {ending.points} ({ending.how.value})"
        lines.append(f"  Game {number}: {result}")
    if transcript.winner is not None:
        lines.append(f"{names[transcript.winner]} wins the match.")
    return "\n".join(lines)
