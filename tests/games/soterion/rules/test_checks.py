"""A check's target and bonuses, and the verdict on its dice."""

import pytest

from bot.dice.roller import ScriptedDice
from bot.dice.terms import Term, total
from bot.games.soterion.rules import attack, contest
from bot.games.soterion.rules.attack import Defender
from bot.games.soterion.rules.book import BOOK, SKILLS, can_attack
from bot.games.soterion.rules.check import roll_check
from tests.games.soterion.rules.sheets import HOUSE, check, declared, sheet
from tests.support.refusals import refusal

KNIGHT = "Agility 14 (+2), hp 9, ar 3, Defense 5, size tiny"
"""Against a medium attacker: armor 3, Defense 5, Agility 2 and 10 for size."""


@pytest.mark.parametrize(
    ("words", "defender", "defenses"),
    [
        ("axe", Defender(sheet(KNIGHT)), 20),
        ("axe", Defender(sheet(KNIGHT), armor_counts=False), 17),
        ("axe target-ar 9", Defender(sheet(KNIGHT), armor_counts=False), 17),
        ("axe target-ar 0", Defender(sheet(KNIGHT)), 17),
        ("axe target-defense 1", Defender(sheet(KNIGHT)), 16),
        ("axe target-agility 0", Defender(sheet(KNIGHT)), 18),
        ("axe target-size small", Defender(sheet(KNIGHT)), 10),
        ("axe size large", Defender(sheet(KNIGHT)), 30),
        ("axe behind", Defender(sheet(f"{KNIGHT}; trait Ward = total-defense+4")), 3),
        ("axe", Defender(sheet(KNIGHT, "unconscious")), 3),
        ("axe", Defender(sheet(KNIGHT, damage=9)), 3),
        ("axe", Defender(sheet("Agility 6 (-2)", "surprised")), 0),
        ("axe", Defender(sheet("Agility 6 (-2)")), -2),
        ("axe", Defender(sheet("trait Ward = total-defense+4")), 4),
        ("axe", Defender(sheet("trait Ward = +4 on Defense checks")), 4),
        ("axe", Defender(sheet("trait Ward = +4 on all rolls")), 0),
        ("axe", Defender(sheet("Defense 1; trait Ward = Defense+2, Agility modifier +4")), 7),
        ("axe", Defender(sheet("ar 2; item Mail = ar 5; item Ring = ar+1")), 6),
        ("axe target-defense 2", Defender(sheet(partial=True)), 2),
        ("axe", Defender(sheet("Defense 2", partial=True)), 2),
        ("axe behind target-ar 1", Defender(sheet(KNIGHT)), 1),
        ("axe target-defense 0", Defender(sheet(KNIGHT)), 15),
        ("axe target-agility 1", Defender(sheet("trait Cat = Agility modifier +4")), 1),
        ("axe", Defender(sheet("trait Ward = total-defense+4, +1 on Defense checks")), 5),
        ("axe", Defender(sheet("trait Ward = total-defense+4, ar 2", "unconscious")), 2),
        ("axe", Defender(sheet(KNIGHT, "surprised")), 18),
    ],
)
def test_what_a_defender_adds_to_the_target(words, defender, defenses):
    assert total(check(words, defender=defender).defenses) == defenses


@pytest.mark.parametrize(
    ("stats", "words", "usual", "target"),
    [
        ("Axe 4", "axe behind", "hard", 27 - 4),
        ("Axe 4", "axe behind average", "hard", 15 - 4),
        ("Axe 4", "axe", "hard", None),
        ("Axe 4; trait Keen = Axe+2", "axe tn20", "", 14),
        ("Axe 4; trait Keen = Axe+2", "axe rank 1 tn20", "", 19),
        ("Axe 1; trait Clumsy = Axe-3", "axe tn20", "", 20),
        ("Weapon Group: General 4; trait Keen = Axe+2", "axe tn20", "", 14),
        ("trait Gift = Sneak+2", "sneak tn20", "", 18),
        ("Health 12, core 5", "health tn20", "", 13),
        ("Health 12", "health nonlethal resist 3 tn20", "", 8),
        ("Health 12, core 5", "health 12 tn20", "", 8),
        ("Health 12, Agility 9, core 5", "agility tn20", "", 11),
        ("Strength 9; trait Ox = Strength+3", "strength tn20", "", 8),
        ("Strength 9; trait Ox = Strength+3", "strength 5 tn20", "", 15),
        ("Strength 9; trait Ox = Strength+1", "rank 0 feet 120", "", 9 + 8),
        ("", "rank 0 ranges 1/2/3/4 feet 0", "", 9 - 4),
        ("", "strong wind called", "", 36),
        ("Axe 4", "axe called", "average", 21 - 4),
        ("Axe 4", "axe walking", "hard", 21 - 4),
        ("Axe 4", "axe tn0 behind", "hard", -4),
        ("Axe 4", "axe rank 0 tn20", "", 20),
        ("Axe 4", "axe tn20 final harder 2 target-ar 3", "", 25),
        ("Axe 4; trait Keen = Axe+2; item Grip = Axe+1", "axe tn20", "", 13),
        ("Strength 9", "strength 0 tn20", "", 20),
        ("Strength 9", "rank 0 strength 20 feet 120", "", 9 + 4),
        ("Strength 10, size large", "rank 0 feet 100", "", 9 + 4),
        ("size small", "rank 0 ranges 10/50/100/200 feet 30", "", 9 + 4),
    ],
)
def test_the_target(stats, words, usual, target):
    assert check(words, sheet(stats), usual=usual).target == target


