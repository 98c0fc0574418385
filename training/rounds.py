"""The training loop: one thread plays the next round's games while the other learns."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np

from training import network, pruner
from training.arrays import Boards, Floats, empty_boards
from training.checkpoint import Checkpoint
from training.learner import Learner
from training.pairing import paired
from training.pruner import Decision
from training.selfplay import SelfPlay
from training.starts import draw_start
from training.weights import pack


@dataclass(frozen=True)
class Recipe:
    """How much is played and learnt in a round."""

    positions: int = 16_384
    steps: int = 64
    batch: int = 2048
    rate: float = 2e-3
    replay_rounds: int = 80
    refill_rounds: int = 16
    """Played before learning resumes, since a checkpoint holds no games."""
    decisions: int = 1024
    pruner_steps: int = 8
    pruner_batch: int = 256
    pruner_rate: float = 4e-3


@dataclass(frozen=True)
class Progress:
    """The state after a round."""

    checkpoint: Checkpoint
    error: float
    """The root mean square gap, in points, between the network and its targets in new games."""
    pruner_loss: float
    """The points a move that the pruner's favourite loses, by the network's judgement."""


@dataclass(frozen=True)
class _Games:
    boards: Boards
    targets: Floats
    decisions: list[Decision]
    error: float


class _Replay:
    """The last rounds' games."""

    def __init__(self, recipe: Recipe) -> None:
        self._size = recipe.positions
        self._boards = empty_boards(recipe.replay_rounds * recipe.positions)
        self._targets = np.zeros((len(self._boards), 5), np.float32)
        self._decisions: deque[list[Decision]] = deque(maxlen=recipe.replay_rounds)
        self._written = 0

    def add(self, games: _Games) -> None:
        start = self._written % len(self._boards)
        self._boards[start : start + self._size] = games.boards
        self._targets[start : start + self._size] = games.targets
        self._decisions.append(games.decisions)
        self._written += self._size

    def positions(self, count: int, rounds: int, rng: np.random.Generator) -> tuple[Boards, Floats]:
        ages = rng.integers(min(rounds, len(self._decisions)) * self._size, size=count)
        chosen = (self._written - 1 - ages) % len(self._boards)
        return self._boards[chosen], self._targets[chosen]

    def decisions(self, count: int, rounds: int, rng: np.random.Generator) -> list[Decision]:
        ages = rng.integers(min(rounds, len(self._decisions)), size=count)
        lists = [self._decisions[-1 - age] for age in ages]
        return [
            each[int(at * len(each))] for each, at in zip(lists, rng.random(count), strict=True)
        ]


def train(kernel: SelfPlay, start: Checkpoint, rounds: int, recipe: Recipe) -> Iterator[Progress]:
    """Go on from `start` until `rounds` are done, the learning rate falling to nothing by then."""
    play_rng, rng = np.random.default_rng([start.seed, start.rounds]).spawn(2)
    main, small = Learner(start.network), Learner(start.pruner)
    replay = _Replay(recipe)
    kernel.load(pack(start.network, start.pruner))
    for _ in range(recipe.refill_rounds if start.rounds else 1):
        replay.add(_play(kernel, recipe, start.rounds, play_rng))

    with ThreadPoolExecutor(1) as player:
        for done in range(start.rounds, rounds):
            playing = player.submit(_play, kernel, recipe, done, play_rng)
            cooling = 1 - done / rounds
            # While the network improves quickly, old games and old weights only hold it back.
            window, memory = 2 + done // 6, min(4 + done, 300)
            for _ in range(recipe.steps):
                boards, targets = replay.positions(recipe.batch, window, rng)
                loss = partial(network.loss_slope, targets=targets)
                main.step(kernel.encode(boards), loss, recipe.rate * cooling, memory)
            lost = 0.0
            for _ in range(recipe.pruner_steps):
                decisions = replay.decisions(recipe.pruner_batch, window, rng)
                inputs = pruner.encode(np.concatenate([each.results for each in decisions]))
                loss = partial(pruner.loss_slope, decisions=decisions)
                lost += small.step(inputs, loss, recipe.pruner_rate * cooling, memory / 4)
            games = playing.result()
            replay.add(games)
            sample, _ = replay.positions(recipe.batch, window, rng)
            layers = paired(main.averaged, kernel.encode(sample))
            kernel.load(pack(layers, small.averaged))
            checkpoint = Checkpoint(start.seed, done + 1, layers, small.averaged)
            yield Progress(checkpoint, games.error, lost / recipe.pruner_steps)


def _play(kernel: SelfPlay, recipe: Recipe, done: int, rng: np.random.Generator) -> _Games:
    # A long trace carries results back quickly at first; a shorter one is less noisy.
    trace = max(0.6, 0.9 - done / 400)
    games, length = [], 0
    while length < recipe.positions:
        games.append(kernel.play(draw_start(rng), int(rng.integers(1 << 63)), trace))
        length += len(games[-1][0])
    boards = np.concatenate([boards for boards, _ in games])[: recipe.positions]
    targets = np.concatenate([targets for _, targets in games])[: recipe.positions]

    sample = rng.integers(len(boards), size=recipe.decisions)
    decisions = [kernel.decide(board, int(rng.integers(36))) for board in boards[sample]]
    judged = kernel.judge(boards[sample])
    gaps = network.expected_points(judged) - network.expected_points(targets[sample])
    choices = [decision for decision in decisions if len(decision.points) > 1]
    return _Games(boards, targets, choices, float(np.sqrt(np.mean(gaps**2))))
