"""Fits one network batch by batch, keeping a running average of its weights."""

from collections.abc import Callable

import numpy as np

from training.arrays import Floats
from training.perceptron import backward, forward
from training.soap import Soap
from training.weights import LARGEST_WEIGHT

Loss = Callable[[Floats], tuple[Floats, float]]
"""From raw outputs to the slope there and a figure to report."""


class Learner:
    """The averaged weights are the ones that play: they lack the noise of the last few steps."""

    def __init__(self, layers: list[Floats]) -> None:
        self.averaged = [layer.copy() for layer in layers]
        self._layers = [layer.copy() for layer in layers]
        self._optimisers = [Soap(layer) for layer in self._layers]

    def step(self, inputs: Floats, loss: Loss, rate: float, memory: float) -> float:
        """Learn from one batch. The average looks back about `memory` steps."""
        values = forward(self._layers, inputs)
        slope, figure = loss(values[-1])
        gradients = backward(self._layers, values, slope)
        for optimiser, gradient in zip(self._optimisers, gradients, strict=True):
            optimiser.step(gradient, rate)
        for average, layer in zip(self.averaged, self._layers, strict=True):
            np.clip(layer, -LARGEST_WEIGHT, LARGEST_WEIGHT, out=layer)
            average += (layer - average) / memory
        return figure
