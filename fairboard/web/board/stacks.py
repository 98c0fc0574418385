"""Which of a side's fifteen checkers stands where, so that only those that moved will travel."""

from __future__ import annotations

from engine.backgammon.position import BAR, CHECKERS, Checkers

Stacks = tuple[tuple[int, ...], ...]
"""For each place, the numbers of the checkers on it, from the bottom up."""

IN_THE_TRAY: Stacks = (tuple(range(CHECKERS)), *[()] * BAR)


def restacked(stacks: Stacks, counts: Checkers) -> Stacks:
    """Take the surplus from the top of each stack, and put it where checkers are lacking."""
    if tuple(map(len, stacks)) == counts:
        return stacks
    loose = [
        checker for stack, count in zip(stacks, counts, strict=True) for checker in stack[count:]
    ]
    result = []
    for stack, count in zip(stacks, counts, strict=True):
        lacking = max(0, count - len(stack))
        result.append((*stack[:count], *loose[:lacking]))
        del loose[:lacking]
    return tuple(result)
