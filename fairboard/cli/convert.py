"""Convert a match file to the format that OUT's extension names: .mat, .txt or .sgf."""

import argparse
from pathlib import Path

from engine.backgammon.formats.files import WRITERS
from fairboard.cli.errors import CommandError
from fairboard.cli.match_files import open_match


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="match text, SGF or a record")
    parser.add_argument("out", metavar="OUT", type=Path, help="the file to write")


def run(args: argparse.Namespace) -> int:
    write = WRITERS.get(args.out.suffix.lower())
    if write is None:
        raise CommandError(f"{args.out}: The name must end in one of {', '.join(WRITERS)}")
    if args.out.exists() and args.out.samefile(args.file):
        raise CommandError(f"{args.out}: That would overwrite the file being converted")
    with open_match(args.file) as transcript:
        args.out.write_bytes(write(transcript).encode())
    return 0
