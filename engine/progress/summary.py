"""The little that progress needs of a finished match, so that each log is replayed only once."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from enum import Enum

from engine.backgammon.actions import Move
from engine.backgammon.formats.record import transcribe_gradually
from engine.backgammon.match import Match
from engine.backgammon.situation import Player
from engine.backgammon.stored import seal, unsealed
from engine.fairplay.fields import whole_number
from engine.fairplay.log import Log
from engine.gradual import Gradual
from engine.progress.feats import find_feats

_KIND, _VERSION = "summary", 1
_FEWEST_TURNS = 5
"""A match given up sooner was not played, and earns nothing."""
_MOST_TURNS = 100_000
_LAST_DATE = 2**53


class Mark(Enum):
    """Why a match earns no achievements."""

    NONE = ""
    TAKEBACK = "takeback"
    HINT = "hint"
    TYPED_DICE = "typed dice"
    SET_UP = "set up"
    BOTH_SEATS = "both seats"


@dataclass(frozen=True, slots=True)
class Circumstances:
    """What a match's log does not say."""

    ended: int
    """Milliseconds since 1970."""
    seat: Player | None
    """The player's side, unless both were played on this device."""
    winner: Player | None
    level: str = ""
    """The computer's; empty against a person."""
    had_hints: bool = False


@dataclass(frozen=True, slots=True)
class Summary:
    ended: int
    turns: int = 0
    length: int = 0
    won: bool = False
    level: str = ""
    mark: Mark = Mark.NONE
    feats: frozenset[str] = frozenset()
    pr: float | None = None
    decisions: int = 0
    """Like `pr`, known once the match has been reviewed."""

    @property
    def counts(self) -> bool:
        return self.turns >= _FEWEST_TURNS

    @property
    def earns_achievements(self) -> bool:
        return self.counts and self.mark is Mark.NONE

    def to_text(self) -> str:
        content = {**asdict(self), "mark": self.mark.value, "feats": sorted(self.feats)}
        return seal(_KIND, _VERSION, content)

    @classmethod
    def from_text(cls, text: str) -> Summary:
        with unsealed(_KIND, _VERSION, text) as saved:
            return cls(
                ended=whole_number(saved["ended"], "ended", 0, _LAST_DATE),
                turns=whole_number(saved["turns"], "turns", 0, _MOST_TURNS),
                length=whole_number(saved["length"], "length", 0, _MOST_TURNS),
                won=bool(saved["won"]),
                level=str(saved["level"]),
                mark=Mark(saved["mark"]),
                feats=frozenset(map(str, saved["feats"])),
                pr=None if saved["pr"] is None else float(saved["pr"]),
                decisions=whole_number(saved["decisions"], "decisions", 0, _MOST_TURNS),
            )


def summarise(log: Log[Match], known: Circumstances) -> Gradual[Summary]:
    if not log.line:
        return Summary(known.ended)
    match = yield from transcribe_gradually(log, known.winner)
    mark = _mark(log, known)
    player = Player.ONE if known.seat is None else known.seat
    decisions = (decision for game in match.games for decision in game.decisions)
    return Summary(
        ended=known.ended,
        turns=sum(d.player is player and isinstance(d.action, Move) for d in decisions),
        length=match.match_length,
        won=known.seat is not None and known.winner is known.seat,
        level=known.level,
        mark=mark,
        feats=(yield from find_feats(match, player)) if mark is Mark.NONE else frozenset(),
    )


def _mark(log: Log[Match], known: Circumstances) -> Mark:
    reasons = {
        Mark.BOTH_SEATS: known.seat is None,
        Mark.TYPED_DICE: log.table.handshake.offer.typed_dice,
        Mark.SET_UP: log.table.game.terms.start,
        Mark.TAKEBACK: log.takebacks,
        Mark.HINT: known.had_hints,
    }
    return next((mark for mark, applies in reasons.items() if applies), Mark.NONE)
