"""Opens a finished lobby match in the review, checking the record if it has to be fetched."""

from __future__ import annotations

from engine.backgammon.logged import BACKGAMMON
from engine.backgammon.situation import Player
from engine.fairplay.errors import FairPlayError
from engine.fairplay.record import Record
from engine.fairplay.remote.invite import reference_of
from engine.fairplay.statements import Statement
from engine.fairplay.verifier import verify_gradually
from fairboard.web.later import load
from fairboard.web.lobby.connection import Lobby
from fairboard.web.lobby.errors import LobbyError
from fairboard.web.lobby.fetching import fetch_text
from fairboard.web.lobby.routes import read_match_id
from fairboard.web.lobby.waiting import wait_for
from fairboard.web.pacing import paced
from fairboard.web.play.session import Session
from fairboard.web.scope import Scope
from fairboard.web.storage.database import StorageError
from fairboard.web.storage.saved import DamagedError


async def open_archived(scope: Scope, lobby: Lobby, name: str) -> None:
    services, id = lobby.services, read_match_id(name)
    if await _is_in_history(lobby, id):
        services.router.go(f"review/{reference_of(id)}", replace=True)
    elif session := await wait_for(scope, services, "match", _fetch(lobby, id)):
        await load("review.opening")
        from fairboard.web.review.opening import open_played

        await open_played(scope, services, session)


async def _is_in_history(lobby: Lobby, id: bytes) -> bool:
    try:
        saved = await lobby.services.matches.load(reference_of(id))
        return saved is not None and saved.header().finished
    except (StorageError, DamagedError):
        return False


async def _fetch(lobby: Lobby, id: bytes) -> Session:
    if not id:
        raise LobbyError("There is no such match.")
    try:
        record = Record.read(await fetch_text(f"matches/{id.hex()}/record"))
    except FairPlayError as error:
        raise LobbyError(f"{error}.") from error
    verdict = await paced(verify_gradually(record, BACKGAMMON, lobby.me.sodium.check_signature))
    if verdict.ruling is None:
        raise LobbyError(f"{verdict.problem or 'The record holds no signed result'}.")
    owner = Player(verdict.log.table.handshake.join.key == lobby.me.key)
    return Session(verdict.log, list(map(Statement.from_json, record.statements)), owner)
