"""Nothing that is typed is dropped, or taken into a name, without a word."""

import pytest

from bot.model.character import Character
from bot.model.effects import Effect, modifier

MEI = "/sheet new Mei game:d10 stats:STR 3, STA 3, DEX 2, COM 2, RES 2"


def stored(seat, name):
    everyone = seat.table.database.reader.documents(seat.session.place.server).starting(Character, "")
    return next(who for who in everyone if who.name == name)


@pytest.mark.parametrize(
    ("typed", "effect"),
    [
        ("haste +2", Effect("haste", grants=modifier(2))),
        ("+2 haste", Effect("haste", grants=modifier(2))),
        ("haste（＋２）", Effect("haste", grants=modifier(2))),
        ("slowed 2 rounds", Effect("slowed", rounds=2)),
        ("hexed for a round", Effect("hexed", rounds=1)),
        ("hexed -1 dice, for 3 turns", Effect("hexed", rounds=3, grants=modifier(-1))),
        ("slowed -1 2 rounds", Effect("slowed", rounds=2, grants=modifier(-1))),
        ("诅咒 3轮", Effect("诅咒", rounds=3)),
        ("詛咒-2持續三回合", Effect("詛咒", rounds=3, grants=modifier(-2))),
        ("prone 2 rounds", Effect("prone", rounds=2)),
        ("climbing dc 4", Effect("climbing", level=4)),
        ("venom 1d4 damage a turn", Effect("venom", damage="1d4")),
        ("shield +2 to defense", Effect("shield", grants=modifier(2, "defense"))),
        ("护盾+2防御", Effect("护盾", grants=modifier(2, "defense"))),
        ("STR-2", Effect("STR", grants=modifier(-2, "STR"))),
        ("slow -1 for 2 rounds", Effect("slow", rounds=2, grants=modifier(-1))),
        ("burning damage:1d4", Effect("burning", damage="1d4")),
        ("burning does:+1 on attacks", Effect("burning", grants=modifier(1, "attacks"))),
        ("shield +2, to defense", Effect("shield", grants=modifier(2, "defense"))),
        ("good luck +2", Effect("good luck", grants=modifier(2))),
        ("mark2", Effect("mark2")),
        ("加速 10分钟", Effect("加速", rounds=100, timed=True)),
        ('"Mark 2 +1"', Effect("Mark 2 +1")),
    ],
)
async def test_what_is_typed_beside_an_effects_name_is_done(seat, typed, effect):
    await seat.do(MEI)
    await seat.send(f"/effect add {typed}")
    assert stored(seat, "Mei").effects == (effect,)


@pytest.mark.parametrize(
    ("typed", "button", "effect"),
    [
        ("hexed 3", "rounds:3", Effect("hexed", rounds=3)),
        ("hexed 3", "mod:+3", Effect("hexed", grants=modifier(3))),
        ("hexed 3", "It's all the name", Effect("hexed 3")),
        ("hexed 3 for 2 rounds", "mod:+3", Effect("hexed", rounds=2, grants=modifier(3))),
        ("venom 1d4 lethal", "damage:1d4 lethal", Effect("venom", damage="1d4 lethal")),
        ("T-80", "It's all the name", Effect("T-80")),
        ("climbing 4", "dc:4", Effect("climbing", level=4)),
        ("venom 1d4", "damage:1d4", Effect("venom", damage="1d4")),
        ("venom 1d4 per round", "damage:1d4", Effect("venom", damage="1d4")),
        ("毒伤 每轮1d4", "damage:1d4", Effect("毒伤", damage="1d4")),
        ("inspired +1d4", "It's all the name", Effect("inspired +1d4")),
        ("weak STR-2", "mod:-2 on:STR", Effect("weak", grants=modifier(-2, "STR"))),
        ("bull STR +2", "mod:+2 on:STR", Effect("bull", grants=modifier(2, "STR"))),
        ("burning rounds:2", "Only a reminder", Effect("burning", rounds=2)),
        ("slow 2 rounds", "Only a reminder", Effect("slow", rounds=2)),
    ],
)
async def test_an_unclear_effect_offers_its_readings(seat, typed, button, effect):
    await seat.do(MEI)
    await seat.refused(f"/effect add {typed}")
    await seat.do(f":press {button}")
    assert stored(seat, "Mei").effects == (effect,)