@pytest.mark.parametrize(
    ("grant", "words", "bonus"),
    [
        ("+2 on attacks", "axe tn9", 2),
        ("+2 on attacks", "rank 3 behind", 2),
        ("+2 on attacks", "rank 3 tn9", 0),
        ("+2 on Craft checks", "craft (smithing) 3 tn9", 2),
        ("Agility modifier +2", "jump +agility tn9", 2),
        ("Agility modifier +2", "jump tn9", 0),
        ("Agility modifier +2, Health modifier +4", "jump +agility +health tn9", 6),
        ("+2 on Agility checks, +4 on Health checks", "jump +agility +health tn9", 6),
        ("+2 on all rolls, +4 on Jump checks", "jump +8 tn9 -1", 13),
    ],
)
def test_a_traits_bonus(grant, words, bonus):
    assert total(check(words, sheet(f"trait Gift = {grant}")).bonuses) == bonus


@pytest.mark.parametrize(
    ("stats", "words", "note", "is_given"),
    [
        ("", "jump", "unlearned", True),
        ("", "jump 0", "unlearned", False),
        ("Jump 1", "jump", "unlearned", False),
        ("Health 9", "health", "unlearned", False),
        ("Health 9, core 1", "jump +health", "health_is_lowered", True),
        ("Health 9", "jump +health", "health_is_lowered", False),
        ("Health 9, core 1", "jump +agility", "health_is_lowered", False),
        ("size large", "axe dmg 1", "size_unknown", True),
        ("size large", "axe", "size_unknown", False),
        ("size large", "axe behind", "size_unknown", False),
        ("size large", "axe target-size huge", "size_unknown", False),
        ("size medium", "axe dmg 1", "size_unknown", False),
        ("", "axe size small", "size_unknown", True),
        ("Strength 9", "axe size small feet 3", "size_unknown", False),
    ],
)
def test_the_notes_on_a_check(stats, words, note, is_given):
    assert getattr(check(words, sheet(stats)), note) is is_given


@pytest.mark.parametrize(
    ("who", "words", "why"),
    [
        (sheet("Axe 15"), "axe dark", None),
        (sheet("Axe 14"), "axe dark", "dark-needs-rank"),
        (sheet("Axe 14; trait Keen = Axe+1"), "axe dark", None),
        (sheet("Axe 15"), "axe rank 14 dark", "dark-needs-rank"),
        (sheet(partial=True), "jump 1 +agility +health", ["Agility modifier", "Health modifier"]),
        (sheet("Sneak 1; trait Clumsy = Sneak-1"), "sneak", "unlearned"),
        (sheet("Craft (Smithing) 1, Craft (Pottery) 2"), "craft", "which-kind"),
        (sheet("Craft 3, Craft (Smithing) 1, Craft (Pottery) 2"), "craft", None),
        (sheet(partial=True), "jump", ["Jump"]),
        (sheet("Jump 0", partial=True), "jump", None),
        (sheet(), "jump easier 1", "no-target"),
        (sheet("Strength 9"), "critical shot 1 feet 3", "needs-ranges"),
    ],
)
def test_what_is_refused_or_asked_for(who, words, why):
    assert refusal(check, words, who) == why


@pytest.mark.parametrize(
    ("words", "why"),
    [("rank 3", None), ("tn9", "needs-weapon"), ("swim 3", "needs-weapon"), ("axe vs rank 3", "no-attack")],
)
def test_an_attack_needs_a_weapons_skill_or_a_bare_rank(words, why):
    assert refusal(attack.check_is_attack, declared(words)) == why


