"""What a backup holds, and what it had to leave out, in words."""

from __future__ import annotations

from collections.abc import Sequence

from engine.words import counted
from fairboard.web.backup.entries import Omission


def matches(count: int, kind: str) -> str:
    return f"{f'{count:,}' if count else 'no'} {kind} {'match' if count == 1 else 'matches'}"


def left_out(omissions: Sequence[Omission]) -> str:
    key, played, records = map(omissions.count, (Omission.KEY, Omission.MATCH, Omission.RECORD))
    parts = (
        key and "your key",
        played and matches(played, "saved"),
        records and f"{counted(records, 'record')} of progress or puzzles",
    )
    *others, last = (part for part in parts if part)
    return (
        f"It leaves out {', '.join(others) + ' and ' if others else ''}{last}, which "
        f"{'is' if len(omissions) == 1 else 'are'} damaged or from a newer version of Fairboard. "
        "Reload to update, then save again."
    )
