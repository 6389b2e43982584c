import pytest
from msgspec.structs import replace

from bot import limits
from bot.app import APP
from bot.games.d10.rules.book import BOOK as D10_BOOK
from bot.games.soterion.rules.book import BOOK as SOTERION_BOOK
from bot.games.soterion.rules.book import SKILLS
from bot.text import LANGUAGES, Text, sentences, word
from bot.text.markup import clean

MEI = ({"STR": 3, "DEX": 4, "Athletics": 3, "armor-penalty": 1}, {"Athletics": ("Climbing", "Jumping")})
WREN = ({"Strength": 12, "Agility": 10}, {"Strength": 1, "Agility": -1}, {"Short Blade": 4}, 20)


def revised(who, text):
    reading = APP.games[who.game].sheets.reader(who).read(clean(text))
    assert reading.refusal is None
    return reading.character


def read(game, text, name="Mei"):
    return revised(APP.games[game].character(key="k", name=name), text)


def export(who, language):
    return APP.games[who.game].sheets.export(who, language)


def sample(game, language, name="Mei"):
    return read(game, word(Text(f"sheet.sample.{game}.stats"), language), name)


@pytest.mark.parametrize(
    "text",
    [
        "STR 3 DEX 4 Athletics 3 (Climbing, Jumping) armor-penalty 1",
        "str3,dex4,athletics3(climbing,jumping),ap1",
        "STR: 3; DEX = 4 | Athletics ●●●○○ [Climbing; Jumping] | Armor Penalty: 1.",
        "Mei: STR 3, DEX 4, Athletics (Climbing, Jumping) 3, ap 1",
        "Mei the Bold, survivor of film 2\r\n\r\nSTR 3\r\nDEX 4\r\nAthletics 3 (Climbing, Jumping)\r\nap 1\r\n",
        "# Mei\n**Attributes**\n- **STR** 3\n- **DEX** 4\n\nSkills:\n* Athletics 3 (Climbing, Jumping)\n• ap 1",
        "1. STR - 3\n2. DEX – 4\n3. Athletics - 3 (Climbing, Jumping)\n4. ap - 1",
        "Physical: Strength (STR) 3, Dexterity (DEX) 4\nAthletics •••\nSpecialties: Climbing, Jumping\nap 1",
        "Rating\tValue\tSpecialties\nSTR\t3\t\nDEX\t4.0\t\nAthletics\t3\tClimbing, Jumping\nap\t1\t\n\t\t",
        "Name\tSTR\tDEX\tAthletics\tap\nMei\t3\t4\t3 (Climbing, Jumping)\t1",
        'sep=;\n"STR";"DEX";"Athletics";"ap";"Brawl"\n"3";"4";"3 (Climbing, Jumping)";"1";""',
        "3 STR, 4 DEX, 3 Athletics (Climbing, Jumping), 1 armor penalty",
        "STR DEX ap\n3 4 1\nAthletics\n3 (Climbing, Jumping)",
        "| Rating | Value |\n|---|---|\n| STR | 3 |\n| DEX | 4 |\n| Athletics | 3 (Climbing, Jumping) |\n| ap | 1 |",
        "```\nName: Mei\nSTR\u00a03, DEX\u200b 4, Athletics 3 (Climbing, Jumping), ap 1\n```",
        "力量３　敏捷：４，运动３（攀爬、跳跃）盔甲减值1",
        "💪 STR 3 🏃 DEX 4 Athletics 3【攀爬，跳跃】ap 1",
    ],
)
def test_d10_sheets_as_people_have_them(text):
    who = read("d10", text)
    assert (who.ratings, who.specialties) == MEI


@pytest.mark.parametrize(
    "text",
    [
        "Strength 12 (+1), Agility 10 (-1), hp 20, Short Blade 4",
        "PS 12 +1 AG 10 −1 Health Pool 20 short-blade 4",
        "Physical Strength\t12\t1\nAgility\t10\t-1\nHit points\t20\nShort Blade\t4",
        'Attribute,Score,Modifier\nStrength,12,1\nAgility,10,-1\nhp,20,\n"Short Blade",4,',
        "Strength: 12 [+1]; Agility (AG): 10 (–1); HP: 20; Short Blade: 4",
    ],
)
def test_soterion_sheets_as_people_have_them(text):
    who = read("soterion", text)
    assert (who.scores, who.modifiers, who.skills, who.pool) == WREN


