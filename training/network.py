"""The main network's shape, what its outputs mean, and its loss."""

import numpy as np

from training.arrays import Floats

WIDTHS = (256, 320, 128, 64, 5)

_POINTS = np.array([2, 1, 1, -1, -1], np.float32)
# Plays are chosen by equity, so its error counts on top of the likelihood of each outcome.
_EQUITY_WEIGHT = 2.0


def chances(outputs: Floats) -> Floats:
    """Win, win gammon, win backgammon, lose gammon and lose backgammon, from raw outputs.

    Each output is a chance given the one before: a gammon given a win, and so on.
    """
    product = _logistic(outputs)
    product[:, 1] *= product[:, 0]
    product[:, 2] *= product[:, 1]
    product[:, 3] *= 1 - product[:, 0]
    product[:, 4] *= product[:, 3]
    return product


def expected_points(chances: Floats) -> Floats:
    """Points a game without a cube."""
    return chances @ _POINTS - 1


def loss_slope(outputs: Floats, targets: Floats) -> tuple[Floats, float]:
    """The loss's slope at the raw outputs, and the mean squared error in points."""
    odds = _logistic(outputs)
    error = expected_points(chances(outputs)) - expected_points(targets)

    win, win_gammon, _, lose_gammon, _ = targets.T
    conditions = np.stack([np.ones_like(win), win, win_gammon, 1 - win, lose_gammon], axis=1)
    likelihood = np.clip(conditions, 0, 1) * odds - targets

    w, wg, wb, lg, lb = odds.T
    points_by_odds = np.stack(
        [
            2 + wg * (1 + wb) + lg * (1 + lb),
            w * (1 + wb),
            w * wg,
            (w - 1) * (1 + lb),
            (w - 1) * lg,
        ],
        axis=1,
    )
    equity = error[:, None] * points_by_odds * odds * (1 - odds)
    return (likelihood + _EQUITY_WEIGHT * equity) / len(outputs), float(np.mean(error**2))


def _logistic(outputs: Floats) -> Floats:
    odds: Floats = 1 / (1 + np.exp(-np.clip(outputs, -20, 20)))
    return odds
