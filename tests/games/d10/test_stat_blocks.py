"""The book's layouts, with our own names, words and figures."""

import pytest

from bot.app import APP
from bot.sheet_text.questions import as_notes, mended
from bot.text import word
from tests.games.d10.rules.sheets import sheet

SCORES = "力量6 敏捷4 耐力5 智力3 感知4 决心2 风度1 操控1 沉着2"
SKILLS = """| 运动：3（奔跑） | 学识： | 驯兽： |
| --- | --- | --- |
| 肉搏：4（爪击 噬咬） | 电脑： | 感受： |
| 枪械：2（手枪） | 调查： | 胁迫： |
| 白刃：2（长剑） | 科学： |  |"""
TOTALS = "生命：14\n体型：6\n意志：4\n先攻：6\n速度：18"


def block(attacks="天生武器：爪子视为3L", defenses="", rest="", *, name="泥蟹", above="", totals=TOTALS):
    parts = [f"{name} D级怪物", SCORES, SKILLS, above, totals, "攻击：", attacks, "防御：", defenses, rest]
    return "\n\n".join(filter(None, parts)) + "\n"


@pytest.fixture
def imported(seat, tmp_path):
    async def imported(text):
        path = tmp_path / "chapter.md"
        path.write_text(text, encoding="utf-8")
        return await seat.send(f"/npc import file:{path}")

    return imported


@pytest.fixture
def saved(seat, imported):
    async def saved(text):
        seen = await imported(text)
        assert "Fix" not in seen.buttons, seen.text
        return await seat.do("/npc show 泥蟹")

    return saved


async def exported(seat, name="泥蟹"):
    return (await seat.do(f"/npc export who:{name}")).file["text"]


async def pool_of(seat, weapon):
    return (await seat.do(f"/roll {weapon} who:泥蟹")).result["pool"]


# With its claws, the pool is STR 6 + its legend 1 + Brawl 4 + Specialty 1 + weapon 3.
@pytest.mark.parametrize(
    ("attacks", "pool"),
    [
        ("天生武器：爪子视为3L", 15),
        ("天生武器：3L爪子，拥有【破甲2】特性。", 15),
        ("天生武器：爪子，3L，忽略2点硬度", 15),
        ("攻击检定-2DP（体积太大）\n天生武器：爪子3L", 13),
        ("攻击检定+1体积调整\n天生武器：爪子3L", 16),
        ("天生武器：爪子3L\n近战攻击获得+4DP速度加值和1点附加成功。", 19),
        ("天生武器：爪子3L\n射击提升4点器械加值", 15),
        ("天生武器：爪子3L，可以使用敏捷作为肉搏检定", 12),
        ("爪子：3L。爪子使用智力+肉搏作为攻击检定。", 11),
    ],
)
async def test_a_weapons_pool_has_all_that_the_block_gives(seat, saved, attacks, pool):
    await saved(block(attacks))
    assert await pool_of(seat, "爪子") == pool


@pytest.mark.parametrize(
    ("defenses", "total"),
    [
        ("天生防御：5点", 9),
        ("天生防御：5点 闪避防御-1", 8),
        ("甲壳（天生防御）：7，硬度2，闪避防御减少3点", 8),
        ("天生防御：它拥有2点天生防御，闪避防御增加1点。无视2点高速。", 7),
        ("天生防御：5点，抵2点破甲，3DR/-", 9),
        ("旧皮甲：2/2皮甲，轻甲\n护符：防御获得1点偏斜防御", 7),
    ],
)
async def test_defense_is_the_sum_of_the_blocks_parts(saved, defenses, total):
    assert (await saved(block(defenses=defenses))).result["defense"] == total


@pytest.mark.parametrize(
    "speed", ["速度：步行速度单移动33米", "陆行速度：33米", "速度：巡航速度90公里/小时，步行速度单移动33米"]
)
async def test_speed_is_found_under_any_heading(saved, speed):
    assert (await saved(block(above="专长：", totals=f"生命：14\n{speed}"))).result["speed"] == 33


async def test_a_wrapped_list_of_feats_goes_on(saved):
    shown = await saved(block(above="专长：死硬2\n警觉3 闪避与格挡2"))
    assert {"死硬 2", "警觉 3", "闪避与格挡 2"} <= set(shown.result["traits"])


