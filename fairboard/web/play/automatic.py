"""What the page may do for a player who asked it to. Every play comes from the legal ones."""

from __future__ import annotations

from engine.backgammon.actions import Call, Move
from engine.backgammon.game import Game, Phase
from engine.backgammon.plays import Play, legal_plays
from engine.backgammon.position import HOME_POINTS, OFF, Position, pips, rearmost
from engine.backgammon.turn import Turn
from fairboard.web.settings import Settings


def automatic_action(game: Game, settings: Settings) -> Call | Move | None:
    """A roll with no legal play passes whatever the settings say."""
    situation = game.situation
    bearing_off = settings.auto_bear_off and _is_bearing_off(situation.position)
    if game.phase is Phase.ROLL:
        return (
            Call.ROLL if (settings.auto_roll or bearing_off) and not situation.can_double else None
        )
    if game.phase is not Phase.MOVE or situation.dice is None:
        return None
    if Turn.begin(situation.position, situation.dice).is_complete:
        return Move()
    if bearing_off or settings.auto_forced:
        plays = legal_plays(situation.position, situation.dice)
        if bearing_off or len(plays) == 1:
            return Move(max(plays, key=_greed).steps)
    return None


def _is_bearing_off(position: Position) -> bool:
    return not position.has_contact and rearmost(position.mover) <= HOME_POINTS


def _greed(play: Play) -> tuple[int, int, int]:
    """Take off as many as possible, waste the fewest pips, then fill gaps."""
    checkers = play.result.mover
    return checkers[OFF], -pips(checkers), sum(map(bool, checkers[1:]))
