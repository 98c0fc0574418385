"""Times reopening a live 11-point match in Chromium, beside checking its record from nothing.

Run from the checkout: python -m bench.reopen [--runs N]
"""

import argparse
import statistics
import tempfile
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, expect, sync_playwright

from engine.backgammon.actions import Call
from engine.backgammon.bot.levels import LEVELS
from engine.backgammon.bot.player import choose_action
from engine.backgammon.logged import write_action
from engine.backgammon.terms import Terms
from fairboard.native.kernel import Kernel
from fairboard.site.builder import build_site
from fairboard.site.release import release
from tests.browser.chromium import chromium_path
from tests.browser.friends import Friend
from tests.browser.hosting import StaticHost
from tests.browser.waiting import wait_until_stored
from tests.friends import Device, LiveMatch
from tests.relay.serving import RelayProcess

LEVEL = next(level for level in LEVELS if level.key == "advanced")
PATIENCE_MS = 120_000

# Marks the first frame on which the board asks for a decision, or a record has its verdict.
MARK_STAGES = """
const mark = (name, selector) => {
  const observer = new MutationObserver(() => {
    if (!document.querySelector(selector)) return;
    observer.disconnect();
    requestAnimationFrame(() => performance.mark(name));
  });
  observer.observe(document, { subtree: true, childList: true, attributes: true });
};
mark("asked", '#board[data-await]:not([data-await="wait"])');
mark("checked", ".findings .signers li");
mark("chosen", ".findings:not([hidden])");
"""
BETWEEN = """([from, to]) => {
  const at = name => performance.getEntriesByName(name)[0]?.startTime;
  return (at(to) - at(from)) / 1000;
}"""


@dataclass(frozen=True)
class Timings:
    reopening: list[float]
    checking: float


def played_by_the_computer(seed: int) -> Device:
    match, kernel = LiveMatch(Terms(11), seed), Kernel()
    while device := match.actor:
        state = device.log.table.game
        action = Call.NEXT_GAME
        if not state.is_between_games:
            action = kernel.run(choose_action(state.game.situation, LEVEL, match.rng))
        device.seat.roll() if action is Call.ROLL else device.seat.act(*write_action(action))
        match.settle()
    return match.host


def played_at_random() -> Device:
    match = LiveMatch(Terms(11, uses_cube=False), seed=1)
    match.play()
    return match.host


def back_to_its_last_turn(device: Device) -> Device:
    while not device.seat.may_play:
        device.reload(device.lines[:-1])
        device.seat.trust_copy()
    return device


def measure(browser: Browser, site: dict[str, bytes], device: Device, runs: int) -> Timings:
    host = StaticHost()
    with tempfile.TemporaryDirectory() as folder, RelayProcess(Path(folder)) as relay:
        context = browser.new_context()
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(MARK_STAGES)
        player = Friend.arriving(context, host.publish(release(site, relay.url)), "Hana")
        page = player.page

        def between(start: str, end: str) -> float:
            return page.wait_for_function(BETWEEN, arg=[start, end], polling=500).json_value()

        wait_until_stored(page)
        player.follow(player.take_over(device))
        wait_until_the_room_is_full(player, relay, len(device.log.events))
        reopening = []
        for _ in range(runs):
            page.reload()
            reopening.append(between("fairboard:ready", "asked"))

        page.get_by_role("link", name="Home").click()
        player.press("Check a record")
        (record := Path(folder) / "record.json").write_text(device.seat.replica.record.to_text())
        with page.expect_file_chooser() as chooser:
            player.press("Choose a file")
        chooser.value.set_files(record)
        timings = Timings(reopening, between("chosen", "checked"))
        context.close()
    host.close()
    return timings


def wait_until_the_room_is_full(player: Friend, relay: RelayProcess, events: int) -> None:
    """The match was played without this relay, so the first visit uploads it. That is not timed."""
    expect(player.board).not_to_have_attribute("data-await", "wait", timeout=PATIENCE_MS)
    stored = 0.0
    while stored < events:
        player.page.wait_for_timeout(500)
        metrics = player.page.request.get(relay.url + "metrics").text()
        stored = float(metrics.partition("\nfairboard_envelopes_total ")[2].split()[0])
    player.page.wait_for_timeout(1000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="reloads of each match")
    runs = parser.parse_args().runs
    by_computer = map(played_by_the_computer, range(3))
    devices = {
        "the longest of three played by the computer": max(by_computer, key=lambda d: len(d.lines)),
        "random play without the cube": played_at_random(),
    }
    site = build_site()
    print("| match | events | reopening, median | slowest | checking the record |")
    print("|---" * 5 + "|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        for name, device in devices.items():
            timings = measure(browser, site, back_to_its_last_turn(device), runs)
            seconds = statistics.median(timings.reopening), max(timings.reopening), timings.checking
            figures = " | ".join(f"{each:.2f} s" for each in seconds)
            print(f"| {name} | {len(device.log.events):,} | {figures} |")


if __name__ == "__main__":
    main()
