"""The play screen, with all that a referee adds to it: deadlines, ratings and the signed result."""

from __future__ import annotations

from collections.abc import Callable

from engine.backgammon.situation import Player
from fairboard.web.dom import Parts
from fairboard.web.lobby.phrases import SetPhrases
from fairboard.web.lobby.routes import profile_link
from fairboard.web.lobby.session import LobbySession
from fairboard.web.lobby.sitting import LobbySitting
from fairboard.web.lobby.wording import countdown, reckoning, stake_of
from fairboard.web.notices import announce
from fairboard.web.play.ending import download_record
from fairboard.web.play.voice import terms_summary
from fairboard.web.remote.chat import ChatTool
from fairboard.web.remote.screen import show_match
from fairboard.web.scope import Scope


class LobbyScreen:
    def __init__(
        self, scope: Scope, sitting: LobbySitting, again: Callable[[], object], is_new: bool
    ) -> None:
        self._sitting, self._following = sitting, sitting.following
        self._session = session = LobbySession(scope, sitting, again)
        self._screen = screen = show_match(scope, sitting.lobby.services, session, is_new)
        self._banner = Parts.from_template("countdown")
        self._result = Parts.from_template("ruling")
        self._warning = self._problem = ""
        screen.parts["table"].append(self._banner.root)
        screen.ending.parts["over"].before(self._result.root)
        screen.ending.parts.write(rematch="New opponent")
        ChatTool(screen, SetPhrases(sitting))
        sitting.changed.watch(scope, self._draw)
        sitting.lobby.stirred.watch(scope, self._warn)
        self._draw()

    def _draw(self) -> None:
        pairing, summary = self._following.pairing, self._following.summary
        session, result = self._session, self._result
        if pairing:
            terms = terms_summary(session.match.terms)
            self._screen.parts.write(terms=f"{terms} · {stake_of(pairing)}")
        result.root.hidden = not session.log.table.game.outcome and not self._sitting.is_ruled
        result.show(signed=self._sitting.is_ruled, unsigned=not self._sitting.is_ruled)
        result.show(ratings=pairing and summary)
        if pairing and summary:
            for side, player in (("near", session.owner), ("far", session.owner.other)):
                self._draw_rating(side, player)
            result.show(ratings=summary.ratings)

    def _draw_rating(self, side: str, player: Player) -> None:
        pairing, summary = self._following.pairing, self._following.summary
        assert pairing and summary
        rating, earned = reckoning(summary, player)
        self._result.write(**{f"{side}_rating": rating, f"{side}_earned": earned})
        self._result[f"{side}_earned"].className = "good" if summary.winner == player else "bad"
        link, member = self._result[side], pairing.players[player]
        link.href = profile_link(member.id)
        link.setAttribute("aria-label", f"{member.name}: {rating}, {earned}")

    def _warn(self) -> None:
        sitting, following = self._sitting, self._following
        if sitting.is_ruled or following.problem:
            text = ""
        elif following.is_current:
            text = countdown(sitting.times, self._screen.voice)
        else:
            text = "The connection is lost. Reconnecting…" if sitting.lobby.client.failures else ""
        if text and not self._warning:
            announce(text)
        self._warning = text
        self._banner.write(text=text)
        self._banner.root.hidden = not text
        if following.problem != self._problem and not sitting.is_ruled:
            self._problem = following.problem
            ways = {"Save the record": lambda: download_record(self._session)}
            text = f"Play has stopped. {following.problem}."
            self._screen.services.notices.show(self._screen.scope, "referee", text, ways)
