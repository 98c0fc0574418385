"""Where the site's files are, in a checkout or an installed wheel, and how they are read."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

Files = dict[str, bytes]
"""Contents by relative path, with forward slashes."""

ROOT = Path(__file__).resolve().parents[2]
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
