"""The lobby's values as its tables hold them."""

import json
from typing import Any

from sqlalchemy import Row

from engine.fairplay import canonical
from engine.fairplay.lobby.clocks import Clocks
from engine.fairplay.lobby.codec import from_json, to_json
from engine.fairplay.lobby.notions import Member, Pace, Pairing, Queue
from engine.progress.rating import OPPONENTS_TO_ESTABLISH
from fairboard.relay.lobby.names import DELETED

Stored = Row[*tuple[Any, ...]]


def text_of(value: Pairing | Clocks) -> str:
    return canonical.encode(to_json(value)).decode()


def pairing_of(text: str) -> Pairing:
    return from_json(Pairing, json.loads(text))


def clocks_of(text: str) -> Clocks:
    return from_json(Clocks, json.loads(text))


def member_of(row: Stored) -> Member:
    provisional = row.opponents < OPPONENTS_TO_ESTABLISH
    return Member(row.id, row.name or DELETED, round(row.rating, 2), provisional)


def queue_of(row: Stored) -> Queue:
    return Queue(row.ranked, row.length, Pace(row.pace))


def queue_columns(queue: Queue) -> dict[str, object]:
    return {"ranked": queue.ranked, "length": queue.length, "pace": queue.pace.value}


def clock_columns(clocks: Clocks) -> dict[str, object]:
    return {"clocks": text_of(clocks), "deadline": clocks.next_forfeit.at}
