"""Backgammon. What is stable is listed here; the submodules and every other member are internal.

- `Position`, with `from_id`, `to_id` and `flipped`. Positions compare and hash by value.
- `legal_plays`, and the `result` of each play.

A bad ID or roll raises a `ValueError`.

>>> start = Position.from_id("4HPwATDgc/ABMA")
>>> len(legal_plays(start, (3, 1)))
16
"""

from engine.backgammon.plays import legal_plays
from engine.backgammon.position import Position

__all__ = ["Position", "legal_plays"]
