"""What is kept, and for how long."""

import pytest

from bot import limits
from bot.store import journal, upkeep
from tests.loopback.ledger import NEW_SHEET, WOUND
from tests.store.sql import query

SERVERS = "SELECT server FROM documents UNION SELECT server FROM journal"


@pytest.fixture
async def two_servers(seat, table, monkeypatch):
    monkeypatch.setattr(upkeep, "_SLICE", 2)
    for server in ("away", "home"):
        await seat.do(f":in {server}/table", NEW_SHEET, *[WOUND] * 4)
    await table.take_attendance({"away", "home"})


@pytest.fixture
def servers_after(two_servers, table, clock, path):
    async def wait(days):
        clock.pass_days(days)
        await table.tidy()
        return query(path, SERVERS)

    return wait


async def test_a_server_is_erased_30_days_after_removing_the_bot(table, servers_after, path):
    await table.left("away")
    assert await servers_after(29.9) == ["away", "home"]
    assert await servers_after(0.2) == ["home"]
    assert query(path, "SELECT id FROM servers") == ["home"]


async def test_a_removal_while_the_bot_was_off_counts_from_when_it_is_noticed(table, clock, servers_after):
    clock.pass_days(100)
    await table.take_attendance({"home"})
    assert await servers_after(20) == ["away", "home"]
    await table.take_attendance({"home"})
    assert await servers_after(11) == ["home"]


async def test_a_server_that_is_only_quiet_or_down_is_kept(table, servers_after):
    await table.take_attendance({"away", "home"})
    assert await servers_after(400) == ["away", "home"]


async def test_a_server_that_adds_the_bot_again_is_kept(table, servers_after):
    await table.left("away")
    await table.joined("away")
    assert await servers_after(31) == ["away", "home"]


async def test_a_server_where_someone_has_played_since_is_kept(seat, table, clock, servers_after):
    await table.left("away")
    clock.pass_days(1)
    await seat.do(":in away/table", "/roll 2d6")
    assert await servers_after(60) == ["away", "home"]


async def test_old_edits_go_but_the_log_and_other_peoples_stay(seat, path, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_DEPTH", 3)
    await seat.do(":as Bob", NEW_SHEET, ":as Ann", NEW_SHEET, *[WOUND] * 5)
    assert query(path, "SELECT user FROM journal WHERE undo IS NOT NULL ORDER BY id") == ["bob", *["ann"] * 3]
    assert query(path, "SELECT count(*) FROM journal") == [7]
    await seat.do(*["/undo"] * 3)
    assert "too old" in await seat.refused("/undo")


async def test_a_deleted_document_keeps_its_row_only_while_that_can_be_undone(seat, table, path, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_DEPTH", 1)
    deleted = "SELECT kind FROM documents WHERE body IS NULL"
    await seat.do("/macro save hit text:2d6", "/macro delete hit")
    await table.tidy()
    assert query(path, deleted) == ["macro"]
    await seat.do(NEW_SHEET)
    await table.tidy()
    assert query(path, deleted) == []


@pytest.mark.parametrize("was_installed", [False, True])
async def test_a_place_without_the_bot_is_erased_after_a_silent_year(seat, table, clock, path, was_installed):
    await table.joined("home")
    if was_installed:
        await table.left("visited")
    clock.pass_days(1)
    await seat.do(NEW_SHEET, ":in visited/table", NEW_SHEET)
    for _ in range(2):
        clock.pass_days(364)
        await table.tidy()
        await seat.do("/sheet show")
    clock.pass_days(366)
    await table.tidy()
    assert query(path, SERVERS) == ["home"]


async def test_a_change_can_be_taken_back_for_90_days(seat, table, clock):
    await seat.do(NEW_SHEET, WOUND)
    clock.pass_days(2)
    await seat.do(WOUND)
    clock.pass_days(89)
    await table.tidy()
    await seat.do("/undo")
    assert "too old" in await seat.refused("/undo")


async def test_large_changes_dont_fill_the_disk_and_the_latest_can_be_taken_back(seat, path, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_BYTES", 4000)
    monkeypatch.setattr(journal, "_LARGE_UNDO", 100)
    monkeypatch.setattr(journal, "_PAGE_BYTES", 100)
    weapons = "; ".join(f"weapon {'w' * 30}{'x' * n} = Brawl(Hands)" for n in range(6))
    await seat.do(":as Bob", NEW_SHEET, ":as gm")
    for channel in ("one", "two"):
        await seat.do(f":in home/{channel}", "/gm claim", "/fight start d10")
        horde = f"/fight add Orc count:50 init:1 hp:99 stats:STR 1; {weapons}"
        await seat.do(
            *[horde, "/fight end", "/fight start d10"] * 4, horde, "/damage Orc amount:6", "/fight end"
        )
    assert query(path, "SELECT sum(length(undo)) FROM journal WHERE user = 'gm'") <= [4000]
    assert (await seat.do("/undo", "/sheet show Orc 7")).result["intact"] == 93
    await seat.do(":in home/main", ":as Bob", "/undo")


async def test_a_small_change_to_large_sheets_keeps_little(seat, path):
    weapons = "; ".join(f"weapon {'w' * 30}{'x' * n} = Brawl(Hands)" for n in range(10))
    await seat.do("/fight start d10", f"/fight add Orc count:100 init:1 hp:99 stats:STR 1; {weapons}")
    await seat.do("/damage Orc amount:1")
    assert query(path, "SELECT length(undo) FROM journal ORDER BY id DESC LIMIT 1") < [10_000]
