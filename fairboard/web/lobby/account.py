"""What players can do about their own profile: rename it, back up its key, or delete it."""

from __future__ import annotations

from fairboard.web.dialogs import Dialog, confirm
from fairboard.web.later import load
from fairboard.web.lobby.connection import Lobby
from fairboard.web.lobby.errors import LobbyError
from fairboard.web.names import plain_text
from fairboard.web.remote.identity import rename
from fairboard.web.router import HOME
from fairboard.web.scope import Scope
from fairboard.web.services import Services


def ask_for_name(scope: Scope, lobby: Lobby) -> None:
    dialog = Dialog(scope, "rename")
    dialog["name"].value = lobby.member.name if lobby.member else ""
    dialog["name"].select()

    async def submitted() -> None:
        name = plain_text(dialog["name"].value)
        try:
            await lobby.set_name(name)
        except LobbyError as error:
            dialog.write(problem=error)
            dialog["name"].select()
        else:
            rename(lobby.services, lobby.me, name)
            lobby.services.router.reopen()

    dialog.on_submit(submitted)


def ask_to_delete(scope: Scope, lobby: Lobby) -> None:
    services = lobby.services

    async def delete() -> None:
        try:
            await lobby.delete_profile()
        except LobbyError as error:
            services.notices.show(scope, "refusal", str(error))
        else:
            services.router.go(HOME, replace=True)
            services.notices.mention(services.page, "profile", "Your profile is deleted.")

    text = (
        "Your name, rating and Victory Points leave the lobby for good. Signed records of your "
        "matches keep the name that you played under. Nothing on this device is deleted."
    )
    confirm(scope, "Delete your profile?", text, "Yes, delete", delete)


async def back_up(services: Services) -> bool:
    await load("backup.saving")
    from fairboard.web.backup.saving import save_backup

    return await save_backup(services)
