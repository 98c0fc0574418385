"""Loads `fairboard serve` on loopback beside a bare aiohttp echo server, then kills it under load.

Run from the checkout: python -m bench.relay [--matches N] [--rate N] [--seconds N]
"""

import argparse
import asyncio
import gc
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import aiohttp

from engine.fairplay.remote.client import Connection, RelayClient, Send
from engine.fairplay.remote.envelope import Envelope, envelope_id
from engine.fairplay.remote.frames import PATH, Append, write_frame
from engine.fairplay.remote.identity import Identity
from engine.fairplay.remote.invite import Invite
from fairboard.native.sodium import SODIUM

EVENT_BYTES = 460  # A signed move with its link.
ECHO_SERVER = """
import socket
from aiohttp import web

async def echo(request):
    connection = web.WebSocketResponse(compress=False)
    await connection.prepare(request)
    async for message in connection:
        await connection.send_str(message.data)
    return connection

app = web.Application()
app.router.add_get("/relay", echo)
listener = socket.create_server(("127.0.0.1", 0))
print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
web.run_app(app, sock=listener, print=None, access_log=None)
"""


class Player:
    """One end of a match: the page's own `RelayClient` on a real socket."""

    def __init__(self, invite: Invite, identity: Identity, number: int) -> None:
        self.invite, self.signer = invite, identity.signer_for_room(invite.room.id)
        # As if behind a proxy, so that the limits for each address stay as they are in public.
        self.headers = {"X-Forwarded-For": f"198.18.{number // 256 % 256}.{number % 256}"}
        self.appended: list[bytes] = []
        self.heard: set[bytes] = set()
        self.awaited: dict[bytes | str, float] = {}
        self.delays: list[float] = []

    def seal(self, plain: bytes, admits: bytes = b"") -> bytes:
        return Envelope.seal(SODIUM, self.invite, self.signer, plain, admits).to_bytes()

    async def connect(self, session: aiohttp.ClientSession, url: str, echo: bool) -> None:
        self.socket = await session.ws_connect(url + PATH, headers=self.headers)
        self.client = RelayClient(self.invite.room, self.signer)
        self.heard, self.delays = set(), []
        self.listening = asyncio.create_task(self._hear_echoes() if echo else self._listen())
        if not echo:
            self.client.opened(time.monotonic())
            await self.pump()

    async def append(self, envelope: bytes) -> None:
        self.appended.append(self.client.append(envelope))
        await self.pump()

    async def pump(self) -> None:
        with suppress(ConnectionError):
            for command in self.client.poll(time.monotonic()):
                if isinstance(command, Send):
                    await self.socket.send_str(command.text)

    async def _listen(self) -> None:
        async for message in self.socket:
            if message.type is aiohttp.WSMsgType.TEXT:
                for envelope in self.client.received(message.data, time.monotonic()):
                    self.heard.add(envelope_id(envelope))
                    self._arrived(envelope)
                await self.pump()

    async def _hear_echoes(self) -> None:
        async for message in self.socket:
            self._arrived(message.data)

    def _arrived(self, what: bytes | str) -> None:
        if (due := self.awaited.pop(what, None)) is not None:
            self.delays.append(time.monotonic() - due)


Event = tuple[Player, Player, bytes]


@contextmanager
def server(*command: str) -> Iterator[tuple[subprocess.Popen[str], str]]:
    with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.kill()


