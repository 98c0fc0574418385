"""The settings dialog. Each field is named after its setting, and takes effect at once."""

from __future__ import annotations

from fairboard.web.dialogs import Dialog
from fairboard.web.dom import DomEvent
from fairboard.web.preferences import Preferences
from fairboard.web.scope import Scope


def open_settings(scope: Scope, preferences: Preferences) -> None:
    dialog = Dialog(scope, "settings")
    for name, value in preferences.settings.plain().items():
        if field := dialog["form"].elements.namedItem(name):
            setattr(field, "checked" if isinstance(value, bool) else "value", value)

    def changed(event: DomEvent) -> None:
        field = event.target
        value = field.checked if field.type == "checkbox" else field.value
        preferences.change(preferences.settings.updated({field.name: value}))

    dialog.scope.listen(dialog.root, "change", changed)
    dialog.scope.on_actions(dialog.root, {"keys": lambda: Dialog(dialog.scope, "keys")})
