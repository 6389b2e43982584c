"""Whole cards, stat blocks, spreadsheets and files."""

import io
import zipfile

import openpyxl
import pytest

from bot import limits
from bot.app import APP
from bot.games.d10.rules.wounds import Wounds
from bot.model.character import Counter
from bot.sheet_text.captions import split_sheets
from bot.sheet_text.files import file_tabs
from bot.sheet_text.questions import as_notes, mended

CARD = """姓名：阿岚
年龄：31
身高/体重：178cm/70kg
概述：退伍军医，喝醉时自称力量 8，敏捷 8。
▓▓▓▓属性：
▓力量：基础（2）传奇（0）
▓敏捷：基础（3）传奇（0）
▓耐力：基础（4）传奇（0）
▓决心：基础（3）传奇（0）
▓沉着：基础（2）传奇（0）
▓▓生理系技能：
▓运动：2（专业：跳跃、游泳）
▓白刃：（专业：）
▓手艺-木工：2
▓手艺-子项B：
▓体积= 标准（5）
▓基础速度= 体积（5）+敏捷（3）+力量（2）=10
▓先攻= 敏捷（3）+ 沉着（2）+精通先攻（2）=7
▓生命值上限=耐力（4）+体型（5）=9
▓意志豁免=决心（3）+感受（0）=3+0
意志力：4/5
能量池：2/6"""
STAT_BLOCK = """力量6 敏捷2 耐力7 智力- 感知1 决心-
| 运动：2（攀爬 游泳） | 学识： |
| --- | --- |
| 肉搏：4（全专业） | 政治： |
生命：22
天生武器：爪子视为5L，破甲1
防御：天生防御4，【防弹】"""
TABLE = "項目,數值\n力量,2\n敏捷,3\n耐力,4\n智力,1\n感知,2\n決心,3\n運動,2\n槍械,1\n"
TABLES_RATINGS = "STR 2 · DEX 3 · STA 4\nINT 1 · PER 2 · RES 3"


def reading_of(text, game="d10"):
    return APP.games[game].sheets.reader(APP.games[game].character(key="k", name="Mei")).read(text)


def read(text, game="d10"):
    reading = reading_of(text, game)
    assert reading.refusal is None
    return reading.character


@pytest.mark.parametrize("line_break", ["\n", " "])
def test_a_card_keeps_only_the_derived_figures_that_differ(line_break):
    who = read(CARD.replace("\n", line_break))
    scores = {"STR": 2, "DEX": 3, "STA": 4, "RES": 3, "COM": 2}
    assert who.ratings == scores | {"Athletics": 2, "Crafts-木工": 2}
    assert (who.stated, who.usual_total("initiative")) == ({"initiative": 2}, 7)
    assert who.specialties == {"Athletics": ("Jumping", "Swimming")}
    assert (who.willpower, who.counters) == (4, {"energy": Counter(2, 6)})
    assert "概述：退伍军医，喝醉时自称力量 8，敏捷 8" in who.notes


@pytest.mark.parametrize("line_break", ["\n", " "])
def test_a_stat_block(line_break):
    who = read(STAT_BLOCK.replace("\n", line_break))
    scores = {"STR": 6, "DEX": 2, "STA": 7, "PER": 1, "null/INT": 1, "null/RES": 1}
    assert who.ratings == scores | {"Athletics": 2, "Brawl": 4, "natural": 4, "bulletproof": 1}
    assert ([*who.stated], who.boxes) == (["health"], 22)
    assert who.holds("Brawl", "Teeth")
    assert who.weapons == {"爪子": "肉搏(爪子) 5L 破甲1"}


