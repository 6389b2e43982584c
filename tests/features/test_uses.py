"""/use from menus, with autocomplete and **Apply**, and the uses that a game adds."""

from dataclasses import replace

import pytest

from bot import limits
from bot.app import APP
from bot.engine.games.uses import GameUse
from bot.engine.replies.blocks import Headline
from bot.features.uses import validation
from bot.model.sources import Use, UseKind
from bot.text import Refusal, Text
from tests.support.undoing import press

PARTY = (
    ":as gm",
    "/gm claim",
    ":as Bob",
    "/sheet new Kit game:soterion stats:hp 20, Defense 0",
    "/party join",
    "/damage Kit amount:9",
    ":as Ann",
    "/sheet new Ren game:soterion stats:hp 20; skill Fire Magic 8; item Potion x1 = use heal 4",
    "/sheet set trait Mend = use heal 5 once a scene",
    "/party join",
    "/damage Ren amount:9",
)


async def test_a_potion_is_drunk_in_one_tap_and_then_leaves_the_menu(seat):
    await seat.do(*PARTY, "/sheet show")
    assert "Ren uses Potion" in (await seat.do(":pick Potion x1")).public
    sheet = await seat.do("/sheet show")
    assert (sheet.result["hp"], sheet.menus["Use…"]) == (15, ["Mend"])


async def test_a_tapped_spell_asks_whom_and_waits_for_their_side(seat):
    asked = await seat.do(*PARTY, "/sheet show", ":pick Mend")
    assert asked.private
    await seat.do(":pick Kit")
    await seat.refused(":press Apply")
    assert (await seat.do(":as Bob", ":press Apply", "/sheet show")).result["hp"] == 16


async def test_nobody_uses_what_is_on_anothers_sheet(seat):
    await seat.do(*PARTY, ":as Bob")
    assert "Mend" not in await seat.refused("/use Potion who:Ren")
    assert not seat.complete("/use who:Ren what:")


async def test_autocomplete_offers_uses_and_skills_of_your_own(seat):
    await seat.do(*PARTY, "/use Mend")
    assert [*seat.complete("/use P")] == ["Potion"]
    assert not seat.complete("/use Men")
    assert "Fire Magic" in seat.complete("/roll fir")


async def test_a_use_is_paid_for_once_when_ratings_are_filled_in_on_the_way(seat):
    await seat.do("/sheet new Ren game:soterion stats:item Acid x2 = use damage 4")
    await seat.refused("/use Acid target:Ren")
    await seat.do(":press Fill in", "/fill 20")
    sheet = (await seat.do("/sheet show")).result
    assert (sheet["hp"], sheet["items"]) == (16, {"Acid": 1})


async def test_what_an_npc_uses_is_for_the_gm(seat):
    await seat.do("/gm claim", "/sheet new Orc game:soterion stats:hp 20; item Trollblood x2 = use heal 4")
    used = await seat.do("/damage Orc amount:9", "/use Trollblood who:Orc")
    assert "Trollblood" in used.text
    assert "Trollblood" not in used.public


async def test_a_game_adds_a_use_as_a_row(seat, monkeypatch):
    def rest(ctx, who, more):
        yield Headline((who, " rests ", more))

    row = GameUse(Text("name.rest"), rest, is_offered=lambda who: who.name == "Ren")
    monkeypatch.setitem(APP.games, "soterion", replace(APP.games["soterion"], uses=[row]))
    await seat.do(*PARTY)
    assert "Ren rests a while" in (await seat.do("/use 休息 a while")).public
    assert "Ren rests" in (await seat.do("/sheet show", ":pick rest")).public


