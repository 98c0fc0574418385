"""A multilayer perceptron with rectified hidden units: forwards and backwards."""

from itertools import pairwise

import numpy as np

from training.arrays import Floats


def random_layers(widths: tuple[int, ...], rng: np.random.Generator) -> list[Floats]:
    """One matrix a layer, whose last row holds the biases."""
    layers = []
    for inputs, units in pairwise(widths):
        layer = rng.normal(0, inputs**-0.5, (inputs + 1, units)).astype(np.float32)
        layer[-1] = 0
        layers.append(layer)
    return layers


def forward(layers: list[Floats], inputs: Floats) -> list[Floats]:
    """The inputs, each hidden layer's values, and the raw outputs."""
    values = [inputs]
    for layer in layers:
        sums = values[-1] @ layer[:-1]
        sums += layer[-1]
        if layer is not layers[-1]:
            np.maximum(sums, 0, out=sums)
        values.append(sums)
    return values


def backward(layers: list[Floats], values: list[Floats], slope: Floats) -> list[Floats]:
    """Each layer's gradient, given `forward`'s values and the loss's slope at the outputs."""
    gradients = []
    ones = np.ones(len(slope), np.float32)
    for layer, inputs in zip(layers[::-1], values[-2::-1], strict=True):
        gradients.append(np.vstack([inputs.T @ slope, ones @ slope]))
        if layer is not layers[0]:
            slope = slope @ layer[:-1].T
            slope *= inputs > 0
    return gradients[::-1]
