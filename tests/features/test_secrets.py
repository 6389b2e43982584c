"""After a blind roll, nothing that a bystander or the roller can do depends on how it fell."""

import re
from dataclasses import asdict

import pytest

from bot.app import APP
from bot.engine.request import Request
from bot.terminal.controls import labels
from tests.support.seat import Seat

SET_UP = [
    ":as gm",
    "/fight start d10",
    "/fight add Guard init:9 hp:9 stats:STR 2, DEX 2, PER 2, STA 2, Investigation 2",
    ":as Bob",
    "/sheet sample",
    "/fight join init:3",
    ":as Ann",
    "/sheet sample",
    "/fight join init:5",
]
BLIND_ROLLS = [
    ["/roll 7d20 secret:blind"],
    ["/roll endure secret:blind"],
    ["/roll conceal secret:blind"],
    ["/roll climb brick wall wp secret:blind"],
    ["/roll sneak vs Guard secret:blind"],
    ["/soterion swim difficult secret:blind"],
    [":as gm", "/ask swim rough secret:blind", ":as Ann", ":press Roll"],
]
ARGUMENTS = {
    "expression": "search vs Mei",
    "name": "Probe",
    "stats": "STR 1",
    "who": "Mei",
    "target": "Guard",
    "amount": "1",
    "duration": "8h",
    "text": "1d6",
    "skill": "Jump",
    "class": "Bard",
    "user": "Eve",
    "game": "d10",
}


def every_command():
    for command in APP.commands:
        if command.command != "privacy forget":
            needed = (
                f"{each.name}:{ARGUMENTS.get(each.name, 3)}" for each in command.options() if each.required
            )
            yield " ".join([f"/{command.command}", *needed])


async def probe(seat, user):
    """All that this user can get the bot to show."""
    await seat.do(f":as {user}")
    session = seat.session
    seen = [
        seat.table.complete(
            Request(id=0, person=session.person, place=session.place, command=command.command),
            option.name,
            "",
        )
        for command in APP.commands
        for option in command.options()
    ]
    presses = [f":press {label}" for label in labels(session.in_view(), "en")]
    looks = [
        "/log",
        "/log csv",
        "/log markdown",
        "/privacy export",
        "/sheet show Wren",
        "/sheet show",
        "/fight show",
    ]
    for line in [*looks, *presses, *every_command(), *looks]:
        await seat.do(":dice " + "3 " * 200)
        seen.append((line, asdict(await seat.send(line))))
    return seen


async def evening_with(databases, clock, roll, face):
    async with databases.table(clock) as table:
        seat = Seat(table)
        await seat.do(*SET_UP, *roll[:-1], ":dice " + f"{face} " * 40)
        seen = [asdict(await seat.do(roll[-1])), await probe(seat, "Bob"), await probe(seat, "Ann")]
        await seat.do(":as gm")
        return re.sub(r"\d{19}", "an id", repr(seen)), (await seat.do("/log csv")).file


@pytest.mark.parametrize("roll", BLIND_ROLLS, ids=" ".join)
async def test_no_command_shows_a_trace_of_a_blind_roll(databases, clock, roll):
    low, gm_saw_low = await evening_with(databases, clock, roll, 2)
    high, gm_saw_high = await evening_with(databases, clock, roll, 8)
    assert gm_saw_low != gm_saw_high
    assert low == high


async def test_a_players_secret_against_an_npc_keeps_the_npcs_figures(seat):
    await seat.do(*SET_UP)
    rolled = await seat.do("/roll sneak vs Guard secret:gm")
    looks = [
        rolled,
        await seat.do(":press View"),
        await seat.do("/log csv"),
        await seat.do("/privacy export"),
    ]
    assert not any("PER 2" in repr(look) for look in looks)
    assert "PER 2" in (await seat.do(":as gm", ":press View")).text
    assert "PER 2" not in (await seat.do(":press Reveal")).public


async def test_an_npcs_attack_is_posted_apart_from_what_was_typed(seat):
    await seat.do(*SET_UP, ":as gm")
    seen = await seat.do("/attack Mei (Ann) with:7 weapon 2 who:Guard")
    assert seen.private
    assert "Guard" in seen.public


async def test_a_hit_on_someone_who_has_since_hidden_is_corrected_without_naming_them(seat):
    await seat.do("/fight start d10", "/fight add Orc, Imp hp:9 stats:DEX 1, PER 1")
    await seat.do("/attack Imp with:3 who:Orc", dice=[8, 2, 2])
    assert "6/9" in (await seat.do("/fight hide Imp", ":press Correct", "/fill 3")).text
    assert seat.reply.spent.note == "✏️ Player corrects it."


async def test_a_blind_roll_has_no_reroll(seat):
    await seat.do(":as gm", "/gm claim", ":as Ann", "/sheet new Mei game:d10 stats:STR 2, MAN 11")
    assert "Reroll" in (await seat.do("/roll STR secret:gm")).buttons
    assert "Reroll" not in (await seat.do("/roll STR secret:blind", ":as gm", ":press View")).buttons


async def test_a_player_cant_challenge_an_npc_in_secret(seat):
    await seat.do("/fight start d10", "/fight add Orc init:1 stats:STR 2", ":as Ann")
    assert "GM has to answer that in the open" in await seat.refused("/roll 3 vs Orc STR secret:gm")


async def test_a_silent_contest_is_rolled_for_the_player_and_the_channel_hears_nothing(seat):
    await seat.do(*SET_UP, ":as gm")
    seen = await seat.do("/roll STR vs Mei (Ann) STR who:Guard secret:silent")
    assert seen.result["margin"] is not None
    assert seen.public == ""


async def test_a_gms_own_blind_roll_comes_with_its_dice(seat):
    await seat.do(":as gm", "/gm claim")
    assert (await seat.do("/roll 1d6 secret:blind", dice=[4])).result["total"] == 4


async def test_a_player_can_reroll_a_secret_contest_against_an_npc(seat):
    await seat.do(*SET_UP, "/sheet set MAN 11")
    await seat.do("/roll sneak vs Guard secret:gm")
    assert (await seat.do(":press Reroll")).private


async def test_a_gm_who_is_lent_an_npc_still_reads_its_notes(seat):
    await seat.do(":as gm", "/fight start d10", '/fight add Orc init:1 stats:STR 2; note "A spy"')
    await seat.do("/gm add Hal", "/fight give Orc user:Hal", ":as Hal")
    assert "A spy" in (await seat.do("/sheet show Orc")).text
