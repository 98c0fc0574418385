"""Works out from their imports which modules the page needs, and which can wait."""

from collections.abc import Iterable, Iterator, Mapping

from fairboard.site.bytecode import Module
from fairboard.site.errors import SiteError

# No import statement names these: the interpreter, Pyodide and PyScript's prelude load them.
_LOADED_UNSEEN = (
    *("_pylong", "_sitebuiltins", "_strptime", "copyreg", "site", "warnings", "zipimport"),
    *("_pyodide._future_helper", "_pyodide.docs_argspec", "_pyodide.docstring", "_pyodide.jsbind"),
    *("pathlib", "pyodide._package_loader", "pyodide._state", "pyodide.code", "pyodide.ffi"),
    "pyodide.webloop",
)
# Match files come in the first of these encodings; the names inside a zip file in the last.
_CODECS = (
    *("ascii", "cp1252", "latin_1", "utf_8", "utf_8_sig", "utf_16", "utf_16_be", "utf_16_le"),
    *("raw_unicode_escape", "unicode_escape", "cp437"),
)
# Libraries import these inside functions that a page has no use for: debuggers, self-tests,
# command lines, other archive formats, the network. They come only when asked for outright.
_SELDOM_USED = frozenset(
    {
        *("_pyrepl", "argparse", "bdb", "cmd", "ctypes", "doctest", "getopt", "optparse", "pdb"),
        *("py_compile", "pydoc", "rlcompleter", "tracemalloc", "unittest", "webbrowser"),
        *("concurrent.interpreters", "concurrent.futures.interpreter", "multiprocessing"),
        *("concurrent.futures.process", "email", "ftplib", "getpass", "http", "mimetypes"),
        *("importlib.metadata", "netrc", "pickle", "platform", "plistlib", "pyodide.http"),
        *("statistics", "sysconfig", "tarfile", "urllib.request", "xml"),
    }
)
# Imported only on Windows, or as a fallback for a module that is built into the interpreter.
_NEVER_LOADED = frozenset(
    {
        *("asyncio.windows_events", "asyncio.windows_utils", "_py_abc", "_pydatetime"),
        *("importlib._bootstrap", "importlib._bootstrap_external"),
    }
)


def split(
    ours: Mapping[str, Module], libraries: Mapping[str, Module], later: Iterable[str]
) -> tuple[set[str], set[str]]:
    """The modules to load at start-up, and those that arrive once the page is ready.

    All of `ours` is shipped, and as much of `libraries` as it can reach. `later` names modules
    or packages, of either kind, that start-up does without.
    """
    modules = {**libraries, **ours}
    late = {name for name in modules if not set(later).isdisjoint(_with_parents(name))}

    def reach(roots: Iterable[str], held_back: set[str]) -> set[str]:
        found: set[str] = set()
        waiting = list(roots)
        while waiting:
            for name in _with_parents(waiting.pop()):
                if name in found or name in _NEVER_LOADED or name not in modules:
                    continue
                found.add(name)
                for needed in modules[name].imports:
                    if not held_back.isdisjoint(_with_parents(needed)):
                        raise SiteError(
                            f"{name} imports {needed} at start-up, but that loads later; "
                            "reach it through fairboard/web/later.py"
                        )
                waiting += modules[name].imports
                waiting += (
                    needed
                    for needed in modules[name].deferred
                    if held_back.isdisjoint(_with_parents(needed))
                    and (name in ours or _SELDOM_USED.isdisjoint(_with_parents(needed)))
                )
        return found

    always = [*_LOADED_UNSEEN, *(f"encodings.{codec}" for codec in _CODECS)]
    first = reach([*always, *(ours.keys() - late)], late)
    return first, reach([*ours, *later], set()) - first


def _with_parents(name: str) -> Iterator[str]:
    """`a.b.c`, `a.b` and `a`: importing the first runs all three."""
    while name:
        yield name
        name = name.rpartition(".")[0]
