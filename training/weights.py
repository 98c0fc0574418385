"""Packs both networks into the fixed-point file that the kernel reads (`Weights` in judge.h)."""

import numpy as np

from training.arrays import Floats

_SIGNATURE = b"Fairboard weights, version 1".ljust(32, b"\0")
_VALUE_UNIT = 1 << 10
_WEIGHT_UNIT = 1 << 12
_PRUNER_UNIT = 1 << 8

LARGEST_WEIGHT = 7.99
"""What sixteen bits hold."""


def pack(network: list[Floats], pruner: list[Floats]) -> bytes:
    """The contents of weights.bin."""
    *hidden, output = network
    parts = [_SIGNATURE]
    parts += [_pack_layer(layer, rounding=_WEIGHT_UNIT // 2) for layer in hidden]
    parts.append(_pack_layer(np.pad(output, ((0, 0), (0, 3))), rounding=0))
    # The pruner's output bias is left out: it is the same for every play.
    for values in (pruner[0][-1], pruner[0][:-1], pruner[1][:-1]):
        parts.append(np.rint(values * _PRUNER_UNIT).astype("<i2").tobytes())
    return b"".join(parts)


def _pack_layer(layer: Floats, rounding: int) -> bytes:
    biases = np.rint(layer[-1] * _VALUE_UNIT * _WEIGHT_UNIT) + rounding
    pairs = np.rint(layer[:-1] * _WEIGHT_UNIT).reshape(-1, 2, layer.shape[1]).transpose(0, 2, 1)
    return b"".join([biases.astype("<i4").tobytes(), pairs.astype("<i2").tobytes()])
