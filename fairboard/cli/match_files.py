"""Opens a match file for a command, and turns whatever is wrong with it into one line."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.backgammon.errors import BackgammonError
from engine.backgammon.formats.files import LARGEST_FILE, DamagedMatchError, check_size, read_match
from engine.backgammon.formats.transcript import Transcript
from fairboard.cli.errors import CommandError


@contextmanager
def open_match(path: Path) -> Iterator[Transcript]:
    """Of a damaged file the block gets the games before the damage, and the error follows it."""
    try:
        try:
            transcript, damage = read_match(_content(path), path.name), None
        except DamagedMatchError as error:
            if error.readable is None:
                raise
            transcript, damage = error.readable, error
        yield transcript
    except BackgammonError as error:
        raise CommandError(f"{path}: {error}") from error
    if damage:
        count = len(transcript.games)
        used = "game 1 was" if count == 1 else f"games 1 to {count} were"
        raise CommandError(f"{path}: {damage}. Only {used} used")


def _content(path: Path) -> bytes:
    check_size(path.stat().st_size)
    with path.open("rb") as file:
        return file.read(LARGEST_FILE + 1)  # A pipe has no size.
