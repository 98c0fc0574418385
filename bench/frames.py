"""Times the page's tasks while checkers move and the computer thinks, beside an idle page.

Run from the checkout: python -m bench.frames [--decisions N]
"""

import argparse
import json
from collections.abc import Callable
from functools import partial

from playwright.sync_api import Browser, sync_playwright

from bench.clicks import DESKTOP
from fairboard.site.builder import build_site
from tests.browser.chromium import chromium_path
from tests.browser.hosting import StaticHost
from tests.browser.player import Person, open_page

CATEGORIES = ["blink.user_timing", "disabled-by-default-devtools.timeline"]
MARK = "bench:frames"
# Playwright's own waiting and searching would run on the page's thread, and be counted.
NEXT_CLICK = """() => new Promise(function look(found) {
  const action = { roll: "roll", confirm: "done", next: "next" }[board.dataset.await];
  const target = document.querySelector(`[data-action="${action}"], [data-movable]`);
  if (!target) return setTimeout(look, 50, found);
  const { x, y, width, height } = target.getBoundingClientRect();
  found([x + width / 2, y + height / 2]);
})"""


def play(person: Person, decisions: int) -> None:
    for _ in range(decisions):
        person.page.wait_for_timeout(150)
        person.page.mouse.click(*person.page.evaluate(NEXT_CLICK))


def tasks_during(browser: Browser, person: Person, work: Callable[[], object]) -> list[float]:
    """The milliseconds of each task on the page's own thread."""
    browser.start_tracing(page=person.page, categories=CATEGORIES)
    person.page.evaluate("name => void performance.mark(name)", MARK)
    work()
    events = json.loads(browser.stop_tracing())["traceEvents"]
    (mark,) = (event for event in events if event["name"] == MARK)
    return [
        event.get("dur", 0) / 1000
        for event in events
        if event["name"] == "RunTask" and event["tid"] == mark["tid"] and event["ts"] > mark["ts"]
    ]


def measure(browser: Browser, url: str, slowdown: int, decisions: int) -> None:
    with browser.new_context(viewport=DESKTOP) as context:
        person = Person(open_page(context, url, speed="fast", sound=True))
        person.page.wait_for_selector("html[data-offline]", state="attached")
        person.start(length=25, Doubling_cube=False, Level="World class")
        devtools = context.new_cdp_session(person.page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        for name, work in {
            "left alone": partial(person.page.wait_for_timeout, 3000),
            "playing": partial(play, person, decisions),
        }.items():
            tasks = tasks_during(browser, person, work)
            long = sum(task > 50 for task in tasks)
            print(f"| {name} | 1/{slowdown} | {len(tasks):,} | {long} | {max(tasks):.0f} ms |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=100, help="clicks at each speed")
    decisions = parser.parse_args().decisions
    host = StaticHost()
    url = host.publish(build_site())
    print("| page | CPU | tasks | over 50 ms | longest |\n" + "|---" * 5 + "|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        for slowdown in (1, 4):
            measure(browser, url, slowdown, decisions)
    host.close()


if __name__ == "__main__":
    main()
