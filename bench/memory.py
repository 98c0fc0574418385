"""Measures one tab's memory in Chromium after 5 games against the computer, and after 50.

Run from the checkout, on Linux: python -m bench.memory [--games N] [--slowdown N]
"""

import argparse
import re
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from fairboard.site.builder import build_site
from tests.browser.chromium import chromium_path
from tests.browser.friends import HURRIED
from tests.browser.hosting import StaticHost
from tests.browser.player import Person, open_page

BASELINE_GAMES = 5

# Python lives in the memory of the page's one WebAssembly module, which grows and never shrinks.
NOTE_PYTHON_MEMORY = """
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (module, imports) => {
  const instance = await instantiate(module, imports);
  window.pythonMemory ??= instance.exports?.memory ?? imports?.env?.memory;
  return instance;
};
"""
# Clicking from inside the page is many times quicker than through the driver.
PLAY_A_GAME = """async () => {
  const targets = { move: "[data-movable]", confirm: "[data-action=done]" };
  for (let asked; (asked = window.board?.dataset.await) !== "over"; ) {
    const click = new MouseEvent("click", { bubbles: true });
    if (asked in targets) document.querySelector(targets[asked]).dispatchEvent(click);
    await new Promise(resume => setTimeout(resume, 5));
  }
}"""


def private_megabytes(browser: Browser) -> float:
    """Of the largest renderer process, which holds the page and its workers."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    reports = [
        Path(f"/proc/{each['id']}/status").read_text()
        for each in processes
        if each["type"] == "renderer"
    ]
    return max(int(re.findall(r"RssAnon:\s+(\d+)", report)[0]) for report in reports) * 1024 / 1e6


def readings(browser: Browser, page: Page) -> dict[str, float]:
    devtools = page.context.new_cdp_session(page)
    for _ in range(3):
        page.wait_for_timeout(1000)
        devtools.send("HeapProfiler.collectGarbage")
    counters = devtools.send("Memory.getDOMCounters")
    return {
        "the tab's process, MB": private_megabytes(browser),
        "Python's memory, MB": page.evaluate("pythonMemory.buffer.byteLength") / 1e6,
        "JavaScript's heap, MB": devtools.send("Runtime.getHeapUsage")["usedSize"] / 1e6,
        "DOM nodes": counters["nodes"],
        "listeners": counters["jsEventListeners"],
    }


def measure(browser: Browser, url: str, games: int, slowdown: int) -> list[dict[str, float]]:
    context = browser.new_context()
    context.add_init_script(NOTE_PYTHON_MEMORY)
    person = Person(page := open_page(context, url, sound=True, **HURRIED))
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    person.start(Level="Advanced")
    taken = []
    for game in range(1, games + 1):
        page.evaluate(PLAY_A_GAME)
        if game in (BASELINE_GAMES, games):
            taken.append(readings(browser, page))
        address = page.url
        person.press("Rematch")
        page.wait_for_function("old => location.href !== old", arg=address)
        person.wait()
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50, help=f"more than {BASELINE_GAMES}")
    parser.add_argument("--slowdown", type=int, default=1, help="of the CPU")
    options = parser.parse_args()
    games = options.games
    host = StaticHost()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        early, late = measure(browser, host.publish(build_site()), games, options.slowdown)
    host.close()
    print(f"| | after {BASELINE_GAMES} games | after {games} | change |\n" + "|---" * 4 + "|")
    for name, before in early.items():
        print(f"| {name} | {before:,.1f} | {late[name]:,.1f} | {late[name] / before - 1:+.1%} |")


if __name__ == "__main__":
    main()
