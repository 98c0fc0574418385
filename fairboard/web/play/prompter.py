"""Puts a prompt before the player: its buttons, its words and the keyboard's focus."""

from __future__ import annotations

from js import document

from fairboard.web.board.move_input import MoveInput
from fairboard.web.board.view import BoardView
from fairboard.web.chores import Chore
from fairboard.web.dom import is_busy_elsewhere
from fairboard.web.notices import announce
from fairboard.web.play.controls import Controls
from fairboard.web.play.prompt import Await, Prompt
from fairboard.web.play.voice import spoken_place
from fairboard.web.scope import Scope
from fairboard.web.signals import Signal


class Prompter:
    """Only the board answers in a click's own task. All this follows in the next one, since it
    makes the browser lay out the whole page.
    """

    def __init__(
        self, scope: Scope, board: BoardView, controls: Controls, move_input: MoveInput
    ) -> None:
        self.prompt = Prompt(Await.WAIT, "")
        self.shown = Signal()
        self._board = board
        self._controls = controls
        self._input = move_input
        self._awaited: Await | None = None
        self._unsaid: list[str] = []
        self._news: list[str] = []
        """What to say ahead of the prompt, if only "". Empty once the prompt has been said."""
        self._showing = Chore(scope, self._show)
        self._focusing = Chore(scope, self.take_focus)
        for type in ("keydown", "keyup"):  # However quick, a key finds the focus in its place.
            scope.listen(document, type, lambda _: self._hasten())

    def show(self, prompt: Prompt) -> None:
        self.prompt = prompt
        if self._awaited is not Await.WAIT:  # A new question is posted with its buttons.
            self._post()
        self._showing.request()

    def present(self, prompt: Prompt, news: str = "") -> None:
        """Show the prompt, say it, and put the keyboard where the answer is."""
        self._news.append(news)
        self.show(prompt)

    def announce(self, text: str) -> None:
        self._unsaid.append(text)
        self._showing.request()

    def say(self, text: str, refusal: bool = False) -> None:
        """In place of the prompt's words."""
        self._showing.hasten()
        self._controls.say(text, refusal)

    def take_focus(self) -> None:
        """Put the keyboard where the answer is, unless a dialog or a field has it."""
        if not self.prompt.is_decision or is_busy_elsewhere():
            return
        if self._input.move and (places := self._board.offered_places()):
            self._board.places.keep_focus_in(places)
        else:
            self._controls.focus(self.prompt)

    def _hasten(self) -> None:
        self._showing.hasten()
        self._focusing.hasten()

    def _post(self) -> None:
        if self._awaited is not self.prompt.awaits:
            self._awaited = self.prompt.awaits
            self._board.root.setAttribute("data-await", self._awaited.value)

    def _show(self) -> None:
        move = self._input.move
        can_undo = move is not None and (move.previous is not None or move.selected is not None)
        self._controls.show(self.prompt, can_undo)
        self._post()
        while self._unsaid:
            announce(self._unsaid.pop(0))
        self.shown.fire()
        news, self._news = self._news, []
        if news and self.prompt.is_decision:
            announce(". ".join([*filter(None, news), self._spoken_prompt()]))
            self._focusing.request_promptly()

    def _spoken_prompt(self) -> str:
        move = self._input.move
        if not (move and (places := self._board.offered_places())):
            return self.prompt.text
        which = "from" if move.selected is None else "at"
        return f"{self.prompt.text}, {which} {', '.join(map(spoken_place, places))}"
