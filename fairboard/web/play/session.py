"""Where the play screen gets its events, and sends the player's decisions."""

from __future__ import annotations

from engine.backgammon.actions import Action
from engine.backgammon.giving_up import judged_match
from engine.backgammon.match import Match
from engine.backgammon.situation import Player
from engine.backgammon.steps import Dice
from engine.fairplay.log import Log
from engine.fairplay.record import Record
from engine.fairplay.statements import Statement
from fairboard.web.play.stopwatch import Reading
from fairboard.web.signals import Signal


class Session:
    """A match that can only be watched. Each way of playing adds what it allows."""

    seats: tuple[Player, ...] = ()
    """The sides that people play on this device."""
    enforces_clock = False
    offers_takebacks = False
    offers_rematch = False
    allows_coach = False
    """Hints and the tutor are never given against a person."""

    def __init__(self, log: Log[Match], statements: list[Statement], owner: Player) -> None:
        self.log = log
        self.statements = statements
        self.owner = owner
        """The side that sits at the near edge."""
        self.changed = Signal()

    @property
    def id(self) -> str:
        return self.log.table.handshake.match.hex()

    @property
    def names(self) -> tuple[str, str]:
        return self.log.table.handshake.names

    @property
    def match(self) -> Match:
        return judged_match(self.log, self.statements)

    @property
    def record(self) -> Record:
        return Record.of(self.log.events, self.statements)

    @property
    def to_act(self) -> Player | None:
        """Who on this device must decide now."""
        actor = self.match.actor
        return actor if actor in self.seats and self.log.awaited else None

    @property
    def wants_dice(self) -> bool:
        """Whether a roll from a real board may be typed in now."""
        return False

    @property
    def waiting_for(self) -> str:
        """Why nothing is happening, when that is not just the other player's turn."""
        return ""

    @property
    def is_stalled(self) -> bool:
        """Whether the match waits for a device or a connection, which is on nobody's clock."""
        return False

    @property
    def can_take_back(self) -> bool:
        return False

    @property
    def may_resign(self) -> bool:
        return True

    def clock(self, player: Player) -> Reading | None:
        """A referee's clock, where there is one."""
        return None

    def caption(self, player: Player) -> str:
        """A word beside a player's name."""
        return ""

    def submit(self, action: Action, milliseconds: int | None) -> None:
        """Do a legal action for `to_act`, who took this long if there is a clock."""
        raise NotImplementedError

    def concede(self, player: Player) -> None:
        raise NotImplementedError

    def type_dice(self, dice: Dice) -> None:
        raise NotImplementedError

    def take_back(self) -> None:
        raise NotImplementedError

    def rematch(self) -> None:
        raise NotImplementedError