@pytest.mark.parametrize(
    "typed",
    [
        "haste 10 m",
        "加速 10米",
        "haste +2 mod:3",
        "blind and burning",
        "fear 3 rounds:2",
        "hexed until dawn",
        "+2",
        "haste dc:3",
        "lucky, brave damage:1",
        "lucky, brave does:STR+1",
        "hexed for 1 hour until end of scene",
    ],
)
async def test_an_effect_that_cant_be_done_as_typed_is_refused(seat, typed):
    await seat.do(MEI)
    await seat.refused(f"/effect add {typed}")


async def test_an_effect_ends_at_the_turn_typed_beside_its_name(seat):
    await seat.do("/fight start d10", "/fight add Orc count:2 init:3", "/fight next")
    await seat.do("/effect add hexed until end of Orc 2 who:Orc 1")
    (effect,) = stored(seat, "Orc 1").effects
    assert (effect.name, effect.ends.at_end) == ("hexed", True)


@pytest.mark.parametrize("typed", ["prone Orc", "prone on orc", "Orc prone"])
async def test_a_bearer_isnt_taken_into_an_effects_name(seat, typed):
    await seat.do(MEI, "/fight start d10", "/fight add Orc init:3")
    await seat.refused(f"/effect add {typed}")
    await seat.do(":press who:Orc")
    assert (stored(seat, "Orc").effects, stored(seat, "Mei").effects) == ((Effect("prone"),), ())


@pytest.mark.parametrize(
    ("typed", "button", "order"),
    [
        ("Orc x3 angrily", "Orc x3", ["Orc"]),
        ("Orc x3 angrily", "It's all the name", ["Orc x3 angrily"]),
        ("Elf, Orc x3 angrily", "Elf, Orc x3", ["Elf", "Orc"]),
        ("hidden Orc", "Orc hidden", ["Orc"]),
        ("Hidden Blade", "It's all the name", ["Hidden Blade"]),
        ("Orc hp 20 init 4", "Orc hp:20 init:4", ["Orc"]),
        ("Orc STR 3 DEX 2", "Orc stats:STR 3 DEX 2", ["Orc"]),
        ("two orcs", "orcs x2", ["orcs"]),
        ("Elf, a dozen rats", "Elf, rats x12", ["Elf", "rats"]),
        ("Seven Sins", "It's all the name", ["Seven Sins"]),
        ("Wolf 20hp", "Wolf hp:20", ["Wolf"]),
        ("Wolf (20 HP) init 3", "Wolf hp:20 init:3", ["Wolf"]),
        ("狼 血量20", "狼 hp:20", ["狼"]),
        ("狼20血", "狼 hp:20", ["狼"]),
        ("兽人先攻12", "兽人 init:12", ["兽人"]),
        ("兽人力量3", "兽人 stats:力量3", ["兽人"]),
    ],
)
async def test_a_new_npcs_name_swallows_no_instruction(seat, typed, button, order):
    await seat.do("/fight start d10")
    await seat.refused(f"/fight add {typed}")
    assert sorted((await seat.do(f":press {button}")).result["order"]) == order


@pytest.mark.parametrize(
    "name", ["Temple Guard 2", "Rex2", "Count Orlok", "Two Face", 'The "Ox"', "隐藏者", "第3名"]
)
async def test_a_name_that_is_only_a_name_is_taken(seat, name):
    assert (await seat.do("/fight start d10", f"/fight add {name}")).result["order"] == [name]


@pytest.mark.parametrize("typed", ["狼3只", "狼三只"])
async def test_a_chinese_count_may_follow_the_name(seat, typed):
    await seat.do("/fight start d10", f"/fight add {typed}")
    assert stored(seat, "狼 3")


