"""Copies text for the player, with or without the clipboard API."""

from __future__ import annotations

from js import document, navigator
from pyodide.ffi import JsException

from fairboard.web.dom import Element


async def copy_field(field: Element) -> bool:
    """Call it from a click. If it fails, the text is left selected to be copied by hand."""
    try:
        await navigator.clipboard.writeText(field.value)
    except (JsException, AttributeError):  # Plain HTTP has no clipboard API.
        pressed = document.activeElement
        field.select()
        if not document.execCommand("copy"):
            return False
        pressed.focus(preventScroll=True)
    return True
