"""Builds a check from what was asked for and the sheet of whoever rolls it."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from bot import limits
from bot.errors import Forbidden
from bot.rules.character import State
from bot.rules.d10 import tasks
from bot.rules.d10.character import D10Character
from bot.rules.d10.check import SIDES, Check
from bot.rules.d10.data import BOOK
from bot.rules.d10.order import Order
from bot.rules.house import HouseRules
from bot.rules.terms import Term, Terms, nonzero

WILLPOWER_DICE = 3
HELPLESS = Check(terms=(), fails="helpless")
"""What someone who is down makes of anything that takes a will or a move."""

TypedBonus = tuple[str, Term]


class _Training(Struct, frozen=True):
    rank: int = 0
    terms: Terms = ()
    bonus: Term | None = None
    halved_from: Term | None = None
    untrained: bool = False


def as_rolled(order: Order, who: D10Character) -> D10Character:
    """The character, with the ratings typed in the roll in place of the sheet's."""
    return replace(who, ratings=who.ratings | order.inline) if order.inline else who


def build(
    order: Order, who: D10Character, house: HouseRules, situation: Terms = (), *, opposed: bool = False
) -> Check:
    """The check. `situation` holds dice that come from outside the roll, such as a target's Defense.

    An `opposed` check is rolled even by someone who needs no roll, since a contest compares successes.
    """
    if who.state is not State.UP:
        if "wp" in order.words:
            raise Forbidden("willpower_while_down", name=who.name, state=who.state)
        if order.task_name == "reflex" or (order.skill and not order.is_fortitude):
            return HELPLESS
    if opposed and order.usual_attribute and order.task and order.task.opposed_attribute:
        order = replace(order, attributes=(order.task.opposed_attribute,))
    who = as_rolled(order, who)
    demands = tasks.demands(order, who, house)
    if demands.waived and not opposed:
        return Check(terms=(), waived=demands.waived)
    who.need(*order.attributes, *filter(None, [order.skill]), specialties=order.specialties)
    training = _training(order, who)
    bonuses, unstacked = stack(_typed_bonuses(order, training.bonus, demands.enhancement))
    will_save = order.task_name == "will" and order.dice is None
    attributes = ("RES", "COM") if will_save else order.attributes
    terms = (
        *(() if order.dice is None else (Term("", order.dice),)),
        *(_will(who) if will_save else [Term(name, who.rating(name)) for name in attributes]),
        *training.terms,
        *bonuses,
        *nonzero(
            Term("STR legend", who.legend("STR") if "STR" in attributes else 0),
            Term("Willpower", WILLPOWER_DICE if "wp" in order.words else 0),
        ),
        *demands.dice,
        *who.effect_mods,
        *situation,
    )
    loss = (
        BOOK.untrained_loss.get(BOOK.skills[order.skill].group) if order.skill and training.untrained else 0
    )
    check = Check(
        terms=terms,
        again=order.words.get("again", SIDES),
        losses=nonzero(Term("untrained", loss or 0), *demands.losses, Term("", order.words.get("lose", 0))),
        extras=nonzero(
            *(Term(f"{name} legend", who.legend(name)) for name in attributes),
            Term(f"rank {training.rank}", sum(training.rank >= rank for rank in BOOK.extra_success_ranks)),
            *demands.extras,
            Term("", order.words.get("extra", 0)),
        ),
        halvings=(*demands.halvings, *[""] * order.words.get("halve", 0)),
        halves_first=demands.halves_first,
        trim=order.conditions.get("trim", 0),
        dc=demands.dc,
        dc_terms=(*demands.bases, *demands.adjustments),
        luck=who.legend("PRE"),
        rolls=demands.rolls,
        fails=demands.fails or ("untrained" if loss is None else None),
        rank=training.rank,
        halved_from=training.halved_from,
        unspecialised=bool(training.rank) and not order.specialties,
        unstacked=unstacked,
        idle=_idle_words(order),
    )
    if check.pool > limits.DICE_ASKED:
        raise Forbidden("too_many_dice")
    return check


