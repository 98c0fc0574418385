"""Writes the licence notices of everything that the site carries."""

import importlib.metadata
import json
from collections.abc import Iterator
from pathlib import Path

from fairboard.site.archives import LIBRARIES
from fairboard.site.checkout import ROOT

# Pyodide's package has no licence file, for itself or for what is compiled into it.
_KEPT_HERE = Path(__file__).with_name("licences")
_NEVER_IN_THE_PAGE = {"@types/emscripten", "ws"}


def notices(node_modules: Path) -> str:
    sections = [
        ("Fairboard", (ROOT / "LICENSE").read_text(encoding="utf-8")),
        *_kept_here(),
        *_npm_packages(node_modules),
        *_python_libraries(),
    ]
    return "\n\n".join(f"{title}\n{'=' * 80}\n\n{text.strip()}\n" for title, text in sections)


def _kept_here() -> Iterator[tuple[str, str]]:
    for path in sorted(_KEPT_HERE.glob("*.txt")):
        title, _, text = path.read_text(encoding="utf-8").partition("\n")
        yield title, text


def _npm_packages(node_modules: Path) -> Iterator[tuple[str, str]]:
    """PyScript's bundle contains its dependencies, so each of them is listed."""
    manifests = [*node_modules.glob("*/package.json"), *node_modules.glob("@*/*/package.json")]
    for manifest in sorted(manifests):
        package = json.loads(manifest.read_bytes())
        if package["name"] in _NEVER_IN_THE_PAGE:
            continue
        author = package.get("author", "its authors")
        name = author["name"] if isinstance(author, dict) else author
        texts = [path.read_text("utf-8") for path in sorted(manifest.parent.glob("LICENSE*"))]
        summary = f"By {name}, under the {package['license']} licence, as given in this file."
        yield f"{package['name']} {package['version']}", "\n".join(texts) or summary


def _python_libraries() -> Iterator[tuple[str, str]]:
    for name in LIBRARIES:
        library = importlib.metadata.distribution(name)
        texts = [path.read_text("utf-8") for path in library.files or () if path.name == "LICENSE"]
        yield f"{name} {library.version}", "\n".join(texts)
