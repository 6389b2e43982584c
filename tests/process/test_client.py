"""What a player's Discord client does with the bot's messages: menus, lock screens, hints and pictures."""

import re

from bot.text import Text, word
from tests.loopback import wire
from tests.loopback.channels import Message
from tests.loopback.interactions import Response
from tests.loopback.waiting import until
from tests.process.fights import FIGHT

ATTACHMENT = "https://cdn.discordapp.com/attachments/1/2/mei.png"


def lock_screens(player):
    return [shown for user, shown in player.channel.notifications if user == player.user["id"]]


async def test_text_with_no_name_is_dropped_when_every_option_is_optional(bot, ann):
    await ann.do("/sheet sample")
    assert (await (await ann.send("/sheet set gold 5")).answer())["type"] == Response.MODAL
    assert "gold 5" in (await ann.do("/sheet set stats:gold 5")).text


async def test_a_sheet_rolls_the_same_skill_twice_running(bot, anyone):
    sheet = await anyone.do("/sheet sample", "/sheet show")
    before = sheet.text, sheet.buttons, [menu["custom_id"] for menu in sheet.menus]
    for _ in range(2):
        rolled = await anyone.choose(sheet, "Athletics")
        assert "Athletics" in (await rolled.reply()).text
        await until(lambda: not sheet.picked)
    assert (sheet.text, sheet.buttons, [menu["custom_id"] for menu in sheet.menus]) == before


async def test_a_menu_is_freed_after_a_refusal(discord, bot, ann):
    bob = discord.player("Bob", ann.channel)
    await ann.do("/fight start game:d10", "/fight add Orc init:1 hp:5")
    await bob.do("/sheet sample", "/fight join init:20")
    card = await ann.do("/fight next")
    await until(lambda: card.colour)

    refused = await discord.player("Eve", ann.channel).choose(card, "Orc")
    assert (await refused.reply()).private
    await until(lambda: not card.picked)


async def test_a_menu_is_freed_after_a_box_that_is_cancelled(bot, ann):
    # Too many entries for a box to list, so they come as menus.
    imps = (f"/npc new Imp{first}{second} game:d10 stats:STA 2" for first in "abcdef" for second in "abcde")
    tracker = await ann.do(*imps, "/fight start game:d10")
    panel = await (await ann.press(tracker, "GM view")).reply()
    bestiary = await (await ann.press(panel, "Add NPCs")).reply()
    for _ in range(2):
        opened = await ann.choose(bestiary, "Impaa")
        assert (await opened.answer())["type"] == Response.MODAL
        await until(lambda: not bestiary.picked)


async def test_a_menu_beside_a_file_is_freed(bot, ann):
    sheet = await ann.do("/sheet sample", "/sheet show")
    sheet.files = {"in-full.txt": b"The rest"}
    sheet.payload["components"].append({"type": 13, "file": {"url": "attachment://in-full.txt"}})
    await ann.choose(sheet, "Athletics")
    await until(lambda: not sheet.picked)


async def test_a_lock_screen_says_whose_turn_it_is(discord, bot, anyone):
    bob = discord.player("Bob", anyone.channel)
    await anyone.do(*FIGHT)
    await bob.do("/sheet sample", "/fight join init:5")
    orcs = await anyone.do("/fight next")
    await anyone.press(orcs, "End turn")
    await until(lambda: lock_screens(bob))
    card = anyone.channel.public[-1]
    (shown,) = lock_screens(bob)
    assert shown.startswith(f"<@{bob.user['id']}> Round 1: Mei")
    await until(lambda: card.colour)
    assert not card.payload["content"]
    assert "End turn" in card.buttons


