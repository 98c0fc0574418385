"""Writes a seat's journal to the browser's storage. Only what it has written is ever sent."""

from __future__ import annotations

from collections.abc import Callable

from engine.backgammon.match import Match
from engine.fairplay.remote.journal import Write
from engine.fairplay.remote.seat import Seat
from fairboard.web.scope import Scope
from fairboard.web.services import Services
from fairboard.web.storage.database import ConflictError, StorageError
from fairboard.web.storage.saved import Header
from fairboard.web.storage.tabs import TabClaim

_TOPIC = "storage"
_RETRY_SECONDS = 3


class Keeper:
    def __init__(
        self,
        scope: Scope,
        services: Services,
        seat: Seat[Match],
        claim: TabClaim,
        describe: Callable[[], Header],
        stirred: Callable[[], object],
    ) -> None:
        self._scope = scope
        self._services = services
        self._seat = seat
        self._claim = claim
        self._describe = describe
        self._stirred = stirred
        self._busy = self._header_is_stale = False

    def save(self, header_changed: bool = False) -> None:
        self._header_is_stale |= header_changed
        if not self._busy and self._next_write():
            self._busy = True
            self._services.page.spawn(self._write())  # Leaving the screen must not cut it short.

    def _next_write(self) -> Write | None:
        bare = Write(self._seat.journal.saved, ()) if self._header_is_stale else None
        return self._seat.unsaved() or bare

    async def _write(self) -> None:
        try:
            while write := self._next_write():
                self._header_is_stale = False
                await self._services.matches.append(self._describe(), write.index, write.lines)
                self._seat.saved(write)
                self._claim.saved()
        except ConflictError:
            self._claim.lose()  # It stays busy: this copy is behind, and must write no more.
            return
        except StorageError as error:
            self._warn(error)
        else:
            self._busy = False
            self._services.notices.dismiss(_TOPIC)
        self._stirred()

    def _warn(self, error: StorageError) -> None:
        if not self._seat.cannot_save:
            text = (
                f"{error} Nothing is sent until it has been saved. Keep this page open and free "
                "some space, or allow storage: the match then goes on by itself."
            )
            self._services.notices.show(self._scope, _TOPIC, text)
        self._seat.save_failed()
        self._scope.after(_RETRY_SECONDS, self._retry)

    def _retry(self) -> None:
        self._busy = False
        self.save(header_changed=True)
