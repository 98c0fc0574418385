"""The form that invites a friend."""

from __future__ import annotations

from collections.abc import Callable

from engine.backgammon.terms import Terms
from engine.fairplay.remote.identity import Identity
from fairboard.web.dialogs import Dialog
from fairboard.web.dom import DomEvent
from fairboard.web.remote.identity import NoIdentityError, load_identity, own_name, rename
from fairboard.web.remote.wire import relay_address
from fairboard.web.scope import Scope
from fairboard.web.screens.terms_form import TermsForm
from fairboard.web.services import Services

_Start = Callable[[Identity, Terms, bool], object]
"""Given the host, the terms, and whether the match is live."""


class InviteForm:
    def __init__(
        self,
        scope: Scope,
        services: Services,
        start: _Start,
        paste: Callable[[], object],
        terms: Terms | None = None,
    ) -> None:
        """With `terms` it repeats a match that was played by links."""
        self._services = services
        self._start, self._paste = start, paste
        self._dialog = dialog = Dialog(scope, "friend-setup")
        self._fields = fields = dialog["form"].elements
        self._terms = TermsForm(dialog.scope, dialog["terms"], Terms(5))
        fields.player.value = own_name(services)
        fields.way.value = "live" if relay_address() and not terms else "links"
        dialog["live"].disabled = not relay_address()
        dialog.show(no_relay=not relay_address(), about_live=relay_address())
        self._fit_terms_to_way()
        if terms:
            self._terms.write(terms)
        dialog.scope.listen(dialog.root, "change", self._changed)
        dialog.scope.listen(dialog.root, "click", lambda _: self._explain())
        dialog.scope.on_actions(dialog.root, {"paste": self._paste_instead})
        dialog.on_submit(self._submit)
        self._explain()

    @property
    def _is_live(self) -> bool:
        return bool(self._fields.way.value == "live")

    def _changed(self, event: DomEvent) -> None:
        if event.target.name == "way":
            self._fit_terms_to_way()
        self._explain()

    def _fit_terms_to_way(self) -> None:
        self._terms.offers_clock = self._is_live
        self._terms.write(Terms(self._terms.read().length, uses_cube=self._is_live))

    def _explain(self) -> None:
        terms = self._terms.read()
        self._dialog.show(
            about_clock=terms.clock, about_cube=not self._is_live and terms.length != 1
        )

    def _paste_instead(self) -> None:
        self._dialog.close()
        self._paste()

    async def _submit(self) -> None:
        try:
            me = await load_identity(self._services)
        except NoIdentityError as error:
            self._dialog.write(problem=error)
            self._dialog["problem"].scrollIntoView()
            return
        rename(self._services, me, self._fields.player.value)
        terms, is_live = self._terms.read(), self._is_live
        self._dialog.close()
        self._start(me, terms, is_live)
