"""Keeps what each step of a build has made, under the fingerprint of its inputs."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from fairboard.site.checkout import ROOT, fingerprint
from fairboard.site.errors import SiteError

CACHE = ROOT / ".cache"


def is_cached(kind: str, inputs: Mapping[str, bytes]) -> bool:
    return (CACHE / kind / fingerprint(inputs)).is_dir()


def cached(kind: str, inputs: Mapping[str, bytes], fill: Callable[[Path], None]) -> Path:
    """The directory that `fill` makes from these inputs, made only the first time.

    It appears whole, by a rename, so builds may run side by side or be interrupted.
    """
    target = CACHE / kind / fingerprint(inputs)
    if target.is_dir():
        return target
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(dir=target.parent, prefix="."))
    try:
        fill(scratch)
        try:
            scratch.rename(target)
        except OSError:
            if not target.is_dir():  # Otherwise another build finished the same work first.
                raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    return target


def run_tool(purpose: str, *command: str | Path, cwd: Path = ROOT) -> None:
    """Run a build tool quietly. If it fails, its output is kept in a file that the error names."""
    result = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode != 0:
        log = CACHE / f"failure-{os.getpid()}.log"
        log.write_bytes(result.stdout)
        lines = result.stdout.decode(errors="replace").strip().splitlines() or ["no output"]
        raise SiteError(f"could not {purpose}: {lines[-1].strip()} (all output is in {log})")
