"""What a player chose in the set-up form, and what a saved local match keeps secret."""

from __future__ import annotations

from dataclasses import dataclass

from engine.backgammon.bot.levels import LEVELS, Level
from engine.backgammon.logged import BACKGAMMON, write_terms
from engine.backgammon.match import Match
from engine.backgammon.terms import Terms
from engine.fairplay.canonical import JsonObject
from engine.fairplay.chain import SEED_BYTES
from engine.fairplay.errors import FairPlayError
from engine.fairplay.fields import Fields
from engine.fairplay.local import Commitment, LocalMatch
from engine.gradual import Gradual
from fairboard.web.storage.saved import DamagedError, SavedMatch

COMPUTER, DEVICE = "computer", "device"
DEFAULT_LEVEL = LEVELS[1]


def level_named(key: str) -> Level:
    return next((level for level in LEVELS if level.key == key), DEFAULT_LEVEL)


@dataclass(frozen=True, slots=True)
class Plan:
    terms: Terms
    names: tuple[str, str]
    """The far player, who hosts, then the near one."""
    level: Level | None
    """The computer's, if it has the far seat."""
    typed_dice: bool = False

    @property
    def kind(self) -> str:
        return COMPUTER if self.level else DEVICE

    def begin(self, commitment: Commitment, seed: str | bytes) -> LocalMatch[Match]:
        terms = write_terms(self.terms)
        return LocalMatch.start(BACKGAMMON, terms, self.names, commitment, seed, self.typed_dice)


def private_part(local: LocalMatch[Match], plan: Plan) -> JsonObject:
    host, guest = (chain.seed.hex() for chain in local.chains)
    return {"host_seed": host, "guest_seed": guest, "level": plan.level.key if plan.level else ""}


def restore(saved: SavedMatch) -> Gradual[tuple[LocalMatch[Match], Plan]]:
    header = saved.header()
    log = yield from saved.replay_gradually()
    try:
        fields = Fields(header.private, "host_seed", "guest_seed", "level")
        seeds = fields.hex("host_seed", SEED_BYTES), fields.hex("guest_seed", SEED_BYTES)
        local, key = LocalMatch.resume(log, seeds), fields.text("level", 40)
        for statement in header.statements:
            statement.check(log)
    except FairPlayError as error:
        raise DamagedError(f"{error}.") from error
    handshake = log.table.handshake
    level = level_named(key) if key else None
    return local, Plan(log.table.game.terms, handshake.names, level, handshake.offer.typed_dice)
