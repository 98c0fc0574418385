"""A seat in use on this page: saved after every change, and connected if its match has a room."""

from __future__ import annotations

import time
from collections.abc import Callable

from engine.backgammon.match import Match
from engine.fairplay.errors import FairPlayError
from engine.fairplay.remote.client import Connection
from engine.fairplay.remote.live import Live
from engine.fairplay.remote.seat import Seat, Stage
from fairboard.web.remote.journals import BY_LINKS, header_of
from fairboard.web.remote.keeper import Keeper
from fairboard.web.remote.wire import Wire, relay_address
from fairboard.web.scope import Scope
from fairboard.web.services import Services
from fairboard.web.signals import Signal
from fairboard.web.storage.saved import Header
from fairboard.web.storage.tabs import TabClaim

_FAILURES_TO_GIVE_UP = 3


class Sitting:
    def __init__(self, scope: Scope, services: Services, seat: Seat[Match]) -> None:
        self.seat = seat
        self.changed = Signal()
        self.live = Live(seat) if seat.invite and relay_address() else None
        self.by_links = seat.invite is None
        self._scope = scope
        self._services = services
        self._wire = Wire(scope, self.live, self.pump) if self.live else None
        self._keeper: Keeper | None = None
        self._finished = False
        self._seen: object = None

    def keep(self, claim: TabClaim, kind: str, stored: Header | None) -> None:
        """Save it from now on, which somebody who is only looking has no need to do."""

        def describe() -> Header:
            return header_of(self.seat, kind, self._finished, self.by_links, int(time.time() * 1e3))

        self._keeper = Keeper(self._scope, self._services, self.seat, claim, describe, self.pump)
        self._finished = stored is not None and stored.finished
        if stored and stored.private.get(BY_LINKS):
            self.by_links = True
            self.seat.trust_copy()

    @property
    def is_online(self) -> bool:
        return self.live is not None and self.live.client.connection is Connection.ONLINE

    @property
    def opponent_is_connected(self) -> bool:
        return self.live is not None and self.is_online and self.live.opponent_is_connected

    @property
    def has_lost_relay(self) -> bool:
        """Whether the match has a room that has not been in reach for a while."""
        if self.live is None:
            return self.seat.invite is not None
        return self.live.client.failures >= _FAILURES_TO_GIVE_UP or self.live.room_is_missing

    @property
    def is_delivered(self) -> bool:
        """Whether the relay has all that this seat has said."""
        if self.live is None or not self.is_online or self.seat.unsaved():
            return False
        return not self.live.client.unacknowledged

    def do(self, change: Callable[[], object]) -> None:
        """Change the seat, and tell the player if it refuses."""
        try:
            change()
        except FairPlayError as error:
            self._services.notices.show(self._scope, "refusal", f"{error}.")
        self._seen = None
        self.pump()

    def go_on_by_links(self) -> None:
        self.by_links = True
        if self._keeper:
            self._keeper.save(header_changed=True)
        self.do(self.seat.trust_copy)

    def pump(self) -> None:
        """Save, send, and tell the screen. Call it after anything has touched the seat."""
        if self._wire:
            self._wire.poll()
        was = (self._finished, self.by_links)
        self.by_links &= not self.opponent_is_connected
        # It stays among the unfinished matches until the opponent can learn how it ended.
        self._finished |= self.seat.stage is Stage.OVER and (self.by_links or self.is_delivered)
        if self._keeper:
            self._keeper.save(header_changed=was != (self._finished, self.by_links))
        if (state := self._state()) != self._seen:
            self._seen = state
            self.changed.fire()

    def _state(self) -> object:
        seat, live = self.seat, self.live
        stored = (len(seat.journal.entries), seat.journal.saved, seat.cannot_save)
        line = live and (live.client.presence, live.client.refusal, live.problem)
        reach = (self.is_online, self.has_lost_relay, self.is_delivered, self.by_links)
        return stored, seat.may_be_stale, line, reach
