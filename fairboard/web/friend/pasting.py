"""The field into which a friend's link is pasted."""

from __future__ import annotations

from collections.abc import Callable

from engine.fairplay.errors import FairPlayError
from engine.fairplay.remote.invite import Invite
from engine.fairplay.remote.letters import Letter, read_link
from engine.fairplay.remote.linktext import Fault, LinkError
from fairboard.web.dom import DomEvent, Element, Parts
from fairboard.web.scope import Scope

Follow = Callable[[Invite | Letter], object]


def add_paste_field(
    scope: Scope, holder: Element, take: Follow, ask_for_record: Callable[[], object] | None = None
) -> None:
    """`take` may raise `FairPlayError`. A pasted link opens at once."""
    parts = Parts.from_template("paste")
    holder.append(parts.root)
    scope.defer(parts.root.remove)

    def attempt(text: str, event: DomEvent) -> None:
        event.preventDefault()
        parts["text"].value = text
        try:
            take(read_link(text))
        except FairPlayError as error:
            parts.write(problem=f"{error}.")
            parts.show(record=ask_for_record and needs_record(error))
            parts["text"].select()

    scope.listen(parts.root, "submit", lambda event: attempt(parts["text"].value, event))
    scope.listen(
        parts.root.closest("dialog") or parts.root,
        "paste",
        lambda event: attempt(event.clipboardData.getData("text"), event),
    )
    if ask_for_record:
        scope.on_actions(parts.root, {"record": ask_for_record})


def needs_record(error: FairPlayError) -> bool:
    """Whether only the opponent's whole record can bring this browser up to the link."""
    return isinstance(error, LinkError) and error.fault is Fault.AHEAD
