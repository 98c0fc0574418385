"""Offers a backup once, when a key is about to be worth something: before a first ranked match."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from js import navigator
from pyodide.ffi import JsException

from fairboard.web.dialogs import Dialog
from fairboard.web.scope import Scope
from fairboard.web.services import Services
from fairboard.web.study_routes import import_engine

_OFFERED = "backup-offered"


def offer_backup(scope: Scope, services: Services, proceed: Callable[[], object]) -> None:
    """`proceed` runs after either answer, but not if the dialog is closed without one."""
    if services.notes.get(_OFFERED):
        scope.run(proceed)
        return
    services.page.spawn(_keep_storage())
    dialog = Dialog(scope, "backup-offer")

    def answered() -> None:
        services.notes.put(_OFFERED, "1")
        dialog.close()
        scope.run(proceed)

    async def save() -> None:
        dialog["save"].disabled = True
        await import_engine()
        from fairboard.web.backup.saving import save_backup

        if await save_backup(services):
            answered()
        else:
            dialog["save"].disabled = False

    dialog.scope.on_actions(dialog.root, {"save": save, "skip": answered})


async def _keep_storage() -> None:
    """Ask the browser not to clear the site's data when it runs short of space."""
    with suppress(JsException, AttributeError):  # Plain HTTP has no storage manager.
        await navigator.storage.persist()
