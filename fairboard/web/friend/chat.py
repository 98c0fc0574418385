"""Chat: beside the board where there is room, and in a dialog where there is not."""

from __future__ import annotations

from functools import partial

from engine.fairplay.remote.messages import LONGEST_CHAT, Chat
from fairboard.web.dialogs import Dialog
from fairboard.web.dom import DomEvent, Element, Parts
from fairboard.web.names import plain_text
from fairboard.web.notices import announce
from fairboard.web.play.screen import PlayScreen
from fairboard.web.remote.sitting import Sitting
from fairboard.web.scope import Scope

_TOPIC = "chat"


def _messages(sitting: Sitting) -> list[Chat]:
    return [remark for remark in sitting.seat.replica.remarks if isinstance(remark, Chat)]


class ChatPanel:
    def __init__(self, scope: Scope, holder: Element, sitting: Sitting) -> None:
        self.parts = parts = Parts.from_template("chat")
        self._sitting = sitting
        self._listed = 0
        parts.show(form=sitting.seat.party)
        holder.append(parts.root)
        scope.listen(parts["form"], "submit", self._send)
        sitting.changed.watch(scope, self._list)
        self._list()

    def _list(self) -> None:
        seat, messages = self._sitting.seat, _messages(self._sitting)
        for message in messages[self._listed :]:
            row = Parts.from_template("remark")
            row.write(who=seat.log.table.handshake.names[message.party.seat], said=message.text)
            row.root.classList.toggle("own", message.party is seat.party)
            self.parts["rows"].append(row.root)
        self._listed = len(messages)
        self.parts.show(scroller=messages)
        self.parts.root.hidden = self._sitting.by_links or not (messages or seat.party)

    def _send(self, event: DomEvent) -> None:
        event.preventDefault()
        field = self.parts["text"]
        text, field.value = plain_text(field.value)[:LONGEST_CHAT], ""
        if text:
            self._sitting.do(partial(self._sitting.seat.say, text))


class ChatTool:
    """Counts and shows what arrives while the panel beside the board is out of sight."""

    def __init__(self, screen: PlayScreen, sitting: Sitting) -> None:
        self._screen = screen
        self._sitting = sitting
        self._beside = ChatPanel(screen.scope, screen.parts["moves"], sitting)
        self._parts = parts = Parts.from_template("chat-tool")
        self._heard, self._unread = len(_messages(sitting)), 0
        self._dialog: Dialog | None = None
        screen.parts["resign"].before(parts.root)
        screen.scope.on_actions(parts.root, {"chat": self._open})
        sitting.changed.watch(screen.scope, self._listen)
        self._listen()

    def _listen(self) -> None:
        seat, messages = self._sitting.seat, _messages(self._sitting)
        fresh = [each for each in messages[self._heard :] if each.party is not seat.party]
        self._heard = len(messages)
        self._parts.root.hidden = self._beside.parts.root.hidden
        if not fresh:
            return
        line = f"{self._screen.session.names[fresh[-1].party.seat]}: {fresh[-1].text}"
        announce(line)
        if self._beside.parts.root.offsetParent or (self._dialog and not self._dialog.scope.closed):
            return
        self._count(self._unread + len(fresh))
        self._screen.services.notices.mention(self._screen.scope, _TOPIC, line)

    def _count(self, unread: int) -> None:
        self._unread = unread
        self._parts.write(unread=unread or "")

    def _open(self) -> None:
        self._count(0)
        self._screen.services.notices.dismiss(_TOPIC)
        self._dialog = dialog = Dialog(self._screen.scope, "chat-dialog")
        ChatPanel(dialog.scope, dialog["body"], self._sitting).parts["text"].focus()