async def test_a_variants_figures_are_not_the_blocks_own(seat, imported):
    seen = await imported(
        block(rest="特性：\n近亲：以泥蟹作为蓝本\n沙蟹：\n属性：力量上升2点\n武器变为：\n大钳：9L")
    )
    assert "someone else's" in seen.text
    shown = await seat.do("/npc show 泥蟹")
    assert (shown.result["weapons"], shown.result["ratings"]["STR"]) == (["爪子"], 6)


async def test_a_trait_that_bears_on_an_attack_is_shown_to_the_gm(seat, saved):
    await saved(block(rest="特性：\n成群：身边每有一只同类，攻击获得1点士气加值。\n夜行：白天睡觉。"))
    await seat.do("/fight start d10", "/fight add 泥蟹 x2")
    seen = await seat.do("/attack 泥蟹 2 with:爪子 who:泥蟹 1")
    assert "身边每有一只同类" in seen.text
    assert "白天睡觉" not in seen.text


async def test_a_modules_sums_decide(seat, saved):
    lines = [
        "泥蟹",
        "基本能力，体积：5",
        "力量：6 耐力：5 敏捷：4",
        "感知：4 智力：3 操控：1",
        "白刃：4（长剑）",
        "装备：3/3盔甲（2DR/魔法）、4L长剑（魔法、幽冥）、绳索",
        "攻击：6（+1）力量+1传奇+4白刃+4武器+3修行=18（+1）",
        "防御：4基础+3盔甲+2天生=9+4格挡+2盾牌=15  2DR/魔法",
        "陆行速度：25米",
    ]
    shown = await saved("\n\n".join(f"# {line}" for line in lines))
    assert (shown.result["weapons"], shown.result["speed"], shown.result["defense"]) == (["长剑"], 25, 9)
    assert await pool_of(seat, "长剑") == 18


async def test_a_weapon_whose_skill_is_not_told_is_asked_about(seat, imported):
    seen = await imported(block("飞针：2L远程武器，基础射程10米").replace("枪械：2（手枪）", "枪械："))
    assert not seen.ok
    await seat.do(":pick Archery")
    assert '弓箭("飞针") 2L' in (await seat.do("/npc show 泥蟹")).text


async def test_a_chapter_saves_what_it_can_and_then_shows_each_draft(seat, imported):
    odd = "站在水里时获得天生防御5"
    blocks = [block(name="甲", defenses=odd), block(), block(name="乙", defenses=odd)]
    seen = await imported("# 水族\n\n" + ("=" * 40 + "\n\n").join(blocks))
    assert seen.result["entries"] == ["泥蟹"]
    assert odd in seen.text
    await seat.do(":press Fix")
    assert (await seat.do("/fill 天生防御5")).result["entries"] == ["甲"]
    assert (await seat.do(":press Keep as notes")).result["entries"] == ["乙"]
    shown = [await seat.do(f"/npc show {name}") for name in ("甲", "乙")]
    assert [each.result["defense"] for each in shown] == [9, 4]
    assert odd in await exported(seat, "乙")
    assert "===" not in await exported(seat, "甲")


@pytest.mark.parametrize(
    ("parts", "held", "lacking"),
    [
        ({"above": "B级BOSS模板，植物特性"}, "plant", "undead"),
        ({"above": "幻象：没有实体，不死生物"}, "undead", "plant"),
        ({"above": "S级BOSS模板，神圣免疫"}, "size 6", "immune"),
        ({"defenses": "天生防御：2点，免疫火焰，毒素伤害。"}, "immune poison", "immune cold"),
        (
            {"totals": "", "rest": "特性：\n枯骨：本生物载具拥有植物与不死生物特性。"},
            "= plant-creature, undead",
            "swarm",
        ),
        ({"totals": "", "rest": "特性：\n枯骨：本生物载具拥有硬壳与不死生物特性。"}, "硬壳", "undead"),
        ({"rest": "特性：\n厚壳：获得火焰抗力7，DR3/魔法"}, "resist fire 7", "immune"),
        (
            {"attacks": "天生武器：触须，视为4L武器，可以造成穿刺伤害，拥有【破甲3】特性。"},
            "4L 穿刺 破甲3",
            "天生武器",
        ),
        ({"attacks": "天生武器：4L天生武器，它的攻击总是来得又快又狠。"}, "weapon 天生武器 =", "又狠 ="),
    ],
)
async def test_types_protections_and_keywords_find_their_place(seat, saved, parts, held, lacking):
    await saved(block(**parts))
    assert held in await exported(seat)
    assert lacking not in await exported(seat)


