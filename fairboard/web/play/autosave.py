"""Writes a match to the browser's storage at every event, and says so when it cannot."""

from __future__ import annotations

import time

from engine.fairplay.canonical import JsonObject
from fairboard.web.play.ending import download_record
from fairboard.web.play.session import Session
from fairboard.web.scope import Scope
from fairboard.web.services import Services
from fairboard.web.storage.database import ConflictError, StorageError
from fairboard.web.storage.saved import Header
from fairboard.web.storage.tabs import TabClaim

_TOPIC = "storage"


def header_of(session: Session, kind: str, private: JsonObject) -> Header:
    match = session.match
    return Header(
        id=session.id,
        kind=kind,
        names=session.names,
        length=match.terms.length,
        score=match.score,
        seat=session.seats[0] if len(session.seats) == 1 else None,
        finished=match.outcome is not None,
        winner=match.outcome.winner if match.outcome else None,
        updated=int(time.time() * 1000),
        statements=tuple(session.statements),
        private=private,
    )


class Autosave:
    """Play goes on in memory while storage fails, and each later event tries again."""

    def __init__(
        self,
        scope: Scope,
        services: Services,
        session: Session,
        claim: TabClaim,
        kind: str,
        private: JsonObject,
        is_new: bool,
    ) -> None:
        self._scope = scope
        self._services = services
        self._session = session
        self._claim = claim
        self._kind = kind
        self._private = private
        self._stored = (0, 0) if is_new else self._size()
        self._writing = self._warned = False
        session.changed.watch(scope, self.save)
        self.save()

    def save(self) -> None:
        if not self._writing and self._stored != self._size():
            self._writing = True
            self._services.page.spawn(self._write())  # Leaving the screen must not cut it short.

    def _size(self) -> tuple[int, int]:
        return len(self._session.log.events), len(self._session.statements)

    async def _write(self) -> None:
        try:
            while (size := self._size()) != self._stored:
                header = header_of(self._session, self._kind, self._private)
                await self._services.matches.save(
                    header, self._session.log.events[self._stored[0] :]
                )
                self._stored = size
                self._claim.saved()
        except ConflictError:
            self._claim.lose()
        except StorageError as error:
            self._warn(error)
        else:
            self._warned = False
            self._services.notices.dismiss(_TOPIC)
        finally:
            self._writing = False

    def _warn(self, error: StorageError) -> None:
        def retry() -> None:
            self._warned = False
            self.save()

        if not self._warned:
            self._warned = True
            self._services.notices.show(
                self._scope,
                _TOPIC,
                f"{error} You can play on, but these moves will be lost when you leave the match.",
                {"Try again": retry, "Save a copy": lambda: download_record(self._session)},
            )