async def test_a_turn_card_offers_a_players_uses_and_keeps_an_npcs_private(seat):
    await seat.do(
        *PARTY, ":as gm", "/sheet new Orc game:soterion stats:hp 20; item Trollblood x2 = use heal 4"
    )
    await seat.do("/fight start game:soterion", ":as Ann", "/fight join init:30")
    await seat.do(":as gm", "/fight add Orc init:1", "/fight next", ":as Bob")
    await seat.refused(":pick Potion x1")
    assert "Ren uses Potion" in (await seat.do(":as Ann", ":pick Potion x1", "/fill")).public
    assert "Trollblood" not in (await seat.do(":as gm", "/fight show")).public
    await seat.do(":as Ann")
    await seat.refused(":press Use…")
    assert (await seat.do(":as gm", ":press Use…")).private
    assert "Trollblood x1" in (await seat.do(":pick Trollblood x2")).text


async def test_a_turn_card_stops_offering_a_weapon_that_has_run_out(seat):
    await seat.do(
        *PARTY, "/sheet set Thrown 1; item Dart x1 = use attack Thrown dmg 1; weapon axe = Axe dmg 1"
    )
    await seat.do(":as gm", "/fight start game:soterion", ":as Ann", "/fight join init:30")
    await seat.do(":as gm", "/fight add Orc init:1 hp:30", "/fight next", ":as Ann", "/use Dart", ":pick Orc")
    card = await seat.do("/fight next", ":as gm", "/fight next")
    assert [*card.menus] == ["Attack with axe…"]


def check_use(use):
    kind, words = use.split(" ", 1)
    game = APP.games["d10"]
    validation.check(game, game.nobody, "Charm", Use(UseKind(kind), words))


@pytest.mark.parametrize(
    "use",
    [
        "effect haste 3",
        "effect haste until dawn",
        "effect haste mod:",
        f"effect {'a' * (limits.NAME_LENGTH + 1)}",
        "effect haste mod:1 mod:2",
        "effect haste points:2",
        "effect pain",
        "effect pain points:2 rounds:1",
        "effect haste rounds:1 until:end of scene",
        "effect haste until:dawn",
        "effect haste on:attacks",
        "effect haste dc:3",
        "effect venom damage:lots",
        "damage 2L save:2x reflex",
    ],
)
def test_a_use_that_its_command_would_refuse_cant_be_written(use):
    with pytest.raises(Refusal):
        check_use(use)


@pytest.mark.parametrize(
    "use",
    [
        'effect "Mark 2"',
        'effect "mod: none" rounds:1',
        f"effect {'a' * limits.NAME_LENGTH}",
        "effect prone until:end",
        "effect climbing dc:3",
        "effect burning damage:1d4 L",
    ],
)
def test_a_use_that_its_command_would_take_can_be_written(use):
    check_use(use)


async def test_a_tapped_spell_asks_nobody_who_is_alone(seat):
    await seat.do("/sheet new Ren game:soterion stats:hp 20; trait Mend = use heal 5", "/damage Ren amount:9")
    assert "Mend" in await seat.refused("/use Me")
    assert (await seat.do("/sheet show", ":pick Mend", "/sheet show")).result["hp"] == 16


async def test_a_harmful_use_offers_foes_before_its_user(seat):
    await seat.do("/fight start soterion", "/fight add Imp init:9 hp:9 stats:trait Bolt = use damage 4")
    await seat.do("/fight add Orc init:1 hp:9", "/fight next", ":press Use…")
    asked = await seat.do(":pick Bolt")
    assert asked.menus == {"Target": ["Orc", "Imp"]}


async def test_a_target_menu_from_a_turn_card_expires_with_the_turn(seat):
    await seat.do(*PARTY, "/sheet set trait Zap = use roll 1d6", ":as gm", "/fight start game:soterion")
    await seat.do("/fight add Orc init:1 hp:9", ":as Ann", "/fight join init:30", ":as gm", "/fight next")
    # The card was drawn when the use needed no target.
    await seat.do(":as Ann", "/sheet set trait Zap = use damage 2")
    assert "on whom" in (await seat.do(":pick Zap")).text
    [menu] = seat.reply.message.controls
    await seat.do("/fight next")
    assert "earlier turn" in "".join((await press(seat, menu.id)).message.lines)
