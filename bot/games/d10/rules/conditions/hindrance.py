"""What someone's conditions do to their rolls, their Defense and their turn."""

from collections.abc import Iterator

from msgspec import Struct

from bot.dice.terms import Term, Terms
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.conditions.table import KINDS, STATES, Deed, Kind, title
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.rules.scopes import scopes_of
from bot.text import Phrase, Refusal, Text

_BARRED_BY: dict[Deed, set[Deed]] = {
    "act": {"act"},
    "attack": {"act", "attack"},
    "charge": {"act", "attack", "charge"},
}


class Hindrance(Struct, frozen=True):
    dice: Terms = ()
    losses: Terms = ()
    halvings: tuple[Phrase, ...] = ()
    fails: str | None = None
    """The state that leaves nothing to roll."""


def _borne(who: D10Character) -> Iterator[tuple[str, Kind, int]]:
    return ((name, KINDS[name], points.in_force) for name, points in who.points.items())


def to_roll(declared: Declaration, who: D10Character) -> Hindrance:
    states = who.states
    if not (states or who.points or who.effects):
        return Hindrance()
    scopes = scopes_of(declared)
    muted, spread = {each.mutes for each in states.values()}, {each.spreads for each in states.values()}
    dice, losses = [], []
    for name, kind, points in _borne(who):
        narrow = (scope for word in declared.flags for scope in kind.hampers_with.get(word, ()))
        if name in spread or (name not in muted and scopes & {*kind.hampers, *narrow}):
            dice.append(Term(title(name), -points))
        if scopes.intersection(kind.costs):
            losses.append(Term(title(name), points))
    losses += [Term(title(name), 1) for name, each in states.items() if scopes.intersection(each.costs)]
    if "physical" in scopes and who.suffocation_dc:
        dice.append(Term(Text("d10.air.penalty"), -who.suffocation_dc))
    felt = {name: each for name, each in states.items() if scopes.isdisjoint(each.spares)}
    # A save fails only where a state names it.
    failing = {declared.save} if declared.save else scopes
    return Hindrance(
        tuple(dice),
        tuple(losses),
        tuple(title(name) for name, each in felt.items() if scopes.intersection(each.halves)),
        next((name for name, each in felt.items() if failing.intersection(each.fails)), None),
    )


def lost_defense(who: D10Character) -> set[str]:
    return {part for state in who.states.values() for part in state.loses}


def wear(who: D10Character, *, from_source: bool = False) -> Terms:
    """The frightened have eyes only for what frightens them."""
    return tuple(
        Term(title(name), points)
        for name, kind, points in _borne(who)
        if kind.wears and not (from_source and "source" in kind.hampers_with)
    )


def repeat_factor(who: D10Character) -> int:
    """The Defense that each earlier attack of the round costs them."""
    return 2 if "deaf" in who.states else 1


def is_helpless(who: D10Character) -> bool:
    return any(state.helpless for state in who.states.values())


def is_untouchable(who: D10Character) -> bool:
    return "banished" in who.states


def barring(who: D10Character, deed: Deed) -> str | None:
    """The condition that keeps them from it."""
    bars = {name: each.bars for name, each in who.states.items()} | {n: k.bars for n, k, _ in _borne(who)}
    return next((name for name, barred in bars.items() if _BARRED_BY[deed].intersection(barred)), None)


def check_can(who: D10Character, deed: Deed) -> None:
    if name := barring(who, deed):
        raise Refusal(Text(f"d10.condition.cannot-{deed}", who=who, condition=title(name)))


def ongoing(who: D10Character) -> list[tuple[str, int, str]]:
    """Each kind that hurts at the end of their turn, with its lethal damage and that damage's type."""
    return [(name, points, kind.deals) for name, kind, points in _borne(who) if kind.deals]


def at_turn_start(who: D10Character) -> D10Character:
    """A brief state ends, unless it was given a length of its own."""
    untimed = (each.name for each in who.effects if not (each.ends or each.rounds))
    return who.without(*(name for name in untimed if name in STATES and STATES[name].brief))
