"""The training command: resumes or starts a run, shows progress, and saves as it goes."""

import argparse
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from kernel.build import build_native
from training.checkpoint import Checkpoint
from training.rounds import Progress, Recipe, train
from training.selfplay import SelfPlay
from training.weights import pack

_ROUNDS_PER_SAVE = 20
_CURVE_HEADING = "round,core_seconds,error,pruner_loss\n"


def main(arguments: Sequence[str] | None = None) -> None:
    """Train as the command line says."""
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the run; one found there is resumed")
    parser.add_argument("--rounds", type=int, required=True, help="the round to stop at")
    parser.add_argument("--seed", type=int, default=1, help="for a new run (default: 1)")
    args = parser.parse_args(arguments)

    if args.rounds < 1:
        parser.error("--rounds must be 1 or more")
    saved = args.folder / "checkpoint.npz"
    try:
        start = Checkpoint.load(saved) if saved.exists() else Checkpoint.fresh(args.seed)
        args.folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    if start.rounds >= args.rounds:
        parser.error(f"this run has already done {start.rounds} rounds; ask for more")

    print(f"starting after round {start.rounds}; saving every {_ROUNDS_PER_SAVE}", flush=True)
    try:
        _run(args.folder, start, args.rounds)
    except KeyboardInterrupt:
        sys.exit("stopped; the same command goes on from the last save")


def _run(folder: Path, start: Checkpoint, last_round: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        kernel = SelfPlay(build_native(Path(scratch)))
        unsaved, clock = [], time.process_time()
        for progress in train(kernel, start, last_round, Recipe()):
            unsaved.append(progress)
            done = progress.checkpoint.rounds
            if done % _ROUNDS_PER_SAVE == 0 or done == last_round:
                _save(folder, unsaved, time.process_time() - clock, last_round)
                unsaved, clock = [], time.process_time()


def _save(folder: Path, rounds: list[Progress], seconds: float, last_round: int) -> None:
    checkpoint = rounds[-1].checkpoint
    # The checkpoint comes second: a run stopped between the two plays these rounds again.
    (folder / "weights.bin").write_bytes(pack(checkpoint.network, checkpoint.pruner))
    checkpoint.save(folder / "checkpoint.npz")
    error = fmean(each.error for each in rounds)
    pruner_loss = fmean(each.pruner_loss for each in rounds)
    with (folder / "curve.csv").open("a") as curve:
        if not curve.tell():
            curve.write(_CURVE_HEADING)
        curve.write(f"{checkpoint.rounds},{seconds:.0f},{error:.5f},{pruner_loss:.5f}\n")
    print(
        f"round {checkpoint.rounds} of {last_round}: error {error:.4f}, "
        f"pruner loses {pruner_loss:.4f}, {seconds / len(rounds):.2f} core-seconds a round",
        flush=True,
    )


if __name__ == "__main__":
    main()
