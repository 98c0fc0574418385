"""Serving the site over HTTP."""

import asyncio
import gzip
from concurrent.futures import ThreadPoolExecutor

from aiohttp.test_utils import TestClient, TestServer

from fairboard.site.server import create_app

SITE = {"index.html": b"<p>page</p>", "runtime-1/python.wasm": bytes(10_000)}


def get(path, headers=None):
    async def ask():
        async with TestClient(TestServer(create_app(SITE)), auto_decompress=False) as client:
            response = await client.get(path, headers=headers)
            return response, await response.read()

    # Playwright, once any test has used it, keeps an event loop running in this thread.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, ask()).result()


def test_files_are_compressed_for_those_who_accept_it():
    response, body = get("/runtime-1/python.wasm", {"Accept-Encoding": "gzip"})
    assert (response.content_type, gzip.decompress(body)) == ("application/wasm", bytes(10_000))
    assert "immutable" in response.headers["Cache-Control"]
    assert get("/runtime-1/python.wasm", {"Accept-Encoding": "identity"})[1] == bytes(10_000)


def test_the_page_is_checked_for_changes_at_every_visit():
    response, body = get("/", {"Accept-Encoding": "identity"})
    assert (body, response.headers["Cache-Control"]) == (b"<p>page</p>", "no-cache")
    assert get("/", {"If-None-Match": response.headers["ETag"]})[0].status == 304
    assert get("/", {"If-None-Match": 'W/"older"'})[0].status == 200


def test_only_the_site_and_the_health_check_are_served():
    assert get("/healthz")[0].status == 200
    assert get("/pyproject.toml")[0].status == 404
    assert get("/runtime-1/")[0].status == 404
