"""The last choices made in the set-up form, which it offers again."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from engine.backgammon.bot.levels import Level
from engine.backgammon.errors import BackgammonError
from engine.backgammon.logged import read_terms, write_terms
from engine.backgammon.terms import Terms
from engine.fairplay import canonical
from engine.fairplay.errors import FairPlayError
from engine.fairplay.fields import Fields
from engine.fairplay.handshake import LONGEST_NAME
from fairboard.web.local.plan import DEFAULT_LEVEL, Plan, level_named

VERSION = 1


@dataclass(frozen=True, slots=True)
class Choices:
    terms: Terms = field(default_factory=lambda: Terms(5))
    level: Level = DEFAULT_LEVEL
    opponent: str = "Guest"

    def plan(self, name: str, against_computer: bool) -> Plan:
        if against_computer:
            return Plan(self.terms, ("Computer", name), self.level)
        return Plan(self.terms, (self.opponent, name), None)

    def after(self, plan: Plan) -> Choices:
        opponent = self.opponent if plan.level else plan.names[0]
        return Choices(replace(plan.terms, start=None), plan.level or self.level, opponent)

    def to_text(self) -> str:
        names = {"level": self.level.key, "opponent": self.opponent}
        return canonical.encode(
            {"version": VERSION, "terms": write_terms(self.terms), **names}
        ).decode()

    @classmethod
    def from_text(cls, text: str) -> Choices:
        """The defaults, if the text is not a stored set of choices."""
        try:
            fields = Fields(canonical.decode(text, 2000), "version", "terms", "level", "opponent")
            level = level_named(fields.text("level", 40))
            return cls(
                read_terms(fields.raw("terms")), level, fields.text("opponent", LONGEST_NAME)
            )
        except (FairPlayError, BackgammonError):
            return cls()
