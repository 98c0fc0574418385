"""Strangers' talk: set phrases, passed on by the referee."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from js import document

from engine.fairplay.events import SEATS
from engine.fairplay.lobby.notions import Phrase
from engine.fairplay.remote.messages import Chat
from fairboard.web.dom import Element, Parts
from fairboard.web.lobby.sitting import LobbySitting
from fairboard.web.scope import Scope


@dataclass(frozen=True, slots=True)
class SetPhrases:
    sitting: LobbySitting
    is_open: bool = True

    @property
    def messages(self) -> list[Chat]:
        return [Chat(SEATS[said.seat], said.phrase.value) for said in self.sitting.following.said]

    def add_mouthpiece(self, scope: Scope, holder: Element, at_once: bool) -> None:
        parts = Parts.from_template("phrases")
        parts.root.open = at_once
        for phrase in Phrase:
            button = parts["phrases"].appendChild(document.createElement("button"))
            button.textContent = phrase.value
            button.setAttribute("data-action", phrase.name)
        holder.append(parts.root)
        scope.on_actions(parts.root, {each.name: partial(self._say, each) for each in Phrase})

    def _say(self, phrase: Phrase) -> None:
        self.sitting.lobby.client.say(phrase)
        self.sitting.lobby.send()
