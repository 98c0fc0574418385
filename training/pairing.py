"""Reorders hidden units for the kernel, which skips two neighbours only when both are silent."""

import numpy as np

from training.arrays import Floats
from training.perceptron import forward


def paired(layers: list[Floats], inputs: Floats) -> list[Floats]:
    """The same function, with the units that fall silent together on `inputs` side by side."""
    result = list(layers)
    for depth, values in enumerate(forward(layers, inputs)[1:-1]):
        order = _order(values)
        result[depth] = result[depth].take(order, axis=1)
        result[depth + 1] = result[depth + 1].take([*order, -1], axis=0)  # The biases stay last.
    return result


def _order(values: Floats) -> list[int]:
    """Again and again, take the two units of which exactly one is least often silent."""
    silent = (values == 0).astype(np.float32)
    both = silent.T @ silent
    apart = both.diagonal()[:, None] + both.diagonal() - 2 * both
    np.fill_diagonal(apart, np.inf)
    order: list[int] = []
    while len(order) < len(apart):
        pair = list(divmod(int(apart.argmin()), len(apart)))
        apart[pair] = apart[:, pair] = np.inf
        order += pair
    return order
