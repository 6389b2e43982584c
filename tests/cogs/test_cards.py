"""The rules that every card follows."""

import pytest

from tests.support.discord_limits import THUMBNAIL, walk
from tests.support.evening import components_of, controls_of, fields_of, labels_of, pings_of, text_of

KIT = "/sheet new Kit game:soterion stats:hp 20"


def latest(evening, name="Onlooker"):
    return evening.history(name)[-1]


def as_it_is_now(evening, result):
    return next(each for each in evening.history("Onlooker") if each.id == result.response.id)


def first_sent(evening):
    """The words of the latest reply, as a lock screen got them."""
    return evening.sent("POST", "/callback")[-1].json["data"]["content"]


async def a_party(evening):
    await evening.say("Gus", "/gm claim")
    await evening.say("Ann", KIT)
    await evening.say("Ann", "/party join")
    await evening.say("Bob", KIT.replace("Kit", "Ren"))
    await evening.say("Bob", "/party join")


async def test_the_answer_is_a_heading_and_the_working_is_small(evening):
    rolled = await evening.say("Ann", "/roll 1d20+5 dc15 # spot", dice=[11])
    assert text_of(rolled.response).splitlines() == [
        "### ✅ Ann succeeds: 16 against 15",
        "“spot”",
        "-# 1d20 (11) + 5",
    ]


async def test_several_results_have_no_heading(evening):
    assert "###" not in text_of((await evening.say("Ann", "/roll 1d6; 1d8")).response)


@pytest.mark.parametrize(("damage", "bar"), [(1, "🟩🟩🟩🟩⬛"), (10, "🟨🟨🟨⬛⬛"), (19, "🟥⬛⬛⬛⬛")])
async def test_a_wound_shows_the_bar(evening, damage, bar):
    await evening.say("Ann", KIT)
    assert text_of((await evening.say("Ann", f"/damage Kit amount:{damage}")).response).splitlines()[1] == bar


async def test_apply_pings_its_player_and_then_says_that_it_was_applied(evening):
    await a_party(evening)
    offer = await evening.say("Bob", "/damage Kit amount:3")
    assert first_sent(evening).startswith(f"<@{evening.member('Ann').id}> Tap Apply for Kit\n")
    assert "until Ann taps Apply" in text_of(as_it_is_now(evening, offer))
    applied = await evening.press("Ann", "Apply to Kit")
    assert text_of(applied.response).startswith("### Kit takes 3 damage")
    card = as_it_is_now(evening, offer)
    assert controls_of(card) == []
    assert text_of(card).endswith("-# Ann applies it")
    assert "taps Apply" not in text_of(card)


async def test_a_card_waits_until_every_side_has_applied(evening):
    await a_party(evening)
    await evening.say("Cy", KIT.replace("Kit", "Lee"))
    await evening.say("Cy", "/party join")
    offer = await evening.say("Bob", "/damage Kit, Lee amount:3")
    await evening.press("Gus", "Apply to Kit")
    assert labels_of(as_it_is_now(evening, offer)) == ["Apply to Lee"]
    assert "⏳" in text_of(as_it_is_now(evening, offer))
    await evening.press("Cy", "Apply to Lee")
    assert "⏳" not in text_of(as_it_is_now(evening, offer))


async def test_a_refused_tap_leaves_the_card_to_whoever_it_is_for(evening):
    await a_party(evening)
    offer = await evening.say("Bob", "/damage Kit amount:3")
    await evening.press("Bob", "Apply to Kit")
    assert labels_of(as_it_is_now(evening, offer)) == ["Apply to Kit"]


async def test_a_card_says_that_it_was_taken_back_until_it_is_put_back(evening):
    await evening.say("Ann", KIT)
    wound = await evening.say("Ann", "/damage Kit amount:3")
    at_first = text_of(wound.response)
    for _ in range(2):
        await evening.press("Ann", "Undo", on=as_it_is_now(evening, wound))
        assert controls_of(as_it_is_now(evening, wound)) == []
        assert "Ann took this back" in text_of(as_it_is_now(evening, wound))
        await evening.press("Ann", "Redo")
        assert text_of(as_it_is_now(evening, wound)) == at_first


