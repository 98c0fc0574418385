"""The learner's mathematics, and short runs of the whole loop."""

from dataclasses import replace

import numpy as np
import pytest

from engine.backgammon import Position
from tests.training.recipe import TINY
from training import network, pruner, starts
from training.checkpoint import Checkpoint
from training.learner import Learner
from training.pairing import paired
from training.perceptron import backward, forward, random_layers
from training.rounds import train
from training.weights import pack


def test_gradients_are_the_slopes_of_likelihood_plus_squared_equity_error():
    rng = np.random.default_rng(0)
    layers = [layer.astype(float) for layer in random_layers((6, 8, 5), rng)]
    inputs, targets = rng.normal(size=(9, 6)), network.chances(rng.normal(size=(9, 5)))

    def six_outcomes(chances):
        w, wg, wb, lg, lb = chances.T
        return np.stack([w - wg, wg - wb, wb, 1 - w - lg, lg - lb, lb])

    def loss():
        predicted = network.chances(forward(layers, inputs)[-1])
        error = network.expected_points(predicted) - network.expected_points(targets)
        return np.mean(error**2 - (six_outcomes(targets) * np.log(six_outcomes(predicted))).sum(0))

    values = forward(layers, inputs)
    gradients = backward(layers, values, network.loss_slope(values[-1], targets)[0])
    for layer, gradient in zip(layers, gradients, strict=True):
        for index in np.ndindex(layer.shape):
            before = loss()
            layer[index] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx(gradient[index], abs=1e-5)


def test_the_pruner_learns_to_prefer_the_better_play():
    rng = np.random.default_rng(0)
    boards = np.stack([starts.draw_start(rng) for _ in range(60)])
    boards[:, 0, 0] = rng.permutation(60) % 15
    points = boards[:, 0, 0].astype(np.float32) / 10
    decisions = [pruner.Decision(boards[i : i + 6], points[i : i + 6]) for i in range(0, 60, 6)]
    learner = Learner(random_layers((pruner.WIDTHS[0], 8, 1), rng))
    losses = [
        learner.step(pruner.encode(boards), lambda out: pruner.loss_slope(out, decisions), 0.02, 1)
        for _ in range(100)
    ]
    assert losses[0] > 0.1
    assert losses[-1] == 0


def test_pairing_keeps_the_outputs_and_joins_units_that_are_silent_together():
    rng = np.random.default_rng(0)
    layers = [rng.normal(size=shape) for shape in ((7, 8), (9, 4), (5, 2))]
    layers[0][:, 4:] = 2 * layers[0][:, :4]
    inputs = rng.normal(size=(200, 6))
    _, first, _, outputs = forward(paired(layers, inputs), inputs)
    assert outputs == pytest.approx(forward(layers, inputs)[-1])
    assert np.array_equal(first[:, ::2] == 0, first[:, 1::2] == 0)


@pytest.mark.parametrize("kind", starts.KINDS)
def test_seeded_starts_are_possible_positions_with_contact(kind):
    rng = np.random.default_rng(0)
    for _ in range(300):
        assert Position(*map(tuple, kind(rng)[:, :26].tolist())).has_contact


def weights_after(selfplay, start, rounds):
    *_, last = train(selfplay, start, rounds, TINY)
    return last.checkpoint, pack(last.checkpoint.network, last.checkpoint.pruner)


def test_a_seed_decides_a_run_and_a_saved_run_resumes(selfplay, tmp_path):
    checkpoint, weights = weights_after(selfplay, Checkpoint.fresh(7), 2)
    assert weights_after(selfplay, Checkpoint.fresh(7), 2)[1] == weights
    assert weights_after(selfplay, replace(Checkpoint.fresh(7), seed=8), 2)[1] != weights

    checkpoint.save(tmp_path / "checkpoint.npz")
    resumed, later = weights_after(selfplay, Checkpoint.load(tmp_path / "checkpoint.npz"), 3)
    assert (resumed.seed, resumed.rounds) == (7, 3)
    assert later == weights_after(selfplay, checkpoint, 3)[1] != weights


def test_the_kernel_forgets_its_answers_when_the_weights_change(selfplay):
    board = starts.opening(np.random.default_rng(0))[None]
    answers = []
    for fresh in map(Checkpoint.fresh, (1, 2)):
        selfplay.load(pack(fresh.network, fresh.pruner))
        answers.append(selfplay.judge(board))
    assert not np.array_equal(*answers)
