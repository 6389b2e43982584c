import sqlite3
from contextlib import closing

import discord

from tests.support.discord_limits import walk
from tests.support.evening import components_of, text_of


def menus_of(message):
    return {each["placeholder"]: each for each in walk(components_of(message)) if "options" in each}


async def test_a_pick_turns_the_page_in_place(evening):
    shown = await evening.say("Ann", "/rules")
    menu = menus_of(shown.response)["Soterion"]
    value = next(each["value"] for each in menu["options"] if each["label"] == "crushing")
    await evening.member("Ann").select(shown.response, [value], custom_id=menu["custom_id"])
    (page,) = evening.history("Ann")
    assert "Crush" in text_of(page)
    assert not evening.history("Eve")


async def test_undo_is_a_message_command_with_the_buttons_rights(evening):
    await evening.say("Gwen", "/fight start soterion")
    await evening.say("Gwen", "/fight add Orc hp:20")
    hurt = await evening.say("Gwen", "/damage Orc amount:5")
    refused = await evening.member("Eve").context_menu(evening.channel, "Undo", hurt.response)
    assert refused.ephemeral
    assert "15/20" in text_of((await evening.say("Gwen", "/sheet show Orc")).response)
    await evening.member("Gwen").context_menu(evening.channel, "Undo", hurt.response)
    assert "20/20" in text_of((await evening.say("Gwen", "/sheet show Orc")).response)


async def test_details_shows_each_reader_what_they_may_know(evening):
    await evening.say("Gwen", "/gm claim")
    rolled = await evening.say("Gwen", "/roll 1d1000 secret:gm", dice=[777])
    notice = evening.history("Eve")[-1]
    assert rolled.acknowledged
    for name, knows in (("Gwen", True), ("Eve", False)):
        details = await evening.member(name).context_menu(evening.channel, "Details", notice)
        assert details.ephemeral
        assert ("777" in text_of(details.response)) == knows


async def test_commands_are_synced_with_their_chinese_names(evening):
    (sync,) = evening.sent("PUT", "/commands")
    names = {each["name"]: each["name_localizations"] for each in sync.json}
    assert names["roll"] == {"zh-CN": "掷骰", "zh-TW": "擲骰"}
    assert names["Undo"]["zh-CN"] == "撤销"


async def test_a_tracker_that_is_an_embed_keeps_updating(evening, tmp_path):
    await evening.say("Gwen", "/fight start soterion")
    old = await evening.env.bot.get_channel(evening.channel.id).send(embed=discord.Embed(title="Gathering"))
    await evening.env.settle()
    with closing(sqlite3.connect(next(tmp_path.rglob("*.db")))) as database, database:
        database.execute(
            "UPDATE documents SET body = json_set(body, '$.message', ?) WHERE kind = 'post'", [old.id]
        )
    await evening.restart()
    await evening.say("Gwen", "/fight add Orc hp:20")
    tracker = next(message for message in evening.history("Eve") if message.id == old.id)
    assert not tracker.embeds
    assert "Orc" in text_of(tracker)


async def test_a_start_with_nothing_to_sync_converts_nothing(evening, monkeypatch):
    monkeypatch.setattr("bot.text.catalogue.traditional", None)
    await evening.restart()
    assert (await evening.say("Gwen", "/roll 1d6")).acknowledged
