"""Delivery to the subscribers that are connected to this process.

Everything that reaches a room's subscribers passes through `Hub.publish`. Order and completeness
are not its concern: a client that sees a gap in the positions asks the database for the rest.
"""

from collections.abc import KeysView
from dataclasses import dataclass, field

from engine.fairplay.remote.frames import Presence, write_frame
from engine.fairplay.remote.invite import Room
from fairboard.relay.outlet import Outlet
from fairboard.relay.store import Reading


@dataclass(eq=False, slots=True)
class Subscriber:
    room: Room
    key: bytes
    outlet: Outlet
    newest: int = 0
    """The last position published to this subscriber."""


@dataclass(slots=True)
class _Audience:
    host: bytes
    guest: bytes = b""
    subscribers: set[Subscriber] = field(default_factory=set)

    @property
    def presence(self) -> Presence:
        keys = [subscriber.key for subscriber in self.subscribers]
        watchers = sum(key not in (self.host, self.guest) for key in keys)
        return Presence(self.host in keys, self.guest in keys, watchers)

    def announce(self) -> None:
        text = write_frame(self.presence)
        for subscriber in self.subscribers:
            subscriber.outlet.send_text(text)


class Hub:
    def __init__(self) -> None:
        self._audiences: dict[bytes, _Audience] = {}

    @property
    def occupied(self) -> KeysView[bytes]:
        """The addresses of the rooms that have a subscriber."""
        return self._audiences.keys()

    def watchers(self, address: bytes) -> int:
        audience = self._audiences.get(address)
        return audience.presence.watchers if audience else 0

    def join(self, subscriber: Subscriber) -> None:
        """Start delivering. Nobody hears of the newcomer until `announce`."""
        room = subscriber.room
        self._audiences.setdefault(room.address, _Audience(room.host)).subscribers.add(subscriber)

    def announce(self, address: bytes, guest: bytes) -> None:
        if audience := self._audiences.get(address):
            audience.guest = guest or audience.guest
            audience.announce()

    def leave(self, subscriber: Subscriber) -> None:
        address = subscriber.room.address
        audience = self._audiences[address]
        audience.subscribers.remove(subscriber)
        if audience.subscribers:
            audience.announce()
        else:
            del self._audiences[address]

    def publish(self, address: bytes, added: Reading) -> None:
        """Hand on what has just been committed to a room."""
        if audience := self._audiences.get(address):
            text = write_frame(added.page)
            for subscriber in audience.subscribers:
                subscriber.newest = added.page.newest
                subscriber.outlet.send_text(text)
            if added.guest != audience.guest:
                self.announce(address, added.guest)