@pytest.mark.parametrize(
    "note",
    [
        "Requires: STA 3, Athletics 2",
        "Stealth 2 is needed for this feat",
        "Athletics checks gain +2",
        "I was born in 1990. My strength 9 is a legend.",
        "3 years in the army",
        "Speed Demon 2",
        "Sanity 5",
        "Armor: a leather jacket",
        "Weapon of choice: katana",
        "Inventory:\nPistol\nRope, 50 ft",
        "gold 5k",
        "Name: Fireball",
        "力量9也不止",
        "前提：敏捷3，运动2",
        "体重：52",
    ],
)
def test_nothing_in_the_notes_is_read_as_a_rating(note):
    reading = reading_of(f"STR 3\n{note}\nDEX 4")
    who = read(mended(reading.text, as_notes(reading.open_lines)))
    assert (who.ratings, who.specialties, who.counters, who.notes) == ({"STR": 3, "DEX": 4}, {}, {}, note)


@pytest.mark.parametrize(
    "text",
    [
        ".st 力量4敏捷2运动3",
        ".st Mei-力量4 敏捷2 运动3 肉搏：",
        "Strength (4), Dexterity (2), Athletics (3), Brawl",
        "Strength ⚫⚫⚫⚫⚪\nDexterity ★★☆☆☆\nAthletics ■■■□□",
        "STR = 3+1 DEX = 2 Athletics = 3 ranks",
        "【力量】3+1 【敏捷】2 【运动】3",
        "Name: Mei Age: 24 STR 4 DEX 2 Athletics 3",
        "Gender: female, STR 4, age 24, DEX 2, Athletics 3",
        "Remarks,Total,Attribute,Base\nDEX 9,4,STR,3\n,2,DEX,2\n,3,Athletics,3",
        "Attribute;Base;Bonus\nSTR;3;1\nDEX;2,0;0\nAthletics;3;",
        "Attribute,Value,,Skill,Rank (0-15)\nSTR,4,,Athletics,3\nDEX,2,,Brawl,",
        'Rating,Value,Remarks\nSTR,4,"serum\nBrawl 2"\nDEX,2,\nAthletics,3,',
        "Name,Kit\nSTR,4\nDEX,2\nAthletics,3",
        "姓名\t小林\t\t性别\t女\n力量\t4\t\t敏捷\t2\n年龄\t24\t\t运动\t3",
        "Name,Age,STR,DEX,Athletics,Level\nMei,24,4,2,3,1",
        "Name,Value\nSTR,4\nDEX,2\nAthletics,3",
        "Thing,Value\nSTR,4\nDEX,2\nAthletics,3",
        "STR 4, DEX 2, Athletics 3 (Climbing,\nJumping)",
    ],
)
def test_layouts(text):
    who = read(text)
    assert {name: who.rating(name) for name in who.ratings} == {"STR": 4, "DEX": 2, "Athletics": 3}


@pytest.mark.parametrize("cell", ["n/a", "#DIV/0!", "about 3"])
def test_a_cell_that_holds_no_figure_is_named(cell):
    assert reading_of(f"Skill,Rank\nBrawl,2\nAthletics,{cell}").refusal


def test_what_is_left_of_health():
    assert read("生命值：13完好+3B+4L").wounds == Wounds(bashing=3, lethal=4)
    assert read("Health 5/8, bashing 3").wounds == Wounds(bashing=3)
    who = read("hp 15/20, Health 10/12", "soterion")
    assert (who.hp, who.pool, who.health, who.scores) == (15, 20, 10, {"Health": 12})


@pytest.mark.parametrize(
    "text", ["gold 1,500", "gold 1.500", "金币：1500", "gold 1500 gp", "Item,Value\ngold,1 500"]
)
def test_sums_of_money(text):
    who = read(text)
    assert (who.counters, who.notes) == ({"gold": Counter(1500)}, "")


def test_one_text_splits_into_named_sheets():
    assert split_sheets("Name: Orc\nSTR 4\n\n姓名：狼\n敏捷3") == [("Orc", "STR 4"), ("狼", "敏捷3")]
    rows = split_sheets("Name,STR,DEX\nOrc,4,2\nImp,1,5")
    assert {name: read(text).ratings for name, text in rows} == {
        "Orc": {"STR": 4, "DEX": 2},
        "Imp": {"STR": 1, "DEX": 5},
    }