@pytest.mark.parametrize("title", ["泥蟹 D 级怪物", "泥蟹，河滩之王，出自民间传说", "泥蟹——投影，S级怪物"])
async def test_the_title_names_the_entry(imported, title):
    assert (await imported(block().replace("泥蟹 D级怪物", title))).result["entries"] == ["泥蟹"]


async def test_a_dr_with_two_bypasses_is_asked_about(seat, imported):
    assert not (await imported(block(defenses="天生防御：2点，DR4/银 神圣，再生1"))).ok
    await seat.do(":pick DR4/银")
    text = await exported(seat)
    assert all(each in text for each in ("dr 4/silver", "regeneration 1", "DR4/银 神圣"))


async def test_a_mount_of_the_shop_has_each_of_its_weapons(saved):
    lines = [
        "泥蟹",
        "价格：D+500",
        "分类：坐骑/驼兽",
        "力量5  智力1  风度1",
        "敏捷3  感知3  操控1",
        "肉搏2（爪子）",
        "攻击：它拥有天生武器伤害为2L的大颚和爪子",
        "防御：拥有2点天生防御",
    ]
    shown = await saved("\n".join(lines))
    assert (shown.result["weapons"], shown.result["defense"]) == (["大颚", "爪子"], 5)
    assert '肉搏("大颚")' in shown.text


async def test_a_rosters_cells_may_have_line_breaks_and_odd_spaces(seat, imported):
    seen = await imported(
        'Name,STR,DEX,STA,Notes\nMud\xa0Crab,4,2,3,"Shy\nand slow"\nEel,1,5,1,"Long\nand wet"\n'
    )
    assert seen.result["entries"] == ["Mud Crab", "Eel"]
    assert (await seat.do("/npc show Eel")).result["ratings"]["DEX"] == 5


async def test_a_draft_that_quotes_a_figure_can_follow_a_saved_entry(imported):
    seen = await imported("Name: Eel\nSTR 1, DEX 5\nName: Crab\nSTR 4, DEX 2 53\n")
    assert seen.result["entries"] == ["Eel"]
    assert "`53`" in seen.text


@pytest.mark.parametrize("total", ["", "生命值：上限10"])
async def test_a_cards_feat_that_raises_health_counts_once(seat, tmp_path, total):
    path = tmp_path / "card.txt"
    lines = [
        "专长：",
        "硬骨头（2）：",
        "很能挨打。",
        "人物的生命值+2。",
        "属性段：",
        "力量 2",
        "耐力 3",
        total,
    ]
    path.write_text("\n".join(lines), encoding="utf-8")
    assert (await seat.do(f"/sheet new 阿青 file:{path}", "/sheet show")).result["intact"] == 10


async def test_a_file_that_is_mostly_unreadable_is_refused_with_its_first_fault(seat, tmp_path):
    path = tmp_path / "wrong.txt"
    path.write_text("Stregth 3\n" * 2000)
    text = await seat.refused(f"/sheet new Kit game:d10 file:{path}")
    assert "more than 300" in text
    assert "`Stregth`" in text


async def test_a_figure_is_mended_together_with_its_condition(seat, imported):
    seen = await imported(block(defenses="它可以缩进壳里，获得3点天生防御，以及1点掩蔽防御。硬度1"))
    assert "`它可以缩进壳里，获得3点天生防御，以及1点掩蔽防御`" in seen.text
    await seat.do(":press Fix", "/fill 3点天生防御")
    assert (await seat.do("/npc show 泥蟹")).result["defense"] == 7


async def test_attributes_may_stand_in_labelled_rows(seat, tmp_path):
    path = tmp_path / "block.txt"
    path.write_text(
        block().replace(SCORES, "生理：力量7 敏捷2 耐力3\n心智：智力1 感知5 决心2"), encoding="utf-8"
    )
    ratings = (await seat.do(f"/npc new 泥蟹 file:{path}", "/npc show 泥蟹")).result["ratings"]
    assert (ratings["STR"], ratings["PER"]) == (7, 5)


async def test_defense_never_falls_below_zero(seat, saved):
    shown = await saved(block(defenses="天生防御：2点，闪避防御-9"))
    await seat.do("/fight start d10", "/fight add 泥蟹 x2")
    assert (await seat.do("/attack 泥蟹 2 with:爪子 who:泥蟹 1")).result["pool"] == 15
    assert shown.result["defense"] == 0


