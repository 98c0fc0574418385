"""The form that starts a match against the computer or on one device."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from engine.backgammon.bot.levels import LEVELS
from engine.fairplay.handshake import LONGEST_SEED
from engine.fairplay.local import Commitment
from fairboard.web.dialogs import Dialog
from fairboard.web.dom import add_option
from fairboard.web.local.choices import Choices
from fairboard.web.local.plan import DEFAULT_LEVEL, Plan, level_named
from fairboard.web.names import plain_text, suggested_name, tidy_name
from fairboard.web.scope import Scope
from fairboard.web.screens.terms_form import TermsForm
from fairboard.web.services import Services

_KEY = "setup"


def last_plan(services: Services, against_computer: bool) -> Plan:
    """What the form starts from: the last choices made in it."""
    name = services.preferences.settings.name or suggested_name()
    return Choices.from_text(services.notes.get(_KEY)).plan(name, against_computer)


def _remember(services: Services, plan: Plan, tutor: bool) -> None:
    services.notes.put(_KEY, Choices.from_text(services.notes.get(_KEY)).after(plan).to_text())
    settings = replace(services.preferences.settings, name=plan.names[1], tutor=tutor)
    services.preferences.change(settings)


class SetupForm:
    def __init__(
        self,
        scope: Scope,
        services: Services,
        plan: Plan,
        commitment: Commitment,
        start: Callable[[Plan, str], object],
    ) -> None:
        self._services = services
        self._plan = plan
        self._start = start
        self._dialog = dialog = Dialog(scope, "setup")
        self._fields = fields = dialog["form"].elements
        self._terms = TermsForm(dialog.scope, dialog["terms"], plan.terms)
        for level in LEVELS:
            add_option(fields.level, level.key, level.name)
        fields.level.value = (plan.level or DEFAULT_LEVEL).key
        fields.opponent.value, fields.player.value = plan.names
        fields.typed_dice.checked = plan.typed_dice
        fields.tutor.checked = services.preferences.settings.tutor
        dialog.write(
            title="Play the computer" if plan.level else "Two players, one device",
            committer="The computer has" if plan.level else "This page has",
            head=commitment.chain.head.hex(),
            nonce=commitment.nonce.hex(),
        )
        dialog.show(level=plan.level, level_description=plan.level, opponent=not plan.level)
        dialog.show(tutor=plan.level)
        dialog.scope.listen(dialog.root, "change", lambda _: self._refresh())
        dialog.on_submit(self._submit)
        self._refresh()

    def _refresh(self) -> None:
        level = level_named(self._fields.level.value)
        self._dialog.write(level_description=f"{level.description} Error rate (PR): {level.pr:g}.")
        self._dialog.show(commitment=not self._fields.typed_dice.checked)

    def _submit(self) -> None:
        fields, before = self._fields, self._plan
        typed = (fields.opponent.value, fields.player.value)
        far, near = map(tidy_name, typed, before.names)
        level = level_named(fields.level.value) if before.level else None
        plan = Plan(self._terms.read(), (far, near), level, fields.typed_dice.checked)
        seed = "" if plan.typed_dice else plain_text(fields.seed.value)[:LONGEST_SEED]
        self._dialog.close()
        _remember(self._services, plan, fields.tutor.checked)
        self._start(plan, seed)
