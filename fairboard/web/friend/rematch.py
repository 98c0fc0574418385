"""Agrees on another live match: each side offers a room, and once both have, the host's is used."""

from __future__ import annotations

import secrets
from collections.abc import Callable

from engine.backgammon.logged import BACKGAMMON
from engine.backgammon.match import Match
from engine.fairplay.chain import SEED_BYTES
from engine.fairplay.events import Party
from engine.fairplay.remote.invite import SECRET_BYTES, Invite
from engine.fairplay.remote.messages import Rematch
from engine.fairplay.remote.seat import Seat
from fairboard.web.friend.sitting import FriendSitting


class RematchOffer:
    def __init__(self, sitting: FriendSitting, begin: Callable[[Seat[Match]], object]) -> None:
        self._sitting = sitting
        self._begin = begin
        self._wanted = False
        """Looking at an old match must not carry the player off to the one that followed it."""

    @property
    def note(self) -> str:
        seat, offering = self._sitting.seat, self._offering
        if seat.party is None or not offering:
            return ""
        name = seat.log.table.handshake.names[seat.party.opponent.seat]
        if self._wanted:
            return f"Rematch offered. Waiting for {name}…"
        return "" if seat.party in offering else f"{name} would like a rematch."

    def ask(self) -> None:
        seat, self._wanted = self._sitting.seat, True

        def offer() -> None:
            if seat.party not in self._offering:
                seat.offer_rematch(Invite.make(seat.me, secrets.token_bytes(SECRET_BYTES)))

        self._sitting.do(offer)

    def begin_if_agreed(self) -> None:
        """Not before this side's own offer is safely at the relay."""
        seat = self._sitting.seat
        if not (self._wanted and len(self._offering) == 2 and self._sitting.is_delivered):
            return
        assert seat.rematch is not None
        self._wanted = False
        handshake, invite = seat.log.table.handshake, seat.rematch.invite
        seed = secrets.token_bytes(SEED_BYTES)
        if seat.party is Party.HOST:
            terms, guest = handshake.offer.terms, handshake.join.key
            self._begin(Seat.host(BACKGAMMON, seat.me, terms, seed, invite, guest))
        else:
            self._begin(Seat.visit(BACKGAMMON, seat.me, seed, invite))

    @property
    def _offering(self) -> set[Party]:
        remarks = self._sitting.seat.replica.remarks
        return {remark.party for remark in remarks if isinstance(remark, Rematch)}
