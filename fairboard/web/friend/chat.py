"""Friends' talk: any text, signed and sent through their room."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from engine.fairplay.remote.messages import LONGEST_CHAT, Chat
from fairboard.web.dom import DomEvent, Element, Parts
from fairboard.web.friend.sitting import FriendSitting
from fairboard.web.names import plain_text
from fairboard.web.scope import Scope


@dataclass(frozen=True, slots=True)
class FreeTalk:
    sitting: FriendSitting

    @property
    def messages(self) -> list[Chat]:
        return [remark for remark in self.sitting.seat.replica.remarks if isinstance(remark, Chat)]

    @property
    def is_open(self) -> bool:
        return not self.sitting.by_links

    def add_mouthpiece(self, scope: Scope, holder: Element, at_once: bool) -> None:
        form = Parts.from_template("message")
        holder.append(form.root)
        scope.listen(form.root, "submit", partial(self._send, form["text"]))
        if at_once:
            form["text"].focus()

    def _send(self, field: Element, event: DomEvent) -> None:
        event.preventDefault()
        text, field.value = plain_text(field.value)[:LONGEST_CHAT], ""
        if text:
            self.sitting.do(partial(self.sitting.seat.say, text))