@pytest.mark.parametrize(
    ("height", "feet"),
    [("5.5", 5.5), ("5’6”", 5.5), ("6 ft", 6), ("6 inches", 0.5), ("5 ft 6 in", 5.5), ("5英尺6英寸", 5.5)],
)
def test_heights(height, feet):
    assert read("soterion", f"height {height}, hp 3").height == feet


@pytest.mark.parametrize("game", ["d10", "soterion"])
@pytest.mark.parametrize("line_break", ["\n", " ", "\r\n"])
@pytest.mark.parametrize("name", ["Mei", 'Health "2" (old)', "梅"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_an_export_reads_back_whole_even_with_its_lines_run_together(game, line_break, name, language):
    extras = {
        "d10": 'Blade 3 ("Axes"), spider-climb, fatigue 2, lethal 2, willpower-spent 1\nweapon 斧 = Blade("Axes") weapon 3',
        "soterion": "Craft (Fine Smithing) 4, Running: Speed 2, Language: Read/Write (Old Adamic) 1, damage 3, core 1",
    }
    who = revised(sample(game, language, name), extras[game])
    assert read(game, export(who, language).replace("\n", line_break), name) == who


def every_rating():
    for skill in D10_BOOK.skills:
        listed = [name for name, each in D10_BOOK.specialties.items() if skill in each.skills]
        yield "d10", f'{skill} 2 ({", ".join(listed)}, all, "Cut/Thrust")'
    yield "d10", " ".join(f"{name} 2" for name in D10_BOOK.attributes)
    traits = (
        "ap size speed specialty-bonus health willpower armor natural defense shield dodge cover dr fatigue"
    )
    toll = "climb-speed spider-climb bashing lethal aggravated willpower-spent"
    yield from (("d10", f"{name} 2") for name in f"{traits} {toll}".split())
    yield from (("soterion", f"{name} 2") for name in (*SKILLS, *SOTERION_BOOK.attributes))
    yield from (("soterion", f"{name} (Old Ways) 2") for name in SOTERION_BOOK.skills_with_kinds)
    yield from (("soterion", f"size {size}") for size in SOTERION_BOOK.sizes)
    yield from (("soterion", f"class {name}") for name in SOTERION_BOOK.classes)
    yield from (("soterion", f"race {name}") for name in (*SOTERION_BOOK.races, "精灵", "Elf"))
    yield "soterion", "Agility (-1), initiative -2, guild-since 5, damage 1, nonlethal 2, core 3, points 4"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_rating_reads_back_as_each_language_writes_it(language):
    for game, text in every_rating():
        who = read(game, text)
        assert read(game, export(who, language)) == who, text


@pytest.mark.parametrize("game", ["d10", "soterion"])
def test_the_samples_have_the_same_ratings_in_every_language(game):
    first, *others = (sample(game, language) for language in LANGUAGES)
    for other in others:
        assert _unarmed(other) == _unarmed(first)
        assert len(other.weapons) == len(first.weapons)


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("专业(铁匠) 4", {"Profession (铁匠)": 4}),
        ("长柄武器: 3 小型武器 2 斗殴: 1", {"Pole Weapons": 3, "Small Weapons": 2, "Brawling": 1}),
    ],
)
def test_a_chinese_skill_is_not_taken_for_a_heading_or_a_weapon(text, skills):
    assert read("soterion", text).skills == skills


@pytest.mark.parametrize(
    ("stats", "named"),
    [
        ("STR 3, Athletcs 2", "Athletics"),
        ("Athletcs 2", "Athletics"),
        ("STR 3, DEX", "DEX"),
        ("STR 3 4", "4"),
        ("STR 3, STR 4", "twice"),
        ("STR 3.5", "whole"),
        ("STR 3,5", "5"),
        ("STR -3", "-3"),
        ("STR 3/5", "/"),
        ("STR 3, Athletics 16", "15"),
        ("STR 3, Athletics 2 (Climbing", "("),
        ("STR 3, weapon axe = Blade(Axs) 2", "axe"),
        ("hp 3, Strength 12 (big)", "modifier"),
        ("hp 12, size enormous", "huge"),
        ("hp 12, Agility 3, initiative - 2", "initiative"),
        ("hp,3\nAgility,,2", "empty cell"),
        ("hp,3\nAgility,10,(1)", "sign"),
        ("hp,3\nAgility,10,1-", "-"),
        ("STR 3\n" + "qzx\n" * 4000, "10,000 characters of notes"),
        ("hello", "no ratings"),
        ("STR 3 " * 4000, "20 kB"),
    ],
    ids=lambda value: value[:30],
)
async def test_an_unreadable_rating_is_named_and_nothing_is_saved(seat, stats, named):
    assert named in await seat.refused(f"/sheet new Mei stats:{stats}")
    assert (await seat.do("/sheet list")).result == {"characters": []}


