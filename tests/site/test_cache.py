"""The build cache."""

import sys

import pytest

from fairboard.site import cache
from fairboard.site.cache import cached, run_tool
from fairboard.site.checkout import read_tree
from fairboard.site.errors import SiteError


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "CACHE", tmp_path)


def writing(content):
    return lambda directory: (directory / "out").write_bytes(content)


def test_work_is_repeated_only_for_new_inputs():
    cached("kind", {"a": b"1"}, writing(b"first"))
    assert read_tree(cached("kind", {"a": b"1"}, writing(b"again"))) == {"out": b"first"}
    assert read_tree(cached("kind", {"a": b"2"}, writing(b"again"))) == {"out": b"again"}


def test_a_build_that_is_overtaken_takes_the_winners_result():
    def slow(directory):
        writing(b"slow")(directory)
        cached("kind", {}, writing(b"quick"))

    assert read_tree(cached("kind", {}, slow)) == {"out": b"quick"}


def test_a_failed_tool_is_quoted_and_leaves_nothing_half_made(tmp_path):
    def failing(directory):
        writing(b"half")(directory)
        run_tool("try", sys.executable, "-c", "raise SystemExit('no luck')")

    with pytest.raises(SiteError, match="could not try: no luck"):
        cached("kind", {}, failing)
    assert list((tmp_path / "kind").iterdir()) == []
