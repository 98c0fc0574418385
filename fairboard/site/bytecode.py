"""Compiles Python for the page's interpreter, each file once."""

import io
import json
import tempfile
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from fairboard.site import node
from fairboard.site.cache import cached, is_cached, run_tool
from fairboard.site.checkout import Files

_HERE = Path(__file__).parent
_OUTPUTS = ("c", ".json")  # What compiler.py adds to a source's name: its bytecode and its imports.


@dataclass(frozen=True)
class Module:
    """A compiled module. `imports` run when it loads; `deferred` ones stand inside functions."""

    path: str
    bytecode: bytes
    imports: frozenset[str]
    deferred: frozenset[str]


def _module_name(path: str) -> str:
    return path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


def pack(files: Mapping[str, bytes], compression: int = zipfile.ZIP_STORED) -> bytes:
    """A zip file whose bytes depend on its contents alone."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return buffer.getvalue()


def _unpack(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


class Compiler:
    """Pyodide under Node, started only when some source is not in the cache."""

    def __init__(self, pyodide: Path) -> None:
        self._pyodide = pyodide
        tools = (_HERE / "compile.mjs", _HERE / "compiler.py", pyodide / "package.json")
        self._identity = {path.name: path.read_bytes() for path in tools}
        self._stdlib = cached("stdlib", self._identity, self._compile_stdlib) / "compiled.zip"

    def standard_library(self) -> dict[str, Module]:
        return _modules(_unpack(self._stdlib))

    def compile(self, sources: Mapping[str, bytes]) -> dict[str, Module]:
        keys = {path: {**self._identity, path: source} for path, source in sources.items()}
        new = {path: sources[path] for path, key in keys.items() if not is_cached("bytecode", key)}
        fresh = self._run(new, self._stdlib) if new else {}

        def keep(path: str, directory: Path) -> None:
            for suffix in _OUTPUTS:
                (directory / f"module.py{suffix}").write_bytes(fresh[path + suffix])

        compiled: Files = {}
        for path, key in keys.items():
            directory = cached("bytecode", key, partial(keep, path))
            for suffix in _OUTPUTS:
                compiled[path + suffix] = (directory / f"module.py{suffix}").read_bytes()
        return _modules(compiled)

    def _compile_stdlib(self, directory: Path) -> None:
        stock = self._pyodide / "python_stdlib.zip"
        sources = {path: text for path, text in _unpack(stock).items() if path.endswith(".py")}
        (directory / "compiled.zip").write_bytes(pack(self._run(sources, stock)))

    def _run(self, sources: Mapping[str, bytes], stdlib: Path) -> Files:
        with tempfile.TemporaryDirectory() as scratch:
            given, output = Path(scratch, "sources.zip"), Path(scratch, "compiled.zip")
            given.write_bytes(pack(sources))
            arguments = (_HERE / "compile.mjs", self._pyodide, stdlib, given, output)
            run_tool("compile the page's Python", *node.command("node"), *arguments)
            return _unpack(output)


def _modules(compiled: Files) -> dict[str, Module]:
    modules = {}
    for path, bytecode in compiled.items():
        if path.endswith(".pyc"):
            found = json.loads(compiled[path.removesuffix("c") + ".json"])
            imports = frozenset(name for name, deferred in found if not deferred)
            deferred = frozenset(name for name, deferred in found if deferred)
            modules[_module_name(path)] = Module(path, bytecode, imports, deferred)
    return modules
