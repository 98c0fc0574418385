"""The player's PR over the latest matches, as a figure and a chart."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from math import ceil

from engine.backgammon.coach.review import Performance
from engine.words import counted
from fairboard.web.dom import Parts
from fairboard.web.scope import Scope
from fairboard.web.screens.listing import describe
from fairboard.web.services import Services
from fairboard.web.storage.database import StorageError
from fairboard.web.storage.saved import DamagedError, SavedMatch
from fairboard.web.study.chart import Chart
from fairboard.web.study.figures import rating
from fairboard.web.study.records import REPORT, Report
from fairboard.web.study.shelf import Shelf

_CHARTED = 50
"""It looks for reviews among this many of the latest matches."""


class FormGuide:
    def __init__(self, scope: Scope, services: Services, parts: Parts) -> None:
        self._scope, self._services, self._parts = scope, services, parts
        self._drawn = scope.child()

    async def draw(self) -> None:
        try:
            latest = await self._services.matches.newest(True, _CHARTED)
            reports = await Shelf(self._services).get_all([REPORT.of(saved.id) for saved in latest])
        except StorageError:  # The list of matches says so.
            return
        played = [
            (saved, report)
            for saved, report in zip(latest, reports, strict=True)
            if report and report.own.decisions
        ]
        self._drawn.close()
        self._drawn = self._scope.child()
        self._parts.show(form=played)
        if played:
            self._draw_chart(played[::-1])

    def _draw_chart(self, played: list[tuple[SavedMatch, Report]]) -> None:
        parts, ratings = self._parts, [report.own.pr or 0 for _, report in played]
        worst = max(5 * ceil(max(ratings) / 5), 5)

        def pick(index: int) -> None:
            (saved, report), text = played[index], f"PR {rating(ratings[index])}"
            with suppress(DamagedError):
                header = replace(saved.header(), seat=report.seat)
                text += " · {title} · {detail}".format_map(describe(header))
            chart.point_at(index, text)
            parts.write(picked=text)
            parts["picked"].href = f"#/review/{saved.id}"

        heights = [1 - pr / worst for pr in ratings]
        chart = Chart(self._drawn, parts["chart"], "Your PR, match by match", heights, pick)
        chart.parts.write(top=0, bottom=worst)
        chart.add_dots("", range(len(ratings)))
        overall = sum((report.own for _, report in played), Performance())
        parts.write(pr=rating(overall.pr), over=counted(overall.decisions, "decision"))
        pick(len(ratings) - 1)