def workbook(rows, **parts):
    """`parts` edit the XML of its worksheet."""
    book, saved, edited = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(edited, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            data = old.read(name)
            new.writestr(name, parts["sheet"](data) if parts and name.endswith("sheet1.xml") else data)
    return edited.getvalue()


@pytest.fixture
def upload(seat, tmp_path):
    def send(data):
        (path := tmp_path / "upload").write_bytes(data)
        return seat.send(f"/sheet new Mei game:d10 file:{path}")

    return send


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk", "big5"])
async def test_a_file_in_any_usual_encoding(upload, encoding):
    assert TABLES_RATINGS in (await upload(TABLE.encode(encoding))).text


async def test_a_whole_card_as_chinese_windows_saves_it(upload):
    assert "STR 2 · DEX 3 · STA 4" in (await upload(CARD.encode("gbk"))).text


async def test_a_workbook(upload):
    rows = [["人物卡"], [], *(line.split(",") for line in TABLE.split())]
    assert TABLES_RATINGS in (await upload(workbook(rows))).text


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (lambda xml: xml + b" " * limits.WORKBOOK_BYTES, "too large"),
        (lambda xml: xml.replace(b'r="1"', b'r="999999999"'), "too large"),
        (lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml.replace(b"<v>3", b"<v>&b;"), "can't read"),
        (lambda xml: xml[:-40], "can't read"),
    ],
    ids=["unpacks too far", "a distant row", "entities", "cut short"],
)
async def test_a_bad_workbook_is_refused(upload, edit, said):
    seen = await upload(workbook([["STR", 3]], sheet=edit))
    assert not seen.ok
    assert said in seen.text


async def test_a_file_that_is_no_text_is_refused(upload):
    assert "can't read that file" in (await upload(b"\x89PNG\r\n" + bytes(range(256)) * 4)).text


@pytest.mark.parametrize("text", ["STR ⚫⚫⚪", "Name: Иван\nSTR 3", "Name: Zoë\nSTR 3", "敏捷4"])
def test_the_shortest_utf8_file_is_read_as_utf8(text):
    assert file_tabs(text.encode())[0].text == text


@pytest.mark.parametrize(
    "text",
    [
        "力量三敏捷十二",
        "力量：三级，敏捷 Lv12",
        "力量/敏捷：3/12",
        "①力量3 ②敏捷12",
        ".st 小明-力量3敏捷12",
        "【属性】\n力量3 敏捷12",
        "STR ~~2~~ 3, ~~DEX 4~~ DEX 12",
        '{"STR": 3, "DEX": 12}',
    ],
)
def test_other_ways_to_give_figures(text):
    who = read(text)
    assert (who.ratings, who.notes) == ({"STR": 3, "DEX": 12}, "")


def test_a_word_that_starts_with_a_numeral_is_no_figure():
    assert "STR" not in read("敏捷3\n力量一般般啦").ratings


def test_side_plots_counted_by_grade():
    assert read("力量3\n支線劇情：C×1 D×2").counters["side-plots"].value == 5


@pytest.mark.parametrize(
    "text",
    [
        "名称：甲\n力量3\n\n名称：乙\n力量4",
        "【姓名】甲\n力量3\n【姓名】乙\n力量4",
        "姓名：甲\n力量3\n名称：长剑\n姓名：乙\n力量4",
        "# 怪物图鉴\n## 甲\n### 属性\n力量3\n## 乙\n力量4",
        "名称,力量,敏捷\n甲,3,1\n乙,4,1\n合计,7,2",
    ],
)
def test_the_ways_that_a_bestiary_names_its_entries(text):
    named = {name: read(stats).ratings["STR"] for name, stats in split_sheets(text) if name}
    assert named == {"甲": 3, "乙": 4}


