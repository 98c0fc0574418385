"""Fetches the end of a match that the player walked away from, so that it joins their history."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from engine.backgammon.refereed import REFEREED
from engine.fairplay.remote.invite import reference_of
from fairboard.web.lobby.connection import Lobby
from fairboard.web.lobby.errors import LobbyError
from fairboard.web.lobby.sitting import LobbySitting
from fairboard.web.pacing import paced
from fairboard.web.play.opening import delete_match
from fairboard.web.remote.journals import reopen_seat
from fairboard.web.scope import Scope
from fairboard.web.storage.database import StorageError
from fairboard.web.storage.saved import DamagedError
from fairboard.web.storage.tabs import TabClaim

ABSENT = "absent"
"""The topic of the notices about a match that is not on the screen."""
_SECONDS_FOR_TABS_TO_ANSWER = 0.5


async def settle(
    scope: Scope, lobby: Lobby, ids: Sequence[str], changed: Callable[[], Awaitable[object]]
) -> None:
    """`ids` are saved matches, oldest first. One that is still under way is waited for."""
    for id in ids:
        errand = scope.child()
        lobby.hold(errand)
        with suppress(LobbyError, StorageError, DamagedError):  # Opening the match explains it.
            await lobby.until(partial(_has_ended, lobby, id))
            if news := await _fetch_end(errand, lobby, id):
                lobby.services.notices.mention(scope, ABSENT, news)
            await changed()
        errand.close()


def _has_ended(lobby: Lobby, id: str) -> bool:
    """The account tells. Asking after the match itself would count as coming back to it."""
    account = lobby.client.account
    if account is None or not lobby.is_online:
        return False
    return account.playing is None or reference_of(account.playing.id) != id


async def _fetch_end(scope: Scope, lobby: Lobby, id: str) -> str:
    """What to tell the player, if this tab is the one to store it."""
    services = lobby.services
    claim = TabClaim(scope, services.namespace, id)
    claim.claim(by_force=False)
    await asyncio.sleep(_SECONDS_FOR_TABS_TO_ANSWER)
    saved = await services.matches.load(id)
    if saved is None or not claim.playing or (header := saved.header()).finished:
        return ""
    seat = await paced(reopen_seat(saved, lobby.me, REFEREED))
    following = lobby.client.resume(seat)
    scope.defer(lambda: lobby.leave(following))
    LobbySitting(scope, lobby, following).keep(claim, header)
    await lobby.until(lambda: following.problem or (following.summary and not seat.unsaved()))
    if following.summary is None or header.seat is None:
        return ""
    match = f"Your match against {header.names[header.seat.other]}"
    if following.summary.ending is None:
        await delete_match(services, id)
        return f"{match} was called off."
    return f"{match} ended while you were away. It is in your history."
