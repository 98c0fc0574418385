"""Look after a lobby: rename or ban a player, recompute the ratings, back up the database.

All but restore may be done while the server runs.
"""

import argparse
import shutil
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import URL, Connection
from sqlalchemy.exc import SQLAlchemyError

from fairboard.cli.databases import add_db_option, open_database
from fairboard.cli.errors import CommandError
from fairboard.relay import backup
from fairboard.relay.database import Database, cause_of
from fairboard.relay.errors import DatabaseError, RefusedError
from fairboard.relay.lobby import moderation, results

_TASKS = {
    "rename": ("give a player another name", "player", "name"),
    "ban": ("keep a player out of the queues and the rankings", "player"),
    "unban": ("let a banned player back in", "player"),
    "recompute": ("rate all results again, leaving out those of banned players",),
    "backup": ("copy the database into a new SQLite file", "file"),
    "restore": ("copy a backup into an empty database", "file"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    tasks = parser.add_subparsers(title="tasks", metavar="TASK", dest="task", required=True)
    for name, (summary, *arguments) in _TASKS.items():
        task = tasks.add_parser(name, help=summary, description=summary)
        for argument in arguments:
            task.add_argument(argument, metavar=argument.upper())
        add_db_option(task)


def run(args: argparse.Namespace) -> int:
    try:
        if args.task == "restore":
            print(_restore(Path(args.file), args.db))
            return 0
        with closing(open_database(args.db, create=False)) as database:
            if args.task == "backup":
                print(_back_up(database, Path(args.file)))
                return 0
            with database.engine.begin() as connection:
                report = _change(connection, args)
    except (RefusedError, DatabaseError) as error:
        raise CommandError(str(error)) from error
    except SQLAlchemyError as error:
        raise CommandError(f"nothing was changed: {cause_of(error)}") from error
    print(report)
    return 0


def _change(connection: Connection, args: argparse.Namespace) -> str:
    match args.task:
        case "rename":
            return f"{moderation.rename(connection, args.player, args.name)} is now {args.name}."
        case "ban":
            name = moderation.set_ban(connection, args.player, banned=True)
            return f"{name} is banned. To take their matches out of the ratings, run recompute."
        case "unban":
            return f"{moderation.set_ban(connection, args.player, banned=False)} may play again."
    return f"Ratings recomputed. Results that count: {results.recompute(connection):,}."


def _back_up(database: Database, file: Path) -> str:
    """The file appears only when it is whole."""
    if file.exists():
        raise CommandError(f"{file} exists already; choose a new name for the backup")
    if not file.parent.is_dir():
        raise CommandError(f"there is no folder {file.parent}")
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder) / file.name
        with closing(open_database(_url_of(draft))) as target:
            backup.copy(database, target)
        draft.rename(file)
    return f"Backed up to {file}. It holds the referee's secret key: keep it private."


def _restore(file: Path, url: str | None) -> str:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(_open_copy(file, Path(folder) / "backup")) as source,
        closing(open_database(url)) as target,
    ):
        backup.copy(source, target)
    return f"Restored from {file}."


def _open_copy(file: Path, copy: Path) -> Database:
    """Opening a database writes to it, and a backup may be read-only or from an older version."""
    shutil.copyfile(file, copy)
    with suppress(FileNotFoundError):  # The file of a server that was killed is in two parts.
        shutil.copyfile(f"{file}-wal", f"{copy}-wal")
    try:
        return Database.open(_url_of(copy), create=False)
    except DatabaseError as error:
        raise CommandError(str(error).replace(str(_url_of(copy)), str(file))) from error


def _url_of(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))
