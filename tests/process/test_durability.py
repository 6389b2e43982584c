"""Kills, stops, a full disk and a locked file lose nothing that was acknowledged."""

import asyncio
import resource
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest

from tests.loopback.interactions import Response
from tests.loopback.ledger import NEW_SHEET, WOUND, WOUNDED, Ledger, wounds_on_disk
from tests.loopback.waiting import until


@contextmanager
def locked(database):
    with closing(sqlite3.connect(database, isolation_level=None, timeout=30)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


async def test_kills_under_load_lose_no_acknowledged_change(launcher):
    ledger = Ledger(launcher, players=20)
    assert await ledger.kill_repeatedly(3) == set()
    assert len(ledger.acknowledged) > 60


async def test_sigterm_under_load_acknowledges_all_that_it_saved(launcher, bot):
    ledger = Ledger(launcher, players=20)
    await ledger.make_sheets()
    status, _ = await ledger.interrupt_play(bot.stop)
    assert status == 0
    assert await ledger.audit() == {each.id for each in ledger.acknowledged}


async def test_sigterm_finishes_the_work_in_hand_and_turns_new_work_away(discord, launcher, bot, ann):
    download = discord.fail("GET /attachments", held=asyncio.Event())
    in_hand = await ann.send("/sheet new Ox game:soterion", file=b"Health 10, hp 20")
    await until(lambda: download.hits)
    bot.process.terminate()
    await until(lambda: "Stopping" in bot.log)
    assert "restarting" in (await ann.do("/roll 2d6")).text
    download.held.set()
    assert "Ox is ready" in (await in_hand.reply()).text
    assert (await bot.finish())[0] == 0

    async with launcher.serve():
        listing = await ann.send("/sheet list")
        assert "Ox" in (await listing.reply()).text
        await ann.do("/help")
        assert not listing.follow_ups, "its delivery was recorded before stopping"


async def test_a_result_cut_off_by_a_kill_is_shown_after_the_restart(discord, launcher, anyone):
    async with launcher.serve() as bot:
        await anyone.do(NEW_SHEET)
        reply = discord.fail("/callback", held=asyncio.Event())
        await anyone.send(WOUND)
        await until(lambda: reply.hits)
        await bot.kill()
    async with launcher.serve():
        following = await anyone.send("/help")
        await until(lambda: any(WOUNDED in message.text for message in following.follow_ups))
    assert await wounds_on_disk(launcher.database, [anyone]) == [1]


@pytest.mark.skipif(sys.platform != "linux", reason="prlimit is Linux's")
async def test_a_disk_that_takes_no_more_is_reported_and_play_resumes(launcher, bot, ann):
    await ann.do(NEW_SHEET, WOUND)
    usual = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
    refused = await ann.do(WOUND)
    assert refused.private
    assert "can't be written, so nothing was rolled or changed" in refused.text
    await until(lambda: f"Can't write to {launcher.database}" in bot.log)

    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, usual)
    assert WOUNDED in (await ann.do(WOUND)).text
    assert await wounds_on_disk(launcher.database, [ann]) == [2]


@pytest.mark.usefixtures("punctual")
async def test_a_locked_file_is_reported_and_play_resumes(launcher, bot, ann):
    await ann.do(NEW_SHEET)
    with locked(launcher.database):
        waiting = await ann.send(WOUND)
        typing = await ann.complete("/damage O")
        assert "Ox" in await typing.choices()
        assert "locked, so nothing was rolled or changed" in (await waiting.reply()).text
    assert WOUNDED in (await ann.do(WOUND)).text
    assert await wounds_on_disk(launcher.database, [ann]) == [1]


@pytest.mark.usefixtures("punctual")
async def test_a_slow_command_is_deferred_privately_and_its_result_posted_apart(launcher, bot, anyone):
    await anyone.do(NEW_SHEET)
    with locked(launcher.database):
        slow = await anyone.send(WOUND)
        assert (await slow.answer())["type"] == Response.DEFERRAL
    assert (await slow.reply()).private
    await until(lambda: anyone.channel.showing(WOUNDED))
    assert await wounds_on_disk(launcher.database, [anyone]) == [1]
