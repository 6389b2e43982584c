"""Names, and the figures that a sheet derives."""

import pytest

from bot.dice.terms import total
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.combat.defense import base_defense
from bot.games.d10.rules.figures import TOTALS
from bot.games.d10.syntax import D10Notation, declare
from tests.games.d10.faces import pool

ATTRIBUTES = """
STR Strength 力量, DEX Dexterity 敏捷, STA Stamina 耐力, INT Intelligence 智力, PER Perception 感知,
RES Resolve 决心, PRE Presence 风度, MAN Manipulation 操控, COM Composure 沉着"""
SKILLS = """
Athletics 运动, Brawl 肉搏, Drive 驾驶, Firearms 枪械, Larceny 手上功夫, Stealth 隐藏, Stealth 躲藏, Survival 求生,
Survival 生存, Blade 白刃, Archery 弓箭, Academics 学识, Computer 电脑, Crafts 手艺, Investigation 调查,
Medicine 医学, Occult 神秘学, Science 科学, Animal Ken 动物沟通, Empathy 感受, Expression 表达,
Intimidation 胁迫, Socialize 交际, Subterfuge 掩饰"""
SPECIALTIES = {
    "Athletics": """Balance 平衡感, Jumping 跳跃, Climbing 攀爬, Escape 逃脱, Swimming 游泳, Tumbling 闯越,
        Self-Protection 自我保护, Light Throwing Weapons 轻投掷武器, Throwing Weapons 投掷武器,
        Heavy Throwing Weapons 重投掷武器, Rays 射线, Breath 喷吐, Shooting 射击, Shooting energy-shooting""",
    "Brawl": """Hands 手, Hands palm, Hands fist, Hands claw, Hands elbow, Legs 腿, Legs kick, Legs foot, Teeth 牙齿,
        Wings 翅膀, Tentacles 触手, Tail 尾巴, Grappling 擒抱, Bull Rush 冲撞, Trip 摔绊, Parry 格挡""",
    "Drive": "Light Vehicles 轻型载具, Heavy Vehicles 重型载具, Mecha 人形机器人, EVA eva, Gundam gundam",
    "Firearms": "Pistols 手枪, Machine Guns 机枪, Rifles 步枪, Artillery 炮, Crossbows 弩, Aiming 瞄准",
    "Larceny": "Lockpicking 开锁, Pickpocketing 盗窃, Concealment 隐藏物品, Binding 捆绑",
    "Stealth": "Hiding 隐藏, Sneaking 潜行",
    "Survival": "Wilderness Survival 野外求生, Tracking 追踪, Self-Protection 自我保护",
    "Blade": "Longswords 长剑, Heavy Swords 重剑, Thrusting Swords 突刺剑, Fans 扇子, Called Shot 攻击特定部位",
    "Archery": "Bows 弓箭",
    "Investigation": "Spotting 侦查, Listening 聆听, Searching 搜索",
}


def pairs(text):
    return [entry.strip().rsplit(" ", 1) for entry in text.split(",")]


def read_check(words):
    return declare(D10Notation().read(words).check)


def sheet(**ratings):
    rated = {name.replace("_", "-"): figure for name, figure in ratings.items() if name not in TOTALS}
    who = D10Character(key="k", name="Mei", ratings=rated)
    for name in TOTALS.keys() & ratings.keys():
        who = who.stating(name, ratings[name])
    return who


@pytest.mark.parametrize("spellings", [entry.split() for entry in ATTRIBUTES.split(",")])
def test_attribute_names(spellings):
    assert {read_check(each).attributes for each in spellings} == {(spellings[0],)}


@pytest.mark.parametrize(("skill", "chinese"), pairs(SKILLS))
def test_skill_names(skill, chinese):
    assert read_check(f"DEX+{skill}").skill == read_check(f"敏捷+{chinese}").skill == skill


@pytest.mark.parametrize("skill", SPECIALTIES)
def test_specialty_names(skill):
    for name, other in pairs(SPECIALTIES[skill]):
        for typed in (f"({name})", f"({other})", f" {name}", f" {other}"):
            declared = read_check(f"STR+{skill}{typed}")
            assert (declared.specialties, declared.unlisted) == ((name,), ()), typed


@pytest.mark.parametrize(("score", "legend"), [(0, 0), (1, 0), (5, 0), (6, 1), (10, 1), (11, 2), (16, 3)])
def test_legend(score, legend):
    assert sheet(STR=score).legend("STR") == legend


@pytest.mark.parametrize(
    ("ratings", "figure", "value"),
    [
        ({}, "size", 5),
        ({"STR": 3, "DEX": 4}, "speed", 12),
        ({"STR": 3, "DEX": 6, "size": 4, "armor_penalty": 2}, "speed", 3 + 6 + 4 + 3 - 2),
        ({"STR": 3, "DEX": 4, "speed": 30}, "speed", 30),
        ({"STR": 3}, "speed", None),
        ({"STA": 5}, "boxes", 10),
        ({"STA": 6}, "boxes", 6 + 5 + 1),
        ({"STA": 16, "size": 7}, "boxes", 16 + 7 + 6),
        ({"STA": 5, "health": 3}, "boxes", 3),
        ({}, "boxes", None),
        ({"RES": 6, "COM": 11}, "willpower", 6 + 11 + 1 + 2),
        ({"RES": 2, "COM": 2, "willpower": 9}, "willpower", 9),
        ({"STA": 5}, "breath_rounds", 25),
        ({"STA": 6}, "breath_rounds", 60),
        ({"STA": 11}, "breath_rounds", 220),
    ],
)
def test_derived_figures(ratings, figure, value):
    assert getattr(sheet(**ratings), figure) == value


def test_initiative_counts_only_the_composure_legend():
    assert total(sheet(DEX=6, COM=6).initiative) == 13


@pytest.mark.parametrize(("dex", "per", "penalty", "base"), [(4, 3, 0, 3), (2, 5, 1, 1), (2, 5, 3, 0)])
def test_base_defense(dex, per, penalty, base):
    assert base_defense(sheet(DEX=dex, PER=per, armor_penalty=penalty)) == base


async def test_an_unlisted_specialty_is_a_typo_unless_held_or_quoted(seat):
    await seat.do("/sheet new Mei game:d10 stats:STR 2, Blade 4 (Hand Axes)")
    assert "Longswords" in await seat.refused("/roll STR+Blade(Longswrds)")
    assert "belongs to Athletics" in await seat.refused("/roll STR+Blade(Climbing)")
    await seat.do("/roll STR+Blade(hand axes)", dice=pool(7))
    await seat.do("/roll blade hand axes", dice=pool(7))
    await seat.do('/roll STR+Blade("Whips")', dice=pool(4))


async def test_a_will_save_rolls_the_will_value_that_the_sheet_states(seat):
    await seat.do("/sheet new Imp game:d10 stats:willpower 7", "/roll will", dice=pool(7))
    await seat.do("/sheet set RES 2, COM 1", "/roll will", dice=pool(7))
