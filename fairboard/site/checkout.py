"""Where the sources are, and the cache that makes building from them quick."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from fairboard.site.errors import SiteError

Files = dict[str, bytes]
"""Contents by relative path, with forward slashes."""

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / ".cache"
PACKAGED_SITE = ROOT / "fairboard" / "_built" / "site"


def in_checkout() -> bool:
    """Whether the site's sources are at hand. An installed wheel has only the finished site."""
    return (ROOT / "static" / "js" / "boot.js").is_file()


def read_tree(directory: Path, prefix: str = "") -> Files:
    """Every file under a directory, in order, leaving out hidden files and Python's caches."""
    names = sorted(path.relative_to(directory).as_posix() for path in directory.rglob("*"))
    return {
        prefix + name: (directory / name).read_bytes()
        for name in names
        if not any(part.startswith((".", "__pycache__")) for part in name.split("/"))
        and (directory / name).is_file()
    }


def fingerprint(files: Mapping[str, bytes]) -> str:
    """A short name that changes whenever a path or a byte does."""
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(f"{name}\0{len(content)}\0".encode())
        digest.update(content)
    return digest.hexdigest()[:12]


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
