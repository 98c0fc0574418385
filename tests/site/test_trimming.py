"""Which modules reach the page, and when."""

import tomllib
from importlib.machinery import PathFinder

import pytest

from fairboard.site import node
from fairboard.site.bytecode import Compiler, Module
from fairboard.site.checkout import ROOT
from fairboard.site.errors import SiteError
from fairboard.site.trimming import split


def module(imports="", deferred=""):
    return Module("", b"", frozenset(imports.split()), frozenset(deferred.split()))


LIBRARIES = {
    "csv": module("re.compile", deferred="difflib pdb"),
    "difflib": module(),
    "pdb": module(),
    "re": module(),
    "segno": module("re xml.sax"),
    "unused": module(),
    "xml": module(),
    "xml.sax": module(),
}


def test_the_library_follows_our_imports_but_not_into_a_debugger():
    first, later = split({"main": module("csv")}, LIBRARIES, [])
    assert (first, later) == ({"main", "csv", "re", "difflib"}, set())


def test_whatever_our_own_functions_import_is_shipped():
    assert split({"main": module(deferred="pdb")}, LIBRARIES, [])[0] == {"main", "pdb"}


def test_late_packages_take_along_what_only_they_need():
    ours = {"a": module("re", deferred="a.b.c"), "a.b": module(), "a.b.c": module("segno")}
    first, later = split(ours, LIBRARIES, ["a.b", "segno"])
    assert first == {"a", "re"}
    assert later == {"a.b", "a.b.c", "segno", "xml", "xml.sax"}


def test_importing_a_late_module_at_start_up_is_refused():
    with pytest.raises(SiteError, match=r"main imports segno\.make at start-up"):
        split({"main": module("segno.make")}, LIBRARIES, ["segno"])


def test_every_module_that_is_to_load_later_exists():
    """One that had been renamed would quietly join the start-up."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["fairboard"]
    for name in settings["load-later"]:
        *packages, _ = name.split(".")
        path = [str(ROOT.joinpath(*packages))] if packages else None
        assert PathFinder.find_spec(name, path), name


@pytest.fixture(scope="module")
def compiler():
    return Compiler(node.node_modules() / "pyodide")


def test_imports_are_read_from_the_source(compiler):
    source = b"""
import a.b
from . import sibling
from ..up import name
if TYPE_CHECKING:
    import only_for_types
class Thing:
    def method(self):
        import late
if __name__ == "__main__":
    import only_for_scripts
"""
    compiled = compiler.compile({"pkg/sub/mod.py": source})["pkg.sub.mod"]
    assert compiled.path == "pkg/sub/mod.pyc"
    assert compiled.imports == {"a.b", "pkg.sub.sibling", "pkg.up.name"}
    assert compiled.deferred == {"late"}


def test_a_syntax_error_names_its_file_and_line(compiler):
    with pytest.raises(SiteError, match=r"broken\.py, line 2"):
        compiler.compile({"broken.py": b"x = 1\ndef (:\n"})
