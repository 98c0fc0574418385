"""Starts a match against the computer from a position that is being studied."""

from __future__ import annotations

from dataclasses import replace

from engine.backgammon.errors import BackgammonError
from engine.backgammon.situation import Player, Situation
from engine.backgammon.terms import Terms
from fairboard.web.local.matches import LocalMatches
from fairboard.web.local.setup import last_plan
from fairboard.web.scope import Scope
from fairboard.web.services import Services


def play_on(scope: Scope, services: Services, situation: Situation, side: Player) -> None:
    """The player takes `side`. An open offer of the cube goes back to the moment before it."""
    start = replace(situation, offer=None)
    try:
        terms = Terms(
            start.match_length,
            uses_cube=start.uses_cube,
            beavers=start.beavers,
            raccoons=start.raccoons,
            jacoby=start.jacoby,
            start=start if side is Player.ONE else start.with_players_swapped(),
        )
    except BackgammonError as error:
        services.notices.show(scope, "play-on", f"This cannot be played here. {error}.")
        return
    plan = replace(last_plan(services, against_computer=True), terms=terms)
    LocalMatches(services).set_up(scope, plan)
