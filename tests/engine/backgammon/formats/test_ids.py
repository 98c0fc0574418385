import json
from dataclasses import replace
from pathlib import Path

import pytest

from engine.backgammon.errors import BackgammonError
from engine.backgammon.formats.gnubg_id import write_gnubg_id
from engine.backgammon.formats.ids import read_id
from engine.backgammon.formats.xgid import write_xgid
from engine.backgammon.position import Position
from engine.backgammon.situation import Cube, Offer, Player, Situation

VECTORS = [
    json.loads(line)
    for line in (Path(__file__).parents[3] / "data/ids.jsonl").read_text().splitlines()
]
XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:-1:00:9:10:1:11:10"
POSITION_ID, MATCH_ID = "4HPwATDgc/ABMA", "sAFgAaAASAAE"


def described(vector):
    board, on_roll, owner = vector["board"], Player(vector["turn"]), vector["cube_owner"]
    position = Position.of(
        {place: count for place, count in enumerate(board) if count > 0},
        {25 - place: -count for place, count in enumerate(board) if count < 0},
    )
    return Situation(
        position=position if on_roll is Player.ONE else position.flipped(),
        on_roll=on_roll,
        dice=tuple(vector["dice"]) if vector["dice"] else None,
        cube=Cube(vector["cube_value"], None if owner is None else Player(owner)),
        offer=Offer.DOUBLE if vector["double_offered"] else None,
        match_length=vector["match_length"],
        score=tuple(vector["score"]),
        crawford=vector["crawford"],
        jacoby=vector["jacoby"],
        beavers=vector["beaver"],
    )


def test_every_reference_id_converts_both_ways():
    for vector in VECTORS:
        situation = described(vector)
        assert read_id(vector["xgid"]) == situation
        assert read_id(vector["gnubg_id"]) == replace(situation, beavers=False)
        assert write_xgid(situation) == vector["xgid"]
        assert write_gnubg_id(situation) == vector["gnubg_id"]


@pytest.mark.parametrize(
    "pasted",
    [
        f'  "{XGID}"\r\n',
        f"“{XGID}”",
        f"\ufeff{XGID}\u200b",
        XGID.removeprefix("XGID="),
        XGID.replace("XGID=", "xgid = "),
        XGID.replace("XGID=", "XGID: "),
        XGID.replace(":", " : "),
        XGID.replace("--", "—"),
        f"What would you do? {XGID}.\n\nX:Player 1   O:Player 2\n +13-14-15-16-17-18-+",
        f"'{POSITION_ID}:{MATCH_ID}'",
        f"{POSITION_ID} {MATCH_ID}",
        f"GNUbg ID: {POSITION_ID}:{MATCH_ID}",
        f"Position ID: {POSITION_ID} Match ID: {MATCH_ID}",
        f" GNU Backgammon  Position ID: {POSITION_ID}\n        Match ID   : {MATCH_ID}\n +-12-11-+",
        f"match id {MATCH_ID}, position id {POSITION_ID}",
    ],
)
def test_an_id_is_found_in_what_people_paste(pasted):
    assert write_xgid(read_id(pasted)) == XGID


@pytest.mark.parametrize("form", ["{}", ' "{}" ', "Position ID: {}", "{}==", "GNUbg ID: {}"])
@pytest.mark.parametrize("position_id", [POSITION_ID, "/38AAAD/fwAAAA", "+L4PAAD4vg8AAA"])
def test_a_position_id_alone_is_unlimited_play_before_the_roll(form, position_id):
    assert read_id(form.format(position_id)) == Situation(Position.from_id(position_id))


@pytest.mark.parametrize("offer", [Offer.BEAVER, Offer.RACCOON])
def test_beavers_and_raccoons_survive_both_ids(offer):
    situation = Situation(cube=Cube(2, Player.ZERO), offer=offer)
    assert read_id(write_gnubg_id(situation)) == read_id(write_xgid(situation)) == situation


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "found nothing"),
        ("good luck!", "Expected an XGID"),
        ("4HPwATDgc/ABM", "position ID is 14"),
        (f"{POSITION_ID}:sAFgAaAASAA", "match ID is 12"),
        (f"{POSITION_ID}:YAFgAaAASAAE", "third player"),
        ("//////////////", "more checkers"),
        (XGID.replace("-b-", "-b"), "26 characters"),
        (XGID.replace("B", "C"), "has 16"),
        (XGID.replace(":00:", ":70:"), "dice"),
        (XGID[:38], "10 fields"),
        (XGID.replace(":9:", ":11:"), "already over"),
        ("A" * 30_000, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_id_is_refused_with_its_cause(text, cause):
    with pytest.raises(BackgammonError, match=cause):
        read_id(text)
