"""The pruner's shape, inputs and loss: it learns which plays the main network prefers."""

from dataclasses import dataclass

import numpy as np

from training.arrays import PLACES, Boards, Floats

WIDTHS = (2 * PLACES * 4, 128, 1)

# A play that is this many points worse should be thought e times less likely to be best.
_TEMPERATURE = 0.02
_PLACE_INPUTS = np.array([[n > 0, n > 1, n > 2, max(n - 3, 0)] for n in range(16)], np.float32)


@dataclass(frozen=True)
class Decision:
    """Every play of one roll, with what the main network thinks each is worth."""

    results: Boards
    points: Floats


def encode(boards: Boards) -> Floats:
    """For each place: a first, a second and a third checker, and how many more."""
    return _PLACE_INPUTS.take(boards[:, :, :PLACES], axis=0).reshape(len(boards), -1)


def loss_slope(outputs: Floats, decisions: list[Decision]) -> tuple[Floats, float]:
    """The cross-entropy's slope at the outputs, and the mean points that the favourite loses."""
    sizes = [len(decision.points) for decision in decisions]
    starts = np.cumsum([0, *sizes[:-1]])

    def behind_best(values: Floats) -> Floats:
        best: Floats = np.maximum.reduceat(values, starts)
        return values - best.repeat(sizes)

    def shares(values: Floats) -> Floats:
        odds: Floats = np.exp(np.maximum(behind_best(values), -30))
        odds /= np.add.reduceat(odds, starts).repeat(sizes)
        return odds

    scores = outputs[:, 0]
    points = np.concatenate([decision.points for decision in decisions])
    slope = (shares(scores) - shares(points / _TEMPERATURE)) / len(decisions)
    lost = -behind_best(points)[behind_best(scores) == 0].mean()
    return slope[:, None], float(lost)
