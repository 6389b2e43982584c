"""The step from format 1, in the cases that its fixtures don't reach by themselves."""

import json
import tracemalloc

import pytest

from bot.app import APP
from bot.engine.table import Table
from bot.store import files
from bot.store.migrations.format_2.parties import Parties
from tests.store.sql import load, query
from tests.support.seat import Seat

EVERYTHING = """SELECT json_array(kind, key, revision, body) FROM documents
    UNION ALL SELECT json_array(command, record, buttons, undo) FROM journal"""


def migrated(path, then):
    load("format-1", path, then)
    files.open_current(path).close()


def bodies(path, kind):
    return [
        *map(
            json.loads,
            query(path, f"SELECT body FROM documents WHERE kind = '{kind}' AND body NOT NULL ORDER BY key"),
        )
    ]


def members(path):
    """The campaign of each character who is in a party."""
    return [who["campaign"] for who in bodies(path, "character") if "campaign" in who and "npc" not in who]


def test_one_that_is_cut_short_changes_nothing_and_is_done_at_the_next_start(path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    load("format-1", path)
    before = query(path, EVERYTHING)
    with monkeypatch.context() as patched:
        patched.setattr(Parties, "replace_grants", interrupt)
        with pytest.raises(KeyboardInterrupt):
            files.open_current(path)
    assert (query(path, EVERYTHING), query(path, "PRAGMA user_version")) == (before, [1])
    files.open_current(path).close()
    assert len(members(path)) == 2


def test_a_long_journal_takes_no_more_memory(path):
    copies = """WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000)
        INSERT INTO journal SELECT NULL, i, at, server, channel, user, user_name, command, dice, record,
        buttons, NULL, NULL, 1, 1, 0, 0 FROM n, journal WHERE command = '/attack';"""
    load("format-1", path, copies)
    tracemalloc.start()
    try:
        files.open_current(path).close()
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert query(path, "SELECT count(*) FROM journal WHERE command = 'attack'") == [3001]
    assert peak < 300_000


def test_a_grant_to_a_former_gm_doesnt_pass_to_their_successor(path):
    migrated(path, """UPDATE documents SET body = replace(body, '"gil"', '"hal"') WHERE kind = 'gms';""")
    assert members(path) == []


def test_a_fight_in_a_thread_learns_its_channel(path):
    migrated(
        path, """UPDATE documents SET body = replace(body, 'null', '"club>hall"') WHERE kind = 'grant';"""
    )
    assert [fight.get("parent") for fight in bodies(path, "fight")] == [None, "club>hall"]
    assert members(path) == ["#club>horror"] * 2


@pytest.mark.parametrize("damage", ["'{\"key\":'", "'[1]'", "'{}'", "CAST(x'ff' AS TEXT)"])
async def test_damaged_documents_dont_hold_up_the_rest(path, damage):
    load("format-1", path, f"UPDATE documents SET body = {damage} WHERE kind IN ('gms', 'grant', 'request');")
    async with Table.open(APP, path) as table:
        assert "Mei" in (await Seat(table).do(":in club/horror", ":as Ann", "/sheet show")).text


async def test_taking_back_a_join_takes_back_the_sharing(path):
    load("format-1", path)
    async with Table.open(APP, path) as table:
        seat = Seat(table)
        await seat.do(
            ":in club/horror", ":as Gil", *["/undo"] * 3, "/sheet show 阿虎", "/undo", "/sheet show Mei"
        )
        await seat.refused("/sheet show 阿虎")


async def test_an_old_log_keeps_its_columns(path):
    load("format-1", path)
    async with Table.open(APP, path) as table:
        seat = Seat(table)
        await seat.do(":in club/horror", ":as Bob", "/log export:csv")
        log = seat.reply.message.file.content.decode()
    assert '"Ann","Mei climbs 3 m: 6 successes against DC 4","the east wall","DEX 4 + Athletics 3' in log
    assert "77777" not in log


async def test_fatigue_becomes_points_on_the_sheet_and_in_its_history(path):
    tired = """UPDATE documents SET body = json_set(body, '$.ratings.fatigue', 3) WHERE key = 'ann/mei';
        UPDATE journal SET undo = replace(undo, '"ratings":{', '"ratings":{"fatigue":2,') WHERE command = '/damage'
        AND channel = 'club>horror';"""
    load("format-1", path, tired)
    async with Table.open(APP, path) as table:
        seat = Seat(table)
        assert "fatigue 3" in (await seat.do(":in club/horror", ":as Gil", "/sheet show Mei")).text.lower()
        assert "fatigue 2" in (await seat.do("/undo", "/sheet show Mei")).text.lower()


def test_it_leaves_the_indexes_triggers_and_views_of_a_new_database(path):
    indexes = "SELECT sql FROM sqlite_master WHERE type != 'table' AND sql IS NOT NULL ORDER BY name"
    migrated(path, "")
    files.open_current(new := path.with_name("new.db")).close()
    assert query(path, indexes) == query(new, indexes)
