"""Reads the ledger from the browser's storage, and enters what is not yet in it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from engine.backgammon.match import Match
from engine.fairplay.log import Log
from engine.progress.extras import Extra
from engine.progress.ledger import Ledger
from engine.progress.standing import Standing
from engine.progress.summary import Circumstances, Summary, summarise
from fairboard.web.local.plan import COMPUTER, DEVICE
from fairboard.web.pacing import paced
from fairboard.web.progress.slots import OTHER_TALLIES, SUMMARIES, UNLOCKS
from fairboard.web.services import Services
from fairboard.web.storage.database import StorageError
from fairboard.web.storage.items import ItemStore
from fairboard.web.storage.logs import load_log
from fairboard.web.storage.saved import JOURNAL, DamagedError, Header
from fairboard.web.study.locks import locked
from fairboard.web.study.records import AID, COURSE, REPORT, TALLY, Aid, Course, Tally
from fairboard.web.study.shelf import Shelf

_MOST_PUZZLES = 1_000_000


class Books:
    """Every method may raise `StorageError`."""

    def __init__(self, services: Services) -> None:
        self._namespace = services.namespace
        self._matches = services.matches
        self._items = ItemStore(services.database)
        self._shelf = Shelf(services)
        self.summaries: dict[str, Summary] = {}
        """By match."""

    async def open(self) -> Ledger:
        self.summaries = await self._shelf.get_family(SUMMARIES)
        return await self.ledger()

    async def ledger(self) -> Ledger:
        """With the summaries already read, and everything else afresh."""
        course, tally = await self._shelf.get(COURSE), await self._shelf.get(TALLY)
        tallies = [tally or Tally(), *(await self._shelf.get_family(OTHER_TALLIES)).values()]
        unlocked = await self._shelf.get_family(UNLOCKS)
        await self._enter_reviews()
        return Ledger(
            matches=tuple(self.summaries.values()),
            lessons=len((course or Course()).finished),
            puzzles=sum(min(max(tally.solved, 0), _MOST_PUZZLES) for tally in tallies),
            unlocked=unlocked,
        )

    async def enter_match(self, header: Header, log: Log[Match]) -> None:
        aid = await self._shelf.get(AID.of(header.id)) or Aid()
        level = str(header.private.get("level", ""))
        known = Circumstances(
            header.updated, header.seat, header.winner, level, aid.hint or aid.tutor
        )
        await self._keep(header.id, await paced(summarise(log, known)))

    async def catch_up(self, report: Callable[[int], object]) -> None:
        """Enter the matches that ended out of sight. `report` is told how many are left."""
        waiting = [id for id in await self._matches.finished_ids() if id not in self.summaries]
        for done, id in enumerate(waiting):
            report(len(waiting) - done)
            with suppress(DamagedError):  # It may yet be repaired.
                if saved := await self._matches.load(id):
                    if is_played_here(header := saved.header()):
                        await self.enter_match(header, await load_log(saved))
                    else:
                        await self._keep(id, Summary(header.updated))

    async def unlock(self, extra: Extra) -> None:
        """Unless another tab has spent the chips meanwhile."""
        async with locked(self._namespace, UNLOCKS.key):
            ledger = await self.ledger()
            if extra.key not in ledger.unlocked and Standing.of(ledger).chips >= extra.chips:
                await self._items.put(f"{UNLOCKS.key}/{extra.key}", UNLOCKS.write(extra.chips))

    async def _enter_reviews(self) -> None:
        """A review is deleted with its match, so its PR is copied into the summary."""
        keys = await self._items.keys()
        reviewed = [
            id
            for id, summary in self.summaries.items()
            if summary.pr is None and f"{id}/{REPORT.key}" in keys and summary.earns_achievements
        ]
        for id in reviewed:
            report = await self._shelf.get(REPORT.of(id))
            if report and (own := report.own).decisions:
                self.summaries[id] = replace(self.summaries[id], pr=own.pr, decisions=own.decisions)
                with suppress(StorageError):  # Full storage must not bar the way to a backup.
                    await self._keep(id, self.summaries[id])

    async def _keep(self, id: str, summary: Summary) -> None:
        await self._items.put(f"{SUMMARIES.key}/{id}", SUMMARIES.write(summary))
        self.summaries[id] = summary


def is_played_here(header: Header) -> bool:
    """Not imported, and not just watched."""
    return header.kind in (COMPUTER, DEVICE) or (
        JOURNAL in header.private and header.seat is not None
    )
