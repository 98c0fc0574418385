"""Finds the compiled kernel and its weights, building them first in a checkout."""

import sys
from pathlib import Path

from fairboard.site.cache import cached, run_tool
from fairboard.site.checkout import PACKAGED_SITE, ROOT, in_checkout, read_tree
from fairboard.site.errors import SiteError


def kernel_directory() -> Path:
    """The directory that holds the very files the page loads."""
    if in_checkout():
        return cached("kernel", read_tree(ROOT / "kernel"), _compile)
    for directory in PACKAGED_SITE.glob("app-*/kernel"):
        return directory
    raise SiteError("this installation has no kernel; install Fairboard again")


def _compile(directory: Path) -> None:
    run_tool("compile the kernel", sys.executable, ROOT / "kernel" / "build.py", directory)
