"""Every path through the builder ends in a legal character who can attack.

Points are walked in full, up to which rating of a group holds them. The later questions are sampled.
The rules are stated here afresh, from the book, and share nothing with the seeds.
"""

import random
from itertools import combinations_with_replacement, cycle, permutations, product

import pytest

from bot.app import APP
from bot.engine.games.builder import Answer
from bot.games.d10.rules.creation import CREATION

ATTRIBUTE_GROUPS = [("STR", "DEX", "STA"), ("INT", "PER", "RES"), ("PRE", "MAN", "COM")]
SKILL_GROUPS = [
    ("Athletics", "Brawl", "Drive", "Firearms", "Larceny", "Stealth", "Survival", "Blade", "Archery"),
    ("Academics", "Computer", "Crafts", "Investigation", "Medicine", "Occult", "Science"),
    ("Animal Ken", "Empathy", "Expression", "Intimidation", "Socialize", "Subterfuge"),
]
PRICE_OF_A_SCORE = {1: 0, 2: 1, 3: 2, 4: 3, 5: 5}
D10, SOTERION = APP.games["d10"], APP.games["soterion"]
ATTRIBUTES_SPENT = [Answer("attribute", (each,)) for each in ("INT 5", "PER 2", "STA 3", "PRE 2")]


def is_shared_out(spent, shares, free):
    covers = any(all(map(int.__ge__, spent, order)) for order in permutations(shares))
    return covers and sum(spent) == sum(shares) + free


def assert_legal(who):
    scores = [sum(PRICE_OF_A_SCORE[who.ratings[name]] for name in group) for group in ATTRIBUTE_GROUPS]
    assert is_shared_out(scores, (3, 2, 1), 3)
    skills = {name: rank for name, rank in who.ratings.items() if not name.isupper()}
    assert set(skills.values()) <= {1, 2, 3}
    assert not skills.keys() & {"Crafts", "Expression"}
    ranks = [
        sum(rank for name, rank in skills.items() if name.split("-")[0] in group) for group in SKILL_GROUPS
    ]
    assert is_shared_out(ranks, (6, 5, 4), 5)
    assert sum(ranks) == sum(skills.values())
    assert sum(len(set(names)) for names in who.specialties.values()) == 3
    assert who.specialties.keys() <= skills.keys()
    assert who.morals.keys() == {"virtue", "vice"}
    assert [each.value for each in who.counters.values()] == [5, 2 * who.ratings["INT"]]
    assert len(who.weapons) == 1


def built(answers):
    assert D10.builder.screen(answers) is None
    return D10.builder.built(D10.character(key="", name="Kit"), answers, "en")


def test_random_paths_end_legal():
    for seed in range(60):
        chance, answers = random.Random(seed), []
        while screen := D10.builder.screen(answers):
            by_hand = [each for each in screen.prompts if each.entries and each.question != "concept"]
            prompt = chance.choice(screen.prompts if chance.random() < 0.1 else by_hand)
            if prompt.entries:
                answers.append(Answer(prompt.question, (chance.choice(prompt.entries).value,)))
        assert_legal(built(answers))


@pytest.mark.parametrize("name", CREATION.concepts)
def test_a_concept_gets_all_that_its_row_asks_for(name):
    concept, who = CREATION.concepts[name], built([Answer("concept", (name,))])
    assert_legal(who)
    assert {name: who.ratings.get(name) for name in concept.ratings} == concept.ratings
    weapon = CREATION.weapons[concept.weapon]
    held = {f"{skill}/{each}" for skill, names in who.specialties.items() for each in names}
    assert held == {f"{weapon.skill}/{weapon.specialty}", *concept.specialties}


def ends_of_every_path(start, question, shape):
    """Takes every entry on offer, from one state of each shape. Gives the answers that end each shape."""
    seen, waiting, ends = set(), [start], {}
    while waiting:
        answers = waiting.pop()
        prompts = [each for each in D10.builder.screen(answers).prompts if each.question == question]
        entries = [entry.value for prompt in prompts for entry in prompt.entries]
        assert entries or not prompts, f"a dead end after {answers}"
        picked = [answer.picked[0] for answer in answers[len(start) :]]
        if not prompts:
            ends[shape(figures_of(picked))] = answers
        for entry in entries:
            if (reached := shape(figures_of([*picked, entry]))) not in seen:
                seen.add(reached)
                waiting.append([*answers, Answer(question, (entry,))])
    return ends


def figures_of(picked):
    return {name: int(figure) for name, figure in (each.rsplit(" ", 1) for each in picked)}


def finished(answers, concept="soldier"):
    return built([*answers, Answer("concept", (concept,))])


