"""A site's relay, security policy and version."""

import json
import re

import pytest

from fairboard.site.errors import SiteError
from fairboard.site.release import SAME_ORIGIN, relay_address, release


def meta(site, name):
    return re.search(rf'"{name}" content="([^"]*)"', site["index.html"].decode())[1]


def connect_sources(site):
    return re.search(r"connect-src ([^;]*)", meta(site, "Content-Security-Policy"))[1]


def test_without_a_relay_the_page_may_reach_only_its_own_host(site_files):
    policy = meta(site_files, "Content-Security-Policy")
    scripts = r"script-src 'self' 'wasm-unsafe-eval' 'sha256-[\w+/]{43}=';"
    assert re.match(f"default-src 'none'; {scripts}", policy)
    assert "'unsafe-" not in policy
    assert (connect_sources(site_files), meta(site_files, "fairboard-relay")) == ("'self'", "")
    assert connect_sources(release(site_files, SAME_ORIGIN)) == "'self'"


def test_a_relay_is_named_in_the_page_and_allowed_by_the_policy(site_files):
    site = release(site_files, relay_address("wss://Relay.example.org:8443/bg"))
    assert meta(site, "fairboard-relay") == "https://relay.example.org:8443/bg/"
    assert connect_sources(site) == (
        "'self' https://relay.example.org:8443 wss://relay.example.org:8443"
    )


def test_another_relay_is_another_version_and_can_be_undone(site_files):
    site = release(site_files, "http://localhost:9000/")
    assert meta(site, "fairboard-version") == json.loads(site["release.json"])["version"]
    assert meta(site, "fairboard-version") != meta(site_files, "fairboard-version")
    assert release(site) == site_files


@pytest.mark.parametrize(
    "text",
    [
        "",
        "relay.example.org",
        "ftp://relay.example.org",
        "https://",
        "https://*.example.org",
        "https://example.org:70000",
        "https://user:secret@example.org",
        "https://example.org; script-src *",
        'https://example.org/"><b>',
        "https://example.org/\n",
    ],
)
def test_a_bad_relay_address_is_refused(text):
    with pytest.raises(SiteError, match="not a relay address"):
        relay_address(text)