def best(orders: Iterable[Order], who: D10Character, house: HouseRules, situation: Terms = ()) -> Check:
    """The largest pool among several ways to roll, or the first of equals."""
    orders = list(orders)
    who.need(*(attribute for order in orders for attribute in order.attributes))
    return max((build(order, who, house, situation) for order in orders), key=lambda check: check.pool)


def resistance(orders: Iterable[Order], who: D10Character, house: HouseRules, situation: Terms = ()) -> Check:
    """The best of these, for someone who is up to resisting."""
    return best(orders, who, house, situation) if who.state is State.UP else HELPLESS


def while_pinned(order: Order, check: Check) -> Check:
    """Physical Skills fail, but for saves and for getting free."""
    physical = order.skill is not None and BOOK.skills[order.skill].group == "physical"
    spared = order.task_name == "escape" or "Self-Protection" in order.specialties
    return Check(terms=(), fails="pinned") if physical and not spared else check


def _idle_words(order: Order) -> tuple[str, ...]:
    if not order.inline and "nospec" not in order.words:
        return ()
    task = order.task
    moves = task and (task.pace or task.leaps)
    read = {
        "armor-penalty": task and task.armor,
        "speed": moves,
        "size": moves or "item" in order.conditions,
        "specialty-bonus": order.specialties,
        "nospec": order.specialties,
    }
    return tuple(word for word in (*order.inline, *order.words) if not read.get(word, True))


def _will(who: D10Character) -> Terms:
    if "willpower" in who.ratings and not {"RES", "COM"} <= who.ratings.keys():
        will: Terms = (Term("Will", who.rating("willpower")),)
    else:
        who.need("RES", "COM")
        legends = Term("legends", who.legend("RES") + who.legend("COM"))
        will = (Term("RES", who.rating("RES")), Term("COM", who.rating("COM")), *nonzero(legends))
    return (*will, *nonzero(Term("RES legend", who.legend("RES"))))


def holds(order: Order, who: D10Character, specialty: str) -> bool:
    """With an inline rank, a named Specialty counts as held."""
    if specialty in order.specialties:
        if "nospec" in order.words:
            return False
        if order.skill in order.inline:
            return True
    return who.holds(order.skill, specialty)


def _training(order: Order, who: D10Character) -> _Training:
    if (skill := order.skill) is None:
        return _Training()
    for name in order.unlisted:
        if not who.lists(skill, name):
            raise Forbidden("unknown_specialty", name=name, skill=skill, own=who.specialties.get(skill, ()))
    whole = who.rating(skill)
    named = [name for name in order.specialties if not BOOK.specialty(skill, name).special]
    held = [name for name in named if holds(order, who, name)]
    lacking = [name for name in named if name not in held and not BOOK.specialty(skill, name).instinct]
    if lacking:
        halved_from = Term(lacking[0], whole) if whole else None
        return _Training(whole // 2, (Term(skill, whole // 2),), None, halved_from, untrained=not whole)
    bonus = Term(held[0], who.specialty_bonus) if held else None
    return _Training(whole, (Term(skill, whole),), bonus, untrained=not whole)


def _typed_bonuses(order: Order, specialty: Term | None, enhancement: Term | None) -> list[TypedBonus]:
    weapon = order.weapon
    equipment = Term("light weapon", weapon.equipment) if weapon and weapon.equipment else None
    built_in = (("specialty", specialty), ("enhancement", enhancement), ("equipment", equipment))
    return [*((kind, term) for kind, term in built_in if term), *((t.label, t) for t in order.bonuses)]


def stack(bonuses: list[TypedBonus]) -> tuple[Terms, Terms]:
    """The modifiers that count, and those that don't: a type gives its best bonus and its worst penalty."""
    counted: list[Term] = []
    shut_out: list[Term] = []
    places: dict[tuple[str, bool], int] = {}
    for kind, term in bonuses:
        stacks = BOOK.bonus_types.get(kind, "all")
        always = stacks == "all" or (stacks == "penalties" and term.value < 0)
        if always or (place := places.setdefault((kind, term.value < 0), len(counted))) == len(counted):
            counted.append(term)
        else:
            counted[place], weaker = sorted((counted[place], term), key=lambda each: -abs(each.value))
            shut_out.append(weaker)
    return tuple(counted), tuple(shut_out)
