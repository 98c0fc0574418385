"""The SOAP optimiser (Vyas and others, 2024): Adam, in the basis that decorrelates the gradient."""

import numpy as np

from training.arrays import Floats

_MOMENTUM = 0.95
_MEMORY = 0.99
_STEPS_PER_SAMPLE = 4
_STEPS_PER_BASIS = 40
_WARM_UP_STEPS = 200
_WEIGHT_DECAY = 0.01


class Soap:
    """Updates one matrix in place."""

    def __init__(self, weights: Floats) -> None:
        self._weights = weights
        self._steps = 0
        self._mean = np.zeros_like(weights)
        self._square = np.zeros_like(weights)
        self._covariances = [np.zeros((n, n), np.float32) for n in weights.shape]
        self._bases = [np.eye(n, dtype=np.float32) for n in weights.shape]

    def step(self, gradient: Floats, rate: float) -> None:
        """Move the weights against `gradient`."""
        if self._steps % _STEPS_PER_SAMPLE == 0:
            for covariance, side in zip(self._covariances, (gradient, gradient.T), strict=True):
                covariance *= _MEMORY**_STEPS_PER_SAMPLE
                covariance += side @ side.T
        if self._steps % _STEPS_PER_BASIS == 0:
            self._turn_bases()
        self._steps += 1

        left, right = self._bases
        turned = left.T @ gradient @ right
        self._mean += (1 - _MOMENTUM) * (turned - self._mean)
        self._square += (1 - _MEMORY) * (turned * turned + 1e-24 - self._square)
        unbias = (1 - _MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        direction = self._mean / (np.sqrt(self._square) + 1e-9)
        rate *= min(1, self._steps / _WARM_UP_STEPS)
        self._weights *= 1 - rate * _WEIGHT_DECAY
        self._weights -= left @ (rate * unbias * direction) @ right.T

    def _turn_bases(self) -> None:
        """Follow the covariances' eigenvectors by one round of power iteration."""
        mean = self._bases[0] @ self._mean @ self._bases[1].T
        for axis, covariance in enumerate(self._covariances):
            basis = self._bases[axis]
            # The small multiple of the basis keeps directions that have never had a gradient.
            image = covariance @ basis + (1e-7 * np.trace(covariance) + 1e-20) * basis
            order = np.argsort(-(basis * image).sum(axis=0))
            self._square = self._square.take(order, axis)
            self._bases[axis] = np.linalg.qr(image[:, order])[0].astype(np.float32)
        self._mean = self._bases[0].T @ mean @ self._bases[1]
