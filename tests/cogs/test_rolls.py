import io

import pytest
from PIL import Image

from bot.app import APP
from bot.limits import Allowance
from tests.support.discord_limits import walk
from tests.support.evening import colour_of, components_of, labels_of, pings_of, text_of

SHEET = "/sheet new Mei stats:STR 3, DEX 4, Athletics 3 (Climbing)"


async def test_every_listed_command_is_synced(evening):
    offered = evening.member("Ann").available_commands(evening.channel)
    assert sorted(offered) == sorted(action.command for action in APP.commands)


async def test_a_sheet_is_private_and_its_roll_public(evening):
    assert (await evening.say("Ann", SHEET)).ephemeral
    rolled = await evening.say("Ann", "/roll DEX+Athletics(Climbing) dc4", dice=[10, 9, 8, 5, 2, 2, 1, 3, 8])
    assert not rolled.ephemeral
    assert text_of(rolled.response).splitlines()[:2] == [
        "### ✅ Mei climbs 3 m: 4 successes against DC 4",
        "-# DEX 4 + Athletics 3 + Climbing 1 = 8 dice: **`10` `9` `8`** 5 3 2 2 1, added die **`8`**",
    ]


async def test_colour_follows_the_outcome(evening):
    colours = set()
    for faces in ([8, 8, 8, 8], [8, 8, 1, 1], [8, 1, 1, 1], [1, 1, 1, 1]):
        colours.add(colour_of((await evening.say("Ann", "/roll 4 dc2", dice=faces)).response))
    assert len(colours) == 4


async def test_the_first_roll_takes_one_tap_and_one_box_across_a_restart(evening):
    asked = await evening.say("Ann", "/roll DEX+Athletics(Climbing) dc4")
    assert asked.ephemeral
    box = await evening.press("Ann", "Fill in")
    await evening.restart()
    answers = {
        "name": "Lin",
        "ratings.DEX": "4",
        "ratings.Athletics": "3",
        "ratings.Athletics Specialties": "Climbing",
    }
    rolled = await evening.fill("Ann", box, answers, dice=[8] * 8)
    assert not rolled.ephemeral
    assert "Lin climbs" in text_of(rolled.response)
    assert "= 8 dice" in text_of(rolled.response)


async def test_again_rolls_once_for_each_player_from_their_own_sheet(evening):
    await evening.say("Ann", SHEET)
    await evening.say("Bob", "/sheet new Ox stats:STR 5, Athletics 1 (Climbing)")
    first = (await evening.say("Ann", "/roll climb rope")).response
    await evening.restart()
    assert "STR 3" in text_of((await evening.press("Ann", "Again", on=first)).response)
    double_tap = await evening.press("Ann", "Again", on=first)
    assert double_tap.ephemeral
    assert "already been used" in text_of(double_tap.response)
    assert "STR 5" in text_of((await evening.press("Bob", "Again", on=first)).response)


async def test_a_sheet_from_a_box_a_file_and_its_own_export(evening):
    box = await evening.say("Ann", "/sheet new Mei")
    await evening.fill("Ann", box, {"stats": "Mei\nSTR\t3\nAthletics\t2\tClimbing"})
    exported = (await evening.say("Ann", "/sheet export")).response.attachments[0]
    await evening.say("Bob", "/sheet new Twin", file=("mei.txt", await exported.read()))
    assert "STR 3\n**Skills**\nAthletics 2 (Climbing)" in text_of(
        (await evening.say("Bob", "/sheet show")).response
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"STR 3 " * 20_000, "100 kB"), (b"\x89PNG\r\n\x1a\n" + bytes(range(32)) * 9, ".xlsx")],
    ids=["too long", "a picture"],
)
async def test_a_file_that_cant_be_read_names_the_cause(evening, content, cause):
    refused = await evening.say("Ann", "/sheet new Mei", file=("mei.txt", content))
    assert refused.ephemeral
    assert cause in text_of(refused.response)


