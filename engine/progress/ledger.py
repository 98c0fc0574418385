"""All that has been done and unlocked. Experience, chips and achievements are sums over it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from engine.progress.summary import Summary


@dataclass(frozen=True)
class Ledger:
    matches: tuple[Summary, ...] = ()
    lessons: int = 0
    puzzles: int = 0
    unlocked: Mapping[str, int] = field(default_factory=dict)
    """The chips that went on each extra, by its key."""

    @cached_property
    def played(self) -> list[Summary]:
        return [match for match in self.matches if match.counts]

    @cached_property
    def unaided(self) -> list[Summary]:
        """The matches that earn achievements."""
        return [match for match in self.matches if match.earns_achievements]

    @cached_property
    def wins(self) -> list[Summary]:
        """Of the unaided matches."""
        return [match for match in self.unaided if match.won]
