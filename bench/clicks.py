"""Times click-to-paint over a whole match in Chromium, beside a page that only moves one circle.

Run from the checkout: python -m bench.clicks [--length N]
"""

import argparse
import statistics
from dataclasses import dataclass

from playwright.sync_api import Browser, Page, sync_playwright

from fairboard.site.builder import build_site
from tests.browser.chromium import chromium_path
from tests.browser.hosting import StaticHost
from tests.browser.player import Person, open_page

# Event Timing measures from the input to the frame on the screen. It rounds to 8 ms, and does not
# report a click that takes less than 16 ms, so such a click is counted as 16.
WATCH = """() => {
  const clicks = new Map(), tasks = [];
  addEventListener("click", event => {
    const doubles = /:(\\d)\\1:\\d+:\\d+:\\d:\\d+:10$/.test(window.board?.dataset.xgid);
    clicks.set(event.timeStamp, [16, doubles]);
  });
  const watch = (type, note) => new PerformanceObserver(list => list.getEntries().forEach(note))
    .observe({ type, durationThreshold: 16 });
  watch("event", entry => {
    if (entry.name === "click") clicks.get(entry.startTime)[0] = entry.duration;
  });
  watch("longtask", entry => tasks.push(entry.duration));
  window.timings = () => [[...clicks.values()], tasks];
}"""
BARE_PAGE = """<svg width="1000" height="700" onclick="dot.setAttribute('cx', 900 * Math.random())">
<circle id="dot" cy="300" r="30"/></svg>"""
DESKTOP = {"width": 1440, "height": 900}


@dataclass(frozen=True)
class Timings:
    clicks: list[float]
    with_doubles: list[float]
    long_tasks: list[float]

    @classmethod
    def of(cls, page: Page) -> "Timings":
        page.wait_for_timeout(500)
        clicks, tasks = page.evaluate("() => timings()")
        return cls([ms for ms, _ in clicks], [ms for ms, doubles in clicks if doubles], tasks)


def whole_match(browser: Browser, url: str, length: int) -> Timings:
    page = open_page(browser.new_context(viewport=DESKTOP), url, speed="fast", sound=True)
    page.wait_for_selector("html[data-offline]", state="attached")
    person = Person(page)
    person.start(length=length, Doubling_cube=False, Level="World class")
    page.evaluate(WATCH)
    while (asked := person.wait()) != "over":
        page.wait_for_timeout(100)  # About as fast as a practised hand.
        person.act(asked)
    return Timings.of(page)


def bare_page(browser: Browser) -> Timings:
    page = browser.new_page(viewport=DESKTOP)
    page.set_content(BARE_PAGE)
    page.evaluate(WATCH)
    for _ in range(100):
        page.wait_for_timeout(100)
        page.click("svg")
    return Timings.of(page)


def row(name: str, times: list[float]) -> str:
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    within = sum(time <= 50 for time in times) / len(times)
    figures = f"{statistics.median(times):.0f} | {p95:.0f} | {max(times):.0f} | {within:.1%}"
    return f"| {name} | {len(times)} | {figures} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--length", type=int, default=3, help="points in the match, at least 2")
    length = parser.parse_args().length
    host = StaticHost()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        match = whole_match(browser, host.publish(build_site()), length)
        bare = bare_page(browser)
    host.close()
    print(
        "| clicks | count | median ms | 95% ms | slowest ms | within 50 ms |\n" + "|---" * 6 + "|"
    )
    print(row("a whole match", match.clicks))
    print(row("of which with doubles", match.with_doubles))
    print(row("a bare page", bare.clicks))
    print(f"\nTasks over 50 ms during the match: {[round(task) for task in match.long_tasks]}")


if __name__ == "__main__":
    main()
