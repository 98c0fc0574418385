"""Plays many matches over the simulated network, and stops at the first broken promise.

Run from the checkout: python -m bench.simulation [--matches N] [--first SEED] [--processes N]
"""

import argparse
import time
from collections import Counter
from multiprocessing import Pool

from tests.simulation import simulate


def one_match(seed: int) -> Counter[str]:
    try:
        return simulate(seed)
    except Exception as error:
        error.add_note(f"To repeat it: --first {seed} --matches 1")
        raise


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--processes", type=int)
    args = parser.parse_args()
    began, seeds = time.monotonic(), range(args.first, args.first + args.matches)
    with Pool(args.processes) as pool:
        counts = sum(pool.imap_unordered(one_match, seeds), Counter())
    for name, count in sorted(counts.items()):
        print(f"{count:10,} {name}")
    print(f"No fork, no lost event, no link released early; {time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    main()
