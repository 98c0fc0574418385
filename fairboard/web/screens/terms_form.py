"""The fields in which the terms of a match are chosen."""

from __future__ import annotations

from functools import partial

from engine.backgammon.situation import UNLIMITED
from engine.backgammon.terms import LONGEST_MATCH, Clock, Terms
from engine.words import counted
from fairboard.web.dom import Element, Parts, add_option
from fairboard.web.scope import Scope

_CLOCKS = {"standard": Clock.standard, "fast": Clock.fast}
_PRESETS = {"single": Terms(1), "five": Terms(5), "classic": Terms.classic()}


class TermsForm:
    """Fields that do not apply are hidden and ignored, so it can only give possible terms."""

    def __init__(self, scope: Scope, holder: Element, terms: Terms) -> None:
        self._parts = parts = Parts.from_template("terms")
        self._start = terms.start
        self.offers_clock = True
        """Takes effect at the next `write`."""
        # Matches are nearly always to an odd number, so those come first.
        for length in range(1, LONGEST_MATCH + 1):
            add_option(parts["odd" if length % 2 else "even"], length, counted(length, "point"))
        holder.append(parts.root)
        parts["length"].disabled = terms.start is not None
        parts.show(presets=terms.start is None)
        scope.listen(parts.root, "change", lambda _: self._refresh())
        scope.on_actions(
            parts.root, {name: partial(self.write, preset) for name, preset in _PRESETS.items()}
        )
        self.write(terms)

    def read(self) -> Terms:
        parts = self._parts
        length, cube = int(parts["length"].value), bool(parts["cube"].checked)
        if length != UNLIMITED:
            clock = _CLOCKS.get(parts["clock"].value)
            return Terms(
                length, cube or length == 1, clock=clock and clock(length), start=self._start
            )
        beavers = cube and parts["beavers"].checked
        return Terms(
            length,
            uses_cube=cube,
            automatic_doubles=int(parts["automatic"].value) if cube else 0,
            beavers=beavers,
            raccoons=beavers and parts["raccoons"].checked,
            jacoby=cube and parts["jacoby"].checked,
            start=self._start,
        )

    def write(self, terms: Terms) -> None:
        parts = self._parts
        parts["length"].value = str(terms.length)
        parts["automatic"].value = str(terms.automatic_doubles)
        parts["clock"].value = next(
            (
                n
                for n, clock in _CLOCKS.items()
                if terms.clock and clock(terms.length) == terms.clock
            ),
            "",
        )
        parts["cube"].checked = terms.uses_cube
        for switch in ("beavers", "raccoons", "jacoby"):
            parts[switch].checked = getattr(terms, switch)
        self._refresh()

    def _refresh(self) -> None:
        parts, terms = self._parts, self.read()
        unlimited = terms.length == UNLIMITED
        parts.show(
            clock_field=self.offers_clock and not unlimited,
            cube_field=terms.length != 1,
            automatic_field=unlimited and terms.uses_cube,
            unlimited=unlimited and terms.uses_cube,
        )
        parts["raccoons"].disabled = not terms.beavers
        for name, preset in _PRESETS.items():
            parts[name].setAttribute("aria-pressed", str(terms == preset).lower())
