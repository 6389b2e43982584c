"""`eightup backup` and `eightup restore`."""

import asyncio

from tests.loopback.ledger import WOUND, Ledger
from tests.store.sql import query


async def test_a_backup_taken_during_play_is_restored_whole(launcher):
    ledger = Ledger(launcher, players=10)
    backup = launcher.folder / "evening.db"
    before = set()

    async def back_up():
        before.update(each.id for each in ledger.acknowledged)
        return await launcher.eightup("backup", backup)

    async with launcher.serve() as bot:
        await ledger.make_sheets()
        assert await ledger.interrupt_play(back_up) == (0, f"Backed up to {backup}\n", "")
        await asyncio.gather(*(player.do(WOUND) for player in ledger.players))

        status, _, log = await launcher.eightup("restore", backup)
        assert status == 78
        assert "Stop the bot" in log
        await bot.kill()

    status, output, _ = await launcher.eightup("restore", backup)
    assert status == 0
    replaced = query(output.split()[-1], "SELECT interaction FROM journal")
    assert set(map(str, replaced)) >= {each.id for each in ledger.acknowledged}
    async with launcher.serve():
        restored = await ledger.audit()
    assert before <= restored < set(map(str, replaced))


async def test_a_backup_with_db_needs_nothing_from_the_current_folder(launcher):
    await launcher.eightup("play", "--json", "--db", launcher.database, typed="/roll 1d6\n")
    (launcher.folder / ".env").write_text("DISCORD_TOKEN=a.b.c", encoding="utf-16")
    status, output, _ = await launcher.eightup(
        "backup", "--db", launcher.database, DISCORD_TOKEN=None, EIGHTUP_DB=None
    )
    assert status == 0
    assert query(output.split()[-1], "SELECT command FROM journal") == ["roll"]


async def test_a_backup_of_an_empty_file_fails_in_one_line(launcher):
    launcher.database.touch()
    status, output, log = await launcher.eightup("backup")
    assert (status, output, len(log.splitlines())) == (78, "", 1)
    assert "it is empty" in log
