"""The entries of a Soterion sheet: what each does to a character, and which are refused."""

import pytest

from bot import limits
from bot.games.soterion.sheet.reader import SoterionReader
from bot.games.soterion.sheet.sheets import SoterionSheets
from bot.text import sentences, word
from tests.games.soterion.rules.sheets import sheet


def revised(stats, text, **fields):
    return SoterionReader(sheet(stats, **fields)).read(text)


@pytest.mark.parametrize(
    ("stats", "text", "field", "value"),
    [
        ("", "Strength (12)", "scores", {"Strength": 12}),
        ("", "Strength +2", "modifiers", {"Strength": 2}),
        ("", "Strength modifier 2", "modifiers", {"Strength": 2}),
        ("", "hp,3\nAgility,10,(0)", "modifiers", {"Agility": 0}),
        ("", "hp,3\nAgility,10,(-1)", "modifiers", {"Agility": -1}),
        ("Strength 9 (+1)", "Strength 12", "modifiers", {"Strength": 1}),
        ("Strength 9 (+1)", "Strength (0)", "modifiers", {"Strength": 0}),
        ("Strength 9 (+1)", "Strength (2)", "scores", {"Strength": 9}),
        ("Health 12, core 3", "Health 14", "core", 3),
        ("Health 12, core 3", "Health 12/12", "core", 0),
        ("hp 20, damage 3", "hp 20/20", "damage", 0),
        ("hp 20; trait Hale = hp+5", "hp+2", "pool", 22),
        ("Swim 2; trait Fish = Swim+5", "Swim+1", "skills", {"Swim": 3}),
        ("hp 9", "Swim+1", "skills", {"Swim": 1}),
        ("Weapon Group: General 4", "Axe+1", "skills", {"Weapon Group: General": 4, "Axe": 5}),
        ("Craft (Smithing) 4", "Craft+1", "skills", {"Craft (Smithing)": 5}),
        ("", "Craft (4)", "skills", {"Craft": 4}),
        ("Craft (Smithing) 4", "trait Deft = Craft (Smithing)+2", "ranks", {"Craft (Smithing)": 6}),
        ("skill Hexes 1, skill Runes 2", "trait Adept = Runes+2", "ranks", {"Hexes": 1, "Runes": 4}),
        ("skill Hexes 1, skill Runes 2; trait Odd", "skill Hexes = none", "skills", {"Runes": 2}),
        ("frozen Sneak", "frozen Hide", "former_skills", {"Sneak", "Hide"}),
        ("failed-lessons Spot 1", "failed-lessons Swim 2", "failed_lessons", {"Spot": 1, "Swim": 2}),
        ("hp 9, failed-lessons Spot 1", "failed-lessons Spot+1", "failed_lessons", {"Spot": 2}),
        (
            "skill Hexes 0, failed-lessons Hexes 2, failed-lessons Spot 1",
            "skill Hexes = none",
            "failed_lessons",
            {"Spot": 1},
        ),
        ("", "race wood elf hp 9", "race", "Wood Elf"),
        ("", "race adam level 2", "race", "Adam"),
        ("", "hp 9, Armor: chain shirt (AR 4)", "armor_rating", 4),
        (
            "",
            "hp 9\nlongsword: One-Handed Sword dmg 1d8",
            "weapons",
            {"longsword": "One-Handed Sword dmg 1d8"},
        ),
    ],
)
def test_what_an_entry_sets(stats, text, field, value):
    reading = revised(stats, text)
    assert (reading.refusal, reading.notes) == (None, [])
    assert getattr(reading.character, field) == value


@pytest.mark.parametrize(
    ("stats", "text", "said"),
    [
        ("Strength 9", "Strength+1", "`Strength 10`"),
        ("Strength (+2)", "Strength+1", "`Strength (+3)`"),
        ("Craft (Smithing) 4, Craft (Pottery) 1", "Craft+1", "Which one"),
        ("hp 9", "hp 0", "hp"),
        ("hp 9", "Strength 1000", "999"),
        ("hp 9", "Swim 1000", "999"),
        ("hp 9", "height 0", "in feet"),
        ("hp 9", "height 1000", "in feet"),
        ("hp 9", "race " + "a" * (limits.NAME_LENGTH + 1), "needs a name"),
        ("hp 9", "skill " + "a" * (limits.NAME_LENGTH + 1) + " 1", "too long"),
        ("hp 9", "weapon club = dmg 1d8", "needs a skill"),
        ("skill Hexes 1; trait Odd; weapon wand = Hexes dmg 1", "skill Hexes = none", "wand rolls Hexes"),
    ],
)
def test_what_is_refused_or_asked_about(stats, text, said):
    assert said in word(sentences(revised(stats, text).refusal.sentences), "en")


def test_a_rank_that_was_never_given_is_not_taken_for_0():
    assert revised("hp 9", "Swim+1", partial=True).refusal


def test_a_sheet_holds_200_skills():
    skills = {f"Craft (Kind {number})": 1 for number in range(199)}
    refused = [bool(revised("", text, skills=skills).refusal) for text in ("Swim 1", "Swim 1, Ride 1")]
    assert refused == [False, True]


def test_a_sheet_shows_the_figures_in_force_and_health_unhurt():
    grants = "Strength+1, Strength modifier +1, Health modifier +2, Swim+2, ar+1, initiative+3"
    who = sheet(f"Strength 9 (+1), Health 12, core 4, Swim 1, ar 2, initiative 1; trait Gift = {grants}")
    shown = SoterionSheets().in_force(who)
    assert (shown.scores, shown.modifiers) == ({"Strength": 10, "Health": 12}, {"Strength": 2, "Health": 2})
    assert (shown.skills, shown.armor, shown.initiative_bonus) == ({"Swim": 3}, 3, 4)
