"""Building a check from a sheet, scoring it, and the scopes that it falls in."""

import pytest

from bot.dice.roller import ReplayedDice, ScriptedDice, Tries
from bot.dice.terms import Term, total
from bot.games.d10.rules import contest, pool
from bot.games.d10.rules.book import BOOK, TASKS
from bot.games.d10.rules.check import Check, Outcome, outcome_chances, roll, success_chance, success_chances
from bot.games.d10.rules.declaration import for_skill
from bot.games.d10.rules.scopes import scopes_of
from bot.games.d10.rules.wounds import Wounds
from bot.model.effects import Effect
from tests.games.d10.rules.sheets import HOUSE, check, declared, sheet
from tests.support.refusals import refusal

MEI = "STR 1, DEX 2, STA 3, INT 4, PER 5, RES 2, PRE 3, MAN 1, COM 4"
RIDER = "Animal Ken 1 (Riding)"
CRAFTS = "Crafts-Cooking 3, Crafts-Pottery 1"
OPEN_LOCK = Effect("gene-lock", level=1)


def mei(stats="", *effects, **fields):
    return sheet(f"{MEI}, {stats}", *effects, **fields)


@pytest.mark.parametrize(
    ("stats", "words", "dice"),
    [
        ("Blade 5 (Fans)", "STR+Blade(Fans, Longswords)", 1 + 2),
        ("Blade 5 (Fans), specialty-bonus 2", "STR+Blade(Fans)", 1 + 5 + 2),
        ("Blade 5 (Fans)", "STR+Blade(Fans) nospec", 1 + 2),
        ("Blade 5 (Called Shot)", "STR+Blade(Fans) head", 1 + 2),
        (f"Blade 5 (Fans), {RIDER}", "STR+Blade(Fans) mounted", 1 + 5 + 1 + 1),
        (f"Blade 5, {RIDER}", "STR+Blade(Fans) mounted", 1 + 2),
        ("Blade 5 (Fans)", "STR+Blade(Fans) mounted", 1 + 2),
        (RIDER, "ride mounted", 1 + 1 + 1),
        ("", "STR+DEX mounted", 1 + 2),
        (CRAFTS, "INT+Crafts", 4 + 3 + 1),
        (f"Crafts 3, {CRAFTS}", "INT+Crafts", 4 + 3 + 1),
        (f"Crafts 5, {CRAFTS}", "INT+Crafts", 4 + 5),
        (f"Crafts 5, {CRAFTS}", "INT+Crafts(Enchanting)", 4 + 2),
        (CRAFTS, "INT+Crafts2", 4 + 2),
        ("Occult 2 (Mind)", "Mind power 3", 4 + 2 + 1 + 3),
        ("Subterfuge 1 (Disguise)", "disguise", 4 + 1 + 1),
        ("Subterfuge 1", "disguise", 4),
        ("Empathy 3", "stand-firm", 2 + 3),
        ("Empathy 3", "COM+Empathy(Stand Firm)", 4 + 3),
        ("Empathy 3", "sense-motive", 5 + 3),
        ("Survival 3", "fortitude", 3 + 3),
        ("Crafts 5, Crafts-Cooking 3", "INT+Crafts(Cooking, Enchanting)", 4 + 1),
        ("trait Iron = willpower+2", "will", 2 + 4 + 2),
        ("willpower 9", "will", 9),
        ("", "will RES11 COM6", 11 + 6 + 2 + 1 + 2),
        ("", "3 will", 3),
        ("Athletics 1 (Jumping)", "STR4 jump runup 5", 4 + 1 + 1 + 4),
        ("Socialize 1 (Persuasion)", "persuade charm 2", 1 + 1 + 1 + 2),
        ("", "997 wp", 1000),
    ],
)
def test_the_dice(stats, words, dice):
    assert check(words, mei(stats)).pool == dice


