"""Tables with more buttons, turns or people than one message or one look-up holds."""

import pytest

from bot import limits
from bot.engine.replies.layout import MOST_CONTROLS, ROOM_FOR_CONTROLS, arranged, split_by_controls
from bot.engine.replies.messages import Control, Message


def messages(seat):
    return [seat.reply.message, *seat.reply.notices]


def is_calm(message):
    shown = arranged(message.controls, "en")
    return sum(not each.entries for each in shown) < MOST_CONTROLS and all(
        len(each.entries) <= 25 for each in shown
    )


async def test_no_button_is_dropped(seat):
    await seat.do("/fight start d10", "/fight add Climber count:24 init:1 hp:9 stats:STR 2, Athletics 2")
    await seat.do("/effect add climbing who:Climber dc:2")
    seen = await seat.do("/damage Climber amount:1")
    assert sum(label.startswith("Hold on") for label in seen.buttons) == 24
    assert all(is_calm(message) for message in messages(seat))
    assert "Undo" in [button.label for button in seat.reply.message.controls]


async def test_each_apply_of_a_blind_request_is_there_under_its_own_name(seat):
    players = [f"P{number}" for number in range(limits.REQUEST_ANSWERS)]
    for player in players:
        await seat.do(
            f":as {player}", f"/sheet new Spy {player} game:d10 stats:DEX 3, INT 3, PER 3", "/roll DEX"
        )
    await seat.do(":as gm", "/ask conceal secret:blind")
    for player in players:
        await seat.do(f":as {player}", ":press Roll")
    seen = await seat.do(":as gm", ":press View")
    assert sorted(seen.buttons) == sorted(
        f"{label} {player}" for player in players for label in ("Apply to Spy", "Undo:")
    )
    assert all(message.private and is_calm(message) for message in messages(seat))
    await seat.do(":press Apply to Spy P39")
    assert "already been used" in await seat.refused(":press Apply to Spy P39")


async def test_a_player_can_see_the_whole_order(seat):
    await seat.do("/fight start d10", "/fight add Lurker init:50 hidden:true")
    await seat.do(*(f"/fight add Orc {number} init:{number}" for number in range(1, 46)))
    seen = await seat.do(":as Ann", "/fight show")
    assert all(f"Orc {number}\n" in seen.text + "\n" for number in range(1, 46))
    assert "Lurker" not in seen.text
    assert "Orc 1\n" not in seen.public + "\n"


async def test_a_turn_pings_only_those_who_have_played_here(seat):
    await seat.do(":in home/other", ":as Stranger", "/roll d6", ":in home/main", ":as Hal", "/roll d6")
    await seat.do(":as gm", "/fight start d10", "/gm add Stranger", "/gm add Hal", "/fight add Orc init:1")
    await seat.do("/fight next")
    assert seat.reply.message.pings == ("hal",)


async def test_only_the_latest_to_roll_in_a_channel_can_be_named(seat):
    for number in range(limits.COMBATANTS + 1):
        await seat.do(f":as P{number}", f"/sheet new Hero {number} game:d10 stats:STR 2, DEX 1, PER 1, STA 2")
        await seat.do("/roll STR")
    await seat.do("/attack Hero 1 with:3")
    assert "no character" in await seat.refused("/attack Hero 0 with:3")
    await seat.do(":as P0", "/party join", ":as P1", "/attack Hero 0 with:3")


@pytest.mark.parametrize("name", ["\u3164", "\u200d", "\u115f\u1160", "\uffa0", "\u2800"], ids=ascii)
async def test_an_invisible_name_is_refused(seat, name):
    await seat.do("/fight start d10")
    await seat.refused(f"/sheet new {name} game:d10 stats:STR 1")
    await seat.refused(f"/fight add {name} init:1")


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Mei", "Me\u200di"),
        ("Mei", "Mei\u3164"),
        ("Mei", "Mei\ufe0f"),
        ("小梅", "小\u200d梅"),
        ("Zoé", "Zoe\u0301"),
    ],
    ids=ascii,
)
async def test_a_name_that_looks_the_same_is_the_same(seat, name, twin):
    await seat.do(f"/sheet new {name} game:d10 stats:STR 1")
    assert "already have" in await seat.refused(f"/sheet new {twin} game:d10 stats:STR 2")
    assert (await seat.do(f"/sheet show {twin}")).result["name"] == name


async def test_an_emoji_keeps_its_joiner(seat):
    assert "🧙\u200d♀\ufe0f" in (await seat.do("/roll d6 # 🧙\u200d♀\ufe0f")).text


@pytest.mark.parametrize("private", [True, False])
def test_menus_that_overflow_a_message_go_on_in_another_for_the_same_readers(private):
    menus = [Control(str(number), "Whom", entries=("Orc",)) for number in range(ROOM_FOR_CONTROLS)]
    first, second = split_by_controls(Message(["The result"], private=private, controls=menus))
    assert first.controls + second.controls == menus
    assert (first.lines, first.private, second.private) == (["The result"], private, private)
    assert "The result" not in second.lines
