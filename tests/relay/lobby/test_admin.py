"""`fairboard admin`, beside a running server, and the sample of a lobby's database."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from engine.backgammon.refereed import REFEREED
from engine.fairplay.lobby.frames import Reason
from engine.fairplay.remote.seat import Seat
from engine.gradual import at_once
from fairboard.cli.main import main
from tests.relay.serving import serving, until
from tests.relay.visiting import RANKED, Two, Visitor

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture
def admin(capsys):
    async def run(db, *words):
        status = await asyncio.to_thread(main, ["admin", *map(str, words), "--db", db])
        out, err = capsys.readouterr()
        assert bool(status) == (err.count("\n") == 1)
        return out + err

    return run


@pytest.fixture
def sample(tmp_path):
    with closing(sqlite3.connect(tmp_path / "sample")) as connection:
        connection.executescript((SAMPLES / "relay-lobby.sql").read_text())
    return tmp_path / "sample"


async def ratings(site):
    return {row["name"]: row["rating"] for row in (await site.api("leaderboard"))["players"]}


async def test_rename_ban_and_recompute(db, admin):
    async with serving(db) as site:
        hana, gil, mal = (Visitor(site, name) for name in ("Hana", "Gil", "Mal"))
        for winner, loser in ((hana, gil), (mal, hana), (hana, gil)):
            await (await Two(winner, loser).start()).conceded_by(loser)
        board, profile = await site.api("leaderboard"), await site.api("players/1")
        assert "count: 3" in await admin(db, "recompute")
        assert (await site.api("leaderboard"), await site.api("players/1")) == (board, profile)

        assert "taken" in await admin(db, "rename", "Mal", "HANA")
        assert "nobody" in await admin(db, "ban", "Zed")
        assert await admin(db, "rename", "MaI", "Guest 7") == "Mal is now Guest 7.\n"
        assert "banned" in await admin(db, "ban", "Guest 7")
        mal.client.seek(RANKED)
        await until(lambda: mal.client.refusal)
        assert mal.client.refusal.reason is (await mal.named("New")).reason is Reason.BANNED
        assert set(await ratings(site)) == {"Hana", "Gil"}
        assert "count: 2" in await admin(db, "recompute")
        assert await ratings(site) == {"Hana": 1519.87, "Gil": 1480.13}

        await admin(db, "unban", "Guest 7")
        await admin(db, "recompute")
        assert list((await ratings(site)).values()) == [row["rating"] for row in board["players"]]


async def test_a_backup_has_all_but_the_matches_under_way(db, admin, tmp_path):
    file = tmp_path / "backup" / "copy.sqlite3"
    async with serving(db) as site:
        two, friend = await Two.meet(site), await site.caller()
        await two.conceded_by(two.host)
        await two.start()
        await friend.append(b"offer")
        room = await friend.subscribe()
        paths = ("leaderboard", "referee", "players/1")
        before = [await site.api(path) for path in paths]
        assert "no folder" in await admin(db, "backup", file)
        file.parent.mkdir()
        assert "Backed up" in await admin(db, "backup", file)
        assert "exists already" in await admin(db, "backup", file)
        assert "in use" in await admin(db, "restore", file)
    assert (list(file.parent.iterdir()), file.stat().st_mode & 0o777) == ([file], 0o600)
    async with serving(f"sqlite:///{file}") as site:
        assert [await site.api(path) for path in paths] == before
        assert (await site.api("matches"))["total"] == 0
        copy = await (await site.caller(subscribe=False)).subscribe()
        assert copy.envelopes == room.envelopes and copy.epoch != room.epoch


async def test_the_sample_can_be_restored_and_played_on(db, admin, sample):
    before = sample.read_bytes()
    assert "Restored" in await admin(db, "restore", sample)
    assert sample.read_bytes() == before
    async with serving(db) as site:
        two = await Two.meet(site, names=("Hana", "Newcomer"))
        await two.conceded_by(two.guest)
        assert len((await site.api(f"players/{two.host.member.id}"))["history"]) == 2


async def test_the_sample_still_has_its_result_and_its_match_under_way(sample):
    async with serving(f"sqlite:///{sample}", seconds_of_silence=3600) as site:
        assert await ratings(site) == {"Hana": 1510, "Gil": 1490}
        (past,) = (await site.api("players/1"))["past"]
        record = await site.get(f"api/matches/{past['id']}/record")
        assert record == (SAMPLES / "refereed-record.json").read_text()
        host = Visitor(site, "Hana")
        host.lines = (SAMPLES / "seat-lobby.txt").read_text().splitlines()
        host.client.resume(at_once(Seat.reopen(REFEREED, host.me, host.lines)))
        await until(lambda: host.match.is_current)
        rolls = host.log.table.rolls
        host.seat.roll()
        await until(lambda: host.log.table.rolls > rolls)


async def test_the_file_of_a_server_that_did_not_close_it_is_restored_whole(admin, tmp_path):
    async with serving(f"sqlite:///{tmp_path}/old") as site:
        ada = await Visitor(site, "Ada").named()
        await admin(f"sqlite:///{tmp_path}/new", "restore", tmp_path / "old")
    async with serving(f"sqlite:///{tmp_path}/new") as site:
        assert (await site.api(f"players/{ada.id}"))["name"] == "Ada"


async def test_a_mistyped_database_is_not_created(admin, tmp_path):
    assert "no database at" in await admin(f"sqlite:///{tmp_path}/typo", "recompute")
    assert not list(tmp_path.iterdir())


async def test_another_programs_file_is_not_taken_for_a_backup(admin, tmp_path):
    with closing(sqlite3.connect(tmp_path / "notes")) as notes:
        notes.execute("CREATE TABLE notes (text)")
    answer = await admin(f"sqlite:///{tmp_path}/new", "restore", tmp_path / "notes")
    assert f" {tmp_path}/notes is not a Fairboard database" in answer
    assert "not a Fairboard database" in await admin(f"sqlite:///{tmp_path}/notes", "recompute")
    with closing(sqlite3.connect(tmp_path / "notes")) as notes:
        assert notes.execute("SELECT name FROM sqlite_master").fetchall() == [("notes",)]
    assert not (tmp_path / "new").exists()
