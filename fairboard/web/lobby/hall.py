"""The lobby's own screen: the player's search, who else is waiting, and the matches to watch."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from time import monotonic

from js import document

from engine.fairplay.lobby.frames import Hall
from engine.fairplay.lobby.notions import Seeker
from fairboard.web.dom import Parts
from fairboard.web.lobby.errors import LobbyError
from fairboard.web.lobby.fetching import fetch_report
from fairboard.web.lobby.reports import LiveMatch
from fairboard.web.lobby.routes import match_route, profile_link
from fairboard.web.lobby.search import Search
from fairboard.web.lobby.setup import SearchForm
from fairboard.web.lobby.wording import minutes, queue_name, rated_name, rating_text
from fairboard.web.local.matches import LocalMatches
from fairboard.web.pacing import each
from fairboard.web.router import mount
from fairboard.web.scope import Scope

_REFRESH_SECONDS = 10


class HallScreen:
    def __init__(self, scope: Scope, search: Search) -> None:
        self._scope = scope
        self._search, self._lobby = search, search.lobby
        self._parts = parts = mount(scope, "hall")
        self._hall, self._heard_at = Hall(), 0.0
        self._rows: dict[int, tuple[Seeker, Parts, Scope]] = {}
        self._live: tuple[LiveMatch, ...] | None = None
        self._outdated = asyncio.Event()
        local = LocalMatches(self._lobby.services)
        actions: dict[str, Callable[[], object]] = {
            "find": partial(SearchForm, scope, search),
            "cancel": self._cancel,
            "computer": partial(local.set_up_against_computer, scope),
        }
        scope.on_actions(parts.root, actions)
        self._lobby.stirred.watch(scope, self._draw)
        self._draw()
        scope.spawn(self._keep_listing_matches())
        parts["title"].focus()

    def _cancel(self) -> None:
        self._search.cancel()
        self._parts["find"].focus()

    def _draw(self) -> None:
        lobby, parts, queue = self._lobby, self._parts, self._search.queue
        playing = lobby.client.account and lobby.client.account.playing
        parts.show(searching=queue, playing=playing and not queue, idle=not (queue or playing))
        parts.show(trouble=lobby.trouble, own=lobby.member)
        parts.write(trouble=lobby.trouble)
        if queue:
            parts.write(terms=queue_name(queue), waited=self._search.waited)
            parts.show(widening=queue.ranked)
        if playing:
            parts["back"].href = f"#/{match_route(playing.id)}"
            parts.write(opponents=" v ".join(member.name for member in playing.players))
        if member := lobby.member:
            parts["own"].href = profile_link(member.id)
            parts.write(own=rated_name(member))
        if (hall := lobby.client.hall) is not self._hall:
            if hall.matches != self._hall.matches:
                self._outdated.set()
            self._hall, self._heard_at = hall, monotonic()
            self._list_seekers()
        since = 1000 * (monotonic() - self._heard_at)
        for seeker, row, _ in self._rows.values():
            row.write(waited=minutes(int(seeker.waited + since) // 1000 * 1000))
            row.show(play=seeker.queue != queue)
        parts.show(waiting=lobby.is_online, nobody=not self._rows)

    def _list_seekers(self) -> None:
        """Rows stay in place, so that one under the pointer or the focus is not swept away."""
        hall, own = self._hall, self._lobby.member
        others = {s.member.id: s for s in hall.seekers if not own or s.member.id != own.id}
        for id, (seeker, row, scope) in list(self._rows.items()):
            if id in others and others[id].queue == seeker.queue:
                self._rows[id] = (others[id], row, scope)
            else:
                self._rows.pop(id)[2].close()
        for id, seeker in others.items():
            if id not in self._rows:
                self._add_seeker(seeker)
        unlisted = hall.waiting - len(hall.seekers)
        self._parts.write(unlisted=f"And {unlisted:,} more." if unlisted > 0 else "")

    def _add_seeker(self, seeker: Seeker) -> None:
        member, row, scope = seeker.member, Parts.from_template("seeker"), self._scope.child()
        row["link"].href = profile_link(member.id)
        row["play"].setAttribute("aria-label", f"Play on {member.name}’s terms")
        rating = rating_text(member.rating, member.provisional)
        row.write(name=member.name, rating=rating, terms=queue_name(seeker.queue))
        join = partial(SearchForm, self._scope, self._search, seeker.queue)
        scope.on_actions(row.root, {"same-terms": join})
        scope.defer(row.root.remove)
        self._parts["seekers"].append(row.root)
        self._rows[member.id] = (seeker, row, scope)

    async def _keep_listing_matches(self) -> None:
        while True:
            self._outdated.clear()
            if not document.hidden:
                await self._list_matches()
            timer = self._scope.after(_REFRESH_SECONDS, self._outdated.set)
            await asyncio.sleep(1)  # A busy lobby's count changes all the time.
            await self._outdated.wait()
            timer.cancel()

    async def _list_matches(self) -> None:
        parts = self._parts
        try:
            live = await fetch_report("matches", LiveMatch.read_all)
        except LobbyError:
            parts.write(no_matches="The list cannot be fetched just now.")
            return
        parts.write(no_matches="" if live else "None is being played just now.")
        if live == self._live or parts["live"].matches(":has(:focus-visible)"):
            return
        self._live, rows = live, []
        async for match in each(live):
            row = Parts.from_template("live-match")
            row["link"].href = f"#/{match_route(match.id)}"
            row.write(
                title=" v ".join(map(rated_name, match.players)),
                detail=queue_name(match.queue),
                score=f"{match.score[0]}–{match.score[1]}",
            )
            rows.append(row.root)
        parts["live"].replaceChildren(*rows)
