"""The doors to playing a friend, whose code loads after start-up. Open them through `later`."""

from __future__ import annotations

from fairboard.web.scope import Scope
from fairboard.web.services import Services


def set_up(services: Services, scope: Scope) -> None:
    from fairboard.web.friend.matches import FriendMatches

    FriendMatches(services).set_up(scope)


def open_match(services: Services, scope: Scope, reference: str) -> object:
    from fairboard.web.friend.matches import FriendMatches

    return FriendMatches(services).open(scope, reference)


def open_link(services: Services, scope: Scope, fragment: str) -> object:
    from fairboard.web.friend.matches import FriendMatches

    return FriendMatches(services).open_link(scope, fragment)


def check_record(services: Services, scope: Scope) -> None:
    from fairboard.web.friend.checking import RecordCheck

    RecordCheck(scope)