async def test_a_misspelt_first_line_is_not_taken_for_a_title(seat):
    assert "Strength" in await seat.refused("/sheet new Mei game:d10 stats:Strenght 3\nDEX 4")


async def test_the_game_is_inferred_unless_both_fit(seat):
    assert "Infinite Horror" in (await seat.do("/sheet new A stats:Strength 3, Brawl 2, size 5")).text
    assert "Soterion" in (await seat.do("/sheet new B stats:Strength 3, size small")).text
    await seat.do(":as Ann")
    assert "game:" in await seat.refused("/sheet new C stats:Strength 3, Health 9")


def _unarmed(who):
    return replace(who, sources=tuple(each for each in who.sources if not each.attack))


def test_a_backstory_in_a_one_line_paste_is_kept_whole_and_the_entries_after_it_are_read():
    story = (
        "She grew up by the sea, far from here. " + "Her strength and speed were the talk of the town. " * 5
    )
    who = read("d10", f"STR 3; {story.strip()}; DEX 4")
    assert (who.ratings, who.notes) == ({"STR": 3, "DEX": 4}, story.strip())


def refusal_of(who, text):
    refusal = APP.games[who.game].sheets.reader(who).read(text).refusal
    return word(sentences(refusal.sentences), "en") if refusal else ""


@pytest.mark.parametrize(
    ("game", "before", "text", "after"),
    [
        ("soterion", "hp 9, initiative 3", "initiative -= 2", "hp 9, initiative 1"),
        ("soterion", "hp 9, initiative 3", "initiative*2", "hp 9, initiative 6"),
        ("d10", "STR 1", "counter oil 3/6 (rest)", "STR 1, counter oil 3/6 rest"),
        ("d10", "STR 1", "armor-ranged 4, armor 2", "STR 1, armor 2/4"),
        ("d10", "STR 1, Brawl 2", "肉搏：\n力量2", "STR 2, Brawl 0"),
        ("d10", "STR 1", "生命值(HP) 9", "STR 1, health 9"),
        ("d10", "STR 1", "STR 3 ○○○", "STR 3"),
        ("d10", "STR 1", "virtue, DEX 2", "STR 1, DEX 2"),
        ("d10", "STR 1", "防御：4基础+3盔甲=7", "STR 1, armor 3, defense 7"),
        ("d10", "STR 1", "皮甲：盔甲防御2", "STR 1, item 皮甲 = armor 2"),
        ("d10", "STR 1", 'DEX 2\n"weapon a = Brawl(Hands) 1L"', "STR 1, DEX 2, weapon a = Brawl(Hands) 1L"),
        ("d10", "STR 1", "Rating\tValue\nDEX\t2\nSTA 4\t\nPER\t3", "STR 1, DEX 2, STA 4, PER 3"),
        ("soterion", "hp 9", "weapon a = Axe dmg 1d8, hp 7", "hp 7; weapon a = Axe dmg 1d8"),
    ],
)
def test_what_a_less_usual_entry_comes_to(game, before, text, after):
    assert revised(read(game, before), text) == read(game, after)


