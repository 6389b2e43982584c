"""A target's Defense, part by part."""

from msgspec import Struct

from bot.dice.terms import Term, Terms, nonzero
from bot.games.d10.rules.book import named
from bot.games.d10.rules.character import D10Character
from bot.model.character import State
from bot.model.effects import Known
from bot.model.fight import Fight, Grip
from bot.text import Text

_WORN = ("shield", "armor", "natural")
_SHEET_PARTS = ("dodge", *_WORN, "cover")
_FLAT_FOOTED_LOSES = ("base", "dodge", "insight", "parry")
_EFFECT_LOSES = {
    Known.CLIMBING: ("dodge", "parry"),
    Known.FLOUNDERING: ("base", "dodge"),
    Known.SUNK: ("base", "dodge", "parry"),
}
_PINNED_LOSES = ("base", "dodge", "parry")
_WORN_DOWN_IN_ORDER = ("parry", "dodge", "base")
_OUTPACED_IN_ORDER = ("parry", "dodge", "insight", "base")
_PRONE = 2


class Exposure(Struct, frozen=True, kw_only=True):
    """What the fight does to a target's Defense against one attacker."""

    yet_to_act: bool = False
    attacks_suffered: int = 0
    grappling_another: bool = False
    held_by: int = 0
    """The margin of the grapple that holds them."""
    pinned: bool = False


def exposure(target: D10Character, attacker: str, fight: Fight | None) -> Exposure:
    if fight is None or (turn := fight.turn_of(target.key)) is None:
        return Exposure()
    round_number, attacks = target.attacks_suffered
    held, holding = fight.hold_on(target.key), fight.hold_by(target.key)
    partners = [key for key in (held and held.holder, holding and holding.victim) if key]
    return Exposure(
        yet_to_act=not turn.has_acted,
        attacks_suffered=attacks if round_number == fight.round else 0,
        grappling_another=bool(partners) and attacker not in partners,
        held_by=held.margin if held else 0,
        pinned=held is not None and held.grip is Grip.PINNED,
    )


def flat_footed(target: D10Character, exposed: Exposure) -> bool:
    unready = (Known.FLAT_FOOTED, Known.SURPRISED, Known.OFF_BALANCE)
    return exposed.yet_to_act or any(target.effect(name) for name in unready) or target.state is not State.UP


def base_defense(target: D10Character) -> int:
    if "defense" in target.ratings:
        # A whole figure holds the listed parts; the rest of it behaves as base Defense.
        parts = sum(target.rating(part) for part in _SHEET_PARTS) + target.legend("PER")
        return max(0, target.rating("defense") - parts)
    target.need("DEX", "PER")
    return max(0, min(target.rating("DEX"), target.rating("PER")) - target.rating("armor-penalty"))


def _lost_parts(target: D10Character, exposed: Exposure, touch: bool) -> set[str]:
    lost: set[str] = set(_WORN if touch else ())
    if flat_footed(target, exposed):
        lost.update(_FLAT_FOOTED_LOSES)
    if exposed.grappling_another:
        lost.add("base")
    if exposed.pinned:
        lost.update(_PINNED_LOSES)
    for parts in hindrances(target).values():
        lost.update(parts)
    return lost


def hindrances(who: D10Character) -> dict[Known, tuple[str, ...]]:
    """Their effects that cost parts of Defense, with those parts."""
    return {
        name: parts
        for name, parts in _EFFECT_LOSES.items()
        if who.effect(name) and not (name is Known.CLIMBING and who.rating("spider-climb"))
    }


def defense_part(name: str, points: int) -> Term:
    return Term(Text(f"d10.defense.part.{name}"), points)


def _take(points: int, parts: dict[str, int], in_order: tuple[str, ...]) -> None:
    for part in in_order:
        taken = min(points, parts[part])
        parts[part] -= taken
        points -= taken


def defense(
    target: D10Character,
    exposed: Exposure,
    *,
    touch: bool = False,
    warned_by: int = 0,
    high_speed: int = 0,
    ranged: bool | None = None,
) -> Terms:
    """The parts that count. `warned_by` is the dodge that a called shot gives away."""
    lost = _lost_parts(target, exposed, touch)
    parrying, defending = target.effect(Known.PARRYING), target.effect(Known.DEFENDING)
    parts = {
        "base": 0 if "base" in lost else base_defense(target),
        "insight": target.legend("PER"),
        "parry": max(0, parrying.level - exposed.held_by) if parrying else 0,
        **{part: target.rating(part) for part in _SHEET_PARTS},
    }
    parts["dodge"] += warned_by + (defending.level if defending else 0)
    parts = {part: 0 if part in lost else value for part, value in parts.items()}
    _take(exposed.attacks_suffered, parts, _WORN_DOWN_IN_ORDER)
    _take(high_speed, parts, _OUTPACED_IN_ORDER)
    if ranged is not None and target.effect(Known.PRONE):
        parts["prone"] = _PRONE if ranged else -min(_PRONE, sum(parts.values()))
    return nonzero(*(defense_part(part, value) for part, value in parts.items()))


def negations_left(target: D10Character) -> int:
    """Defensive extra successes that are still unspent."""
    if target.state is not State.UP:
        return 0
    return max(0, target.legend("DEX") + target.legend("PER") - target.negated)


def parry(who: D10Character, skill: str) -> Terms:
    bonus = who.specialty_bonus if who.holds(skill, "Parry") else 0
    return (Term(named(skill), who.rating(skill)), *nonzero(Term(named("Parry"), bonus)))
