"""Replays the cells of one game of match text, and works out who won it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from engine.backgammon.actions import Call
from engine.backgammon.errors import ImpossibleError, UnreadableError
from engine.backgammon.formats.mat.cells import Cell, Double, Result, Roll
from engine.backgammon.formats.replay import Replay
from engine.backgammon.formats.source import blaming
from engine.backgammon.formats.transcript import PlayedGame
from engine.backgammon.position import Position
from engine.backgammon.situation import UNLIMITED, Cube, Player, Situation

Score = tuple[int, int]


def replay_cells(start: Situation, cells: Sequence[Cell], next_score: Score | None) -> PlayedGame:
    """`next_score`, from the head of the following game, settles what the cells leave open."""
    actions = [cell for cell in cells if not isinstance(cell.content, Result)]
    replay = Replay(_with_automatic_doubles(start, actions))
    for previous, cell in zip([None, *actions], actions, strict=False):
        # If a roll was left on the table and play goes on, the fault lies with that roll.
        with blaming(previous.line if previous and replay.situation.dice else cell.line):
            _enter(replay, _player(replay, cell, actions), cell)
    scorer, gain = _gain(start.score, next_score)
    for cell in cells:
        if isinstance(result := cell.content, Result):
            with blaming(cell.line):
                return replay.finish(_winner(replay, cell, result, scorer), result.points)
    if replay.winner is None and scorer is not None and cells:
        with blaming(cells[-1].line):
            return replay.finish(scorer, gain)
    return replay.finish()


def _with_automatic_doubles(start: Situation, actions: Sequence[Cell]) -> Situation:
    """Opening ties are not written, but a first double to more than 2 gives them away."""
    for cell in actions if start.match_length == UNLIMITED else ():
        if isinstance(cell.content, Double):
            with blaming(cell.line):
                return replace(start, cube=Cube((cell.content.new_value or 2) // 2))
    return start


def _player(replay: Replay, cell: Cell, actions: Sequence[Cell]) -> Player:
    if cell is actions[0] and len(actions) > 1:
        # Whatever its indent, a lone first cell with rows below it can only be on the right.
        return Player.ZERO if actions[1].line == cell.line else Player.ONE
    if cell.column is not None:
        return cell.column
    return Player.ZERO if replay.actor is None else replay.actor


def _enter(replay: Replay, player: Player, cell: Cell) -> None:
    match cell.content:
        case Roll(dice, play):
            replay.roll(player, dice)
            if isinstance(play, Position):
                replay.let_stand(play)
            elif play is not None:
                replay.play(play)
        case Double(new_value):
            replay.double(player)
            offered = replay.situation.cube.value * 2
            if new_value not in (None, offered):
                raise ImpossibleError(f"The cube goes to {offered} here, not to {new_value}")
        case Call() as call:
            replay.answer(player, call)


def _gain(score: Score, next_score: Score | None) -> tuple[Player | None, int]:
    """Who alone scored between two games, and how much."""
    for player in Player:
        gain = next_score[player] - score[player] if next_score else 0
        if next_score and gain > 0 and next_score[player.other] == score[player.other]:
            return player, gain
    return None, 0


def _winner(replay: Replay, cell: Cell, result: Result, scorer: Player | None) -> Player:
    for known in (replay.winner, scorer):
        if known is not None:
            return known
    if cell.column is not None:
        return cell.column if result.won else cell.column.other
    situation = replay.situation
    if result.ends_match and situation.match_length != UNLIMITED:
        able = [player for player in Player if situation.away(player) <= result.points]
        if len(able) == 1:
            return able[0]
    if situation.dice:
        return situation.on_roll.other  # The player who left a roll unplayed has resigned.
    raise UnreadableError(
        "The columns have lost their spacing, so it is unclear who resigned; use the original file"
    )
