"""Runs in the page: lets imports see the archive that arrives after start-up.

An entry in `sys.path` is not enough, because a late module may belong to a package that has
already been loaded from another archive.
"""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

_ARCHIVE = __file__.rpartition("/")[0]


class _LaterFinder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return PathFinder.find_spec(name, ["/".join([_ARCHIVE, *name.split(".")[:-1]])])


def install() -> None:
    sys.meta_path.append(_LaterFinder())
