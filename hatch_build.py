"""Puts the finished site in the wheel, so that an installed copy needs no Node and no compiler."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

sys.path.insert(0, str(Path(__file__).parent))

from fairboard.site import node
from fairboard.site.builder import build_site
from fairboard.site.checkout import PACKAGED_SITE, ROOT
from fairboard.site.directory import write_site


class SiteHook(BuildHookInterface):
    def dependencies(self) -> list[str]:
        return [] if node.machine_has_node() else [node.NODE_FROM_PYPI]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # It builds from the sources each time it runs.
            return
        self._site = tempfile.TemporaryDirectory()
        write_site(build_site(), Path(self._site.name))
        build_data["force_include"][self._site.name] = PACKAGED_SITE.relative_to(ROOT).as_posix()
