"""Serves a site from memory, compressed once beforehand."""

import gzip
import hashlib
from dataclasses import dataclass
from pathlib import PurePosixPath

from aiohttp import web

from fairboard.site.checkout import Files

# Not the machine's own table, which on Windows can call JavaScript plain text.
_TEXT_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",  # The stock page in bench/startup.py has one.
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
}
_BINARY_TYPES = {".png": "image/png", ".wasm": "application/wasm", ".zip": "application/zip"}
_ALREADY_COMPRESSED = (".png", ".zip")
_NAMED_BY_CONTENT = ("app-", "runtime-")


@dataclass(frozen=True)
class _Resource:
    plain: bytes
    gzipped: bytes | None
    headers: dict[str, str]

    async def respond(self, request: web.Request) -> web.Response:
        if self.headers["ETag"] in request.headers.get("If-None-Match", ""):
            return web.Response(status=304, headers=self.headers)
        if self.gzipped and "gzip" in request.headers.get("Accept-Encoding", ""):
            headers = self.headers | {"Content-Encoding": "gzip"}
            return web.Response(body=self.gzipped, headers=headers)
        return web.Response(body=self.plain, headers=self.headers)


def create_app(site: Files) -> web.Application:
    """An application with a route for each file of the site, and /healthz."""
    app = web.Application()
    app.router.add_get("/healthz", _healthy)
    for name, content in site.items():
        resource = _resource(name, content)
        app.router.add_get(f"/{name}", resource.respond)
        if name == "index.html":
            app.router.add_get("/", resource.respond)
    return app


async def _healthy(request: web.Request) -> web.Response:
    return web.Response(text="ok\n", headers={"Cache-Control": "no-store"})


def _resource(name: str, content: bytes) -> _Resource:
    suffix = PurePosixPath(name).suffix
    if suffix in _TEXT_TYPES:
        content_type = f"{_TEXT_TYPES[suffix]}; charset=utf-8"
    else:
        content_type = _BINARY_TYPES.get(suffix, "application/octet-stream")
    lasting = name.startswith(_NAMED_BY_CONTENT)
    headers = {
        "Cache-Control": "public, max-age=31536000, immutable" if lasting else "no-cache",
        "Content-Type": content_type,
        # The page carries the rest of its policy; a meta tag cannot say this part.
        "Content-Security-Policy": "frame-ancestors 'self'",
        "ETag": f'W/"{hashlib.sha256(content).hexdigest()[:16]}"',
        "Vary": "Accept-Encoding",
        "X-Content-Type-Options": "nosniff",
    }
    gzipped = None if suffix in _ALREADY_COMPRESSED else gzip.compress(content, compresslevel=6)
    return _Resource(content, gzipped, headers)
