"""The list of moves, one game at a time."""

from __future__ import annotations

from bisect import bisect_left
from itertools import takewhile

from engine.backgammon.history import Happening, happenings
from engine.backgammon.match import Match
from fairboard.web.board.view import BoardView
from fairboard.web.dom import Element, Parts, add_option
from fairboard.web.play.score_sheet import Line, line_for
from fairboard.web.play.session import Session
from fairboard.web.scope import Scope


class MoveList:
    """It follows the game being played, unless the player has picked an earlier one."""

    def __init__(self, scope: Scope, holder: Element, session: Session, board: BoardView) -> None:
        self._parts = Parts.from_template("moves")
        self._session = session
        self._board = board
        self._games, self._listed = 0, 1
        self._from_the_log: list[Match] = []
        """What each line that was listed at once led to. The board may have yet to show some."""
        self._reach(1)
        holder.append(self._parts.root)
        scope.listen(
            self._parts["game"], "change", lambda event: self._list(int(event.target.value))
        )

    def rebuild(self) -> None:
        """List everything that the log has of its last game."""
        self._parts["game"].replaceChildren()
        self._games = 0
        self._reach(self._session.match.game_number)
        self._list(self._games)

    def relist(self) -> None:
        self._list(self._listed)

    def add(self, happening: Happening) -> None:
        if any(happening.after is match for match in self._from_the_log):
            return
        number = happening.after.game_number
        if number > self._games:
            self._reach(number)
            self._start(number)
        if number == self._listed and (line := line_for(happening)):
            self._append(line)

    def _reach(self, games: int) -> None:
        for number in range(self._games + 1, games + 1):
            add_option(self._parts["game"], number, f"Game {number}")
        self._games = games

    def _start(self, game: int) -> None:
        self._listed = game
        self._parts["game"].value = str(game)
        self._parts["rows"].replaceChildren()
        self._from_the_log.clear()

    def _list(self, game: int) -> None:
        self._start(game)
        log = self._session.log
        first = bisect_left(log.line, game, key=lambda entry: entry.table.game.game_number)
        for happening in takewhile(lambda h: h.after.game_number == game, happenings(log, first)):
            self._from_the_log.append(happening.after)
            if line := line_for(happening):
                self._append(line)

    def _append(self, line: Line) -> None:
        row = Parts.from_template("move")
        row.root.className = self._board.shade(line.player)
        row["who"].setAttribute("aria-label", self._session.names[line.player])
        row.write(roll=line.roll, text=line.text)
        row.show(checked=line.roll and self._session.log.table.handshake.offer.signed)
        self._parts["rows"].append(row.root)
