"""The last resort for an exception that nothing handled."""

from __future__ import annotations

import asyncio
import traceback
from typing import Any

from js import console, window

from fairboard.web.notices import Notices
from fairboard.web.scope import Scope


def report_failures(scope: Scope, notices: Notices) -> None:
    def report(_loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        error = context.get("exception")
        console.error("".join(traceback.format_exception(error)) if error else context["message"])
        notices.show(
            scope,
            "failure",
            "Something went wrong in Fairboard. Reload to carry on from your last saved move.",
            {"Reload": lambda: window.location.reload()},
        )

    asyncio.get_event_loop().set_exception_handler(report)
