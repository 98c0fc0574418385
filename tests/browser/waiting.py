"""Waits for the stages of the page's start-up."""

from playwright.sync_api import expect


def wait_until_ready(page):
    """Python takes input. A start-up that fails ends the wait at once."""
    page.wait_for_selector("html[data-ready], #boot-failure:not([hidden])", state="attached")
    expect(page.locator("#boot-failure")).to_have_attribute("hidden", "", timeout=1000)


def wait_until_stored(page):
    """The whole site is kept for offline play."""
    page.wait_for_selector("html[data-offline]", state="attached")
