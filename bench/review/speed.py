"""Times a 2-ply review in Chromium with two workers, beside native gnubg on one thread.

Run from the checkout: python -m bench.review.speed FILE
"""

import argparse
from pathlib import Path

from playwright.sync_api import sync_playwright

from bench.review import gnubg
from engine.backgammon.formats.decoding import decode
from engine.backgammon.formats.files import read_match
from fairboard.site.builder import build_site
from tests.browser.chromium import chromium_path
from tests.browser.hosting import StaticHost
from tests.browser.variants import with_main
from tests.browser.waiting import wait_until_ready


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", metavar="FILE", type=Path)
    text = decode(parser.parse_args().file.read_bytes())
    transcript = read_match(text)

    host = StaticHost()
    source = Path(__file__).with_name("inside_page.py").read_text(encoding="utf-8")
    url = host.publish(with_main(build_site(), source))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        page = browser.new_context(service_workers="block").new_page()
        page.goto(url)
        wait_until_ready(page)
        ours, reading, reading_step, review_step = page.evaluate("text => timeReview(text)", text)
    host.close()
    theirs = gnubg.analyse(transcript)["seconds"]

    decisions = sum(len(game.decisions) for game in transcript.games)
    print(f"{len(transcript.games)} games, {decisions} decisions")
    print(
        f"reading in Chromium: {1000 * reading:.0f} ms, longest step {1000 * reading_step:.0f} ms"
    )
    print(
        f"review in Chromium, two workers: {ours:.1f} s, longest step {1000 * review_step:.0f} ms"
    )
    print(f"native gnubg, one thread: {theirs:.1f} s")
    print(f"ratio: {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