@pytest.mark.parametrize(
    ("words", "dice"),
    [("STR+Blade(Fans)", 1 + 5), ("STR+Blade mounted", 1 + 5), ("knowledge History", 4), ("PRE+Empathy", 3)],
)
def test_an_open_lock_lifts_every_penalty_for_want_of_training(words, dice):
    built = check(words, mei("Blade 5", OPEN_LOCK))
    assert (built.pool, built.losses, built.fails) == (dice, (), None)


def test_rank_0_costs_each_group_of_skills_its_own_price():
    prices = {
        "Athletics, Brawl, Drive, Firearms, Larceny, Stealth, Survival, Blade, Archery": (1, None),
        "Academics, Computer, Crafts, Investigation, Medicine, Occult, Science": (0, "untrained"),
        "Animal Ken, Empathy, Expression, Intimidation, Socialize, Subterfuge": (2, None),
    }
    checks = {skill: check(f"STR+{skill}", mei()) for skill in BOOK.skills}
    assert {skill: (total(each.losses), each.fails) for skill, each in checks.items()} == {
        skill: price for skills, price in prices.items() for skill in skills.split(", ")
    }


@pytest.mark.parametrize(
    ("stats", "words", "extras"),
    [
        ("", "will RES11 COM6", 2 + 1),
        ("Blade 10", "STR+Blade(Fans)", 1),
        ("trait Lucky = +2 extra on will", "will", 2),
        ("trait Lucky = +2 extra on will", "will RES6 extra 3", 2 + 1 + 3),
        ("trait Giant = STR+5", "STR", 1),
        ("Blade 4; trait Fencer = Blade+1", "STR+Blade", 1),
        ("trait Lucky = +2 extra on will", "RES+COM", 0),
    ],
)
def test_the_extra_successes(stats, words, extras):
    assert total(check(words, mei(stats)).extras) == extras


@pytest.mark.parametrize(
    ("words", "again"),
    [("STR+Blade", 9), ("STR+Blade 8again", 8), ("STR+Blade noagain", 11), ("STR+Brawl", 10)],
)
def test_the_lowest_again_counts_unless_the_roll_forbids_any(words, again):
    assert check(words, mei("trait Keen = 9-again on Blade")).again == again


@pytest.mark.parametrize(
    ("words", "rolls", "keeps_best", "idle"),
    [
        ("1 best-of 3", 3, True, ()),
        ("1 best-of 2 worst-of 4", 3, False, ()),
        ("1 balance double-move best-of 2", 1, False, ()),
        ("1 balance double-move worst-of 2", 3, False, ()),
        ("0 best-of 3", 1, False, ("best-of",)),
        ("0 balance double-move worst-of 3", 2, False, ("worst-of",)),
    ],
)
def test_extra_tries_add_up_and_cancel_but_leave_a_chance_die_alone(words, rolls, keeps_best, idle):
    built = check(words)
    assert (built.rolls, built.keeps_best, built.idle) == (rolls, keeps_best, idle)


DOWN = {"wounds": Wounds(8)}


@pytest.mark.parametrize(
    ("who", "words", "fails", "waived"),
    [
        (mei(**DOWN), "STR+Blade", "helpless", None),
        (mei(**DOWN), "5 reflex", "helpless", None),
        (mei(**DOWN), "fortitude", None, None),
        (mei(**DOWN), "track", "helpless", None),
        (mei(**DOWN), "will", None, None),
        (sheet("STR 2, INT -"), "STR+INT", "null-attribute", None),
        (sheet("STR 2, INT -"), "STR+INT3", None, None),
        (sheet("STA -"), "fortitude", None, "null-save"),
        (sheet("RES 2, COM -"), "will", None, "null-save"),
        (sheet("RES 2, COM -"), "3 will", None, None),
        (mei("Academics 3"), "knowledge History", "no-specialty", None),
        (mei(CRAFTS), "INT+Crafts(Enchanting)", "no-sub-skill", None),
        (mei(), "STR+Blade(Fans)", None, None),
        (mei(), "climb spider-climb", None, "spider-climb"),
        (mei("spider-climb"), "climb rope arrest", None, None),
        (mei("spider-climb"), "climb rope catch", None, None),
    ],
)
def test_what_needs_no_roll(who, words, fails, waived):
    built = check(words, who)
    assert (built.fails, built.waived) == (fails, waived)