async def until(condition, seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        await asyncio.sleep(0.1)


async def connect(players: list[Player], session, url: str, echo: bool = False) -> None:
    for first in range(0, len(players), 100):
        await asyncio.gather(*(p.connect(session, url, echo) for p in players[first : first + 100]))
    if not echo:
        await until(lambda: all(p.client.connection is Connection.ONLINE for p in players))


async def offer_load(events: list[Event], rate: int, echo: bool = False) -> None:
    """A delay counts from when the event was due, so a stall cannot hide by slowing the sender."""
    began = time.monotonic()
    for number, (sender, receiver, envelope) in enumerate(events):
        due = began + number / rate
        await asyncio.sleep(max(0, due - time.monotonic()))
        if echo:
            text = write_frame(Append(envelope))
            sender.awaited[text] = due
            await sender.socket.send_str(text)
        else:
            receiver.awaited[envelope] = due
            await sender.append(envelope)


async def measure(name: str, process, players: list[Player], load) -> None:
    def cpu_seconds() -> float:
        return sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().split()[13:15])) / 100

    began, used = time.monotonic(), cpu_seconds()
    await load
    share = (cpu_seconds() - used) / (time.monotonic() - began)
    await until(lambda: not any(player.awaited for player in players), 10)
    delays = [1000 * delay for player in players for delay in player.delays]
    cuts = statistics.quantiles(delays, n=100)
    peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]
    print(
        f"{name:6} {len(delays)} delivered, {sum(len(p.awaited) for p in players)} not; "
        f"median {cuts[49]:.1f} ms, 99% {cuts[98]:.1f} ms, worst {max(delays):.0f} ms; "
        f"peak {int(peak) * 1024 / 1e6:.0f} MB; {share:.0%} of a core"
    )


async def report_commits(session, url: str) -> None:
    """Tells a slow disk from a slow relay."""
    async with session.get(url + "metrics") as response:
        found = re.findall(r"fairboard_commit_seconds_(?:count|sum) (\S+)", await response.text())
    count, seconds = map(float, found)
    print(f"       {count:.0f} commits of {1000 * seconds / count:.1f} ms on average")


async def run(matches: int, rate: int, seconds: int, folder: str) -> int:
    rng = random.Random(0)
    host, guest = (Identity(SODIUM, rng.randbytes(32), "") for _ in range(2))
    invites = [Invite.make(host, rng.randbytes(16)) for _ in range(matches)]
    pairs = [(Player(i, host, 2 * n), Player(i, guest, 2 * n + 1)) for n, i in enumerate(invites)]
    players = [player for pair in pairs for player in pair]
    turns = (rng.sample(rng.choice(pairs), 2) for _ in range(rate * (seconds + 3)))
    events = [(one, other, one.seal(rng.randbytes(EVENT_BYTES))) for one, other in turns]
    steady, last = events[: rate * seconds], events[rate * seconds :]
    serve = ("-m", "fairboard", "serve", "--port", "0", "--no-browser")
    serve += ("--db", f"sqlite:///{folder}/relay.sqlite3", "--trust-proxy", "127.0.0.1")
    print(f"{matches} matches, {len(players)} connections, {rate} events a second for {seconds} s")

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        with server("-c", ECHO_SERVER) as (process, url):
            await connect(players, session, url, echo=True)
            await measure("echo", process, players, offer_load(steady, rate, echo=True))
        with server(*serve) as (process, url):
            await connect(players, session, url)
            for one, other in pairs:
                await one.append(one.seal(b"start", admits=other.signer.public_key))
            await until(lambda: all(player.heard for player in players))
            await measure("relay", process, players, offer_load(steady, rate))
            await report_commits(session, url)
            asyncio.get_running_loop().call_later(2, process.kill)
            await offer_load(last, rate)
            await asyncio.gather(*(player.listening for player in players))
        acknowledged = {p: set(p.appended) - set(p.client.unacknowledged) for p in players}
        with server(*serve) as (process, url):
            await connect(players, session, url)
    lost = sum(len(ids - player.heard) for player, ids in acknowledged.items())
    print(f"kill -9: {sum(map(len, acknowledged.values()))} acknowledged, {lost} lost")
    return 1 if lost else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--rate", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=30)
    args = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.disable()  # The load's own pauses would be counted against the server.
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(run(args.matches, args.rate, args.seconds, folder))


if __name__ == "__main__":
    sys.exit(main())
