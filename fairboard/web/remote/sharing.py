"""A link and the ways to pass it on: the clipboard, the share sheet and a QR code."""

from __future__ import annotations

from contextlib import suppress

from js import navigator
from pyodide.ffi import JsException

from fairboard.web.clipboard import copy_field
from fairboard.web.dom import Element, Parts, js_object
from fairboard.web.remote.address import Address
from fairboard.web.scope import Scope

_PAINT_SECONDS = 0.05


class LinkBox:
    def __init__(
        self, scope: Scope, holder: Element, label: str, address: Address, fragment: str
    ) -> None:
        self._link = address.url + fragment
        self._parts = parts = Parts.from_template("link-box")
        parts["link"].value = self._link
        parts.write(label=label, caveat=address.caveat)
        parts.show(command=address.is_only_here)
        parts.show(share=hasattr(navigator, "share"), reach=address.caveat)
        holder.append(parts.root)
        scope.defer(parts.root.remove)
        scope.on_actions(parts.root, {"copy": self._copy, "share": self._share})
        scope.listen(parts["link"], "click", lambda _: parts["link"].select())
        scope.after(_PAINT_SECONDS, self._draw_code)

    def focus(self) -> None:
        self._parts["copy"].focus(preventScroll=True)

    async def _copy(self) -> None:
        if await copy_field(self._parts["link"]):
            self._parts.write(outcome="Copied. Paste it into any messenger.")
        else:
            self._parts.write(outcome="The link is selected: copy it by hand.")

    async def _share(self) -> None:
        with suppress(JsException):  # The player closed the sheet.
            await navigator.share(js_object(url=self._link))

    def _draw_code(self) -> None:
        import segno  # Slow to import, and most visits to a match show no link.

        try:
            # Any mask scans well from a screen, and choosing the best takes eight times as long.
            code = segno.make_qr(self._link, error="l", mask=2)
        except segno.DataOverflowError:
            self._parts.show(code=False)
        else:
            self._parts["code"].src = code.svg_data_uri(border=3, light="#fff", omitsize=True)
