"""What the turn card and the menus offer a d10 character."""

from types import SimpleNamespace

import pytest

from bot.games.d10.combat import turn_card
from bot.games.d10.game import D10
from bot.games.d10.rules.book import BOOK
from bot.games.d10.rules.wounds import Wounds
from bot.games.d10.syntax import D10Notation
from bot.model.effects import Effect
from bot.model.fight import Grip, Hold
from bot.text import word
from tests.games.d10.rules.sheets import fight_of, sheet

GUIDED = "STR 1; weapon rocket = Rifles 3L guided"
GUNS = "close short-burst long-burst full-auto suppressive bombard"
AIMED = "Trip…, Bull rush…, Feint…, Tumble past…"


def english(phrases):
    return [word(each, "en") for each in phrases]


@pytest.mark.parametrize(
    ("who", "holds", "offered"),
    [
        (sheet("STR 1"), [], f"Grab…, Defend, {AIMED}"),
        (sheet("Archery 1, Brawl 1"), [], f"Grab…, Aim, Parry, Defend, {AIMED}"),
        (sheet("Firearms 1"), [], f"Grab…, Aim, Defend, {AIMED}"),
        (sheet("Blade 1"), [], f"Grab…, Parry, Defend, {AIMED}"),
        (sheet(GUIDED), [], f"Grab…, Defend, {AIMED}, Lock on…"),
        # An NPC's card is the same whatever its Skills and weapons.
        (sheet(GUIDED, npc=True), [], f"Grab…, Aim, Parry, Defend, {AIMED}"),
        (sheet("STR 1"), [("imp", "orc")], f"Defend, {AIMED}"),
        (sheet("STR 1"), [("mei", "imp")], f"Defend, {AIMED}"),
        (sheet("", "prone"), [("orc", "mei")], "Stand up"),
        (sheet("", "prone", "unconscious"), [], "Stand up"),
        (sheet("", "prone", "bound"), [("orc", "mei")], "Escape"),
        (sheet("", "floundering"), [("orc", "mei")], "Swim"),
        (sheet("", "sunk"), [("orc", "mei")], "Swim"),
        (sheet("", Effect("climbing", level=2)), [("orc", "mei")], "Climb, Off the wall"),
        (sheet("", "climbing"), [("orc", "mei")], "Off the wall"),
    ],
)
def test_the_moves(monkeypatch, who, holds, offered):
    fight = fight_of("mei", "orc", "imp", holds=tuple(Hold(*each, Grip.GRAPPLED, 1) for each in holds))
    ctx = SimpleNamespace(
        fight=fight, fight_of=lambda who: fight, running_fight=lambda: fight, channel_language="en"
    )
    monkeypatch.setattr(turn_card, "foes_of", lambda ctx, side: [sheet(key="orc")])
    assert ", ".join(english(move.label for move in turn_card.moves(ctx, who))) == offered


@pytest.mark.parametrize(
    ("who", "offered"),
    [
        (sheet("health 1, willpower 1", wounds=Wounds(1)), True),
        (sheet("health 1, willpower 1", wounds=Wounds(1), willpower_spent=1), False),
        (sheet("health 1, willpower 1", wounds=Wounds(1), npc=True), False),
        (sheet("health 1, willpower 1", wounds=Wounds(aggravated=1)), False),
        (sheet("health 1, willpower 1", "unconscious"), False),
    ],
)
def test_willpower_is_offered_to_a_player_whom_wounds_knocked_out(who, offered):
    assert bool([*turn_card.moves_when_down(who)]) == offered


@pytest.mark.parametrize(
    ("stats", "words"),
    [
        ("STR 1", "all-out"),
        ("Archery 1, willpower 1", "wp"),
        ("Firearms 1, willpower 1, willpower-spent 1", GUNS),
        ("Firearms 1, Brawl 1", f"all-out {GUNS}"),
    ],
)
def test_the_attack_box_offers_what_suits_the_fighter(stats, words):
    for_anyone = {"touch", "flat-footed", "invisible", *BOOK.called_shots}
    assert turn_card.circumstances(sheet(stats)).keys() == for_anyone | {*words.split()}


def test_held_specialties_are_offered_first_and_athletics_only_if_held():
    who = sheet("Archery 1 (Bows), Athletics 2 (Rays), Blade 3")
    first, second, *others = english(turn_card.skilled_attacks(who))
    assert (first, second) == ("Athletics(Rays)", "Archery(Bows)")
    assert "Blade(Fans)" in others
    assert [each for each in others if each.startswith(("Athletics", "Brawl"))] == []


@pytest.mark.parametrize(
    ("stats", "vitals"),
    [("DEX 2, PER 3, armor 1, willpower 4, willpower-spent 1", ["Defense 3", "Willpower 3"]), ("STR 1", [])],
)
def test_the_vitals_are_those_that_the_sheet_can_tell(stats, vitals):
    assert english(turn_card.vitals(sheet(stats))) == vitals


@pytest.mark.parametrize(
    "weapon", ["7 2L", "DEX3+Firearms(Pistols) 2L 9again pierce 1 [full-auto] on-hit pain 2"]
)
def test_an_attack_is_repeated_with_all_of_its_weapon_and_nothing_else(weapon):
    assert turn_card.repeatable(D10Notation().read(f"{weapon} +2 wp head").check) == weapon


@pytest.mark.parametrize(("state", "acts"), [("prone", True), ("immobilized", True), ("retching", False)])
def test_who_has_an_action(state, acts):
    assert D10.combat.has_an_action(sheet("", state)) == acts


MORALS = "willpower 2, virtue Hope, vice Greed"


@pytest.mark.parametrize(
    ("who", "uses"),
    [
        (sheet(MORALS), []),
        (sheet("willpower 2", willpower_spent=1), []),
        (sheet(MORALS, willpower_spent=1, virtue_used=True), ["vice"]),
        (sheet(MORALS, willpower_spent=1, vice_used=True), ["virtue"]),
        (sheet("proficiency 2"), ["force gene lock"]),
        (sheet("proficiency 10", Effect("gene-lock", level=1)), ["close gene lock"]),
        (sheet("second-proficiency 2", Effect("gene-lock", level=1)), ["force gene lock", "close gene lock"]),
        (sheet("second-proficiency 2", Effect("gene-lock", level=2)), ["close gene lock", "gene-lock"]),
    ],
)
def test_a_use_is_offered_when_it_would_do_something(who, uses):
    assert english(use.title for use in D10.uses if use.is_offered(who)) == uses
