"""Every path through the builder ends in a legal character who can attack.

The rules are stated here afresh, from the book, and share nothing with the seeds.
"""

import random
from itertools import permutations

import pytest

from bot.app import APP
from bot.engine.games.building import Answer
from bot.games.d10.rules.creation import CREATION

ATTRIBUTE_GROUPS = [("STR", "DEX", "STA"), ("INT", "PER", "RES"), ("PRE", "MAN", "COM")]
SKILL_GROUPS = [
    ("Athletics", "Brawl", "Drive", "Firearms", "Larceny", "Stealth", "Survival", "Blade", "Archery"),
    ("Academics", "Computer", "Crafts", "Investigation", "Medicine", "Occult", "Science"),
    ("Animal Ken", "Empathy", "Expression", "Intimidation", "Socialize", "Subterfuge"),
]
PRICE_OF_A_SCORE = {1: 0, 2: 1, 3: 2, 4: 3, 5: 5}
D10 = APP.games["d10"]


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
    assert D10.building.screen(answers) is None
    return D10.building.built(D10.character(key="", name="Kit"), answers, "en")


def test_every_path_ends_legal():
    for seed in range(150):
        chance, answers = random.Random(seed), []
        while screen := D10.building.screen(answers):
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


def test_every_legal_spread_of_attribute_points_is_offered():
    start = D10.building.screen([])
    first = {entry.value for prompt in start.prompts[1:] for entry in prompt.entries}
    assert first == {
        f"{name} {score}" for group in ATTRIBUTE_GROUPS for name in group for score in (2, 3, 4, 5)
    }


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
