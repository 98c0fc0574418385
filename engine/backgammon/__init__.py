"""Backgammon. The names exported here are stable; the submodules are internal.

>>> start = Position.from_id("4HPwATDgc/ABMA")
>>> len(legal_plays(start, (3, 1)))
16
"""

from engine.backgammon.plays import legal_plays
from engine.backgammon.position import Position

__all__ = ["Position", "legal_plays"]
