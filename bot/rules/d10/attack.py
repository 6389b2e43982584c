"""Attacks: the pool after Defense, the damage cap and the wound."""

from msgspec import Struct
from msgspec.structs import replace

from bot.errors import Forbidden
from bot.rules.d10 import pool
from bot.rules.d10.character import D10Character, triangular
from bot.rules.d10.check import Check
from bot.rules.d10.data import BOOK
from bot.rules.d10.defense import defense, exposure, flat_footed, negations_left
from bot.rules.d10.order import Order
from bot.rules.d10.wounds import KINDS, Wounds
from bot.rules.effects import Known
from bot.rules.encounter import Fight
from bot.rules.house import HouseRules
from bot.rules.terms import Term, Terms, nonzero, total

MOST_AIM = 5
DICE_AN_INCREMENT = 2


class Attack(Struct, frozen=True, kw_only=True):
    check: Check
    defense: Terms
    flat_footed: bool
    high_speed: int
    cap: Terms | None
    reduction: int
    kind: str
    called_shot: str | None
    aim: int
    negated: int

    @property
    def at_item(self) -> bool:
        return self.called_shot is not None and BOOK.called_shots[self.called_shot].at_item

    def damage(self, successes: int) -> int:
        if self.at_item:
            return 0
        capped = successes if self.cap is None else min(successes, total(self.cap))
        return max(0, capped - self.reduction)

    def wounds(self, successes: int) -> Wounds:
        return Wounds(**{self.kind: self.damage(successes)})


def plan(
    order: Order,
    attacker: D10Character,
    target: D10Character | None,
    fight: Fight | None,
    house: HouseRules,
    situation: Terms = (),
) -> Attack:
    """An attack on a character, or with no target, on the figures typed."""
    words, weapon = order.attack_words, order.weapon
    shot = BOOK.called_shots.get(order.called_shot or "")
    penalty = shot.penalty if shot else 0
    guard, unready = _guard(order, attacker, target, fight, penalty)
    aim = attacker.aim if weapon and weapon.attack != "melee" else 0
    held = fight.hold_on(attacker.key) if fight else None
    knack = 1 if shot and pool.holds(order, attacker, "Called Shot") else 0
    dice = nonzero(
        Term("weapon", words.get("weapon", 0)),
        Term("aim", aim),
        Term(order.called_shot or "", knack - penalty),
        Term("range", -DICE_AN_INCREMENT * max(0, words.get("increments", 1) - 1)),
        Term("held", -held.margin if held else 0),
        *situation,
        Term("Defense", -total(guard)),
    )
    check = pool.build(order, attacker, house, dice)
    asked = words.get("negate", 0)
    if target and asked > negations_left(target):
        raise Forbidden("cannot_negate", name=target.name)
    usual_kind = "bashing" if order.skill == "Brawl" else "lethal"
    return Attack(
        check=replace(
            check,
            losses=(*check.losses, *nonzero(Term("negated", asked))),
            idle=(*check.idle, *_idle_words(order, target)),
        ),
        defense=guard,
        flat_footed=unready,
        high_speed=_high_speed(order, target),
        cap=_cap(order, pool.as_rolled(order, attacker), check.rank, aim),
        reduction=0 if _is_energy(order) else words.get("dr", target.rating("dr") if target else 0),
        kind=next((kind for kind in KINDS if kind in words), usual_kind),
        called_shot=order.called_shot,
        aim=aim,
        negated=asked,
    )


def grip_on_item(target: D10Character, house: HouseRules) -> Check:
    """What a disarm or a sunder has to beat."""
    return pool.resistance([Order(attributes=("STR",), skill="Blade")], target, house)


def _is_energy(order: Order) -> bool:
    return order.weapon is not None and order.weapon.attack == "energy"


def _high_speed(order: Order, target: D10Character | None) -> int:
    if order.weapon is None or target is None or order.attack_words.keys() & {"close", "defense"}:
        return 0
    return 0 if target.effect(Known.DEFENDING) else order.weapon.high_speed


def _idle_words(order: Order, target: D10Character | None) -> list[str]:
    words, weapon = order.attack_words, order.weapon
    # A typed Defense has no parts to take away.
    in_parts = target is not None and "defense" not in words
    read = {
        "draw": weapon and weapon.attack == "bow" and "cap" not in words,
        "touch": in_parts,
        "close": in_parts and weapon and weapon.high_speed,
        "dr": not _is_energy(order),
        "flat-footed": in_parts or (order.called_shot and "defense" in words),
    }
    return [word for word in words if not read.get(word, True)]


def _guard(
    order: Order, attacker: D10Character, target: D10Character | None, fight: Fight | None, warned_by: int
) -> tuple[Terms, bool]:
    words = order.attack_words
    unready = "flat-footed" in words
    if target is None or "defense" in words:
        typed = (Term("typed", words.get("defense", 0)), Term("cover", words.get("cover", 0)))
        dodges = "defense" in words and not unready
        return nonzero(*typed, Term("dodge", warned_by if dodges else 0)), unready
    if "cover" in words:
        target = replace(target, ratings=target.ratings | {"cover": words["cover"]})
    exposed = exposure(target, attacker.key, fight)
    exposed = replace(exposed, yet_to_act=exposed.yet_to_act or unready)
    parts = defense(
        target,
        exposed,
        touch="touch" in words,
        warned_by=warned_by,
        high_speed=_high_speed(order, target),
        ranged=order.ranged,
    )
    return parts, flat_footed(target, exposed)


def _cap(order: Order, who: D10Character, rank: int, aim: int) -> Terms | None:
    words = order.attack_words
    aimed = nonzero(Term("aim", aim))
    if "cap" in words:
        return (Term("", words["cap"]), *aimed)
    if (weapon := order.weapon) is None or weapon.attack == "energy":
        return None
    if weapon.attack == "gun":
        parts = [Term("twice the weapon", 2 * words.get("weapon", 0)), Term("rank", rank)]
    else:
        muscle = "DEX" if weapon.attack == "bow" else "STR"
        who.need(muscle)
        parts = [Term("weapon", words.get("weapon", 0)), Term("rank", rank), Term(muscle, who.rating(muscle))]
    if weapon.attack == "bow":
        parts.append(Term("draw", words.get("draw", 0)))
    if "STR" in order.attributes:
        parts.append(Term("STR legend", triangular(who.legend("STR"))))
    if "DEX" in order.attributes and weapon.attack in ("bow", "thrown"):
        parts.append(Term("DEX legend", 3 * who.legend("DEX")))
    return (*nonzero(*parts), *aimed)


def aimed(who: D10Character, *, whole_turn: bool) -> D10Character:
    practised = not who.aim and any(who.holds(skill, "Aiming") for skill in BOOK.specialties["Aiming"].skills)
    return replace(who, aim=min(MOST_AIM, who.aim + (3 if whole_turn else 1) + practised))
