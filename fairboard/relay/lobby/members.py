"""Profiles in the database: made, renamed, deleted, and told to their owners."""

import secrets
from collections.abc import Iterable, Iterator

from sqlalchemy import Connection, bindparam, delete, func, insert, or_, select, update

from engine.fairplay.handshake import LONGEST_NAME
from engine.fairplay.lobby.frames import Account, Claim, Reason
from engine.progress.rating import START
from fairboard.relay.database import take_turns
from fairboard.relay.errors import RefusedError
from fairboard.relay.limits import DAY, Limits, pseudonym
from fairboard.relay.lobby.names import Name, read_name
from fairboard.relay.lobby.rows import Stored, member_of, pairing_of, queue_of
from fairboard.relay.schema import live_matches, matches, members, seekers

DAY_MS = 1000 * DAY
UNRATED = {
    "listed": False,
    "rating": START,
    "experience": 0,
    "matches": 0,
    "wins": 0,
    "opponents": 0,
    "victory_points": 0,
}

_BY_KEY = (
    select(members, seekers.c.ranked, seekers.c.length, seekers.c.pace)
    .outerjoin(seekers)
    .where(members.c.key == bindparam("key"))
)
_BY_NAME = select(members).where(
    or_(members.c.shape == bindparam("shape"), members.c.spelling == bindparam("spelling"))
)
_PLAYING = (
    select(matches.c.pairing)
    .join(live_matches)
    .where(or_(live_matches.c.host == bindparam("id"), live_matches.c.guest == bindparam("id")))
)
_MADE_TODAY = select(func.count()).where(
    members.c.creator == bindparam("creator"), members.c.joined_at > bindparam("since")
)
CHANGE = update(members).where(members.c.id == bindparam("which"))


def find(connection: Connection, key: bytes) -> Stored | None:
    return connection.execute(_BY_KEY, {"key": key}).first()


def holders_of(connection: Connection, name: Name) -> list[Stored]:
    """Whoever has this name, or one that looks like it."""
    return list(connection.execute(_BY_NAME, {"shape": name.shape, "spelling": name.spelling}))


def account(connection: Connection, key: bytes, now: int) -> Account:
    row = find(connection, key)
    if row is None or row.name is None:
        return Account()
    playing = connection.scalar(_PLAYING, {"id": row.id})
    return Account(
        member_of(row),
        None if row.pace is None else queue_of(row),
        None if playing is None else pairing_of(playing),
        max(0, row.wait_until - now),
    )


def require_welcome(row: Stored | None) -> None:
    if row and row.banned:
        raise RefusedError(Reason.BANNED, "This profile is banned from the lobby")


def claim(
    connection: Connection, key: bytes, wish: Claim, address: str, limits: Limits, now: int
) -> None:
    take_turns(connection)
    row = find(connection, key)
    require_welcome(row)
    wishes = _similar(wish.name) if wish.or_similar else [read_name(wish.name)]
    name = free_name(connection, wishes, row.id if row else None)
    if row:
        rename(connection, row.id, name)
        return
    creator, most = pseudonym(address), limits.profiles_per_address_a_day
    today = connection.execute(_MADE_TODAY, {"creator": creator, "since": now - DAY_MS})
    if today.scalar_one() >= most:
        raise RefusedError(Reason.TOO_MANY_PROFILES, f"One address may make {most} profiles a day")
    connection.execute(insert(members), newcomer(key, name, now) | {"creator": creator})


def newcomer(key: bytes, name: Name, now: int) -> dict[str, object]:
    conduct = {"banned": False, "aborts": 0, "wait_until": 0}
    return {"key": key, "joined_at": now, **_columns(name), **conduct, **UNRATED}


def rename(connection: Connection, id: int, name: Name) -> None:
    connection.execute(CHANGE, {"which": id, **_columns(name)})


def erase(connection: Connection, key: bytes, now: int) -> None:
    """Forget the name and the key. Only a ban needs the key still."""
    take_turns(connection)
    if (row := find(connection, key)) is None:
        return
    if account(connection, key, now).playing:
        raise RefusedError(Reason.IN_A_MATCH, "Finish or concede your match first")
    connection.execute(delete(seekers).where(seekers.c.member == row.id))
    nameless = {"name": None, "shape": None, "spelling": None, "listed": False}
    connection.execute(CHANGE, {"which": row.id, "key": key if row.banned else None, **nameless})


def penalise(connection: Connection, row: Stored, limits: Limits, now: int) -> None:
    """An abort earns a wait."""
    aborts = row.aborts if now - row.wait_until < DAY_MS else 0
    seconds = min(limits.first_wait_seconds * 2**aborts, limits.longest_wait_seconds)
    change = {"aborts": aborts + 1, "wait_until": now + 1000 * seconds}
    connection.execute(CHANGE, {"which": row.id, **change})


def free_name(connection: Connection, wishes: Iterable[Name], own: int | None) -> Name:
    for name in wishes:
        if all(holder.id == own for holder in holders_of(connection, name)):
            return name
    raise RefusedError(Reason.NAME_TAKEN, "That name is taken, or looks like one that is")


def _columns(name: Name) -> dict[str, object]:
    return {"name": name.text, "shape": name.shape, "spelling": name.spelling}


def _similar(typed: str) -> Iterator[Name]:
    try:
        name = read_name(typed)
    except RefusedError:
        name = read_name("Player")
    yield name
    for digits in (1, 2, 2, 3, 3, 4, 6, 9):
        number = 2 + secrets.randbelow(10**digits - 2)
        yield read_name(f"{name.text[: LONGEST_NAME - digits - 1]} {number}")
