"""Times the page's tasks while checkers move and the computer thinks, beside an idle page.

Run from the checkout: python -m bench.frames [--decisions N] [--hands ...] [--slowdowns ...]
"""

import argparse
import json
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import NamedTuple

from playwright.sync_api import Browser, CDPSession, Page, sync_playwright

from bench.clicks import DESKTOP
from fairboard.site.builder import build_site
from tests.browser.chromium import chromium_path
from tests.browser.hosting import StaticHost
from tests.browser.player import Person, open_page

CATEGORIES = ["blink.user_timing", "disabled-by-default-devtools.timeline"]
MARK = "bench:frames"
PHONE = {"width": 390, "height": 844}
PRESS_MILLISECONDS = 60
# Playwright's own waiting and searching would run on the page's thread, and be counted.
NEXT_CLICK = """() => new Promise(function look(found) {
  const asked = board.dataset.await;
  const action = { confirm: "done", cube: "take" }[asked] ?? asked;
  const selector = asked === "move" ? "[data-movable]" : `[data-action="${action}"]`;
  const target = asked !== "wait" && board.closest("main").querySelector(selector);
  if (!target) return setTimeout(look, 50, found);
  const { x, y, width, height } = target.getBoundingClientRect();
  found([x + width / 2, y + height / 2]);
})"""


class Task(NamedTuple):
    milliseconds: float
    running: float
    """Without the time that the thread spent waiting for a core."""


def with_a_mouse(page: Page, _devtools: CDPSession, x: float, y: float) -> None:
    page.mouse.move(x, y)
    page.wait_for_timeout(PRESS_MILLISECONDS)
    page.mouse.down()
    page.wait_for_timeout(PRESS_MILLISECONDS)
    page.mouse.up()


def in_a_burst(page: Page, _devtools: CDPSession, x: float, y: float) -> None:
    """As a test driver clicks: the mouse arrives, presses and lets go within one task."""
    page.mouse.click(x, y)


def with_a_finger(page: Page, devtools: CDPSession, x: float, y: float) -> None:
    touch = partial(devtools.send, "Input.dispatchTouchEvent")
    touch({"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(PRESS_MILLISECONDS)
    touch({"type": "touchEnd", "touchPoints": []})


HANDS = {"mouse": with_a_mouse, "finger": with_a_finger, "burst": in_a_burst}


def play(page: Page, click: Callable[[float, float], None], decisions: int) -> None:
    for _ in range(decisions):
        page.wait_for_timeout(150)
        click(*page.evaluate(NEXT_CLICK))


def tasks_during(browser: Browser, page: Page, work: Callable[[], object]) -> list[Task]:
    """Each task on the page's own thread."""
    browser.start_tracing(page=page, categories=CATEGORIES)
    page.evaluate("name => void performance.mark(name)", MARK)
    work()
    events = json.loads(browser.stop_tracing())["traceEvents"]
    (mark,) = (event for event in events if event["name"] == MARK)
    return [
        Task(event.get("dur", 0) / 1000, event.get("tdur", 0) / 1000)
        for event in events
        if event["name"] == "RunTask" and event["tid"] == mark["tid"] and event["ts"] > mark["ts"]
    ]


def measure(browser: Browser, url: str, hand: str, slowdown: int, decisions: int) -> None:
    is_phone = hand == "finger"
    with browser.new_context(
        viewport=PHONE if is_phone else DESKTOP, has_touch=is_phone
    ) as context:
        page = open_page(context, url, speed="fast", sound=True)
        page.wait_for_selector("html[data-offline]", state="attached")
        devtools = context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        Person(page).start(length=25, Level="World class")
        idle = tasks_during(browser, page, partial(page.wait_for_timeout, 3000))
        click = partial(HANDS[hand], page, devtools)
        tasks = tasks_during(browser, page, partial(play, page, click, decisions))
    long = [f"{whole:.0f} ({running:.0f})" for whole, running in tasks if whole > 50]
    longest = " | ".join(f"{max(some).milliseconds:.0f} ms" for some in (tasks, idle))
    print(f"| {hand} | 1/{slowdown} | {len(tasks):,} | {', '.join(long) or 'none'} | {longest} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=100, help="clicks in each row")
    parser.add_argument("--hands", nargs="+", choices=HANDS, default=list(HANDS))
    parser.add_argument("--slowdowns", nargs="+", type=int, default=[1, 4])
    options = parser.parse_args()
    host = StaticHost()
    url = host.publish(build_site())
    print("| hand | CPU | tasks | over 50 ms (of it on a core) | longest | left alone |")
    print("|---" * 6 + "|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        for slowdown, hand in product(options.slowdowns, options.hands):
            measure(browser, url, hand, slowdown, options.decisions)
    host.close()


if __name__ == "__main__":
    main()
