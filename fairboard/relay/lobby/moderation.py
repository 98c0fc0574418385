"""What an operator may do to a profile. It takes effect at once, on running servers too."""

from sqlalchemy import Connection, delete

from engine.fairplay.lobby.frames import Reason
from fairboard.relay.database import take_turns
from fairboard.relay.errors import RefusedError
from fairboard.relay.lobby import members
from fairboard.relay.lobby.members import CHANGE
from fairboard.relay.lobby.names import read_name
from fairboard.relay.lobby.rows import Stored
from fairboard.relay.schema import seekers


def rename(connection: Connection, player: str, typed: str) -> str:
    """Returns the name that the player had."""
    row = _called(connection, player)
    members.rename(connection, row.id, members.free_name(connection, [read_name(typed)], row.id))
    return str(row.name)


def set_ban(connection: Connection, player: str, banned: bool) -> str:
    """A match under way is played out. Returns the player's name."""
    row = _called(connection, player)
    listed = row.matches > 0 and not banned
    connection.execute(CHANGE, {"which": row.id, "banned": banned, "listed": listed})
    connection.execute(delete(seekers).where(seekers.c.member == row.id))
    return str(row.name)


def _called(connection: Connection, typed: str) -> Stored:
    """A look-alike finds the player too, since an operator may not be able to type the name."""
    take_turns(connection)
    name = read_name(typed)
    holders = members.holders_of(connection, name)
    found = [row for row in holders if row.name == name.text] or holders
    if len(found) != 1:
        several = " or ".join(repr(row.name) for row in found)
        raise RefusedError(Reason.BAD_NAME, f"{typed!r} could be {several or 'nobody here'}")
    return found[0]
