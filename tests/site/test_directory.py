"""Writing a site never harms a file that is not ours."""

import json
import shutil
from pathlib import Path

import pytest

from fairboard.site.checkout import read_tree
from fairboard.site.directory import write_site
from fairboard.site.errors import SiteError

SAMPLE = Path(__file__).parents[1] / "samples" / "release-1.json"


def small_site(version):
    files = {"index.html": version.encode(), f"app-{version}/js/boot.js": b"boot"}
    listing = json.dumps({"fairboard": 1, "files": dict.fromkeys(files, "")})
    return files | {"service-worker.js": b"worker", "release.json": listing.encode()}


def test_building_again_replaces_our_files_and_keeps_the_rest(tmp_path):
    write_site(small_site("1"), tmp_path)
    (tmp_path / "CNAME").write_bytes(b"mine")
    (tmp_path / "app-1/notes.txt").write_bytes(b"mine")
    write_site(small_site("2"), tmp_path)
    assert read_tree(tmp_path) == small_site("2") | {"CNAME": b"mine", "app-1/notes.txt": b"mine"}
    assert not (tmp_path / "app-1/js").exists()


def test_a_listing_of_the_first_format_is_understood(tmp_path):
    shutil.copy(SAMPLE, tmp_path / "release.json")
    (tmp_path / "licences.txt").write_bytes(b"old")
    write_site(small_site("2"), tmp_path)
    assert read_tree(tmp_path) == small_site("2")


@pytest.mark.parametrize("name", ["index.html", "release.json", "service-worker.js", "app-1"])
def test_a_stranger_in_the_way_stops_the_build_before_any_change(tmp_path, name):
    (tmp_path / name).write_bytes(b'{"files": {"mine": ""}}')
    with pytest.raises(SiteError, match=f"{name} is in the way"):
        write_site(small_site("1"), tmp_path)
    assert read_tree(tmp_path) == {name: b'{"files": {"mine": ""}}'}


def test_a_damaged_listing_cannot_reach_outside_the_directory(tmp_path):
    outside, site = tmp_path / "outside.txt", tmp_path / "site"
    outside.write_bytes(b"mine")
    site.mkdir()
    names = dict.fromkeys(["../outside.txt", str(outside), "."], "")
    (site / "release.json").write_text(json.dumps({"fairboard": 1, "files": names}))
    write_site(small_site("1"), site)
    assert outside.read_bytes() == b"mine"


def test_an_interrupted_build_can_be_run_again(tmp_path):
    with pytest.raises(TypeError):
        write_site(small_site("1") | {"service-worker.js": None}, tmp_path)
    assert (tmp_path / "index.html").exists()
    write_site(small_site("2"), tmp_path)
    assert read_tree(tmp_path) == small_site("2")
