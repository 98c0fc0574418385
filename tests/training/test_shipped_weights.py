"""The kernel's fixed-point networks against the plain floating-point ones that they came from."""

from pathlib import Path

import numpy as np
import pytest

from engine.backgammon import Position
from engine.backgammon.bot.cube import analyse_cube
from engine.backgammon.situation import Situation
from kernel.build import WEIGHTS
from training import network, starts
from training.checkpoint import Checkpoint
from training.perceptron import forward
from training.weights import pack

SHIPPED = Checkpoint.load(Path(starts.__file__).with_name("run") / "checkpoint.npz")


@pytest.fixture(scope="module")
def games(selfplay):
    """Positions and their targets, from every kind of start."""
    selfplay.load(WEIGHTS.read_bytes())
    rng = np.random.default_rng(0)
    played = [selfplay.play(kind(rng), seed, trace=0) for seed, kind in enumerate(3 * starts.KINDS)]
    return tuple(map(np.concatenate, zip(*played, strict=True)))


def test_the_weights_are_the_checkpoint_s():
    assert WEIGHTS.read_bytes() == pack(SHIPPED.network, SHIPPED.pruner)


def test_both_builds_of_the_kernel_match_the_plain_network(games, selfplay, kernel):
    boards, _ = games
    plain = network.chances(forward(SHIPPED.network, selfplay.encode(boards))[-1])
    positions = [Position(*map(tuple, board[:, :26].tolist())) for board in boards]
    wasm = np.array([kernel.run(analyse_cube(Situation(each), 0)).chances for each in positions])
    assert np.abs(wasm - plain).mean() < 0.0001
    assert np.abs(wasm - plain).max() < 0.003
    assert np.abs(wasm - selfplay.judge(boards)).max() < 0.0001


def test_the_network_agrees_with_its_own_one_ply_search(games, selfplay):
    boards, searched = games
    gaps = network.expected_points(selfplay.judge(boards)) - network.expected_points(searched)
    assert np.abs(gaps).mean() < 0.035


@pytest.mark.parametrize(
    ("distance", "shots"), [(1, 11), (4, 15), (6, 17), (7, 6), (12, 3), (13, 0)]
)
def test_the_network_is_told_how_many_rolls_hit(games, selfplay, distance, shots):
    board = np.zeros((1, 2, 32), np.int8)
    board[0, 0, [0, 20]] = board[0, 1, [0, 5 + distance]] = 14, 1
    hits = selfplay.encode(board)[0, 24 * 4 + 16]
    assert 18 * hits == pytest.approx(shots, abs=0.05)
