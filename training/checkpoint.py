"""What a run needs in order to resume, and its file."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from training import network, pruner
from training.arrays import Floats
from training.perceptron import random_layers

_VERSION = 1
_LARGEST_SEED = 2**63 - 1  # It is saved as a 64-bit integer.
_SHAPES = [
    (inputs + 1, units)
    for widths in (network.WIDTHS, pruner.WIDTHS)
    for inputs, units in pairwise(widths)
]


@dataclass(frozen=True)
class Checkpoint:
    """Both networks in full precision, after so many rounds."""

    seed: int
    rounds: int
    network: list[Floats]
    pruner: list[Floats]

    @classmethod
    def fresh(cls, seed: int) -> "Checkpoint":
        """Networks that know nothing."""
        if not 0 <= seed <= _LARGEST_SEED:
            raise ValueError(f"a seed is a whole number from 0 to {_LARGEST_SEED}")
        rng = np.random.default_rng(seed)
        return cls(seed, 0, random_layers(network.WIDTHS, rng), random_layers(pruner.WIDTHS, rng))

    @classmethod
    def load(cls, path: Path) -> "Checkpoint":
        """Read what `save` wrote. Raises ValueError for anything else."""
        try:
            with path.open("rb") as stream, np.load(stream) as file:
                heading, *layers = (file[f"arr_{i}"] for i in range(len(file)))
            version, seed, rounds = heading.tolist()
        except (BadZipFile, EOFError, KeyError, TypeError, ValueError) as error:
            raise ValueError(f"{path} is damaged, or is not a checkpoint") from error
        if version != _VERSION:
            raise ValueError(f"{path} has version {version}; this program reads {_VERSION}")
        if [layer.shape for layer in layers] != _SHAPES:
            raise ValueError(f"{path} holds networks of another shape than this program trains")
        depth = len(network.WIDTHS) - 1
        return cls(seed, rounds, layers[:depth], layers[depth:])

    def save(self, path: Path) -> None:
        """Replace the file whole, so that an interruption leaves the old one."""
        draft = path.with_suffix(".draft.npz")
        np.savez(draft, np.array([_VERSION, self.seed, self.rounds]), *self.network, *self.pruner)
        draft.replace(path)
