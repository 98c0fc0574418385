"""Calls the natively built kernel (kernel/selfplay.c)."""

import ctypes
from pathlib import Path

import numpy as np

from training import network
from training.arrays import Boards, Floats, aligned, empty_boards
from training.pruner import Decision

_LONGEST_GAME = 400
_MOST_PLAYS = 3060


class SelfPlay:
    """The kernel as a shared library. Only `encode` may run beside another call."""

    def __init__(self, library: Path) -> None:
        self._library = ctypes.CDLL(str(library))
        self._library.load_weights.restype = ctypes.c_bool
        self._results = empty_boards(_MOST_PLAYS)

    def load(self, weights: bytes) -> None:
        """Play with these weights from now on. Nothing else works before the first call."""
        if not self._library.load_weights(weights, len(weights)):
            raise ValueError("the weights do not have the shape that the kernel was built for")

    def encode(self, boards: Boards) -> Floats:
        """The main network's inputs."""
        inputs = np.empty((len(boards), network.WIDTHS[0]), np.float32)
        self._library.encode_boards(aligned(boards).ctypes, len(boards), inputs.ctypes)
        return inputs

    def judge(self, boards: Boards) -> Floats:
        """The five chances of each board, without looking ahead."""
        chances = np.empty((len(boards), 5), np.float32)
        self._library.judge_boards(aligned(boards).ctypes, len(boards), chances.ctypes)
        return chances

    def decide(self, board: Boards, throw: int) -> Decision:
        """Judge every play of one of the 36 throws."""
        points = np.empty(_MOST_PLAYS, np.float32)
        count = self._library.judge_plays(
            aligned(board[None]).ctypes, throw, self._results.ctypes, points.ctypes
        )
        return Decision(self._results[:count].copy(), points[:count].copy())

    def play(self, start: Boards, seed: int, trace: float) -> tuple[Boards, Floats]:
        """One game's positions, and the chances that the network should learn for each."""
        boards = empty_boards(_LONGEST_GAME)
        targets = np.empty((_LONGEST_GAME, 5), np.float32)
        length = self._library.play_game(
            aligned(start[None]).ctypes,
            ctypes.c_uint64(seed),
            ctypes.c_float(trace),
            boards.ctypes,
            targets.ctypes,
        )
        return boards[:length], targets[:length]
