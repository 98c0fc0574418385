"""The kinds of array that training passes around."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.backgammon.position import BAR

Floats: TypeAlias = NDArray[np.float32]
Boards: TypeAlias = NDArray[np.int8]
"""Checkers by board, side (the one on roll first) and place (0 off, 25 the bar, padded to 32)."""

PLACES = BAR + 1


def empty_boards(count: int) -> Boards:
    """Room for `count` boards, aligned as the kernel's vector loads need."""
    raw = np.zeros(64 * (count + 1), np.int8)
    start = -raw.ctypes.data % 64
    return raw[start : start + 64 * count].reshape(count, 2, 32)


def aligned(boards: Boards) -> Boards:
    """A copy of `boards` that the kernel can read."""
    copy = empty_boards(len(boards))
    copy[:] = boards
    return copy