@pytest.mark.parametrize(
    ("who", "words", "why"),
    [
        (mei(**DOWN), "fortitude wp", "down"),
        (mei("", "asleep"), "fortitude wp", "down"),
        (mei("", "stunned"), "fortitude wp", None),
        (mei(), "998 wp", "too-many-dice"),
        (sheet("RES 3"), "stand-firm", ["COM"]),
        (sheet("MAN 3, Subterfuge 1"), "disguise", None),
        (sheet("RES 3"), "will", ["COM"]),
        (sheet("DEX 3"), "STR4+Blade", None),
        (sheet("DEX 3", partial=True), "DEX+Blade", ["Blade"]),
        (sheet("DEX 3"), "5 jump runup 2", ["STR"]),
        (sheet(f"INT 1, {CRAFTS}", partial=True), "INT+Crafts(Enchanting)", ["Crafts"]),
        (sheet(f"INT 1, {CRAFTS}", partial=True), "INT+Crafts(Cooking)", None),
    ],
)
def test_what_is_refused_or_asked_for(who, words, why):
    assert refusal(check, words, who) == why


def test_a_spell_is_capped_by_its_ratings_and_power_unless_it_is_opposed():
    mage = mei("Occult 5")
    assert check("Mind power 3", mage).score(99) == 4 + 2 + 3
    assert check("Mind power 3", mage).score(8) == 8
    assert check("Mind power 3", mage, opposed=True).score(99) == 99
    assert check("Mind", mage).score(99) == check("9 power 3").score(99) == 99


@pytest.mark.parametrize(("words", "dice"), [("search", 5 + 2), ("INT+Investigation(Searching)", 4 + 2)])
def test_a_search_against_someone_takes_perception_unless_an_attribute_is_typed(words, dice):
    assert check(words, mei("Investigation 1 (Searching)"), opposed=True).pool == dice


def test_someone_who_is_down_resists_with_nothing():
    ways = [declared("STR"), declared("INT"), declared("DEX")]
    assert pool.resistance(ways, mei(), HOUSE, (Term("", 2),)).pool == 4 + 2
    assert pool.resistance(ways, mei(**DOWN), HOUSE).fails == "helpless"
    assert refusal(pool.best, ways, sheet("INT 1"), HOUSE) == ["STR", "DEX"]


@pytest.mark.parametrize(
    "words",
    [
        "climb ap 1",
        "swim speed 3",
        "jump speed 3",
        "climb size 3",
        "conceal item 1 size 3",
        "STR+Blade(Fans) specialty-bonus 2 nospec",
    ],
)
def test_a_typed_figure_that_the_roll_reads_is_not_called_idle(words):
    assert check(words, mei()).idle == ()


@pytest.mark.parametrize(
    ("words", "rolled", "successes"),
    [
        ("9 pull 2", 5, 3),
        ("9 pull 9", 5, 0),
        ("9 pull 1 extra 2 halve", 4, 2),
        ("9 jump running-start trim 1 pull 1", 5, 3),
        ("1 extra 2", 1, 3),
        ("0 extra 2", 1, 1),
    ],
)
def test_what_the_rolled_successes_come_to(words, rolled, successes):
    assert check(words).score(rolled) == successes


@pytest.mark.parametrize(
    ("words", "faces", "added"),
    [("1 9again", [9, 9, 2], 2), ("0 9again", [9], 0), ("0 9again", [10, 9], 1)],
)
def test_a_chance_die_adds_a_die_only_on_a_ten(words, faces, added):
    assert len(roll(check(words), ScriptedDice([*faces, 2, 2])).throws[0].added) == added


