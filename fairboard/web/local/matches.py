"""Starts, resumes and repeats local matches."""

from __future__ import annotations

import asyncio
import secrets

from engine.backgammon.match import Match
from engine.fairplay.chain import SEED_BYTES
from engine.fairplay.handshake import NONCE_BYTES
from engine.fairplay.local import Commitment, LocalMatch
from engine.fairplay.statements import Statement
from fairboard.web.local.plan import Plan, private_part, restore
from fairboard.web.local.session import LocalSession
from fairboard.web.local.setup import SetupForm, last_plan
from fairboard.web.pacing import paced
from fairboard.web.play.autosave import Autosave
from fairboard.web.play.opening import MatchTab, Show
from fairboard.web.play.screen import PlayScreen
from fairboard.web.scope import Scope
from fairboard.web.services import Services
from fairboard.web.storage.saved import SavedMatch
from fairboard.web.storage.tabs import TabClaim


class LocalMatches:
    def __init__(self, services: Services) -> None:
        self._services = services

    def set_up_against_computer(self, scope: Scope) -> None:
        self.set_up(scope, last_plan(self._services, against_computer=True))

    def set_up_on_one_device(self, scope: Scope) -> None:
        self.set_up(scope, last_plan(self._services, against_computer=False))

    def set_up(self, scope: Scope, plan: Plan) -> None:
        commitment = _fresh_commitment()
        SetupForm(
            scope,
            self._services,
            plan,
            commitment,
            start=lambda plan, seed: self._start(plan, commitment, seed),
        )

    async def open(self, scope: Scope, id: str) -> None:
        await MatchTab(scope, self._services, id, self._resume).resume()

    def _start(self, plan: Plan, commitment: Commitment, typed_seed: str) -> None:
        local = plan.begin(commitment, typed_seed or secrets.token_bytes(SEED_BYTES))

        def opener(scope: Scope, id: str) -> None:
            tab = MatchTab(scope, self._services, id, self._resume)
            tab.play(lambda scope, claim: self._play(scope, claim, local, plan, [], is_new=True))

        self._services.router.go(f"{plan.kind}/{local.log.table.handshake.match.hex()}", opener)

    async def _resume(self, saved: SavedMatch) -> Show:
        local, plan = await paced(restore(saved))
        await asyncio.sleep(0)  # Drawing the screen is work enough for one task.
        statements = list(saved.header().statements)
        return lambda scope, claim: self._play(scope, claim, local, plan, statements, is_new=False)

    def _play(
        self,
        scope: Scope,
        claim: TabClaim,
        local: LocalMatch[Match],
        plan: Plan,
        statements: list[Statement],
        is_new: bool,
    ) -> None:
        def rematch() -> None:
            # A player who typed a seed will want to see the new commitment and type another.
            if local.log.table.handshake.join.typed_seed:
                self.set_up(scope, plan)
            else:
                self._start(plan, _fresh_commitment(), "")

        services = self._services
        session = LocalSession(scope, services, local, plan, statements, rematch)
        Autosave(scope, services, session, claim, plan.kind, private_part(local, plan), is_new)
        session.go_on()
        PlayScreen(scope, services, session, is_new)


def _fresh_commitment() -> Commitment:
    return Commitment.make(secrets.token_bytes(SEED_BYTES), secrets.token_bytes(NONCE_BYTES))
