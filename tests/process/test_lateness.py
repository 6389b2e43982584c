"""What Discord has reported as failed changes nothing, whatever the host's clock says."""

import asyncio
import signal

import pytest

from tests.loopback import wire
from tests.loopback.interactions import Response
from tests.loopback.ledger import NEW_SHEET, WOUND, WOUNDED, wounds_on_disk
from tests.loopback.stand_in import DISCORDS_DEADLINE
from tests.loopback.waiting import until

pytestmark = pytest.mark.usefixtures("punctual")

TOO_LONG = DISCORDS_DEADLINE + 0.3


@pytest.mark.parametrize("clock_ahead", [0, -3600, 3600])
async def test_a_command_that_expired_while_the_gateway_was_down(
    discord, launcher, ann, monkeypatch, clock_ahead
):
    monkeypatch.setattr(wire, "clock_ahead", clock_ahead)
    async with launcher.serve() as bot:
        assert "Ox is ready" in (await ann.do(NEW_SHEET)).text
        discord.interactions.deadline = DISCORDS_DEADLINE
        reconnecting = discord.fail("GET /gateway", held=asyncio.Event())
        discord.gateway.cut()
        expired = await ann.send(WOUND)
        await asyncio.sleep(TOO_LONG)
        await until(lambda: reconnecting.hits)
        await ann.send(WOUND)
        reconnecting.held.set()
        await until(lambda: ann.channel.showing(WOUNDED) and expired.attempts)
        await bot.stop()
    assert await wounds_on_disk(launcher.database, [ann]) == [1]


async def test_a_command_that_expired_while_the_host_stalled(discord, launcher, bot, ann):
    await ann.do(NEW_SHEET)
    discord.interactions.deadline = DISCORDS_DEADLINE
    bot.process.send_signal(signal.SIGSTOP)
    await ann.send(WOUND)
    await asyncio.sleep(TOO_LONG)
    bot.process.send_signal(signal.SIGCONT)
    await until(lambda: "too late" in bot.log)
    assert await wounds_on_disk(launcher.database, [ann]) == [0]


async def test_a_command_that_expired_while_it_was_in_hand(discord, bot, ann):
    download = discord.fail("GET /attachments", held=asyncio.Event())
    discord.fail("/callback", 404, code=10062)
    await ann.send("/sheet new Ox game:soterion", file=b"Health 10, hp 20")
    await asyncio.sleep(TOO_LONG)
    download.held.set()
    await until(lambda: "too late" in bot.log)
    assert "Ox" not in (await ann.do("/sheet list")).text


async def test_a_command_that_only_looks_late_still_acts(launcher, bot, ann, monkeypatch):
    await ann.do(NEW_SHEET)
    monkeypatch.setattr(wire, "clock_ahead", -3600)
    await ann.do(WOUND)
    await until(lambda: ann.channel.showing(WOUNDED))
    assert await wounds_on_disk(launcher.database, [ann]) == [1]


async def test_a_late_list_of_a_full_fight_fits_in_a_user_installs_follow_ups(discord, bot, monkeypatch):
    channel = discord.channels.create(has_bot=False)
    names = [f"Guard {first}{second}" for first in "ABCDEFGHIJ" for second in "abcdefghij"]
    adding = (f"/fight add {name} init:5" for name in names)
    await discord.player("Gil", channel).do("/fight start game:d10", *adding)
    monkeypatch.setattr(wire, "clock_ahead", -3600)
    shown = await discord.player("Ann", channel).send("/fight show")
    assert (await shown.answer())["type"] == Response.DEFERRAL
    await shown.reply()
    await bot.stop()
    listed = "\n".join(each.text for each in shown.follow_ups if each.private)
    assert [name for name in names if name not in listed] == []


async def test_a_late_reply_has_its_file_in_a_follow_up(bot, anyone, monkeypatch):
    await anyone.do("/roll 1d6")
    monkeypatch.setattr(wire, "clock_ahead", -3600)
    late = await anyone.send("/log export:csv")
    assert (await late.answer())["type"] == Response.DEFERRAL
    (file,) = await until(lambda: late.follow_ups)
    assert late.original.text
    assert file.private
    assert b"1d6" in next(iter(file.files.values()))
