"""The list of finished matches, a page at a time, under a chart of the player's PR."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import ceil

from js import document, window

from engine.backgammon.coach.review import Performance
from fairboard.web.dialogs import confirm
from fairboard.web.dom import DomEvent, Parts, is_busy_elsewhere
from fairboard.web.play.opening import delete_match
from fairboard.web.play.voice import counted
from fairboard.web.review.importing import ImportDialog, import_file
from fairboard.web.review.subject import IMPORTED
from fairboard.web.router import decoded, mount
from fairboard.web.scope import Scope
from fairboard.web.screens.home import describe
from fairboard.web.services import Services
from fairboard.web.storage.database import StorageError
from fairboard.web.storage.saved import DamagedError, SavedMatch
from fairboard.web.study.chart import Chart
from fairboard.web.study.figures import rating
from fairboard.web.study.records import REPORT, Report
from fairboard.web.study.shelf import Shelf
from fairboard.web.uploads import accept_drops

PAGE = 10
CHARTED = 50
"""The chart looks for reviews among this many of the latest matches."""


async def open_history(scope: Scope, services: Services, _rest: str) -> None:
    await History(scope, services).refresh()


async def open_import(scope: Scope, services: Services, text: str) -> None:
    """The address holds a whole match, percent-encoded."""
    window.history.replaceState(None, "", "#/history")  # Going back must not import it again.
    await History(scope, services).refresh()
    dialog = ImportDialog(scope, services)
    if text:
        dialog.take_text(decoded(text))


class History:
    def __init__(self, scope: Scope, services: Services) -> None:
        self._scope = scope
        self._services = services
        self._shelf = Shelf(services)
        self._parts = parts = mount(scope, "history")
        self._shown, self._charted = scope.child(), scope.child()
        self._page = 0
        actions: dict[str, Callable[[], object]] = {
            "import": lambda: ImportDialog(scope, services),
            "older": lambda: self._list(self._page + 1),
            "newer": lambda: self._list(self._page - 1),
        }
        scope.on_actions(parts.root, actions)
        scope.listen(document, "paste", self._pasted)
        accept_drops(scope, document, partial(import_file, scope, services))
        parts["title"].focus()

    async def refresh(self) -> None:
        await asyncio.gather(self._list(self._page), self._chart())

    async def _list(self, page: int) -> None:
        """Only the matches up to this page are read, however many lie beyond it."""
        try:
            newest = await self._services.matches.newest(True, (page + 1) * PAGE + 1)
            page = max(min(page, (len(newest) - 1) // PAGE), 0)
            listed = newest[page * PAGE :][:PAGE]
            reports = await self._reports(listed)
        except StorageError as error:
            self._services.notices.show(self._scope, "storage", str(error))
            return
        self._page, parts = page, self._parts
        self._shown.close()
        self._shown = self._scope.child()
        parts["matches"].replaceChildren()
        for saved, report in zip(listed, reports, strict=True):
            self._add_row(saved, report)
        parts["newer"].disabled = page == 0
        parts["older"].disabled = len(newest) <= (page + 1) * PAGE
        parts.show(empty=not listed, pages=len(newest) > PAGE)

    async def _reports(self, matches: list[SavedMatch]) -> list[Report | None]:
        return await self._shelf.get_all([REPORT.of(saved.id) for saved in matches])

    def _pasted(self, event: DomEvent) -> None:
        if not event.defaultPrevented and not is_busy_elsewhere():
            ImportDialog(self._scope, self._services).take_paste(event)

    def _add_row(self, saved: SavedMatch, report: Report | None) -> None:
        row = Parts.from_template("past-match")
        try:
            header = saved.header()
        except DamagedError:
            row.write(title="A damaged match")
        else:
            header = replace(header, seat=report.seat) if report else header
            row.write(**describe(header))
            row.show(imported=header.kind == IMPORTED)
            if header.seat is not None and header.winner is not None:
                won = header.winner is header.seat
                row.write(result="Won · " if won else "Lost · ")
                row["score"].className = "good" if won else "bad"
        if report:
            row.write(pr="Reviewed" if report.seat is None else f"PR {rating(report.own.pr)}")
            row["pr"].classList.add("known")
        row["link"].href = f"#/review/{saved.id}"

        async def delete() -> None:
            await delete_match(self._services, saved.id)
            await self.refresh()

        warning = "It cannot be brought back, and nor can its review."
        ask = partial(confirm, self._scope, "Delete this match?", warning, "Yes, delete", delete)
        self._shown.on_actions(row.root, {"delete": ask})
        self._parts["matches"].append(row.root)

    async def _chart(self) -> None:
        try:
            latest = await self._services.matches.newest(True, CHARTED)
            reports = await self._reports(latest)
        except StorageError:  # The list says so.
            return
        played = [
            (saved, report.own)
            for saved, report in zip(latest, reports, strict=True)
            if report and report.own.decisions
        ]
        self._charted.close()
        self._charted = self._scope.child()
        self._parts.show(form=played)
        if played:
            self._draw_chart(played[::-1])

    def _draw_chart(self, played: list[tuple[SavedMatch, Performance]]) -> None:
        parts, ratings = self._parts, [own.pr or 0 for _, own in played]
        worst = max(5 * ceil(max(ratings) / 5), 5)

        def pick(index: int) -> None:
            saved, text = played[index][0], f"PR {rating(ratings[index])}"
            with suppress(DamagedError):
                text += " · {title} · {detail}".format_map(describe(saved.header()))
            chart.point_at(index, text)
            parts.write(picked=text)
            parts["picked"].href = f"#/review/{saved.id}"

        heights = [1 - pr / worst for pr in ratings]
        chart = Chart(self._charted, parts["chart"], "Your PR, match by match", heights, pick)
        chart.parts.write(top="0, flawless", bottom=worst)
        chart.add_dots("", range(len(ratings)))
        overall = sum((own for _, own in played), Performance())
        parts.write(pr=rating(overall.pr), over=counted(overall.decisions, "decision"))
        pick(len(ratings) - 1)
