"""The dialogs for resigning a game and for conceding the match."""

from __future__ import annotations

from collections.abc import Callable

from engine.backgammon.actions import Resign, Win
from engine.backgammon.giving_up import resignations
from engine.backgammon.scoring import GameEnd, score_game
from engine.backgammon.situation import UNLIMITED, Player
from engine.words import counted
from fairboard.web.dialogs import Dialog, confirm
from fairboard.web.play.session import Session
from fairboard.web.scope import Scope


def ask_to_resign(
    scope: Scope, session: Session, player: Player, offer: Callable[[Player, Resign], None]
) -> None:
    game = session.match.game
    situation, possible = game.situation, resignations(game, player)

    dialog = Dialog(scope, "resign")
    dialog.write(opponent=session.names[player.other])
    field = dialog["form"].elements.win
    for win in Win:
        points = score_game(situation, player.other, win, GameEnd.RESIGNED).points
        dialog.write(**{win.name.lower(): counted(points, "point")})
        field.item(win - 1).disabled = win not in possible
    field.value = str(possible[0].value) if possible else ""
    dialog["offer"].disabled = not possible

    def submitted() -> None:
        win = Win(int(field.value))
        dialog.close()
        offer(player, Resign(win))

    dialog.on_submit(submitted)


def ask_to_concede(scope: Scope, session: Session, player: Player) -> None:
    noun = "session" if session.match.terms.length == UNLIMITED else "match"
    text = f"{session.names[player.other]} wins the whole {noun}, whatever the score."
    confirm(scope, f"Concede the {noun}?", text, "Yes, concede", lambda: session.concede(player))