def test_the_spreads_of_attributes_that_can_be_reached_are_exactly_the_legal_ones():
    def shape(scores):
        return tuple(tuple(sorted(scores.get(name, 1) for name in group)) for group in ATTRIBUTE_GROUPS)

    ends = ends_of_every_path([], "attribute", shape)
    price = {
        trio: sum(map(PRICE_OF_A_SCORE.get, trio)) for trio in combinations_with_replacement(range(1, 6), 3)
    }
    spreads = product([trio for trio in price if price[trio] <= 9], repeat=3)
    assert ends.keys() == {each for each in spreads if is_shared_out([*map(price.get, each)], (3, 2, 1), 3)}
    for answers, concept in zip(ends.values(), cycle(CREATION.concepts)):
        assert_legal(finished(answers, concept))


def test_the_sharings_of_skill_points_that_can_be_reached_are_exactly_the_legal_ones():
    def shape(ranks):
        return tuple(
            sum(ranks[name] for name in ranks if name.split("-")[0] in group) for group in SKILL_GROUPS
        )

    ends = ends_of_every_path(ATTRIBUTES_SPENT, "skill", shape)
    assert ends.keys() == {each for each in product(range(21), repeat=3) if is_shared_out(each, (6, 5, 4), 5)}
    for answers, concept in zip(ends.values(), cycle(CREATION.concepts)):
        assert_legal(finished(answers, concept))


async def assert_attacks(seat, game, who):
    text = game.sheets.export(who, "en").replace("\n", " ")
    await seat.do(f":as {who.name}", f"/sheet new {who.name} stats:{text}")
    assert (await seat.do(f"/attack Foe with:{next(iter(who.weapons))}")).dice


@pytest.mark.parametrize("weapon", CREATION.weapons)
async def test_every_weapon_attacks_even_with_the_least_skill_and_no_specialty(seat, weapon):
    await seat.do(":as gm", "/fight start d10", "/fight add Foe init:1 hp:9 stats:DEX 1, PER 1", ":as Ann")
    others = ["Drive 3", "Stealth 3", "Larceny 1", "Medicine 3", "Science 3", "Empathy 3", "Socialize 3"]
    skill = "Survival" if weapon == CREATION.unarmed else CREATION.weapons[weapon].skill
    answers = [*ATTRIBUTES_SPENT, *(Answer("skill", (each,)) for each in (f"{skill} 1", *others))]
    assert weapon in [entry.value for entry in D10.builder.screen(answers).prompts[0].entries]
    answers.append(Answer("weapon", (weapon,)))
    while screen := D10.builder.screen(answers):
        answers.append(Answer(screen.prompts[0].question, (screen.prompts[0].entries[-1].value,)))
    assert_legal(built(answers))
    await assert_attacks(seat, D10, built(answers))


async def test_every_soterion_class_attacks_with_every_weapon_that_it_is_offered(seat):
    await seat.do(":as gm", "/fight start soterion", "/fight add Foe init:1 hp:9", ":as Ann")
    builder = SOTERION.builder
    for calling in builder.screen([]).prompts[0].entries:
        answers = [Answer("class", (calling.value,))]
        for _ in ("body", "mind"):
            (box,) = builder.screen(answers).prompts
            typed = {each.argument.removeprefix("typed."): each.value for each in box.fields}
            answers.append(Answer(box.question, typed=typed))
        for weapon in builder.screen(answers).prompts[-1].fields[0].entries:
            gear = Answer("gear", typed={"weapon": weapon.value, "rank": "1", "armor": "0"})
            blank = SOTERION.character(key="", name=f"{calling.value} {weapon.value}")
            who = builder.built(blank, [*answers, gear], "en")
            await assert_attacks(seat, SOTERION, who)


async def tap_at_random(seat, chance):
    """Any control of the builder's message. Gives whether it saved the character."""
    controls = seat.reply.message.controls
    assert len(controls) <= 5
    control = chance.choice(controls if chance.random() < 0.2 else controls[:-1] or controls)
    if control.entries:
        await seat.do(f":pick {chance.choice(control.entries)}")
        return False
    await seat.do(f":press {control.label}")
    if control.box is None:
        return False
    inputs = control.box.inputs
    await seat.do("/fill " + " | ".join(chance.choice(each.entries or [each.value]) for each in inputs))
    return inputs[0].name == "name"


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("language", ["en", "zh-CN"])
@pytest.mark.parametrize("game", ["d10", "soterion"])
async def test_any_taps_from_join_end_in_the_fight_with_an_attack(seat, game, language, seed):
    chance = random.Random(f"{language}{seed}")
    await seat.do(":as gm", f"/fight start {game}", "/npc samples")
    await seat.do(f":pick {chance.choice(seat.reply.message.controls[0].entries)}")
    foe = "Foe"
    await seat.do("/npc quick", f"/fill {foe} | Ordinary | A fair fight | 1")
    await seat.do(":as Ann", f":lang {language}", ":press Join")
    while not await tap_at_random(seat, chance):
        assert seat.reply.message.private
        assert seat.reply.in_place
    (weapon,) = (await seat.do("/sheet show")).result["weapons"]
    assert (await seat.do(f"/attack {foe} with:{weapon}")).public