async def test_an_option_typed_inside_an_effects_name_is_offered(seat):
    await seat.do(MEI)
    await seat.refused("/effect add 诅咒轮数：3")
    await seat.do(":press 诅咒 rounds:3")
    assert stored(seat, "Mei").effects == (Effect("诅咒", rounds=3),)


@pytest.mark.parametrize("typed", ["Athletics(Climbing) ranks:3", "Athletics(Climbing) # and Swimming"])
async def test_a_specialty_is_bought_alone(seat, typed):
    await seat.do(f"{MEI}, Athletics 2, xp 50")
    await seat.refused(f"/advance raise {typed}")


@pytest.mark.parametrize(
    "command",
    [
        "/grapple start Orc with:wp # by the ear",
        "/maneuver catch Orc surface:rope # by the ear",
        "/damage Mei amount:1 save:reflex # by the ear",
    ],
)
async def test_a_label_is_shown_wherever_one_can_be_typed(seat, command):
    await seat.do(
        f"{MEI}, Athletics 2",
        "/fight start d10",
        "/fight join",
        "/fight add Orc stats:STR 1, DEX 1, defense 0",
    )
    assert "by the ear" in (await seat.do(command)).public


async def test_a_flight_rolls_label_is_shown(seat):
    await seat.do("/sheet new Tam game:soterion stats:Agility 12, Flight 3")
    assert "a loop" in (await seat.do("/move fly 9 difficulty:average # a loop")).public


@pytest.mark.parametrize("typed", ["Orc x3 separately", "Orc separately count:3", "三个Orc分别行动"])
async def test_npcs_added_separately_have_a_turn_each(seat, typed):
    seen = await seat.do("/fight start d10", f"/fight add {typed}", dice=[2, 9, 5])
    assert seen.result["order"] == ["Orc 2", "Orc 3", "Orc 1"]


async def test_a_count_of_one_isnt_overruled(seat):
    await seat.do("/fight start d10")
    await seat.refused("/fight add Orc x1 count:3")


@pytest.mark.parametrize(
    ("typed", "button", "name"),
    [
        ("/sheet new Mei d10 STR 3", "Mei game:d10 stats:STR 3", "Mei"),
        ("/sheet new 小林 无限恐怖 stats:力量3", "小林 game:d10", "小林"),
        ("/npc new Orc unique game:d10 stats:STR 3", "Orc unique:true", "Orc"),
        ("/sheet new Mei d10 stats:STR 3 game:d10", "It's all the name", "Mei d10"),
    ],
)
async def test_a_new_sheets_name_swallows_no_option(seat, typed, button, name):
    await seat.refused(typed)
    await seat.do(f":press {button}")
    assert stored(seat, name).game == "d10"


async def test_a_name_that_was_settled_isnt_asked_about_after_the_box(seat):
    await seat.refused("/sheet new Mei d10 game:d10")
    await seat.do(":press It's all the name", "/fill STR 3")
    assert stored(seat, "Mei d10")


async def test_a_new_npc_whose_name_begins_with_an_entrys_is_said_to_be_blank(seat):
    await seat.do("/npc new Orc game:d10 stats:STA 3", "/fight start d10")
    assert "Did you mean `Orc`" in (await seat.do("/fight add Orc surprised")).text


@pytest.mark.parametrize(
    ("typed", "button", "gold", "strength"),
    [
        ("gold+5 for the sword", "gold+5", 25, 3),
        ("gold-5 for the inn, STR+1", "gold-5", 15, 4),
        ("gold x2", "gold*", 40, 3),
        ("STR x2", "STR*", 20, 6),
        ("金币加5", "金币+", 25, 3),
        ("金币减5，力量+1", "金币-", 15, 4),
    ],
)
async def test_arithmetic_in_words_is_offered_as_meant(seat, typed, button, gold, strength):
    await seat.do(f"{MEI}, gold 20")
    assert "`gold` meant to be `gold`" not in await seat.refused(f"/sheet set {typed}")
    await seat.do(f":press {button}")
    who = stored(seat, "Mei")
    assert (who.counters["gold"].value, who.ratings["STR"], who.notes) == (gold, strength, "")
