"""The envelope of stored reviews, puzzles and progress: JSON with a format and a version."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from engine.backgammon.errors import UnreadableError


class NewerVersionError(UnreadableError):
    """Not damaged, so it must not be written over."""


def seal(kind: str, version: int, content: Mapping[str, object]) -> str:
    document = {"format": f"fairboard-{kind}", "version": version, **content}
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


@contextmanager
def unsealed(kind: str, version: int, text: str) -> Iterator[dict[str, Any]]:
    """The content. Whatever the block finds missing or misshapen becomes `UnreadableError`."""
    try:
        document = json.loads(text)
        ours, is_newer = document["format"] == f"fairboard-{kind}", document["version"] > version
        if not ours:
            raise ValueError("Another format")
        if not is_newer:
            yield document
            return
    except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError) as error:
        raise UnreadableError(f"The saved {kind} cannot be read") from error
    raise NewerVersionError(f"The saved {kind} came from a newer version of Fairboard")
