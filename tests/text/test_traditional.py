"""Traditional Chinese, which is made from the Simplified catalogue."""

import re
import subprocess
import sys

import pytest
from opencc import OpenCC

from bot.text import Text, word
from bot.text.catalogue import catalogue
from bot.text.scripts import CHOICES, simplified, traditional

MESSAGES = catalogue("zh-CN").messages


def test_game_terms_take_the_right_characters():
    terms = (
        "戰鬥 全力防禦 衝擊傷害 被沖走 游泳 遊戲 噁心 惡性 沉著 聆聽 麻痺 壓制 複製 恢復 重複 週期檢定 干擾 嚮導 "
        "備註 專注 意志 只能 一隻手 瞄準 範圍 岩壁 洶湧 克制"
    )
    assert traditional(simplified(terms)) == terms


def test_each_character_is_the_one_that_opencc_picks_in_context():
    """A new difference wants a word in seeds/traditional.toml, or a place here if OpenCC is the one in error."""
    opencc_errs = {"只隻", "製制", "克剋", "了瞭", "折摺", "游遊", "遊游", "裡里"}
    both_are_right = {"挨捱", "蘇甦", "濕溼", "台臺", "象像", "岩巖"}
    in_context = OpenCC("s2tw")
    differences = {}
    for key, message in MESSAGES.items():
        text = re.sub("|".join(CHOICES.vocabulary), " ", message)
        pairs = zip(traditional(text), in_context.convert(text), strict=True)
        differences |= {ours + theirs: key for ours, theirs in pairs if ours != theirs}
    assert {pair: key for pair, key in differences.items() if pair not in opencc_errs | both_are_right} == {}


def test_whatever_can_be_typed_reads_back_as_the_simplified():
    words = [text for key, text in MESSAGES.items() if re.search(r"(^|\.)(name|word|effect|text)\.", key)]
    examples = [code for text in MESSAGES.values() for code in re.findall("`.*?`", text)]
    assert [text for text in (*words, *examples) if simplified(traditional(text)) != text] == []


def test_the_shortcut_for_simplified_characters_agrees_with_opencc():
    cells = (bytes([row, cell]) for row in range(0xB0, 0xF8) for cell in range(0xA1, 0xFF))
    characters = " ".join(cell.decode("gb2312", "ignore") for cell in cells).replace("么", "")
    assert simplified(characters) == OpenCC("tw2s").convert(characters)


def test_arguments_are_never_converted():
    assert word(Text("sheet.deleted", who="后发龙"), "zh-TW") == "已刪除后发龙。"


def test_no_table_is_loaded_for_english_or_simplified(tmp_path):
    program = (
        "import sys, opencc; opencc.OpenCC = None; from bot.__main__ import main;"
        f"sys.argv = ['eightup', 'play', '--db', {str(tmp_path / 'game.db')!r}]; main()"
    )
    lines = "/sheet sample game:d10\n:lang zh-CN\n/掷骰 攀爬 砖墙\n"
    run = subprocess.run(
        [sys.executable, "-c", program], input=lines, capture_output=True, encoding="utf-8", check=True
    )
    assert (run.stderr, "砖墙" in run.stdout) == ("", True)


@pytest.mark.parametrize(
    ("typed", "shown"), [("中文", "战役"), ("简体", "战役"), ("繁體中文", "戰役"), ("zh-TW", "戰役")]
)
async def test_a_campaign_chooses_its_script(seat, typed, shown):
    seen = await seat.do(":lang zh-TW", "/主持 認領", f"/主持 語言 {typed}")
    assert shown in seen.public


@pytest.mark.parametrize(("saved", "typed"), [(simplified, traditional), (traditional, simplified)])
async def test_a_name_matches_in_either_script_and_is_shown_as_it_was_saved(seat, saved, typed):
    hero, sword, foe, macro, ambush, curse = "龙骑", "断钢", "强盗", "乱舞", "夜袭", "诅咒"
    await seat.do(
        ":lang zh-TW",
        f"/角色 新建 {saved(hero)} 數據:力量3 敏捷3 沉著2 白刃3(長劍); 武器 {saved(sword)} = 白刃(長劍) 武器2",
        f"/宏 保存 {saved(macro)} 內容:2d6",
        f"/圖鑑 新建 {saved(foe)} 數據:力量2 敏捷1 耐力9 感知1 沉著1",
        f"/圖鑑 遭遇 {saved(ambush)} 內容:{typed(foe)}×2",
        f"/戰鬥 開始 遊戲:無限恐怖 遭遇:{typed(ambush)}",
        f"/擲骰 {typed(macro)} +1",
        f"/狀態 添加 {saved(curse)} 角色:{typed(foe)}1",
    )
    assert saved(curse) in (await seat.do(f"/狀態 移除 {typed(curse)} 角色:{typed(foe)}1")).text
    attack = await seat.do(f"/攻擊 {typed(foe)}2 角色:{typed(hero)} 用:{typed(sword)}")
    assert saved(hero) in attack.text
    assert f"{saved(foe)} 2" in attack.text
    assert saved(macro) in (await seat.do(f"/宏 刪除 {typed(macro)}")).text


@pytest.mark.parametrize("game", ["d10", "soterion"])
async def test_an_export_comes_back_identical(seat, game):
    name = word(Text(f"sheet.sample.{game}.name"), "zh-TW")
    await seat.do(":lang zh-TW", f"/sheet sample game:{game}", "/sheet set stats:金幣5; 備註 后来发现")
    await seat.do("/effect add 倒地 until:場景結束", f"/damage {name} amount:2")
    before = (await seat.do("/sheet export")).file
    await seat.do(":as Ann", ":lang zh-TW", ":in elsewhere/general")
    await seat.do(f"/sheet new {name} stats:{before['text']}")
    assert (await seat.do("/sheet export")).file == before
    assert "遊戲" in before["text"]
    assert "后来发现" in before["text"]


async def test_a_counter_keeps_its_script_and_answers_to_both(seat):
    await seat.do(
        ":lang zh-TW", "/角色 新建 小林 遊戲:d10 數據:力量3; 計數器 榮譽 3; 物品 護符 停用 = 力量+1"
    )
    await seat.do(
        "/角色 設置 荣誉+2", "/角色 設置 計數器 荣誉 7", "/擲骰 1d6 消耗1荣誉", "/角色 設置 物品護符啟用"
    )
    seen = await seat.do("/角色 查看")
    assert "榮譽 6" in seen.text
    assert "荣誉" not in seen.text
