"""Counts it as a hint when the editor analyses where a match against the computer stands."""

from __future__ import annotations

from contextlib import suppress

from engine.backgammon.position import START
from engine.backgammon.situation import Situation
from fairboard.web.local.plan import COMPUTER
from fairboard.web.services import Services
from fairboard.web.storage.database import StorageError
from fairboard.web.storage.logs import load_log
from fairboard.web.storage.saved import DamagedError
from fairboard.web.study.figures import roll_name
from fairboard.web.study.records import AID, Aid
from fairboard.web.study.shelf import Shelf, keep

_MATCHES_LISTED = 10


async def count_as_hint(services: Services, analysed: Situation) -> None:
    """Only the latest such match is looked at, because its whole log has to be replayed."""
    with suppress(StorageError, DamagedError):
        running = await services.matches.newest(False, _MATCHES_LISTED)
        id = next((saved.id for saved in running if saved.header().kind == COMPUTER), "")
        aid = await Shelf(services).get(AID.of(id)) or Aid()
        if aid.hint or not (saved := await services.matches.load(id)):
            return
        if _is_the_same(analysed, (await load_log(saved)).table.game.game.situation):
            keep(services, AID.of(id), Aid(hint=True).joined)
            text = "This counts as a hint in your match against the computer."
            services.notices.mention(services.page, "hint", text)


def _is_the_same(analysed: Situation, played: Situation) -> bool:
    """Every game begins alike, so there it takes the same roll too."""
    if played.position == START and not (played.dice and roll_name(played) == roll_name(analysed)):
        return False
    return analysed.position in (played.position, played.position.flipped())
