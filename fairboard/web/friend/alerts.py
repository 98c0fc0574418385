"""Tells the player, once each, of refusals and of whatever has stopped a match."""

from __future__ import annotations

from engine.fairplay.remote.frames import Reason
from fairboard.web.downloads import download
from fairboard.web.friend.sitting import FriendSitting
from fairboard.web.friend.wording import stoppage
from fairboard.web.scope import Scope
from fairboard.web.services import Services


class Alerts:
    def __init__(self, scope: Scope, services: Services, sitting: FriendSitting) -> None:
        self._scope = scope
        self._notices = services.notices
        self._sitting = sitting
        self._told: dict[str, str] = {}
        sitting.changed.watch(scope, self._look)
        self._look()

    def _look(self) -> None:
        self._tell("relay", self._relay_refusal())
        self._tell("opponent", self._refused_message(), with_record=True)
        self._tell("stage", stoppage(self._sitting.seat), with_record=True)

    def _tell(self, topic: str, text: str, with_record: bool = False) -> None:
        if text == self._told.get(topic, ""):
            return
        self._told[topic] = text
        self._notices.dismiss(topic)
        if text:
            ways = {"Save the record": self._save} if with_record else {}
            self._notices.show(self._scope, topic, text, ways)

    def _relay_refusal(self) -> str:
        refusal = self._sitting.live and self._sitting.live.client.refusal
        if not refusal or refusal.reason is Reason.TOO_FAST:
            return ""
        return f"The relay refused: {refusal.text}. Nothing is lost, and this page keeps trying."

    def _refused_message(self) -> str:
        problem = self._sitting.live and self._sitting.live.problem
        return f"A player’s message was refused: {problem}. Nothing changed." if problem else ""

    def _save(self) -> None:
        seat = self._sitting.seat
        name = f"fairboard-{seat.reference[:8]}.json"
        download(name, seat.replica.record.to_text(), "application/json")
