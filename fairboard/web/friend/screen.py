"""The play screen, with all that a match with a friend adds to it."""

from __future__ import annotations

from collections.abc import Callable

from engine.backgammon.match import Match
from engine.backgammon.terms import Terms
from engine.fairplay.remote.seat import Seat
from fairboard.web.dom import Parts
from fairboard.web.friend.chat import FreeTalk
from fairboard.web.friend.inbox import Inbox
from fairboard.web.friend.post import Post
from fairboard.web.friend.rematch import RematchOffer
from fairboard.web.friend.session import FriendSession
from fairboard.web.friend.sitting import FriendSitting
from fairboard.web.remote.chat import ChatTool
from fairboard.web.remote.screen import show_match
from fairboard.web.scope import Scope
from fairboard.web.services import Services


class FriendScreen:
    def __init__(
        self,
        scope: Scope,
        services: Services,
        sitting: FriendSitting,
        inbox: Inbox,
        begin: Callable[[Seat[Match]], object],
        invite_again: Callable[[Scope, Terms], object],
        is_new: bool,
    ) -> None:
        """A live rematch goes to `begin`; one by links needs a new invitation."""

        def rematch() -> None:
            if sitting.by_links or sitting.has_lost_relay:
                invite_again(scope, session.match.terms)
            else:
                self._rematch.ask()

        self._rematch = RematchOffer(sitting, begin)
        session = FriendSession(scope, sitting, rematch)
        screen = show_match(scope, services, session, is_new)
        self._ending = Parts.from_template("rematch")
        screen.ending.parts["over"].before(self._ending.root)
        if sitting.live:
            ChatTool(screen, FreeTalk(sitting))
        if session.seats:
            Post(screen, sitting, inbox)
        else:
            taken = "Somebody joined first" if sitting.seat.own_join else "Both seats are taken"
            services.notices.mention(scope, "watching", f"{taken}, so you are watching.")
        sitting.changed.watch(scope, self._draw)
        self._draw()

    def _draw(self) -> None:
        self._ending.write(note=self._rematch.note)
        self._rematch.begin_if_agreed()