FOLLOWER = """泥蟹
本质：魔幻本质
价格：D+500
分类：随从
生理系属性：力量6  敏捷4
  耐力5
心智系属性：智力3  感知4  决心2
| 运动：3 专业：跳跃/游泳 | 学识： 专业： | 表达-子技能：唱歌2 |
| --- | --- | --- |
| 肉搏：4 专业：爪子 | 电脑： 专业： | 感受： 专业： |
枪械:2
专业:手枪
生物类型：构装体生物
体型：大型生物（体积9）
专长：死硬2
"""
PISTOL = """[武器]K-2B7
分类：手枪
体积：1
武器基本属性：武器伤害3L、破甲1、基础射程15米、载弹量6发
武器特殊属性：【2点高速优势】
准星：当你使用本武器进行攻击时，攻击检定获得2DP器械加值，然后获得1个附加成功。
==========
[盔甲]锅盖
盔甲基本属性：盔甲防御2/2
[技能]连发
动作：迅捷动作
效果：启动后，泥蟹的攻击检定获得9点增强加值。
"""


async def test_a_follower_has_its_specialties_size_and_equipment(seat, saved):
    shown = await saved(FOLLOWER + PISTOL)
    text = await exported(seat)
    assert all(
        each in text for each in ("Athletics 3 (Jumping, Swimming)", "Singing 2", "size 9", "construct")
    )
    assert "3L 武器体积1 破甲1 射程15 装弹量6 高速2 +2器械 附加成功1" in text
    assert (shown.result["defense"], await pool_of(seat, "K-2B7")) == (6, 12)


@pytest.mark.parametrize(
    ("attacks", "weapons"),
    [
        ("武器伤害3L的天生武器爪子和牙齿", ["爪子", "牙齿"]),
        ("武器伤害3L，拥有2点破甲、【魔法】特性的天生武器大颚、尾针和爪子", ["大颚", "尾针", "爪子"]),
        ("武器伤害3L的爪子；体积2，武器伤害5L，具备【9加骰】特性的木棒（分类为短棍）", ["爪子", "木棒"]),
    ],
)
async def test_weapons_may_be_named_after_their_figures(seat, saved, attacks, weapons):
    assert (await saved(f"{FOLLOWER}攻击：{attacks}")).result["weapons"] == weapons
    assert await pool_of(seat, "爪子") == 15


@pytest.mark.parametrize(
    ("trait", "pool", "defense"),
    [
        ("本随从的近战攻击的攻击检定获得3点增强加值。", 18, 4),
        ("泥蟹获得2点天生防御；若在水中，则再获得5点天生防御。", 15, 6),
        ("身边所有友方单位，其攻击检定获得3点增强加值。", 15, 4),
        ("你获得2点天生防御，持续至下一轮开始时。", 15, 4),
    ],
)
async def test_with_no_totals_a_trait_gives_what_it_always_gives_its_owner(seat, saved, trait, pool, defense):
    shown = await saved(f"{FOLLOWER}攻击：武器伤害3L的天生武器爪子\n特性：\n天赋异禀：{trait}")
    assert (await pool_of(seat, "爪子"), shown.result["defense"]) == (pool, defense)


@pytest.mark.parametrize(
    "missed", ["本随从的舌头被看成武器伤害7L的兵器", "你获得厚达4点天生防御的壳", "本随从的速度比常人快3米"]
)
async def test_a_figure_that_a_trait_always_gives_is_placed_or_stops_the_save(imported, missed):
    seen = await imported(f"{FOLLOWER}特性：\n天赋异禀：{missed}。")
    assert not seen.ok
    assert f"`{missed}`" in seen.text


@pytest.mark.parametrize(
    ("answer", "pool"), [("The total is right: 20", 20), ("The parts are right: 13", 13)]
)
async def test_a_sum_that_does_not_add_up_is_asked_about(seat, imported, answer, pool):
    assert not (await imported(block().replace("防御：", "攻击：6力量+4肉搏+3天生=20"))).ok
    await seat.do(f":pick {answer}")
    assert await pool_of(seat, "爪子") == pool


async def test_a_bonus_that_is_paid_for_is_only_a_reminder(seat, saved):
    attacks = "天生武器：爪子3L\n它可以花费2点怒气，让这一击获得5点士气加值。"
    shown = await saved(block(attacks, "硬壳：它可以消耗1点怒气，获得3点天生防御。"))
    assert (await pool_of(seat, "爪子"), shown.result["defense"]) == (15, 4)
    text = await exported(seat)
    assert '获得5点士气加值" on attacks' in text
    assert '获得3点天生防御" on defense' in text