def test_the_skills_that_attack_and_those_learned_by_kind():
    weapons = (
        "One-Handed Sword, Two-Handed Sword, Short Blade, Axe, Two-Handed Axe, One-Handed Blunt, Two-Handed Blunt, "
        "Pole Weapons, Whips and Segmented Weapons, Small Weapons"
    )
    others = (
        "Weapon Group: General, Bow, Critical Shot, Rapid Shot, Thrown, Brawling, Wrestling/Grappling, Backstab, "
        "Bash Door, Damage Focus, Disarm, Second Attack, Third Attack, Spin Attack, Two Weapons"
    )
    by_kind = "Craft, Survival, Science, Profession, Performance, Language: Speak, Language: Read/Write"
    generalist = sheet("Weapon Group: General 1")
    assert {*filter(generalist.rank, SKILLS)} == {"Weapon Group: General", *weapons.split(", ")}
    assert {*filter(can_attack, SKILLS)} == {*weapons.split(", "), *others.split(", ")}
    assert {*BOOK.skills_with_kinds} == {*by_kind.split(", ")}


def rolled(words, faces, **house):
    return roll_check(check(words, **house), ScriptedDice(faces))


@pytest.mark.parametrize(
    ("words", "faces", "ties", "highest"),
    [
        ("rank 3 +1", [3, 4, 4], "meet", 15),
        ("rank 3 +1", [3, 4, 4], "exceed", 14),
        ("rank 3 target-ar 2", [3, 4, 4], "meet", 12),
        ("rank 30", [2, 2, 2], "meet", None),
    ],
)
def test_the_highest_difficulty_that_a_roll_beats(words, faces, ties, highest):
    assert max(filter(rolled(words, faces, ties=ties).beats, range(50)), default=None) == highest


@pytest.mark.parametrize(
    ("words", "faces", "lucky", "succeeded"),
    [
        ("rank 15 dark", [8] * 6, True, True),
        ("rank 15", [8] * 6, False, None),
        ("rank 15 dark +1", [8] * 5 + [7], False, None),
    ],
)
def test_a_shot_in_the_dark_needs_no_target(words, faces, lucky, succeeded):
    made = rolled(words, faces)
    assert (made.lucky, made.succeeded) == (lucky, succeeded)


@pytest.mark.parametrize(
    ("words", "ties", "quality"), [("tn12", "exceed", -1), ("tn12", "meet", 0), ("", "meet", None)]
)
def test_a_tie_that_fails_makes_a_flawed_item(words, ties, quality):
    assert rolled(f"craft 0 {words}", [4, 4, 4], ties=ties).quality == quality


@pytest.mark.parametrize(("words", "added"), [("sneak +agility +1", 4 + 2 + 1), ("agility", 14)])
def test_a_side_of_a_contest_adds_its_rank_or_score(words, added):
    assert total(contest.side(declared(words), sheet("Agility 14 (+2), Sneak 4"), HOUSE)) == added


@pytest.mark.parametrize(("behind_by", "chance"), [(21, 0), (20, 1 / 8**6), (-21, 1 - 1 / 8**6), (-22, 1)])
def test_the_first_side_has_to_beat_the_second(behind_by, chance):
    assert contest.winning_chance((), (Term("", behind_by),)) == pytest.approx(chance, abs=1e-9)


@pytest.mark.parametrize(
    ("words", "of_attacks"),
    [
        ("health tn9 resist 3 nonlethal", []),
        ("axe long", ["long"]),
        ("axe hard nonlethal", ["nonlethal"]),
    ],
)
def test_a_kind_of_harm_belongs_to_an_attack_unless_it_is_resisted(words, of_attacks):
    assert declared(words).attack_words == of_attacks


@pytest.mark.parametrize(
    ("stats", "words", "rerolls"),
    [
        ("Axe 4; trait Keen = Axe+1", "axe", 1),
        ("Axe 5; trait Clumsy = Axe-1", "axe", 0),
        ("Axe 4; trait Keen = +1 on Axe checks", "axe", 0),
        ("Axe 10", "axe rank 5", 1),
        ("Weapon Group: General 10", "axe tn9 final", 2),
    ],
)
def test_rerolls_go_by_the_rank_in_force(stats, words, rerolls):
    assert check(words, sheet(stats)).rerolls == rerolls


@pytest.mark.parametrize(("words", "reminders"), [("axe", 1), ("jump", 0)])
def test_a_reminder_comes_with_the_rolls_that_it_is_on(words, reminders):
    assert len(check(words, sheet('trait Berserk = "Howls" on attacks')).reminders) == reminders


def test_a_bare_rank_is_an_attack_when_it_has_a_defender():
    made = check("rank 3", sheet("trait Keen = +2 on attacks"), Defender(sheet("ar 4")))
    assert (made.target, total(made.bonuses)) == (9 + 4 - 3, 2)