async def test_users_text_stays_text(evening):
    rolled = await evening.say("*Ann*", "/roll 2*3*1d1 # @everyone <@1> **loud** `x` [a](https://b.c) ||s||")
    assert text_of(rolled.response).splitlines() == [
        r"### \*Ann\* rolls 6",
        "“@\u200beveryone \\<@\u200b1> " + r"\*\*loud\*\* \`x\` \[a](https\://b.c) \|\|s\|\|”",
        "-# 2 × 3 × 1d1 (1)",
    ]


@pytest.mark.parametrize(
    "expression", ["30x 33d1000000", "30x 33 8again dc9", "30x " + "+".join(["1d9"] * 33)]
)
async def test_long_results_keep_every_total(evening, expression):
    lines = text_of((await evening.say("Ann", f"/roll {expression}")).response).splitlines()
    totals = [line for line in lines if line.startswith("**") and "Ann" in line]
    assert len(totals) == 30
    assert not any("…" in line for line in totals)


async def test_autocomplete_offers_the_tasks_conditions_with_their_dcs(evening):
    offered = await evening.suggest("Ann", "roll", "expression", "climb ")
    assert {"name": "climb brick-wall ⟨DC 4⟩", "value": "climb brick-wall"} in [
        {"name": each["name"], "value": each["value"]} for each in offered
    ]


async def test_a_direct_message_is_its_own_server(evening):
    await evening.say("Ann", SHEET)
    ann = evening.member("Ann").user
    assert "no Infinite Horror sheet" in text_of((await ann.slash("roll", expression="climb rope")).response)
    assert "against 6" in text_of((await ann.slash("soterion", expression="3d8 tn21 rank15")).response)


async def test_odds_come_privately_with_a_chart(evening):
    odds = await evening.say("Ann", "/odds 7 dc4")
    assert odds.ephemeral
    assert Image.open(io.BytesIO(await odds.response.attachments[0].read())).format == "PNG"
    assert any(each.get("items") for each in walk(components_of(odds.response)))


async def test_odds_and_exports_are_rationed(evening, monkeypatch):
    monkeypatch.setattr("bot.limits.WORKER_SHARE", Allowance(at_once=0, each_second=1e-9))
    assert "to succeed" in text_of((await evening.say("Ann", "/odds 1")).response)
    refusal = (await evening.say("Ann", "/log export:csv")).response
    assert (refusal.ephemeral, "your share of slow work" in text_of(refusal)) == (True, True)
    assert "to succeed" in text_of((await evening.say("Bob", "/odds 1")).response)


async def test_a_secret_is_answered_privately_and_announced_apart(evening):
    await evening.say("Gus", "/gm claim")
    assert (await evening.say("Ann", "/roll 1d1+77776 secret:blind")).ephemeral
    notice = evening.history("Bob")[-1]
    assert notice.interaction_metadata is None
    assert labels_of(notice) == ["View", "Reveal"]
    await evening.press("Ann", "View")
    assert "77777" not in evening.seen_by("Ann")
    assert "77777" in text_of((await evening.press("Gus", "View")).response)
    await evening.press("Gus", "Reveal")
    assert "77777" in evening.seen_by("Bob")


async def test_a_request_is_one_message_that_fills_in(evening):
    await evening.say("Gus", "/gm claim")
    await evening.say("Ann", SHEET)
    await evening.say("Bob", "/sheet new Ox stats:STR 5, Athletics 1")
    for name in ("Ann", "Bob"):
        await evening.say(name, "/party join")
    asked = (await evening.say("Gus", "/ask climb rope")).response
    assert {evening.member(name).mention for name in ("Ann", "Bob")} == pings_of(asked)
    await evening.restart()
    await evening.press("Ann", "Roll", dice=[8, 1, 1, 1, 1, 1, 1])
    _, _, _, board = evening.history("Onlooker")
    assert "Mei climbs 3 m" in text_of(board)
    assert "Waiting for Ox" in text_of(board)