@pytest.mark.parametrize(
    ("words", "first", "again", "outcome"),
    [
        ("0 balance double-move", [2, 1], [], Outcome.CRITICAL_FAILURE),
        ("0", [1], [2], Outcome.FAILURE),
        ("0", [2], [1], Outcome.FAILURE),
        ("1 worst-of 2", [8, 2], [8, 8], Outcome.SUCCESS),
        ("1 worst-of 2", [2, 2], [2, 8], Outcome.FAILURE),
    ],
)
def test_a_botch_is_the_worst_try_and_a_reroll_keeps_the_better(words, first, again, outcome):
    dice = ReplayedDice(ScriptedDice(again), first, Tries()) if again else ScriptedDice(first)
    assert roll(check(words), dice).outcome is outcome


@pytest.mark.parametrize(
    ("rolled", "chance"),
    [
        (check("1"), 0.3),
        (check("1 dc2"), 0.03),
        (check("1 8again dc2"), 0.09),
        (check("1 worst-of 3"), 0.3**3),
        (check("1 best-of 3"), 1 - 0.7**3),
        (check("1 pull 1"), 0.03),
        (check("1 lose 1"), 0.03),
        (check("1 halve"), 0.03),
        (check("1 extra 1 dc2"), 0.3),
        (check("0"), 0.1),
        (check("0 dc2"), 0.03),
        (check("0 noagain dc2"), 0),
        (check("PRE11 -20"), 0.3),
        (check("PRE11 -20 dc2"), 0.03),
        (Check(terms=(Term("", 1),), halves_first=True), 0.03),
        (Check(terms=(Term("", 1),), cap=(Term("", 1),), dc=2), 0),
        (Check(terms=(), waived="spider-climb", dc=9), 1),
        (Check(terms=(Term("", 9),), fails="held"), 0),
    ],
)
def test_the_chance_of_success(rolled, chance):
    assert success_chance(rolled) == pytest.approx(chance)
    assert sum(success_chances(rolled).values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("words", "botch"), [("0", 0.1), ("0 balance double-move", 0.19), ("1", 0), ("0 pickpocket held", 0)]
)
def test_only_a_chance_die_can_botch(words, botch):
    chances = outcome_chances(check(words))
    assert (chances[Outcome.CRITICAL_FAILURE], sum(chances.values())) == pytest.approx((botch, 1))


def test_a_failure_with_no_roll_is_never_a_bad_one():
    assert roll(check("5 pickpocket person held"), ScriptedDice([])).outcome is Outcome.FAILURE


SCOPES = {
    "5": "",
    "STR+DEX": "STR, DEX",
    "will": "will, saves, RES, COM",
    "5 will": "will, saves",
    "reflex": "reflex, saves, DEX, skills, physical, Athletics, Self-Protection",
    "fortitude": "fortitude, saves, STA, Survival, Self-Protection",
    "endure": "fortitude, saves, STA, Survival, Self-Protection",
    "INT+Science extended dc2": "INT, Science, skills, mental, extended",
    "long-term-care lethal": "INT, Medicine, Long-Term Care, skills, mental, extended",
    "long-term-care dc3": "INT, Medicine, Long-Term Care, skills, mental, extended",
    "long-term-care": "INT, Medicine, Long-Term Care, skills, mental",
    "Fans disarm": "STR, Blade, Fans, skills, physical, attacks, Blade attacks, melee, disarm",
    "Bows": "DEX, Archery, Bows, skills, physical, attacks, Archery attacks, ranged",
    'STR+Drive("go-karts")': "STR, Drive, go-karts, Drive(Go-Karts), skills, physical",
}


