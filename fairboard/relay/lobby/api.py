"""The lobby's pages for programs: JSON over HTTP, which any origin may read."""

import json
import logging
from collections.abc import Callable
from functools import partial

from aiohttp import web
from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from engine.fairplay.signing import fingerprint
from fairboard.relay.database import Database, cause_of
from fairboard.relay.lobby import rankings

_LARGEST = 2**31 - 1
_MOST_WAITING = 200
_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}
_JSON = "application/json"

_log = logging.getLogger(__name__)


class Api:
    def __init__(
        self, database: Database, referee: bytes, may_read: Callable[[web.Request], bool]
    ) -> None:
        self._database, self._referee, self._may_read = database, referee, may_read
        self._waiting = 0

    def add_to(self, app: web.Application) -> None:
        app.router.add_get("/api/leaderboard", self._leaderboard)
        app.router.add_get("/api/players/{id}", self._profile)
        app.router.add_get("/api/matches", self._matches)
        app.router.add_get("/api/matches/{id}/record", self._record)
        app.router.add_get("/api/referee", self._key)

    async def _leaderboard(self, request: web.Request) -> web.Response:
        query = request.query
        if (by := query.get("by", "rating")) not in rankings.ORDERS:
            raise _error(web.HTTPBadRequest, "'by' must be rating or vp")
        read = partial(
            rankings.leaderboard,
            by=by,
            own=_number("player", query.get("player", "0")),
            limit=_number("limit", query.get("limit", "100"), rankings.MOST_ROWS),
            offset=_number("offset", query.get("offset", "0")),
        )
        return await self._answer(request, read)

    async def _profile(self, request: web.Request) -> web.Response:
        id = _number("id", request.match_info["id"])
        before = _number("before", request.query.get("before", str(_LARGEST)))
        read = partial(rankings.profile, id=id, before=before)
        return await self._answer(request, read, "There is no such player")

    async def _matches(self, request: web.Request) -> web.Response:
        return await self._answer(request, rankings.under_way)

    async def _record(self, request: web.Request) -> web.Response:
        try:
            read = partial(rankings.record, match=bytes.fromhex(request.match_info["id"]))
        except ValueError:
            raise _error(web.HTTPBadRequest, "A match's id is hexadecimal") from None
        return await self._answer(request, read, "No finished match has that id")

    async def _key(self, request: web.Request) -> web.Response:
        page = {"key": self._referee.hex(), "fingerprint": fingerprint(self._referee)}
        return web.json_response(page, headers=_HEADERS)

    async def _answer(
        self,
        request: web.Request,
        read: Callable[[Connection], rankings.Page | str | None],
        missing: str = "",
    ) -> web.Response:
        if not self._may_read(request):
            raise _error(web.HTTPTooManyRequests, "Too many requests at once. Slow down")
        if self._waiting >= _MOST_WAITING:
            raise _error(web.HTTPServiceUnavailable, "The lobby is too busy at the moment")
        self._waiting += 1
        try:
            page = await self._database.read(read)
        except SQLAlchemyError as error:
            _log.error("Could not answer %s: %s", request.path, cause_of(error))
            raise _error(web.HTTPServiceUnavailable, "The lobby cannot read its database") from None
        finally:
            self._waiting -= 1
        if page is None:
            raise _error(web.HTTPNotFound, missing)
        text = page if isinstance(page, str) else json.dumps(page)
        return web.Response(text=text, content_type=_JSON, headers=_HEADERS)


def _number(name: str, text: str, most: int = _LARGEST) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 10 and int(text) <= most):
        raise _error(web.HTTPBadRequest, f"{name!r} must be a whole number from 0 to {most}")
    return int(text)


def _error(kind: type[web.HTTPError], text: str) -> web.HTTPError:
    return kind(text=json.dumps({"error": text}), content_type=_JSON, headers=_HEADERS)
