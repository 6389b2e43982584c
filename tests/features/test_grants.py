"""Grants as people write them."""

import pytest

from bot.games.d10.rules.character import NOBODY
from bot.games.d10.sheet.reader import D10Reader
from bot.games.soterion.rules.character import SoterionCharacter
from bot.model.effects import SCOPES, modifier
from bot.sheet_text.grants import words_of
from bot.text import Refusal, word

WORDS = words_of(NOBODY)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("+2 STR", "STR+2"),
        ("STR + 2 (inherent) and DEX−1", "STR+2 inherent, DEX-1"),
        ("STR+2 armor 4", "STR+2, armor 4/4"),
        ("armor 4, armor-ranged 2", "armor 4/2"),
        ("speed+3 m", "speed+3"),
        ("Athletics+2", "Athletics+2"),
        ("Athletics+2 dice", "+2 on Athletics"),
        ("Athletics(Climbing)+2", "+2 on Climbing"),
        ("+2 morale bonus to attack", "+2 morale on attacks"),
        ("+1 on saves", "+1 on saves"),
        ("+2 on defense", "defense+2"),
        ("defense+2 deflection", "deflection+2"),
        ("9again on Blade", "9-again on Blade"),
        ("immune to poison, fire resistance 3, DR 3/-", "immune poison, resist fire 3, dr 3"),
        ("Crafts-Cooking+1", "Crafts-Cooking+1"),
        ("智力＋２、感知+2", "INT+2, PER+2"),
        ("盔甲防御6/4【防弹】", "armor 6/4, bulletproof"),
        ("3点全能量抗性，2点DR/穿刺", "resist-all 3, dr 2/piercing"),
        ("全检定-1内在减值", "-1 inherent on all rolls"),
        ("敏捷检定+2DP速度加值", "+2 speed on DEX"),
        ("意志检定+1附加成功", "+1 extra on will"),
        ("运动检定附加成功+1", "+1 extra on Athletics"),
        ("免疫措手不及", "immune flat-footed"),
        ("STR and DEX +2 inherent", "STR+2 inherent, DEX+2 inherent"),
        ("+2 on Athletics and Blade", "+2 on Athletics, +2 on Blade"),
        ("+2 on Athletics and Blade+1", "+2 on Athletics, Blade+1"),
        ("+2 on Athletics and bulletproof", "+2 on Athletics, bulletproof"),
        ("攻击与防御+3士气加值", "+3 morale on attacks, morale+3"),
        ("运动、肉搏检定+2附加成功", "+2 extra on Athletics, +2 extra on Brawl"),
        ("“先拔刀”于白刃、防御、力量+1", '"先拔刀" on Blade, "先拔刀" on defense, STR+1'),
        ("力量+1、“甲”、“乙”", 'STR+1, "甲", "乙"'),
        ("immune poison and fear", "immune poison, immune fear"),
        ("immune poison and fire resistance 2", "immune poison, resist fire 2"),
        ("全属性+1", "STR+1, DEX+1, STA+1, INT+1, PER+1, RES+1, PRE+1, MAN+1, COM+1"),
        ("电脑相关检定+2专长加值", "+2 feat on Computer"),
        ("肉搏攻击检定+2", "+2 on Brawl attacks"),
        ("白刃(长剑、矛)检定+2", "+2 on Longswords, +2 on Blade(矛)"),
        ("+2 on blade (axes)", "+2 on Blade(Axes)"),
        ("Athletics+2 (feat)", "Athletics+2 feat"),
        ("击落武器检定+2DP", "+2 on disarm"),
        ("+2 pierce on Blade", "pierce+2 on Blade"),
        ("STR+2 pierce+1", "STR+2, pierce+1"),
        ("白刃(刀)武器伤害+2", "weapon-damage+2 on Blade(刀)"),
        ("格挡防御+2，基础移动速度+8米，意志力池+1", "parry+2, speed+8, willpower+1"),
    ],
)
def test_a_grant_is_read_as_meant(typed, meant):
    assert word(WORDS.written(WORDS.read(typed)), "en") == meant


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "STR 2",
        "armor - 1",
        "armor 4/",
        "+2 morale",
        "STR+1.5",
        "STR+2d6",
        "STR+2 daily",
        "STR+2 gp",
        "health+2 m",
        "STR and +2",
        "+2 on Blade(Longswrds)",
        "+2 on Blade(Pistols)",
        "pierce+2 on health",
        "STR+2 on Athletics",
        '"open',
        "bulletproof 2",
        "temp-health 3",
        "STR+10000",
        "STR+1 " * 31,
    ],
)
def test_anything_unclear_is_refused(typed):
    with pytest.raises(Refusal):
        WORDS.read(typed)


@pytest.mark.parametrize(
    ("text", "held"),
    [
        ("STR 3 trait A = STR+1 item B = DEX+1", {"A": 1, "B": 1}),
        ("STR 3, item Rope, gold 3", {"Rope": 1}),
        ("STR 3 item Rope x2 DEX 2", {"Rope": 2}),
        ("STR 3\n- item Old Rope x2\n- trait A = STR+1", {"Old Rope": 2, "A": 1}),
        ("item Sword +1 = damage+1; item Box", {"Sword +1": 1, "Box": 1}),
        ("力量3 物品绷带×3", {"绷带": 3}),
        ("STR 3\nitem drops are rare in this world\n特性：胆小", {}),
        ("STR 3, feat Die Hard = health+2, STA+1; spell Mend = use heal 2", {"Die Hard": 1, "Mend": 1}),
        ("力量3，血统 狼人 = 力量+2，敏捷+1", {"狼人": 1}),
        ("STR 3, spell resistance = 3, DEX 2", {}),
        ("Trait,Value\nSTR,3", {}),
    ],
)
def test_where_a_source_begins_and_ends(text, held):
    reading = D10Reader(NOBODY).read(text)
    assert (reading.refusal, {each.name: each.count for each in reading.character.sources}) == (None, held)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("item Wax 2", "x2"),
        ("item 3 candles", "x2"),
        ("item Wax x2; item Wax+1", "item Wax x3"),
        ("item Balm = heal 4", "use heal 4"),
    ],
)
def test_an_entry_that_may_mean_something_else_is_asked_about(text, advice):
    assert advice in word(D10Reader(NOBODY).read(text).refusal.sentences, "en")


@pytest.mark.parametrize("who", [NOBODY, SoterionCharacter(key="", name="")], ids=["d10", "soterion"])
@pytest.mark.parametrize("language", ["en", "zh-CN"])
def test_an_effects_modifier_reads_back_as_itself(who, language):
    words = words_of(who)
    for scope in ("", *SCOPES):
        grants = modifier(1, scope)
        assert words.read(word(words.written(grants), language)) == grants


def test_a_drafts_pool_counts_granted_weapon_damage():
    who = (
        D10Reader(NOBODY).read("STR 3, Blade 2 (Longswords); trait Keen = weapon-damage+2 on Blade").character
    )
    assert D10Reader(who).attack_dice(who, "Blade(Longswords) 1L") == 9
