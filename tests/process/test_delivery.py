"""Whatever goes wrong between the bot and Discord, a change is applied once and its result is seen."""

import asyncio

import pytest

from tests.loopback.launcher import PATIENT, patched_bot
from tests.loopback.ledger import NEW_SHEET, WOUND, WOUNDED, wounds_on_disk
from tests.loopback.waiting import until


async def test_a_duplicate_event_acts_once_even_across_a_restart(launcher, anyone):
    async with launcher.serve() as bot:
        await anyone.do(NEW_SHEET)
        wound = await anyone.send(WOUND)
        await anyone.deliver(wound)
        await wound.answer()
        await anyone.deliver(wound)
        await anyone.do("/help")
        await bot.stop()
    async with launcher.serve() as bot:
        await anyone.deliver(wound)
        await anyone.do("/help")
        await bot.stop()
    assert wound.attempts == 1
    assert await wounds_on_disk(launcher.database, [anyone]) == [1]


async def test_a_double_tap_acts_once(launcher, bot, anyone):
    wound = await anyone.do(NEW_SHEET, WOUND, WOUND)
    taps = [await anyone.press(wound, "Undo") for _ in range(2)]
    assert [(await tap.reply()).private for tap in taps] == [False, True]
    assert await wounds_on_disk(launcher.database, [anyone]) == [1]


@pytest.mark.parametrize("takes_effect", [False, True])
@pytest.mark.parametrize("trouble", [{"status": 429}, {"status": 502}, {"hangs_up": True}], ids=str)
async def test_a_reply_that_is_retried_is_shown_once(discord, launcher, bot, anyone, trouble, takes_effect):
    await anyone.do(NEW_SHEET)
    fault = discord.fail("/callback", takes_effect=takes_effect, **trouble)
    wound = await anyone.send(WOUND)
    await until(lambda: wound.attempts == 1 + takes_effect)
    await bot.stop()
    assert (fault.hits, len(anyone.channel.showing(WOUNDED))) == (1, 1)
    assert "didn't arrive" not in bot.log
    assert await wounds_on_disk(launcher.database, [anyone]) == [1]


async def test_a_tracker_whose_answer_was_lost_is_not_posted_twice(discord, bot, ann):
    discord.fail("/callback", hangs_up=True, takes_effect=True)
    tracker = await ann.do("/fight start game:d10")
    await until(lambda: tracker.pinned)
    assert ann.channel.public == [tracker]


async def test_a_failed_reply_is_shown_once_at_the_next_command(discord, launcher, bot, anyone):
    await anyone.do(NEW_SHEET)
    discord.fail("/callback", 404, code=10062)
    await anyone.send(WOUND)
    await until(lambda: "didn't arrive (404, code 10062)" in bot.log)
    following = await anyone.send("/help")
    (shown,) = await until(lambda: following.follow_ups)
    assert shown.private
    assert WOUNDED in shown.text
    later = await anyone.send("/help")
    await later.answer()
    await bot.stop()
    assert not later.follow_ups
    assert await wounds_on_disk(launcher.database, [anyone]) == [1]


async def test_work_in_hand_is_answered_when_the_gateway_closes_for_good(discord, bot, ann):
    download = discord.fail("GET /attachments", held=asyncio.Event())
    in_hand = await ann.send("/sheet new Ox game:soterion", file=b"Health 10, hp 20")
    await until(lambda: download.hits)
    await discord.gateway.close(4010)
    await until(lambda: "Stopping" in bot.log)
    download.held.set()
    assert "Ox is ready" in (await in_hand.reply()).text


async def test_commands_sent_while_the_gateway_is_down_act_once(discord, launcher, bot, ann):
    await ann.do(NEW_SHEET)
    await discord.gateway.close(4000)
    await ann.do(WOUND)
    await until(lambda: discord.gateway.resumes == 1)
    discord.gateway.cut()
    await ann.do(WOUND)
    await until(lambda: len(ann.channel.showing(WOUNDED)) == 2)
    assert len(discord.gateway.identifies) == 1
    assert await wounds_on_disk(launcher.database, [ann]) == [2]


async def test_a_rejected_reply_is_logged_with_its_field_and_answered_plainly(discord, bot, anyone):
    discord.fail("/callback", 400, code=50035, message="Invalid Form Body", bad_field="components")
    answer = await anyone.do("/help")
    assert answer.private
    assert "wouldn't show" in answer.payload["content"]
    await until(lambda: "50035: Invalid Form Body In components: Not allowed here" in bot.log)


async def test_a_result_that_automod_blocks_counts_and_is_shown_privately(launcher, bot, anyone):
    await anyone.do(NEW_SHEET)
    anyone.channel.blocked_word = "damage"
    assert "don't repeat it" in (await anyone.do(WOUND)).payload["content"]
    following = await anyone.send("/help")
    (shown,) = await until(lambda: following.follow_ups)
    assert WOUNDED in shown.text
    assert await wounds_on_disk(launcher.database, [anyone]) == [1]


async def test_a_result_that_is_rejected_twice_is_given_up(discord, bot, ann):
    await ann.do(NEW_SHEET)
    discord.fail("/callback", 400)
    await ann.do(WOUND)
    discord.fail("POST .*/webhooks/", 400)
    second = await ann.send("/help")
    (apology,) = await until(lambda: second.follow_ups)
    assert "wouldn't show" in apology.text
    third = await ann.send("/help")
    await third.answer()
    await bot.stop()
    assert not third.follow_ups


async def test_a_result_is_still_posted_when_its_deferral_fails(discord, launcher, anyone):
    launcher.program = patched_bot(PATIENT | {"bot.cogs.delivery._DEFER_AFTER_SECONDS": 0})
    async with launcher.serve():
        download = discord.fail("GET /attachments", held=asyncio.Event())
        deferral = discord.fail("/callback", 400)
        slow = await anyone.send("/sheet new Ox game:soterion", file=b"Health 10, hp 20")
        await until(lambda: deferral.hits)
        download.held.set()
        assert "Ox is ready" in (await slow.reply()).text
