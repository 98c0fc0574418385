"""Times start-up in Chromium beside a stock PyScript page that only says hello.

Run from the checkout: python -m bench.startup [--runs N]
"""

import argparse
import asyncio
import statistics
import tempfile
from collections import defaultdict
from dataclasses import dataclass

from aiohttp.test_utils import TestServer
from playwright.async_api import BrowserContext, Playwright, async_playwright

from fairboard.site import node
from fairboard.site.builder import build_site
from fairboard.site.checkout import Files, read_tree
from fairboard.site.server import create_app
from tests.browser.chromium import chromium_path

STOCK_PAGE = b"""<!doctype html>
<script type="module" src="runtime-stock/pyscript/core.js"></script>
<p>Hello</p>
<script type="py" config='{"interpreter": "./runtime-stock/pyodide/pyodide.mjs"}'>
from pyscript import window
print("Hello")
window.performance.mark("fairboard:ready")
</script>
"""
WHEN_READY = """() => new Promise(resolve => new PerformanceObserver(() => {
    const [ready] = performance.getEntriesByName("fairboard:ready");
    const [paint] = performance.getEntriesByName("first-contentful-paint");
    const sizes = performance.getEntries().map(entry => entry.transferSize ?? 0);
    if (ready && paint) resolve([paint.startTime, ready.startTime, sizes.reduce((a, b) => a + b)]);
}).observe({ type: "mark", buffered: true }))"""


@dataclass(frozen=True)
class Visit:
    paint_ms: float
    ready_ms: float
    downloaded: int


def stock_site() -> Files:
    packages = node.node_modules()
    files = read_tree(packages / "@pyscript/core/dist", "runtime-stock/pyscript/")
    files |= read_tree(packages / "pyodide", "runtime-stock/pyodide/")
    return files | {"index.html": STOCK_PAGE}


async def visit(profile: BrowserContext, url: str, slowdown: int) -> Visit:
    page = await profile.new_page()
    devtools = await profile.new_cdp_session(page)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    await asyncio.sleep(2)  # A browser that has just opened a window is still busy with that.
    await page.goto(url)
    result = Visit(*await asyncio.wait_for(page.evaluate(WHEN_READY), timeout=90))
    if await page.locator("meta[name=fairboard-version]").count():
        await page.wait_for_selector("html[data-offline]", state="attached")
    await page.close()
    return result


async def two_visits(playwright: Playwright, url: str, slowdown: int) -> list[Visit]:
    """A new profile's first visit, and its second."""
    with tempfile.TemporaryDirectory() as directory:
        launch = playwright.chromium.launch_persistent_context
        async with await launch(directory, executable_path=chromium_path()) as profile:
            return [await visit(profile, url, slowdown) for _ in range(2)]


async def measure(runs: int) -> None:
    async with (
        TestServer(create_app(build_site())) as ours,
        TestServer(create_app(stock_site())) as stock,
        async_playwright() as playwright,
    ):
        print(f"Medians of {runs} runs, taken in turn.\n")
        print(
            "| visit | CPU | first paint | stock page | ready | stock page | ratio | downloaded |"
        )
        print("|---" * 8 + "|")
        for slowdown in (1, 4):
            visits = defaultdict(list)
            for server in [ours, stock] * runs:
                pair = await two_visits(playwright, str(server.make_url("/")), slowdown)
                for kind, result in zip(("cold", "warm"), pair, strict=True):
                    visits[server, kind].append(result)
            for kind in ("cold", "warm"):
                print(row(kind, slowdown, visits[ours, kind], visits[stock, kind]), flush=True)


def row(kind: str, slowdown: int, ours: list[Visit], stock: list[Visit]) -> str:
    paint = statistics.median(visit.paint_ms for visit in ours)
    bare_paint = statistics.median(visit.paint_ms for visit in stock)
    ready = statistics.median(visit.ready_ms for visit in ours)
    baseline = statistics.median(visit.ready_ms for visit in stock)
    megabytes = statistics.median(visit.downloaded for visit in ours) / 1e6
    return (
        f"| {kind} | 1/{slowdown} | {paint:.0f} ms | {bare_paint:.0f} ms | {ready:.0f} ms "
        f"| {baseline:.0f} ms | {ready / baseline:.2f} | {megabytes:.2f} MB |"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    asyncio.run(measure(parser.parse_args().runs))