@pytest.mark.parametrize("words", SCOPES)
def test_the_scopes_of_a_roll(words):
    assert scopes_of(declared(words)) == {"all", *filter(None, SCOPES[words].split(", "))}


def test_a_typed_pool_attacks_neither_in_melee_nor_at_range():
    assert scopes_of(declared("5 2L")) & {"attacks", "melee", "ranged"} == {"attacks"}


def test_the_attribute_that_each_way_to_attack_is_rolled_with():
    ways = {
        ("STR", "melee"): "Hands, Legs, Teeth, Wings, Tentacles, Tail, Longswords, Heavy Swords, "
        'Thrusting Swords, Fans, Blade("Axes"), Brawl("Horns")',
        ("STR", "thrown"): "Heavy Throwing Weapons",
        ("DEX", "thrown"): "Light Throwing Weapons, Throwing Weapons",
        ("DEX", "energy"): "Rays, Breath, Shooting",
        ("DEX", "gun"): 'Pistols, Machine Guns, Rifles, Shotguns, Crossbows, Firearms("Muskets")',
        ("INT", "gun"): "Artillery",
        ("DEX", "bow"): 'Bows, Archery("Slings")',
    }
    for (attribute, kind), names in ways.items():
        for way in map(declared, names.split(", ")):
            assert (way.attributes, way.weapon.attack) == ((attribute,), kind), way.specialties


def test_the_attribute_that_each_other_specialty_is_rolled_with():
    specialties = {
        "STR": "Grappling, Bull Rush, Trip",
        "DEX": "Tumbling",
        "PER": "Wilderness Survival",
        "PRE": "Singing, Playing, Dance, Physical Performance, Speech",
        "INT": "Binding, Feint, Cooking, Surgery, History, Geography, Physics, Optics, Mechanics, Quantum Physics, "
        "Chemistry, Biology, Mathematics, Divination, Conjuration, Evocation, Necromancy, Illusion, Barrier, "
        "Protection, Transmutation, Creation, Summoning, Curse, Mind, Enchanting",
    }
    listed = {
        name: row.attribute for name, row in BOOK.specialties.items() if row.attribute and not row.attack
    }
    assert listed == {name: each for each, names in specialties.items() for name in names.split(", ")}


def test_the_specialties_that_are_out_of_the_ordinary():
    rows = BOOK.specialties.items()
    assert {name for name, row in rows if row.instinct} == {"Self-Protection", "Stand Firm", "Sense Motive"}
    assert {name: set(row.skills) for name, row in rows if row.special} == {
        "Called Shot": {"Brawl", "Blade", "Firearms", "Archery"},
        "Parry": {"Brawl", "Blade", "Firearms", "Archery"},
        "Aiming": {"Firearms", "Archery"},
    }


# The manual's table of contests: what the other side rolls, and who takes a tie.
CONTESTS = {
    "sneak": ("listen spot", "second"),
    "listen": ("sneak", "first"),
    "hide": ("spot", None),
    "spot": ("hide", None),
    "conceal": ("search", "second"),
    "search": ("conceal", "first"),
    "spot concealed": ("conceal", "first"),
    "pickpocket": ("spot", "first"),
    "diplomacy": ("stand-firm", "first"),
    "befriend": ("stand-firm", "first"),
    "persuade": ("stand-firm", "second"),
    "intimidate": ("stand-firm", "second"),
    "roar": ("stand-firm", "second"),
    "bluff": ("sense-motive", "second"),
    "sense-motive": ("bluff", "first"),
    "disguise": ("sense-motive spot", "second"),
    "impersonate": ("sense-motive spot", "second"),
    "unmask": ("impersonate", "first"),
    "climb": ("climb", None),
    "5 swim": ("swim", None),
}


def test_each_tasks_opposition_and_tie():
    def contested(own):
        return " ".join(each.task_name for each in contest.opposing_rolls(own)), contest.tie_goes_to(
            own, None
        )

    assert {words: contested(declared(words)) for words in CONTESTS} == CONTESTS
    assert contest.opposing_rolls(declared("escape")) == [for_skill("STR", "Brawl", "Grappling")]


