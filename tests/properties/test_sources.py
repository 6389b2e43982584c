"""Sources come and go in any order, and leave every figure as it was."""

from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.app import APP
from bot.games.d10.rules.character import D10Character
from bot.games.soterion.rules.character import SoterionCharacter
from bot.model.changes import AddEffect, DamageAttribute, HealAttribute, RemoveEffects
from bot.model.effects import Effect
from bot.sheet_text.sources import DropSource, SetSource
from tests.support.grants import grants, sources

SHEETS = {
    D10Character: "STR 5, DEX 4, STA 5, PER 6, RES 3, COM 3, Athletics 2, armor 2, health 14, initiative 9, pain 2",
    SoterionCharacter: "Strength 12 (+1), Agility 11 (+1), Health 10, hp 20, ar 1, Axe 4, height 5",
}
# A few figures, so that sources meet on them.
FIGURES = {
    D10Character: (
        "STR",
        "STA",
        "PER",
        "RES",
        "Athletics",
        "health",
        "speed",
        "size",
        "armor",
        "dodge",
        "undead",
        "immune/pain",
    ),
    SoterionCharacter: ("Strength", "Health", "Agility modifier", "hp", "ar", "Axe", "speed", "initiative"),
}


@cache
def character(kind):
    reading = APP.games[kind.game].sheets.reader(kind(key="k", name="Ida")).read(SHEETS[kind])
    assert reading.refusal is None
    return reading.character


def figures(who):
    """All but the Willpower that is left, which is a tally: what a fall spills doesn't come back."""
    facts = APP.games[who.game].sheets.facts(who)
    facts.pop("willpower", None)
    return facts, who.state, getattr(who, "most_willpower", None)


def made(who, changes):
    for change in changes:
        who = change.made_on(who)
    return who


@st.composite
def comings_and_goings(draw):
    """A character, and pairs of changes: one that adds a source, and one that removes it."""
    kind = draw(st.sampled_from([*SHEETS]))
    pairs = [
        (SetSource("k", each.kind, each.name, each.grants, each.count, each.off), DropSource("k", each.name))
        for each in draw(sources(kind, FIGURES[kind], most=5))
    ]
    for name in draw(st.sets(st.sampled_from(["ward", "blind", "frozen"]))):
        effect = Effect(name, grants=draw(grants(kind, FIGURES[kind])))
        pairs.append((AddEffect("k", effect), RemoveEffects("k", (name,))))
    return character(kind), pairs


@settings(max_examples=150)
@given(comings_and_goings(), st.randoms(use_true_random=False))
def test_sources_give_the_same_figures_in_any_order_and_leave_none_behind(drawn, chance):
    who, pairs = drawn
    adding, removing = [add for add, _ in pairs], [remove for _, remove in pairs]
    laden = made(who, adding)
    assert figures(made(who, chance.sample(adding, len(adding)))) == figures(laden)
    assert figures(made(laden, chance.sample(removing, len(removing)))) == figures(who)
    for place, (_, remove) in enumerate(pairs):
        assert figures(remove.made_on(laden)) == figures(made(who, adding[:place] + adding[place + 1 :]))


@given(comings_and_goings(), st.integers(1, 20))
def test_healed_attribute_damage_leaves_none_behind(drawn, points):
    who, pairs = drawn
    laden = made(who, [add for add, _ in pairs])
    attribute = next(iter(who.scopes))
    healed = made(laden, [DamageAttribute("k", attribute, points), HealAttribute("k", attribute, points)])
    assert figures(healed) == figures(laden)
