"""Trackers and public notices, when Discord refuses, fails or slows the bot down."""

import pytest

from tests.loopback.rate_limits import DISCORDS_WINDOW
from tests.loopback.waiting import until
from tests.process.fights import FIGHT, tracker, trackers

EDIT = "PATCH .*/channels/"
OUTAGES = pytest.mark.parametrize("trouble", [{"status": 503}, {"hangs_up": True}], ids=str)


@pytest.fixture
async def first(bot, ann):
    """The tracker of Ann's fight, on the Orc's turn."""
    await ann.do(*FIGHT, "/fight next")
    return await tracker(ann.channel, "Orc")


async def test_a_fight_is_pinned_once(bot, ann, first):
    shown = await ann.do(*["/fight show"] * 3)
    await ann.do("/fight next")
    await bot.stop()
    assert trackers(ann.channel, "Elf") == [first, shown]
    assert not trackers(ann.channel, "Orc")
    assert (first.pinned, ann.channel.pin_notices) == (True, 1)


@pytest.mark.parametrize("code", [50083, 30046])
async def test_a_tracker_whose_edit_is_refused_is_sent_again(discord, ann, first, code):
    discord.fail(EDIT, 400, code=code)
    await ann.do("/fight next")
    second = await tracker(ann.channel, "Elf")
    assert first not in ann.channel.public
    await ann.do("/fight end")
    await until(lambda: "over" in second.text and not second.pinned)


async def test_a_forbidden_edit_is_not_tried_again(discord, bot, ann, first):
    forbidden = discord.fail(EDIT, 403, code=50013, times=9)
    await ann.do("/fight next")
    await until(lambda: trackers(ann.channel, "Elf"))
    assert await ann.do("/damage Orc amount:1") in trackers(ann.channel, "Elf"), (
        "the reply carries the tracker instead"
    )
    await bot.stop()
    assert forbidden.hits == 1


@OUTAGES
async def test_an_outage_leaves_no_tracker_stale(discord, ann, first, trouble):
    discord.fail(EDIT, **trouble)
    await ann.do("/fight next")
    assert await tracker(ann.channel, "Elf") is first


@OUTAGES
@pytest.mark.parametrize("takes_effect", [False, True])
async def test_a_notice_is_posted_once_through_an_outage(discord, bot, ann, trouble, takes_effect):
    await ann.do("/fight start game:d10")
    fault = discord.fail("POST .*/channels/", takes_effect=takes_effect, **trouble)
    await ann.do("/fight add Orc init:9 hp:5")
    await bot.stop()
    assert (fault.hits, len(ann.channel.showing("Orc joins"))) == (1, 1)
    assert "didn't arrive" not in bot.log


async def test_a_notice_is_posted_even_if_the_callers_own_reply_is_lost(discord, bot, ann):
    await ann.do("/fight start game:d10")
    discord.fail("/callback", 404, code=10062)
    await ann.send("/fight add Orc init:9 hp:5")
    await until(lambda: ann.channel.showing("Orc joins"))


async def test_a_pin_outlasts_an_outage(discord, bot, ann):
    discord.fail("PUT .*/pins/", 503)
    started = await ann.do("/fight start game:d10")
    await until(lambda: started.pinned)


@pytest.fixture
def discords_window(discord):
    discord.rate_limits.seconds = DISCORDS_WINDOW


@pytest.mark.usefixtures("discords_window")
async def test_quick_turns_keep_within_the_rate_limit_and_end_up_shown(discord, bot, ann, first):
    await ann.do(*["/fight next"] * 21)
    await until(lambda: "Round 11: Elf" in first.text)
    assert not discord.rate_limits.exceeded


async def test_forgetting_redraws_trackers_in_other_channels_and_servers(discord, bot, ann):
    tables = [discord.channels.create(ann.channel.server), discord.channels.create()]
    for channel, name in zip(tables, ("Mei", "Kit"), strict=True):
        gm = discord.player("Gil", channel)
        await gm.do(*FIGHT)
        await ann.at(channel).do(f"/sheet new {name} stats:STR 2, DEX 2, STA 2", "/fight join init:20")
        await gm.do("/fight next")
    drawn = [await tracker(tables[0], "Mei"), await tracker(tables[1], "Kit")]
    drawn.append(await gm.do("/fight show"))

    asking = await ann.do("/privacy forget")
    await ann.press(asking, next(iter(asking.buttons)))
    await until(lambda: not any(name in each.text for each in drawn for name in ("Mei", "Kit")))
    assert all("▶ **Orc**" in each.text for each in drawn)