def test_a_figure_keeps_its_unit():
    counters = read("力量3 奖励点数1.5万 金币2千").counters
    assert (counters["reward-points"].value, counters["gold"].value) == (15_000, 2000)
    assert {read(f"height {each}", "soterion").height for each in ("1.8 m", "180cm", "1.8米")} == {5.91}
    assert reading_of("STR 3, speed 30 ft").refusal


def test_a_drawn_rank_is_never_a_blank():
    assert read("Athletics ☑☑☐, Stealth ♦♢♢").ratings == {"Athletics": 2, "Stealth": 1}
    assert reading_of("STR 3, Athletics: ***, Stealth 2").refusal
    assert read("STR 3\n**Athletics: **\nStealth 2").rating("Athletics") == 0


def test_natural_weapons_that_share_a_figure():
    weapons = read("力量3 天生武器：爪子和牙齿均视为3L，触手×2视为1B，高速1").weapons
    assert weapons == {"爪子": "肉搏(爪子) 3L", "牙齿": "肉搏(牙齿) 3L", "触手": "肉搏(触手) 1B 高速1"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_utf_8_file_is_read_without_chardets_models(monkeypatch, encoding):
    monkeypatch.setattr("chardet.detect", None)
    assert file_tabs("力量 3\r\nSTR 3".encode(encoding))[0].text == "力量 3\nSTR 3"


def test_a_cards_purse_and_the_bonuses_beside_a_score():
    who = read(f"{CARD}\n▓智力：基础（2）内在（2）修行（1）传奇（0）\n▓钱包：\nC+2D 1500分")
    assert (who.ratings["INT"], who.rating("INT")) == (2, 5)
    assert [who.counters[name].value for name in ("side-plots", "reward-points")] == [3 + 2, 1500]


def test_a_cards_defenses_leave_the_legends_and_the_stances_to_the_rules():
    presets = "盔甲防御=皮甲（4）=4\n洞察防御=传奇感知（1）+直觉（2）=3\n全力防御=基础（3）+3=6"
    who = read(f"{CARD}\n▓防御预设：\n{presets}")
    assert (who.rating("armor"), who.rating("insight-bonus"), [*who.stated]) == (4, 2, ["initiative"])


def test_each_of_a_cards_attacks_has_the_fields_under_its_own_name():
    fields = (
        "攻击方式：长剑",
        "攻击模式=力量（2）+白刃（0）+武器伤害（3）+完美加值（2）=7",
        "攻击附加成功=来源（1）=1",
        "攻击特殊属性：破甲2",
        "攻击方式：手枪4L",
    )
    who = read("\n".join([CARD, "▓攻击预设：", *fields]))
    assert who.weapons == {"长剑": "力量+白刃(长剑) 武器3 破甲2 +2完美 附加成功1", "手枪": "枪械(手枪) 4L"}


@pytest.mark.parametrize(
    "preset", ["防御预设：\n神秘防御=来源（4）=4", "防御预设：\n盔甲防御=很多", "攻击预设：\n攻击模式=很多"]
)
def test_a_cards_preset_that_cannot_be_read_is_asked_about(preset):
    assert reading_of(f"{CARD}\n▓{preset}").open_lines


def test_the_figures_of_a_cards_vehicle_are_not_its_owners():
    who = read(f"{CARD}\n▓物品：\n长剑\n伤害：3L\n摩托车\n生命：20\n盔甲防御5")
    assert ([*who.weapons], who.boxes, who.rating("armor")) == (["长剑"], 9, 0)


async def test_every_visible_worksheet_is_read_and_no_hidden_one(upload):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for rating, state in (("STR", "visible"), ("DEX", "hidden"), ("STA", "visible")):
        worksheet = book.create_sheet()
        worksheet.append([rating, 3])
        worksheet.sheet_state = state
    book.save(saved)
    assert "STR 3 · STA 3" in (await upload(saved.getvalue())).text
