"""An attack's target number, term by term."""

from msgspec import Struct

from bot.errors import Forbidden
from bot.rules.character import State
from bot.rules.soterion.character import SoterionCharacter, throw_bands
from bot.rules.soterion.data import BOOK
from bot.rules.soterion.order import Order
from bot.rules.terms import Term, Terms, nonzero

_LADDER = sorted(BOOK.difficulties.values())
_DIFFICULTY_NAMES = {figure: name for name, figure in BOOK.difficulties.items()}


class Defender(Struct, frozen=True):
    character: SoterionCharacter
    armor_counts: bool = True
    """A grab doesn't have to get through armor."""


def size_gap(attacker: str, defender: str) -> int:
    return BOOK.sizes.index(attacker) - BOOK.sizes.index(defender)


def size_bonus(attacker: str, defender: str) -> int:
    """Defense for being at least two size categories smaller."""
    return 10 * max(0, size_gap(attacker, defender) - 1)


def shot_difficulty(order: Order) -> Term | None:
    """What motion and wind make of a shot. Either word alone implies the easiest of the other."""
    if not order.choices.keys() & {"motion", "wind"}:
        return None
    motion, wind = order.choices.get("motion", "still"), order.choices.get("wind", "no-wind")
    return Term(f"{motion}, {wind}", BOOK.shots[motion][wind])


def called(difficulty: Term, shot: str) -> tuple[Term, bool]:
    """The difficulty of a called shot, and whether the top of the ladder cut it short."""
    if difficulty.value not in _LADDER:
        raise Forbidden("called_off_ladder", tn=difficulty.value)
    step = _LADDER.index(difficulty.value) + BOOK.called_shots[shot]
    figure = _LADDER[min(step, len(_LADDER) - 1)]
    return Term(f"{_DIFFICULTY_NAMES[figure]} (called shot)", figure), step >= len(_LADDER)


def range_terms(order: Order, attacker: SoterionCharacter) -> Terms:
    band = order.choices.get("range")
    if order.feet is not None:
        if band:
            raise Forbidden("conditions_conflict", conditions=[band, "feet"])
        ends = _band_ends(order, attacker)
        band = next((name for name, end in zip(BOOK.ranges, ends, strict=True) if order.feet <= end), None)
        if band is None:
            raise Forbidden("out_of_range", feet=order.feet, longest=ends[-1])
    if order.ranges and not band:
        raise Forbidden("bow_needs_distance")
    return (Term(f"{band} range", BOOK.ranges[band].modifier),) if band else ()


def _band_ends(order: Order, attacker: SoterionCharacter) -> tuple[float, ...]:
    if order.ranges:
        return tuple(end * BOOK.bow_range_scale[attacker.size] for end in order.ranges)
    if order.skill in BOOK.bow_skills:
        raise Forbidden("bow_needs_ranges")
    return throw_bands(attacker.score("Strength"), attacker.size)


def defenses(order: Order, attacker: SoterionCharacter, defender: Defender | None) -> Terms:
    """What the defender adds to the target. Typed figures win over the sheet's."""
    typed, who = order.figures, defender.character if defender else None
    armor = Term("armor", typed.get("target-ar", who.armor if who else 0))
    worn = () if defender and not defender.armor_counts else (armor,) if who else nonzero(armor)
    if "behind" in order.flags or (who and who.state is not State.UP):
        return worn
    if who and who.partial and "Defense" not in who.skills and "target-defense" not in typed:
        raise who.missing("Defense")
    agility = who.modifier("Agility") if who else Term("Agility", 0)
    if "target-agility" in typed:
        agility = Term("Agility", typed["target-agility"])
    skill = Term("Defense", typed.get("target-defense", who.skills.get("Defense", 0) if who else 0))
    size = order.choices.get("target-size", who.size if who else None)
    smaller = (
        nonzero(Term(f"{attacker.size} against {size}", size_bonus(attacker.size, size))) if size else ()
    )
    return (*worn, *((skill, agility) if who else nonzero(skill, agility)), *smaller)


def damage_kind(order: Order) -> str:
    """Empty for ordinary damage."""
    harm = order.choices.get("harm", "nonlethal" if order.skill == "Brawling" else "lethal")
    return harm if harm == "nonlethal" else ""
