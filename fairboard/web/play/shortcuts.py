"""Single keys for the play screen's actions. `keys.html` lists them for players."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from js import document

from fairboard.web.dom import DomEvent, is_busy_elsewhere
from fairboard.web.scope import Scope

_KEYS = {
    "r": "roll",
    "d": "double",
    "t": "take",
    "p": "pass",
    "b": "beaver",
    "u": "undo",
    "backspace": "undo",
    "s": "swap",
    "h": "hint",
    "n": "next",
    "i": "read-position",
    "?": "keys",
    **{str(face): f"die-{face}" for face in range(1, 7)},
}


def bind_shortcuts(scope: Scope, actions: Mapping[str, Callable[[], object]]) -> None:
    def pressed(event: DomEvent) -> object:
        key = str(getattr(event, "key", "")).lower()
        if event.repeat and key == "enter":
            event.preventDefault()  # A held key must not press each button that gets the focus.
        if event.repeat or event.ctrlKey or event.metaKey or event.altKey or key not in _KEYS:
            return None
        if is_busy_elsewhere():
            return None
        event.preventDefault()
        return actions[_KEYS[key]]()

    scope.listen(document, "keydown", pressed)
