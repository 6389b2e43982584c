"""What the grants that hinder someone do to their rolls, their Defense and their turn."""

from msgspec import Struct

from bot.dice.terms import Term, Terms
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.conditions.table import STATES, Deed, Hinders
from bot.games.d10.rules.declaration import Declaration
from bot.model.figures import terms
from bot.text import Phrase, Refusal, Text

_BARRED_BY: dict[Deed, set[Deed]] = {
    "act": {"act"},
    "standard": {"act", "standard"},
    "full-round": {"act", "standard", "full-round"},
    "attack": {"act", "standard", "attack"},
    "charge": {"act", "standard", "attack", "charge"},
}


class Hindrance(Struct, frozen=True):
    dice: Terms = ()
    losses: Terms = ()
    halvings: tuple[Phrase, ...] = ()
    fails: str | None = None
    """The state that leaves nothing to roll."""


def to_roll(declared: Declaration, scopes: set[str], who: D10Character) -> Hindrance:
    if not (who.states or who.points or who.effects):
        return Hindrance()
    figures = who.figures
    dice = []
    if "physical" in scopes and who.suffocation_dc:
        dice.append(Term(Text("d10.air.penalty"), -who.suffocation_dc))
    # A save fails only where a state names it.
    failing = figures.grants_on(Hinders.FAILS, {declared.save} if declared.save else scopes)
    halvings = {each.name: each.title for each in figures.grants_on(Hinders.HALVES, scopes)}
    return Hindrance(
        dice=tuple(dice),
        losses=terms(figures.grants_on(Hinders.COSTS, scopes)),
        halvings=tuple(halvings.values()),
        fails=failing[0].name if failing else None,
    )


def lost_defense(who: D10Character) -> set[str]:
    return {each.grant.on for each in who.figures.of_kind(Hinders.LOSES)}


def losing(who: D10Character, part: str) -> list[Phrase]:
    """Return the states that take away one part of a character's Defense."""
    return [each.title for each in who.figures.grants_on(Hinders.LOSES, [part])]


def guarding(who: D10Character, against: str) -> Terms:
    """What a state such as prone adds to Defense against `melee` or `ranged`, or to a save against an `area`."""
    return terms(who.figures.grants_on(Hinders.GUARDS, [against]))


def wear(who: D10Character, *, from_source: bool = False) -> Terms:
    """Return what conditions take from Defense. Fear doesn't count against whoever causes it."""
    return terms(who.figures.grants_on(Hinders.WEARS, ("defense", "source") if from_source else ("defense",)))


def repeat_factor(who: D10Character) -> int:
    """Return the Defense that each earlier attack of the round costs a character."""
    return 0 if who.is_immune("repeats") else 1 + who.rating("repeat-penalty")


def is_helpless(who: D10Character) -> bool:
    return bool(who.rating("helpless"))


def is_untouchable(who: D10Character) -> bool:
    return bool(who.rating("untouchable"))


def can(who: D10Character, deed: Deed) -> bool:
    return not who.figures.grants_on(Hinders.BARS, _BARRED_BY[deed])


def check_can(who: D10Character, deed: Deed) -> None:
    if barring := who.figures.grants_on(Hinders.BARS, _BARRED_BY[deed]):
        by_state = [each for each in barring if each.name in STATES]
        raise Refusal(Text(f"d10.condition.cannot-{deed}", who=who, condition=(by_state or barring)[0].title))


def ongoing(who: D10Character) -> list[tuple[Phrase, int, str]]:
    """List what hurts at the end of a character's turn, with its lethal damage and that damage's type."""
    if is_untouchable(who):
        return []
    return [(each.title, each.grant.amount, each.grant.on) for each in who.figures.of_kind(Hinders.DEALS)]


def at_turn_start(who: D10Character) -> D10Character:
    """End the brief states, except any that was given a length of its own."""
    untimed = (each.name for each in who.effects if not (each.ends or each.rounds))
    return who.without(*(name for name in untimed if name in STATES and STATES[name].brief))