async def test_a_standing_figure_beside_a_paid_one_is_not_lost(imported):
    seen = await imported(block(defenses="2点天生防御，它可以消耗1点怒气，获得3点掩蔽防御。"))
    assert "Fix" in seen.buttons


async def test_what_a_state_gives_is_not_always_in_force(seat, saved):
    shown = await saved(block(defenses="硬度1\n暴怒：在这个状态下它有以下好处：\n获得3点天生防御\n掩蔽防御2"))
    assert shown.result["defense"] == 6
    assert '获得3点天生防御" on defense' in await exported(seat)


async def test_a_limb_keeps_the_name_that_its_block_gave_it(saved):
    assert "(爪击, 噬咬)" in (await saved(block())).text.replace("、", ", ")


SHEETS = APP.games["d10"].sheets
CLAWS = "天生武器：爪子3L"


@pytest.mark.parametrize(
    ("part", "text", "entry"),
    [
        # The rules give the legend's die and extra success, and the Specialty's die.
        ("attacks", "爪子：6力量+1传奇力量+4肉搏+1专业+3天生武器+2完美=17(+3)", "武器3 +2完美 附加成功2;"),
        ("attacks", "爪子：6力量+4肉搏+3武器=13", "武器3 -2;"),
        ("attacks", "6力量+1传奇力量+2白刃+1专业+3长剑=13", "weapon 长剑 = 力量+白刃(长剑) 武器3;"),
        ("attacks", f"{CLAWS}\n攻击检定受到2DP减值", "= -2 on attacks"),
        ("attacks", f"{CLAWS}，并且攻击检定+2DP", "= +2 on attacks"),
        ("attacks", f"{CLAWS}\n使用任何白刃武器获得[8加骰][破甲4]", "= 8-again on Blade, pierce+4"),
        ("attacks", f"{CLAWS}\n撕咬：命中后目标倒地", 'trait 撕咬 = "命中后目标倒地"'),
        ("attacks", f"{CLAWS}\n每轮可以攻击2次", '"每轮可以攻击2次" on attacks'),
        ("attacks", f"{CLAWS}，【腐蚀3】", '"[腐蚀3]" on attacks'),
        ("attacks", f"{CLAWS}\n天生防御：5点", "natural 5"),
        ("attacks", "破甲2，爪子3L", "肉搏(爪子) 3L 破甲2"),
        ("attacks", "天生武器：破甲2爪子3L", "weapon 爪子 = 肉搏(爪子) 3L 破甲2"),
        ("attacks", f"使用敏捷作为攻击检定\n{CLAWS}", "敏捷+肉搏(爪子) 3L"),
        ("defenses", "天生防御2，【防弹】", "natural 2, bulletproof"),
        ("defenses", "防御获得2点闪避加值", "dodge 2"),
        ("defenses", "天生防御2，受到攻击时反弹3点伤害", '反弹3点伤害" on defense'),
        ("rest", "防御：12", "defense 12"),
        ("rest", "防御：无", "defense 0"),
        ("rest", "防御：4基础+2盔甲+3神秘=9(+2)", "defense 9, negations 2"),
        ("rest", "装备：\n短剑\n伤害：2L，破甲1", "weapon 短剑 = 白刃(长剑) 2L 破甲1"),
        ("rest", "装备：\n皮衣\n效果：盔甲防御2", "armor 2"),
        ("rest", "装备：\n战车\n生命：30\n盔甲防御8", 'note "盔甲防御8"'),
        ("rest", "能力：夜视、不死生物", "undead"),
        ("rest", "特性：\n不死生物：不需要呼吸", "undead"),
        ("rest", "特性：\n毒刺：4L的天生武器", "weapon 毒刺"),
        ("rest", f"{SCORES}\n生命：99", 'note "生命：99"'),
        ("above", "免疫火焰，毒素", "immune fire, immune poison"),
        ("above", "天生防御：5点", "natural 5"),
        ("above", "尾巴：4B", "weapon 尾巴 = 肉搏(尾巴) 4B"),
        ("totals", "生命：14\n它的基础速度为30米", "speed 30"),
        ("attacks", "天生武器：3L，爪子", "weapon 爪子 = 肉搏(爪子) 3L"),
        ("attacks", "爪子3L，牙：2L", "weapon 牙 = 肉搏(牙齿) 2L"),
        ("attacks", "爪子3L：锋利", '"爪子3L：锋利" on attacks'),
        ("attacks", "爪子3L（很锋利）", '"爪子3L（很锋利）" on attacks'),
        ("attacks", f"{CLAWS}，破甲0，10加骰", "肉搏(爪子) 3L;"),
        ("attacks", f"{CLAWS}，【魔法】【破甲】", 'note "爪子：[破甲]"'),
        ("attacks", "一把武器伤害4L的长剑，很是锋利。它很凶。", "weapon 长剑 = 白刃(长剑) 4L"),
        ("attacks", "攻击：6力量+3运动=9", 'note "攻击：6力量+3运动=9"'),
        ("attacks", f"{CLAWS}\n攻击：6力量+2枪械+3武器=11", "肉搏(爪子) 3L -4"),
        ("attacks", "武器：一把很旧的刀", 'note "武器：一把很旧的刀"'),
        ("attacks", f"{CLAWS}\n专长：死硬2\n夜行：白天睡觉", 'trait 夜行 = "白天睡觉";'),
        ("defenses", "防御特殊属性：DR3/魔法", "dr 3/magic"),
        ("defenses", "天生防御2【防弹】", "natural 2, bulletproof"),
        ("defenses", "防御：4基础+3盔甲=7+格挡", "defense 7"),
        ("above", "速度：很快", 'note "速度：很快"'),
        ("above", "生命：无", 'note "生命：无"'),
        ("above", "先攻：6（很快）", 'note "先攻：6（很快）"'),
        ("above", "先攻：6 金币30", "gold 30"),
        ("above", "能量池：妖力", 'note "能量池：妖力"'),
        ("above", "生物类型：怪鱼", 'note "生物类型：怪鱼"'),
        ("above", "巨化模板", "trait 巨化模板"),
        ("rest", "装备：绳索30米、长剑3L", 'note "绳索30米"'),
        ("rest", "装备：\n长剑：3L", "weapon 长剑 = 白刃(长剑) 3L"),
        ("rest", "装备：\n绳索：\n长度：30米", 'note "绳索：长度：30米"'),
        ("rest", "装备：\n一些杂物，还有30米绳子。", "还有30米绳子"),
        ("rest", "能力：当它受伤时会逃跑", 'note "能力：当它受伤时会逃跑"'),
        ("rest", "特性：\n狂暴：攻击获得2DP加值（已计算）", '（已计算）";'),
        ("rest", "特性：\n狂暴：当它受伤时，\n力量+2", 'trait 狂暴 = "当它受伤时 力量+2"'),
        ("rest", "特性：\n夜行：白天睡觉。\n夜行：晚上起来。", 'note "夜行：晚上起来"'),
        ("rest", f"{SCORES}\n[武器]大钳\n武器基本属性：武器伤害9L", 'note "武器基本属性：武器伤害9L"'),
        ("rest", "[武器]长剑\n武器基本属性：武器伤害3L，破甲2很是锋利", 'note "长剑：破甲2很是锋利"'),
        ("rest", "[物品]护符\n效果：近战攻击获得2DP器械加值", "item 护符 = +2 equipment on melee attacks"),
        ("rest", "[物品]护符\n效果：夜里发光", 'item 护符 = "效果：夜里发光"'),
    ],
)
def test_the_entry_that_a_line_of_a_block_makes(part, text, entry):
    reading = SHEETS.reader(sheet()).read(block(**{part: text}))
    assert reading.refusal is None
    assert entry in SHEETS.export(reading.character, "en") + ";"


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ('"▓耐力：基础（4）传奇（0）"', "STA 4"),
        ("能量池：\n妖力\n一种力量", 'trait 妖力 = "一种力量"'),
        ("攻击预设：\n攻击方式：长剑3L\n命中额外特效：流血", 'note "流血"'),
        ("▓感知：基础（2）传奇（0）\n防御预设：\n基础防御=敏捷(3)=3", "defense 3"),
    ],
)
def test_the_entry_that_a_line_of_a_card_makes(text, entry):
    reading = SHEETS.reader(sheet()).read(f"▓敏捷：基础（3）传奇（0）\n{text}")
    assert reading.refusal is None
    assert entry in SHEETS.export(reading.character, "en")


