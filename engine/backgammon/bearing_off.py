"""Bearing off by rote, once nothing can be hit."""

from __future__ import annotations

from engine.backgammon.plays import Play, legal_plays
from engine.backgammon.position import HOME_POINTS, OFF, Position, pips, rearmost
from engine.backgammon.steps import Dice


def is_bearing_off_freely(position: Position) -> bool:
    return not position.has_contact and rearmost(position.mover) <= HOME_POINTS


def greedy_play(position: Position, dice: Dice) -> Play:
    """Take off as many as possible, waste the fewest pips, then fill gaps."""

    def greed(play: Play) -> tuple[int, int, int]:
        checkers = play.result.mover
        return checkers[OFF], -pips(checkers), sum(map(bool, checkers[1:]))

    return max(legal_plays(position, dice), key=greed)
