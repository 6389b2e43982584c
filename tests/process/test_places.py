"""Playing in servers, threads and direct messages, and where the bot is only user-installed."""

import pytest

from tests.loopback.interactions import Response
from tests.loopback.waiting import until
from tests.process.fights import FIGHT, tracker


@pytest.mark.parametrize("server_install", [False, True])
async def test_an_install_with_no_bot_user_plays_through_replies_alone(discord, bot, server_install):
    channel = discord.channels.create(has_bot=False, server_install=server_install)
    gm, ann = discord.player("Gil", channel), discord.player("Ann", channel)
    assert "8 dice" in (await ann.do("/sheet sample", "/roll DEX+Athletics(Climbing) dc4")).text

    request = await gm.do("/ask climb rope")
    answer = await ann.press(request, "Roll")
    assert (await answer.answer())["type"] == Response.UPDATE
    assert "Mei" in request.text
    assert "Waiting" not in request.text

    turn = await gm.do(*FIGHT, "/fight next")
    assert "▶ **Orc**" in turn.text
    await gm.press(turn, "End turn")
    await until(lambda: channel.showing("▶ Round 1: Elf's turn"))
    assert turn.text == "Orc's turn ends."
    await bot.stop()
    assert not [line for line in discord.requests if "/channels/" in line]


async def test_cards_are_kept_up_to_date_in_a_user_install(discord, bot):
    channel = discord.channels.create(has_bot=False)
    gm, ann, bob = (discord.player(name, channel) for name in ("Gil", "Ann", "Bob"))
    steps = await (await gm.press(await gm.do("/gm claim"), "First steps")).reply()
    await gm.press(steps, "Invite the players")
    await until(lambda: channel.showing("Join Gil's game"))
    (invitation,) = channel.showing("Join Gil's game")
    await ann.do("/sheet sample d10")
    await ann.press(invitation, "Join")
    await until(lambda: "**Mei** · Ann" in invitation.text)

    offer = await bob.do("/sheet new Kit game:d10 stats:STA 2", "/party join", "/damage Mei amount:1")
    await until(lambda: offer.colour)
    await ann.press(offer, "Apply to Mei")
    await until(lambda: "Ann applies it" in offer.text)
    assert not offer.buttons


async def test_a_direct_message_is_a_server_of_its_own(discord, bot, ann):
    alone = ann.at(discord.channels.direct())
    assert "8 dice" in (await alone.do("/sheet sample", "/roll DEX+Athletics(Climbing) dc4")).text
    assert "Mei" not in (await ann.do("/sheet list")).text
    await alone.do(*FIGHT, "/fight next")
    await until(lambda: alone.channel.showing("▶ **Orc**"))


async def test_a_thread_has_its_parents_gm_and_its_own_fight(discord, bot, ann):
    await ann.do("/gm claim")
    thread = discord.channels.thread(ann.channel)
    assert (await discord.player("Bob", thread).do("/fight start game:d10")).private
    await ann.at(thread).do(*FIGHT, "/fight next")
    first = await tracker(thread, "Orc")
    assert "no fight" in (await ann.do("/fight show")).text

    thread.archived = True
    await ann.at(thread).do("/fight next")
    assert await tracker(thread, "Elf") is first


async def test_a_caller_whose_replies_are_forced_private_is_told_why_once(discord, bot):
    hidden = discord.player("Ann", discord.channels.create(has_bot=False, external_apps=False))
    seen = discord.player("Bob", discord.channels.create(has_bot=False))
    for player in (hidden, seen):
        await player.do("/help", *FIGHT, "/fight next")
    await bot.stop()
    assert not hidden.channel.public
    assert [
        sum("Use External Apps" in each.text for each in player.channel.messages.values())
        for player in (hidden, seen)
    ] == [1, 0]


async def test_a_channel_that_lacks_a_field_still_plays(discord, bot, ann):
    for field in ("owner_id", "name", "message_count", "member_count", "thread_metadata"):
        thread = discord.channels.thread(ann.channel, omitted=(field,))
        assert "8" in (await ann.at(thread).do("/roll 1d1+7")).text
    assert "8" in (await ann.at(discord.channels.create(omitted=("position",))).do("/roll 1d1+7")).text


async def test_an_unreadable_event_is_skipped(discord, bot, ann):
    await ann.do("/help")
    server = ann.channel.server
    await discord.gateway.dispatch("THREAD_CREATE", {"id": "5", "guild_id": server, "type": 11}, server)
    await ann.at(discord.channels.thread(ann.channel, omitted=("parent_id",))).send("/help")
    assert "8" in (await ann.do("/roll 1d1+7")).text
    await until(lambda: bot.log.count("Skipped an unreadable") == 2)
    assert len(discord.gateway.identifies) == 1


async def test_a_picked_choice_reads_with_more_typed_after_it(bot, ann):
    await ann.do("/sheet sample")
    picked = await ann.pick("/roll cli", "climb")
    assert "STR + Athletics (Climbing)" in picked
    assert "DC: rope or ladder 1" in (await ann.do(f"{picked} rope")).text
    again = await ann.pick(f"{picked} br", "climb brick-wall")
    assert "DC 5" in (await ann.do(f"{again} slippery")).text


async def test_a_private_thread_plays_through_replies_until_the_gm_invites_the_bot(discord, bot, ann):
    thread = discord.channels.thread(ann.channel, private=True)
    gm, bob = ann.at(thread), discord.player("Bob", thread)

    def reminders():
        return [each for each in thread.messages.values() if "private thread" in each.text]

    await bob.do("/roll 1d6", "/help")
    assert not reminders()
    assert "▶ **Orc**" in (await gm.do(*FIGHT, "/fight next")).text
    await bob.do("/roll 1d6 secret:gm")
    await until(lambda: thread.showing("secret") and reminders())
    assert not [line for line in discord.requests if "/channels/" in line]

    await gm.mention_bot()
    await gm.do("/fight next")
    await tracker(thread, "Elf")

    await gm.remove_bot()
    asked = len(discord.requests)
    await bob.do("/roll 1d6 secret:gm")
    await gm.do("/fight next")
    await bot.stop()
    assert not [line for line in discord.requests[asked:] if "/channels/" in line]
    assert [each.private for each in reminders()] == [True]


async def test_a_user_installs_last_card_loses_its_controls_when_the_fight_ends(discord, bot):
    channel = discord.channels.create(has_bot=False)
    gm = discord.player("Gil", channel)
    await gm.do(*FIGHT, "/fight next")
    await until(lambda: channel.showing("▶ Round 1: Orc's turn"))
    await gm.press(channel.showing("▶ Round 1: Orc's turn")[-1], "End turn")
    await until(lambda: any(each.buttons for each in channel.showing("▶ Round 1: Elf's turn")))
    (card,) = channel.showing("▶ Round 1: Elf's turn")
    await gm.do("/fight end")
    await until(lambda: not card.buttons)