@pytest.mark.parametrize(
    ("part", "text", "asked"),
    [
        ("attacks", "爪子：6力量+4肉搏+3武器=15", "爪子：6力量+4肉搏+3武器=15"),
        ("attacks", "6力量+3其他=9", "6力量+3其他=9"),
        ("attacks", "爪子3L或5B", "或5B"),
        ("attacks", f"{CLAWS}\n获得+2DP的某种东西", "获得+2DP的某种东西"),
        ("defenses", "DR3/豆腐", "DR3/豆腐"),
        ("attacks", f"{CLAWS}，很是锋利破甲2", "很是锋利破甲2"),
        ("attacks", f"{CLAWS}\n近战攻击获得+4DP古怪加值", "近战攻击获得+4DP古怪加值"),
        ("attacks", "一把武器伤害4L，很是锋利，的长剑", "很是锋利"),
        ("attacks", "攻击：6力量+?+3=9", "6力量+?+3=9"),
        ("attacks", "攻击：6力量+4肉搏+3武器=13 另有奇效", "另有奇效"),
        ("above", "学识：99", "学识：99"),
        ("above", "专业：攀爬2", "专业：攀爬2"),
        ("above", "表达-子技能：唱歌", "表达-子技能：唱歌"),
        ("above", "速度：30公里", "速度：30公里"),
        ("above", "先攻：6 77", "77"),
        ("rest", "[武器]怪东西\n武器基本属性：武器伤害3L", "[武器]怪东西"),
    ],
)
def test_a_figure_that_could_only_be_guessed_at_is_asked_about(part, text, asked):
    reading = SHEETS.reader(sheet()).read(block(**{part: text}))
    assert [line.typed for line in reading.open_lines] == [asked]


