"""The log of any saved match, whether it was stored as bare events or as a seat's journal."""

from __future__ import annotations

from pyodide.ffi import JsException

from engine.backgammon.match import Match
from engine.fairplay.events import Event
from engine.fairplay.log import Log
from fairboard.web.later import load
from fairboard.web.pacing import paced
from fairboard.web.storage.database import StorageError
from fairboard.web.storage.saved import SavedMatch


async def load_log(saved: SavedMatch) -> Log[Match]:
    """Raises `DamagedError` or `StorageError`. Its `line` is empty until a guest has joined."""
    if not saved.is_journal:
        return await paced(saved.replay_gradually())
    try:
        await load("remote.journals")
    except JsException as error:
        raise StorageError("Part of Fairboard did not download. Check your connection.") from error
    from fairboard.web.remote.journals import replay_journal

    return await paced(replay_journal(saved))


def extend_log(log: Log[Match], saved: SavedMatch, lines_read: int) -> None:
    """Add what has been stored since `load_log` gave this log."""
    if saved.is_journal:
        from fairboard.web.remote.journals import follow_journal

        follow_journal(log, saved, lines_read)
    else:
        for text in saved.events[lines_read:]:
            log.append(Event.from_text(text))