async def test_a_ping_that_follows_a_reply_reaches_a_lock_screen(discord, bot, anyone):
    bob = discord.player("Bob", anyone.channel)
    await anyone.do("/gm claim")
    await bob.do("/sheet sample game:d10", "/party join")
    request = await anyone.do("/ask climb rope")
    await until(lambda: request.colour)
    assert "climb" in lock_screens(bob)[0]

    await bob.press(request, "Roll")
    (shown,) = await until(lambda: lock_screens(anyone))
    assert "Ann" in shown
    await until(lambda: all(each.colour for each in anyone.channel.public))


async def test_a_ping_whose_layout_is_rejected_can_still_be_played(discord, bot, ann):
    bob = discord.player("Bob", ann.channel)
    await ann.do(*FIGHT)
    await bob.do("/sheet sample", "/fight join init:20")
    discord.fail("PATCH .*@original", 400)
    card = await ann.do("/fight next")
    await until(lambda: "Couldn't lay out" in bot.log)
    await (await discord.player("Eve", ann.channel).choose(card, "Orc")).answer()
    await until(lambda: not card.picked)
    assert "Mei's turn ends" in (await (await bob.press(card, "End turn")).reply()).text


async def test_hints_are_mentions_of_the_registered_commands_even_after_a_restart(discord, launcher, ann):
    for _ in range(2):
        async with launcher.serve():
            ids = {command["name"]: command["id"] for command in discord.application.commands}
            assert f"</fight start:{ids['fight']}>" in (await ann.do("/fight show")).text
            assert f"</roll:{ids['roll']}> `4d6kh3`" in (await ann.do("/help")).text
    assert discord.application.syncs == 1


async def test_what_a_user_types_never_becomes_a_mention(bot, ann):
    for line in (
        "/roll 1d6 # `/fight add` `\x05/fight add` </fight add:1>",
        "/rules /fight add",
        "/help /roll 1d6",
    ):
        assert not re.search(r"(?<!\\)</(fight|roll)", (await ann.do(line)).text)


async def test_a_portrait_copied_from_discord_outlasts_its_signature(bot, ann):
    await ann.do("/sheet sample")
    shown = await ann.do(
        f"/sheet set stats:portrait {ATTACHMENT}?ex=65d903de&is=65c68ede&hm=2481f30d&", "/sheet show"
    )
    assert shown.picture == ATTACHMENT
    elsewhere = "https://example.com/attachments/picture?id=7"
    assert (await ann.do(f"/sheet set stats:portrait {elsewhere}", "/sheet show")).picture == elsewhere


async def test_undo_and_details_turn_down_another_bots_message(bot, ann):
    wound = await ann.do("/sheet sample", "/damage Mei amount:1")
    for custom_id in ("9" * 30, wound.buttons["Undo"]):
        row = {"type": 1, "components": [{"type": 2, "style": 1, "label": "Go", "custom_id": custom_id}]}
        theirs = Message(
            ann.channel, {"content": "Hi", "components": [row]}, {}, author=wire.user("7", "other")
        )
        for name in ("Undo", "Details"):
            answer = await (await ann.use_on(theirs, name)).reply()
            assert answer.text == word(Text("message.unknown"), "en")


async def test_a_button_with_an_id_too_large_to_store_is_turned_down(bot, ann):
    row = {"type": 1, "components": [{"type": 2, "style": 1, "label": "Go", "custom_id": f"{2**63}:0"}]}
    pressed = await ann.press(Message(ann.channel, {"content": "Hi", "components": [row]}, {}), "Go")
    assert "erased" in (await pressed.reply()).text


async def test_a_double_tap_ends_one_turn_and_leaves_its_result(discord, bot, anyone):
    card = await anyone.do(*FIGHT, "/fight next")
    discord.one_way_seconds = 0.02
    first, second = await anyone.press(card, "End turn"), await anyone.press(card, "End turn")
    assert "earlier turn. It is now round 1, Elf's turn" in (await second.reply()).text
    assert await first.reply() is card
    await until(lambda: anyone.channel.showing("▶ Round 1: Elf's turn"))
    await bot.stop()
    assert card.text == "Orc's turn ends."
