"""Calls the coach to a match against the computer, and keeps it away from any other."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from pyodide.ffi import JsException

from engine.backgammon.actions import Action, Call, Move
from engine.backgammon.position import Position
from engine.backgammon.situation import Situation
from fairboard.web.board.view import BoardView
from fairboard.web.dom import Parts
from fairboard.web.later import load
from fairboard.web.play.decisions import Decisions
from fairboard.web.play.session import Session
from fairboard.web.scope import Scope
from fairboard.web.services import Services
from fairboard.web.storage.running import note_position

if TYPE_CHECKING:
    from fairboard.web.coach.card import Coach

_JUDGED = (Call.ROLL, Call.DOUBLE, Call.TAKE, Call.PASS, Call.BEAVER, Call.RACCOON)


class Coaching:
    """Whatever the coach is doing or showing ends when the match moves on."""

    def __init__(
        self,
        scope: Scope,
        services: Services,
        session: Session,
        parts: Parts,
        board: BoardView,
        decisions: Decisions,
    ) -> None:
        self.services, self.session, self.parts = services, session, parts
        self.board, self.decisions = board, decisions
        self._scope = scope
        self._visit = scope.child()
        self._coach: Coach | None = None
        self._noted: Position | None = None
        parts.show(hint=session.allows_coach)
        if session.allows_coach:
            decisions.propose = self._vet
            decisions.prompter.shown.watch(scope, self._offer_hint)
            session.changed.watch(scope, lambda: self._visit.close())
        elif session.seats:
            decisions.prompter.shown.watch(scope, self._note_position)

    def hint(self) -> None:
        if self.session.allows_coach and (situation := self._open_question()):
            self._call(lambda coach, visit: coach.hint(visit, situation), lambda: None)

    def _vet(self, action: Action) -> None:
        decisions, situation = self.decisions, self._open_question()
        judged = action if isinstance(action, Move | Call) else None
        is_wanted = self.services.preferences.settings.tutor
        if not (is_wanted and situation and (isinstance(judged, Move) or judged in _JUDGED)):
            decisions.submit(action)
            return
        assert judged is not None
        decisions.suspend()
        self._call(
            lambda coach, visit: coach.vet(visit, situation, judged),
            otherwise=lambda: decisions.submit(action),
        )

    def _open_question(self) -> Situation | None:
        """The situation, while the player has a play or a cube action to choose."""
        game = self.session.match.game
        if not self.decisions.prompt.is_decision or game.resignation or not game.opened:
            return None
        situation = game.situation
        has_choice = situation.dice or situation.offer or situation.can_double
        return situation if has_choice and self.session.to_act is not None else None

    def _offer_hint(self) -> None:
        self.parts["hint"].disabled = self._open_question() is None

    def _call(
        self, task: Callable[[Coach, Scope], object], otherwise: Callable[[], object]
    ) -> None:
        self._visit.close()
        self._visit = visit = self._scope.child()

        async def when_loaded() -> None:
            try:
                await load("coach.card")
            except JsException:
                text = "The coach did not download. Check your connection."
                self.services.notices.show(self._scope, "later", text)
                otherwise()
                return
            from fairboard.web.coach.card import Coach

            self._coach = self._coach or Coach(self)
            visit.run(task, self._coach, visit)

        visit.spawn(when_loaded())

    def _note_position(self) -> None:
        match, services = self.session.match, self.services
        position = match.game.situation.position
        if position != self._noted and not match.outcome:
            self._noted = position
            services.page.spawn(note_position(services.database, self.session.id, position))