@pytest.mark.parametrize(
    ("words", "weight", "theirs", "bar"),
    [
        ("hack", 0, 0, 1),
        ("hack", 0, 3, 4),
        ("hack", 4, 1, 4),
        ("hack", 4, 3, 7),
        ("hack", 4, 5, 9),
        ("hack", 9, 5, 11),
        ("listen", 0, 0, 0),
        ("listen", -3, 2, 1),
        ("persuade", -3, 2, 0),
        ("persuade", 3, 2, 5),
    ],
)
def test_the_score_that_a_contest_asks_for(words, weight, theirs, bar):
    assert contest.score_to_beat(declared(words), weight, theirs) == bar


@pytest.mark.parametrize(
    ("ties", "chances"),
    [(None, (0.125, 0.5, 0.375)), ("first", (0.625, 0, 0.375)), ("second", (0.125, 0, 0.875))],
)
def test_the_chances_against_the_better_of_two_coins(ties, chances):
    coin = {0: 0.5, 1: 0.5}
    found = contest.verdict_chances(coin, [coin, coin], ties)
    assert (found["first"], found[None], found["second"]) == pytest.approx(chances)


@pytest.mark.parametrize(("stats", "hits", "left"), [("STA 3", 1, 1), ("STA 3", 3, 0), ("STA -", 0, 0)])
def test_what_a_save_leaves_of_two_points(stats, hits, left):
    assert (
        roll(
            check("STA+Survival1(Self-Protection)", sheet(stats)), ScriptedDice([8] * hits + [2] * 9)
        ).left_of(2)
        == left
    )


@pytest.mark.parametrize(
    ("rule", "tasks"),
    [
        ("npcs_only", "diplomacy"),
        ("needs_specialty", "knowledge impersonate"),
        ("one_answer", "disguise impersonate"),
        ("period", "long-term-care train"),
        ("tends", "first-aid long-term-care diagnose treat impersonate"),
        ("weighted", "hack listen spot sense-motive diplomacy befriend persuade intimidate roar bluff disguise impersonate unmask"),
    ],
)  # fmt: skip
def test_the_tasks_that_have_a_rule_of_their_own(rule, tasks):
    assert {name for name, task in TASKS.items() if getattr(task, rule)} == set(tasks.split())


def test_the_lower_of_two_granted_agains_counts():
    who = mei("trait Keen = 9-again on Blade; trait Fine = 8-again on STR")
    assert [check(words, who).again for words in ("STR+Blade", "DEX+Blade 10again")] == [8, 9]


def test_every_loss_and_every_halving_counts():
    who = mei("Investigation 1, tinnitus 2", "asleep")
    assert total(check("listen lose 4", who).losses) == 2 + 1 + 4
    assert check("INT+Investigation halve", mei("Investigation 1", "blind", "deaf")).score(12) == 12 // 4


def test_every_bonus_typed_for_initiative_counts_before_it_is_halved():
    typed = declared("initiative +3 +1")
    assert 4 + total(pool.initiative(typed, mei(), 4)) == 4 + 2 + 4 + 3 + 1
    assert 4 + total(pool.initiative(typed, mei("", "deaf"), 4)) == 7


def test_each_specialty_of_ones_own_has_to_be_on_the_sheet():
    who = mei('Blade 2 ("Axes")')
    assert [bool(refusal(check, f"STR+Blade(Axes, {name})", who)) for name in ("Fans", "Flails")] == [
        False,
        True,
    ]


def test_a_spells_cap_comes_after_its_extra_successes_and_halvings():
    mage = mei("Occult 1 (Mind)")
    assert [check(f"Mind power 1 {words}", mage).score(8) for words in ("extra 3", "halve")] == [4 + 1 + 1, 4]
