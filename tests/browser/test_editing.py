"""The position editor: setting up, analysing, and passing a position on."""

from base64 import b64encode

import pytest
from playwright.sync_api import expect

from engine.backgammon import Position
from engine.backgammon.formats.gnubg_id import write_gnubg_id
from engine.backgammon.formats.xgid import read_xgid
from engine.backgammon.situation import Cube, Player, Situation
from tests.browser.accessibility import assert_accessible
from tests.browser.player import open_page
from tests.browser.studying import Student
from tests.saved import SAMPLE_XGID

# How light the picture is at some spots of the board, in the units of its drawing.
LIGHTNESS = """async ([png, spots]) => {
  const image = Object.assign(new Image(), { src: "data:image/png;base64," + png });
  await image.decode();
  const paper = new OffscreenCanvas(image.width, image.height).getContext("2d");
  paper.drawImage(image, 0, 0);
  return spots.map(([x, y]) => paper.getImageData(1.5 * (x + 24), 1.5 * (y + 24), 1, 1).data[1]);
}"""


@pytest.fixture
def student(context, site_url):
    return Student(open_page(context, site_url))


def test_setting_up_and_analysing_a_position(student):
    page = student.page
    student.link("Positions").click()
    student.step(5)
    student.sees("All 15 of these are on the board")
    assert_accessible(page)
    student.press("Clear")
    student.press("Analyse")
    student.sees("Each side needs at least one checker")
    for point in (3, 6, 9):
        student.step(point)
    student.press("Undo")
    student.drag(6, 2)
    page.get_by_label("Add dark").check()
    for point in (24, 24, 24):
        student.step(point)
    page.get_by_label("Remove").check()
    student.step(24)
    page.get_by_label("Match to").select_option("7")
    page.get_by_label("Owner").select_option(label="Light")
    page.get_by_label("Dark’s score").fill("99")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Dark’s score")).to_have_value("6")
    position, cube = Position.of({3: 1, 2: 1}, {1: 2}), Cube(2, Player.ONE)
    assert student.situation == Situation(position, cube=cube, match_length=7, score=(6, 0))

    student.press("Analyse")
    student.sees("Verdict: redouble")
    student.press("Roll out")
    student.sees("Rolled out 324 times each")
    student.sees("Wins 69.4%")
    assert_accessible(page)
    student.press("Edit")
    page.get_by_label("XGID or GNU ID").fill("XGID=nonsense")
    student.press("Load")
    expect(page.locator(".status")).to_contain_text("XGID")
    expect(page.get_by_label("XGID or GNU ID")).to_have_value("XGID=nonsense")
    assert student.position == position


def test_passing_a_position_on(student, context):
    page, gnubg_id = student.page, write_gnubg_id(read_xgid(SAMPLE_XGID))
    page.set_viewport_size({"width": 390, "height": 844})  # The picture is never upright.
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    student.link("Positions").click()
    student.button("Analyse").wait_for()
    student.paste(f" '{gnubg_id}' ")
    expect(student.board).to_have_attribute("data-xgid", SAMPLE_XGID)
    student.press("Share")
    assert_accessible(page)
    copied = {}
    for name in ("XGID", "GNU ID", "link"):
        student.press(f"Copy the {name}")
        student.sees(f"Copied the {name}.")
        copied[name] = page.evaluate("navigator.clipboard.readText()")
    assert (copied["XGID"], copied["GNU ID"]) == (SAMPLE_XGID, gnubg_id)

    png = b64encode(student.download("Save as an image")).decode()
    on_points_6_and_1 = [(574, 652), (894, 652)]
    light, dark = page.evaluate(LIGHTNESS, [png, on_points_6_and_1])
    assert dark < 70 < 200 < light

    student.press("Close")
    student.link("Home").click()
    page.goto(copied["link"])
    expect(student.board).to_have_attribute("data-xgid", SAMPLE_XGID)
    student.press("Play from here")
    student.press("Start")
    assert (student.wait(), student.xgid) == ("move", SAMPLE_XGID)