@pytest.mark.parametrize(
    "entry",
    [
        'item "Model 1-2"',
        "item Vest = armor+1/+2",
        'item "a, b" = use attack Brawl(Hands) 1L',
        'item "Sword+1"',
    ],
)
def test_an_awkward_item_is_exported_as_it_has_to_be_typed(entry):
    assert entry in export(read("d10", entry), "en")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Health 9/8", "maximum is 8"),
        ("item Belt = STR+1", "already a trait"),
        ("weapon Tonic = Brawl(Hands) 1L", "already an item"),
        ("trait Keen = 2 on attacks", "needs a sign"),
        ("trait Keen = +2 on nothing", "as a grant"),
        ('effect "dazed" rounds -1', "can't read the effect"),
        ('effect "dazed" until "lunch"', "can't read the effect"),
        ('effect "dazed" mod 1 on "lunch"', "can't read the effect"),
        ("attribute-damage 2", "Name the Attribute"),
        ("item rope x1000000", "at most"),
        ("STR 3, Parry", "which Skill"),
        ("Crafts-Cooking 20", "0 to 15"),
        ("Crafts-Origami 2.5", "whole number"),
        ("Athletics 2 (3)", "brackets hold Specialties"),
        ("counter 5", "short name"),
        ('counter "12" 5', "short name"),
        ("counter mana RES+Brawl", "can't read `+`"),
        ("counter mana RES+COM 5", "needs a number"),
        ("生命值：13完好+3", "can't read `+3`"),
        ("STR/DEX 3/4/5", "can't read `/`"),
        (f'vice "{"x" * 41}"', "40 characters"),
        (f"weapon {'x' * 41} = Brawl(Hands) 1L", "short name"),
        (f"item Dice = use roll {'1+' * 200}1", "250 characters"),
        ('trait "" = STR+1', "1 to 40"),
        ('trait Keen = ""', "A reminder has"),
        ('trait Keen = "alert" qzx', "as a grant"),
        ('trait Keen = "alert" on speed', "as a grant"),
        ("trait Keen = +1 on Athletics(3)", "as a grant"),
        ('effect "dazed" until 3', "can't read the effect"),
        ("Rating\tValue\nSTR\t3\nDEX\t1.5E+03", "1500"),
    ],
)
def test_an_entry_that_would_be_saved_as_something_else_is_refused(text, said):
    assert said in refusal_of(read("d10", "trait Belt = STR+2; item Tonic = use heal 1"), text)


@pytest.mark.parametrize(
    ("text", "said"), [("willpower+1", "no willpower"), ("Brawl (Hands)", "needs a number")]
)
def test_a_figure_that_the_sheet_lacks_cant_be_built_on(text, said):
    assert said in refusal_of(read("d10", "STR 1, ask-for-skills"), text)


@pytest.mark.parametrize(
    ("entry", "most"),
    [
        ("counter {} 1", limits.COUNTERS),
        ('effect "{}"', limits.EFFECTS),
        ("weapon {} = Brawl(Hands) 1L", limits.WEAPONS),
        ("trait {} = STR+1", limits.SOURCES),
        ('Science ("{}")', limits.SPECIALTIES),
        ("Crafts-{} 1", limits.SPECIALTIES),
    ],
)
def test_a_sheet_fills_to_its_limit_and_no_further(entry, most):
    *entries, extra = (entry.format(f"zq{chr(97 + n // 26)}{chr(97 + n % 26)}") for n in range(most + 1))
    assert str(most) in refusal_of(read("d10", "\n".join(entries)), extra)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("STR 3\n●●●", "●●●"),
        ("STR 3\n(Climbing)", "(Climbing)"),
        ("Rating\tValue\nSTR\t3\n\t4", "4"),
        ('STR 3; note "天生武器：爪子3L"', "天生武器：爪子3L"),
        ("STR 3, weapon a = Brawl(Hands) 1L, rope 1", "rope 1"),
        ("STR 3, weapon a = Brawl(Hands) 1L #jab, swift", "swift"),
    ],
)
def test_what_belongs_to_no_entry_is_kept_as_a_note(text, note):
    who = read("d10", text)
    assert (who.ratings, who.notes) == ({"STR": 3}, note)


SWORD = "weapon sword = Blade(Longswords) 3L requires STR 3"


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (f"{SWORD}, DEX 4", "I read `DEX 4` as what sword requires"),
        (f"{SWORD} DEX 4 Blade 2", "I read `DEX 4 Blade 2` as what sword requires"),
        (f"{SWORD} and DEX 4", ""),
        (f"{SWORD}; DEX 4", ""),
        (f"DEX 2, {SWORD}, DEX 4", ""),
        ("先攻=敏捷(4)+沉着(2)=7", "initiative is stated as 7, but its parts give 6"),
    ],
)
def test_a_figure_that_could_be_read_two_ways_is_reported(text, doubt):
    reading = APP.games["d10"].sheets.reader(read("d10", "STR 1")).read(text)
    assert reading.refusal is None
    assert [word(each, "en").partition(".")[0] for each in reading.doubts] == ([doubt] if doubt else [])
