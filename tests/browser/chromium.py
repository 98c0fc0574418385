"""Finds a Chromium for the tests. Run as a script, it installs one if there is none."""

import shutil
import subprocess
import sys

from playwright.sync_api import Error, sync_playwright

from tests.system_packages import install_packages

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def chromium_path():
    """The one on PATH. None means Playwright's own download."""
    return next(filter(None, map(shutil.which, NAMES)), None)


def _starts():
    with sync_playwright() as playwright:
        try:
            playwright.chromium.launch(executable_path=chromium_path()).close()
        except Error:
            return False
    return True


def _install():
    if chromium_path() or _starts():
        return
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
    if _starts():
        return
    install_packages("chromium")
    if not _starts():
        sys.exit("The browser tests need Chromium. Install it, and make sure that it is on PATH.")


if __name__ == "__main__":
    _install()