async def test_redo_doesnt_bring_back_a_page_that_its_card_has_left(evening):
    await evening.say("Ann", f"{KIT}, gold 5")
    shown = await evening.say("Ann", "/sheet show")
    await evening.choose("Ann", "Change a counter", "gold 5")
    for label in ("+1", "Undo", "Back", "Redo"):
        await evening.press("Ann", label)
    # The requests are read, since simcord refuses these edits of a private card.
    edits = evening.sent("PATCH", f"/messages/{shown.response.id}")
    assert "Ann took this back" in str(edits[-1].json)


async def test_a_fall_pings_its_player_unless_they_dealt_it(evening):
    await evening.say("Gus", "/gm claim")
    await evening.say("Ann", "/sheet sample d10")
    await evening.say("Ann", "/party join")
    await evening.say("Gus", "/damage Mei amount:9L")
    assert first_sent(evening).startswith(f"<@{evening.member('Ann').id}> Mei is down\n")
    await evening.say("Gus", "/undo")
    await evening.say("Ann", "/damage Mei amount:9L")
    assert pings_of(latest(evening)) == set()


async def test_a_refused_box_opens_again_with_what_was_entered(evening):
    await a_party(evening)
    await evening.say("Gus", "/ask 1d6 who:Kit")
    await evening.fill("Gus", await evening.press("Gus", "Roll for…"), {"who": "Kat"})
    box = await evening.press("Gus", "Edit and try again")
    assert fields_of(box)["who"]["value"] == "Kat"
    await evening.fill("Gus", box, {"who": "Kit"}, dice=[4])
    assert "Kit rolls 4" in evening.seen_by("Onlooker")


async def test_a_portrait_is_a_thumbnail_on_its_characters_rolls(evening):
    await evening.say("Ann", KIT + ", Sneak 4\nportrait https://example.org/kit.png")
    for command, expected in (("/soterion sneak easy", ["https://example.org/kit.png"]), ("/roll 1d6", [])):
        every = walk(components_of((await evening.say("Ann", command)).response))
        assert [each["media"]["url"] for each in every if each["type"] == THUMBNAIL] == expected


async def test_surplus_buttons_stand_behind_one_menu(evening):
    await evening.say("Gus", "/gm claim")
    names = [f"Kit{letter}" for letter in "abcdefgh"]
    for name in names:
        await evening.say(name, KIT.replace("Kit", name))
        await evening.say(name, "/party join")
    offer = await evening.say("Kita", f"/damage {', '.join(names[1:])} amount:1")
    card = as_it_is_now(evening, offer)
    assert (len(controls_of(card)), len(labels_of(card))) == (5, 7)
    last = labels_of(card)[-1]
    await evening.press("Gus", last)
    assert last not in labels_of(as_it_is_now(evening, offer))


async def test_an_invitation_lists_who_has_joined(evening):
    await evening.say("Gus", "/gm claim")
    await evening.press("Gus", "First steps")
    await evening.press("Gus", "Invite the players")
    for player, name in (("Ann", "Kit"), ("Bob", "Lee")):
        await evening.say(player, KIT.replace("Kit", name))
    await evening.press("Ann", "Join")
    await evening.say("Bob", "/party join")
    (invitation,) = [each for each in evening.history("Onlooker") if "Join" in labels_of(each)]
    assert "**Kit** · Ann\n✅ **Lee** · Bob" in text_of(invitation)


async def test_the_bot_says_hello_once(evening):
    guild = evening.env.bot.get_guild(evening.guild.id)
    for _ in range(2):
        await evening.env.bot.on_guild_join(guild)
    (hello,) = evening.history("Ann")
    assert labels_of(hello) == ["Get started"]
    await evening.restart()
    helped = await evening.press("Ann", "Get started")
    assert helped.ephemeral
    assert [line.startswith("</") for line in text_of(helped.response).splitlines()[1:6]] == [True] * 5
