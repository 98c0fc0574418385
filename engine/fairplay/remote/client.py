"""A relay's client without the socket: it connects, catches up, resends, pings and backs off.

Call `poll` after every other call and about once a second, and do what it says. Times are seconds
on any clock that does not run backwards.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum, auto
from hashlib import sha256
from itertools import islice

from engine.fairplay.errors import MalformedError
from engine.fairplay.remote.envelope import envelope_id
from engine.fairplay.remote.frames import (
    NO_EPOCH,
    Ack,
    Append,
    Page,
    Ping,
    Pong,
    Presence,
    Reason,
    Refusal,
    Request,
    Subscribe,
    proof_bytes,
    read_reply,
    write_frame,
)
from engine.fairplay.remote.invite import Room
from engine.fairplay.signing import Signer

PING_AFTER = 20.0
ANSWER_WITHIN = 10.0
RESEND_AFTER = 5.0
_FIRST_BACK_OFF = 0.5
LONGEST_BACK_OFF = 15.0
WINDOW = 16
"""How many envelopes may be on their way at once."""

_PAUSES = {Reason.TOO_FAST: 1.0, Reason.UNAVAILABLE: 2.0}


@dataclass(frozen=True, slots=True)
class Connect:
    """Open a socket, and report `opened` or `closed`."""


@dataclass(frozen=True, slots=True)
class Send:
    text: str


@dataclass(frozen=True, slots=True)
class Disconnect:
    """Drop the socket, and report nothing more about it."""


Command = Connect | Send | Disconnect


class Connection(Enum):
    OFFLINE = auto()
    CONNECTING = auto()
    CATCHING_UP = auto()
    ONLINE = auto()


class Caller:
    """Keeps a connection alive. A subclass says what to send on it."""

    def __init__(self, key: bytes) -> None:
        self.connection = Connection.OFFLINE
        self.failures = 0
        """Attempts that have failed since the server last answered."""
        self._key = key
        self._pinged_at: float | None = None
        self._heard_at = self._paused_until = float("-inf")

    def opened(self, now: float) -> None:
        self.connection = Connection.CATCHING_UP
        self._heard_at = now

    def closed(self, now: float) -> None:
        """Wait longer after each failure, and not as long as others, who lost the relay too."""
        longest = min(_FIRST_BACK_OFF * 2 ** min(self.failures, 10), LONGEST_BACK_OFF)
        jitter = sha256(self._key + str(self.failures).encode()).digest()[0] / 255
        self._paused_until = now + longest * (1 + jitter) / 2
        self.failures += 1
        self.connection = Connection.OFFLINE
        self._pinged_at = None

    def hurry(self) -> None:
        """Try again now: the network is back, or the player has returned to the page."""
        self._heard_at = self._paused_until = float("-inf")

    def poll(self, now: float) -> list[Command]:
        if self._pinged_at is not None and now - self._pinged_at >= ANSWER_WITHIN:
            self.closed(now)
            return [Disconnect()]
        if self.connection is Connection.CONNECTING or now < self._paused_until:
            return []
        if self.connection is Connection.OFFLINE:
            self.connection, self._pinged_at = Connection.CONNECTING, now
            return [Connect()]
        frames = self._frames(now)
        if frames and self._pinged_at is None:
            self._pinged_at = now  # Every request has an answer, so each one tests the line.
        return [Send(frame) for frame in frames]

    def _frames(self, now: float) -> list[str]:
        raise NotImplementedError

    def _heard(self, now: float) -> bool:
        """Note a frame. One from a socket that has been given up is not to be read."""
        if self.connection in (Connection.OFFLINE, Connection.CONNECTING):
            return False
        self._heard_at, self._pinged_at = now, None
        return True

    def _is_time_to_ping(self, now: float) -> bool:
        return self._pinged_at is None and now - self._heard_at >= PING_AFTER


class RelayClient(Caller):
    """Follows one room, and appends to it. It never reads an envelope."""

    def __init__(self, room: Room, signer: Signer, epoch: bytes = NO_EPOCH, cursor: int = 0):
        super().__init__(signer.public_key)
        self.epoch = epoch
        self.cursor = cursor
        """The position of the last envelope that was handed on."""
        self.resets = 0
        """How often the room turned out to have lost what it once held."""
        self.presence = Presence()
        self.refusal: Refusal | None = None
        """The relay's last refusal, until it accepts something again."""
        self.unacknowledged: dict[bytes, bytes] = {}
        proof = signer.sign(proof_bytes(room))
        self._subscribe = Subscribe(room.id, room.host, signer.public_key, proof)
        self._newest = cursor
        self._sent_at: dict[bytes, float] = {}
        self._asked_at: float | None = None

    def append(self, envelope: bytes) -> bytes:
        """Send this until it is acknowledged. Returns its id."""
        id = envelope_id(envelope)
        self.unacknowledged[id] = envelope
        return id

    def withdraw(self, id: bytes) -> None:
        self.unacknowledged.pop(id, None)
        self._sent_at.pop(id, None)

    def closed(self, now: float) -> None:
        super().closed(now)
        self.presence = Presence()
        self._asked_at = None
        self._sent_at.clear()

    def received(self, text: str, now: float) -> tuple[bytes, ...]:
        """The envelopes that this frame adds to the room: each once, in the room's order."""
        if not self._heard(now):
            return ()
        try:
            reply = read_reply(text)
        except MalformedError as error:
            reply = Refusal(Reason.MALFORMED, f"The relay cannot be understood. {error}")
        match reply:
            case Page():
                return self._turn(reply)
            case Ack(id):
                self.withdraw(id)
                self.refusal = None
            case Pong(newest):
                self._newest = max(self._newest, newest)
            case Presence():
                self.presence = reply
            case Refusal(reason):
                self.refusal = reply
                self._paused_until = now + _PAUSES.get(reason, LONGEST_BACK_OFF)
                self._asked_at = None
                self._sent_at.clear()
        return ()

    def _frames(self, now: float) -> list[str]:
        requests: list[Request] = []
        behind = self.connection is Connection.CATCHING_UP or self.cursor < self._newest
        if behind and (self._asked_at is None or now - self._asked_at >= RESEND_AFTER):
            self._asked_at = now
            requests.append(replace(self._subscribe, epoch=self.epoch, since=self.cursor))
        may_append = self.epoch != NO_EPOCH or self._subscribe.key == self._subscribe.host
        if self.connection is Connection.ONLINE and may_append:
            for id, envelope in islice(self.unacknowledged.items(), WINDOW):
                if id not in self._sent_at or now - self._sent_at[id] >= RESEND_AFTER:
                    self._sent_at[id] = now
                    requests.append(Append(envelope))
        if self._is_time_to_ping(now):
            requests.append(Ping())
        return [write_frame(request) for request in requests]

    def _turn(self, page: Page) -> tuple[bytes, ...]:
        if page.epoch != self.epoch or page.after > page.newest:
            self.resets += self.epoch != NO_EPOCH
            self.epoch, self.cursor, self._newest = page.epoch, 0, 0
        self._newest = max(self._newest, page.newest)
        if page.after > self.cursor:
            return ()
        fresh = page.envelopes[self.cursor - page.after :]
        self.cursor += len(fresh)
        self._asked_at = None
        self.failures = 0
        if self.connection is Connection.CATCHING_UP and self.cursor >= self._newest:
            self.connection, self.refusal = Connection.ONLINE, None
        return fresh
