"""What the two servers' benchmarks share: processes on loopback, a baseline, and the report."""

import asyncio
import gc
import re
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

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
app.router.add_get("/{path}", echo)
listener = socket.create_server(("127.0.0.1", 0))
print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
web.run_app(app, sock=listener, print=None, access_log=None)
"""


def prepare() -> None:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.disable()  # The load's own pauses would be counted against the server.


def headers_of(number: int) -> dict[str, str]:
    """As if behind a proxy, so that the limits for each address stay as they are in public."""
    return {"X-Forwarded-For": f"198.18.{number // 256 % 256}.{number % 256}"}


def echo_server():
    return _server("-c", ECHO_SERVER)


def fairboard_server(database: str):
    options = ("--port", "0", "--no-browser", "--trust-proxy", "127.0.0.1")
    return _server("-m", "fairboard", "serve", "--db", database, *options)


@contextmanager
def _server(*command: str) -> Iterator[tuple[subprocess.Popen[str], str]]:
    with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.kill()


async def until(condition, seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        await asyncio.sleep(0.1)


def spread(seconds: list[float]) -> str:
    cuts = statistics.quantiles([1000 * each for each in seconds], n=100, method="inclusive")
    return f"median {cuts[49]:.1f} ms, 99% {cuts[98]:.1f} ms, worst {1000 * max(seconds):.0f} ms"


async def cost_of(load, *processes: subprocess.Popen[str]) -> str:
    """Await the load, and say what it cost these processes together."""

    def cpu_seconds() -> float:
        stats = (Path(f"/proc/{each.pid}/stat").read_text().split() for each in processes)
        return sum(int(stat[13]) + int(stat[14]) for stat in stats) / 100

    began, used, own = time.monotonic(), cpu_seconds(), time.process_time()
    await load
    seconds = time.monotonic() - began
    statuses = "".join(Path(f"/proc/{each.pid}/status").read_text() for each in processes)
    peak = sum(map(int, re.findall(r"VmHWM:\s+(\d+)", statuses))) * 1024 / 1e6
    shares = (cpu_seconds() - used) / seconds, (time.process_time() - own) / seconds
    return f"peak {peak:.0f} MB; {shares[0]:.0%} of a core (the load took {shares[1]:.0%})"


async def report_commits(session, url: str) -> None:
    """Tells a slow disk from a slow server."""
    async with session.get(url + "metrics") as response:
        found = re.findall(r"fairboard_commit_seconds_(?:count|sum) (\S+)", await response.text())
    count, seconds = map(float, found)
    print(f"       {count:.0f} commits of {1000 * seconds / count:.1f} ms on average")