AXE = "柴斧\n本质：自然本质\n价格：200\n分类：巨斧\n体积：3\n武器基本属性：武器伤害4L，破甲1"


def pasted_onto_a_sheet(text):
    return APP.games["d10"].sheets.reader(sheet("STR 3, DEX 3, Blade 2")).read(text)


@pytest.mark.parametrize(
    ("text", "name", "strength"),
    [
        (AXE, "柴斧", 3),
        (AXE.replace("\n", " "), "柴斧", 3),
        (f"力量4\n{AXE}", "柴斧", 4),
        ("锅盖\n价格：30\n体积：2\n盔甲基本属性：盔甲防御1", "锅盖", 3),
        ("力量4\n价格：30\n体积：2", None, 4),
        ("STR 4\n价格：30\n体积：2", None, 4),
    ],
)
def test_a_shop_entrys_size_isnt_the_characters(text, name, strength):
    reading = pasted_onto_a_sheet(text)
    assert reading.refusal is None
    assert "size" not in reading.understood
    assert reading.character.rating("STR") == strength
    assert [each.name for each in reading.character.named_sources] == ([name] if name else [])


def test_two_shop_entries_on_one_line_are_not_made_one():
    draft = pasted_onto_a_sheet(f"{AXE}\n锅盖\n价格：30\n盔甲基本属性：盔甲防御1".replace("\n", " "))
    assert [line.typed for line in draft.open_lines] == ["盔甲基本属性：盔甲防御1"]
    assert [each.name for each in draft.character.named_sources] == ["柴斧"]


def test_a_creature_with_a_price_keeps_its_own_size():
    assert pasted_onto_a_sheet("驮马\n价格：200\n分类：动物\n力量4\n体积：7").character.rating("size") == 7


def test_a_shop_entrys_unknown_figure_can_be_kept_as_a_note():
    draft = pasted_onto_a_sheet(f"{AXE}，锋利7")
    assert [line.typed for line in draft.open_lines] == ["锋利7"]
    reading = pasted_onto_a_sheet(mended(draft.text, as_notes(draft.open_lines)))
    assert reading.refusal is None
    assert "锋利7" in reading.notes
    assert "4L" in reading.character.source("柴斧").use.words


@pytest.mark.parametrize("heading", ["特性：", "专长：", ""])
@pytest.mark.parametrize("line", ["擒抱检定：6力量+4（+1）肉搏+2专长=12（+1）", "擒抱检定：12（+1）"])
def test_a_total_that_stays_as_text_is_reported(heading, line):
    reading = pasted_onto_a_sheet(block(above=f"{heading}\n{line}", totals="", name="Mei"))
    assert [word(each, "en").partition(",")[0] for each in reading.doubts] == ["擒抱检定 is stated as 12"]
