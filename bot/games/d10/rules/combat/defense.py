"""A target's Defense, part by part."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.terms import Term, Terms, nonzero, total
from bot.games.d10.rules.book import named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.combat.combat_book import COMBAT
from bot.games.d10.rules.conditions import hindrance
from bot.games.d10.rules.conditions.table import POSTURES
from bot.games.d10.rules.figures import own_part
from bot.games.d10.rules.gene_lock import willpower_terms
from bot.games.d10.rules.pool import WILLPOWER_DICE
from bot.model.character import State
from bot.model.effects import Known
from bot.model.fight import Fight, Grip
from bot.text import Text, commas

UNSEEN = 4
"""The bonus to attacks and to Defense for being invisible."""


class Exposure(Struct, frozen=True, kw_only=True):
    """What the fight does to a target's Defense against one attacker."""

    yet_to_act: bool = False
    attacks_suffered: int = 0
    grappling_another: bool = False
    held_by: int = 0
    """The margin of the grapple that holds the target."""
    pinned: bool = False


class Threat(Struct, frozen=True, kw_only=True):
    """What the attack itself does to Defense."""

    ranged: bool | None = None
    touch: bool = False
    mental: bool = False
    force: bool = False
    feinted: bool = False
    from_source: bool = False
    """Whether the attack comes from whoever the target fears."""
    warned_by: int = 0
    """The dodge that a called shot gives away."""
    high_speed: int = 0
    pierce: int = 0
    magic_pierce: int = 0
    meets_willpower: bool = False
    unseen_target: bool = False
    """Whether the attacker can't see the target."""
    barrage: bool = False
    through_cover: bool = False
    """Whether Armor Pierce takes as much cover too."""
    passes: tuple[str, ...] = ()
    """The parts of Defense that a bodiless or swarming attacker ignores."""


class Guard(Struct, frozen=True):
    """The Defense that is left to meet an attack."""

    terms: Terms
    has_base: bool = True
    spare_pierce: int = 0
    """Armor Pierce that found nothing to take, and lowers hardness."""
    armor_holed: bool = False
    plating: int = 0
    """Armor and natural armor after piercing, whether or not the attack has to meet them."""
    blocking: int = 0
    """Parry and shield, before anything is taken from them."""


def exposure(target: D10Character, attacker: str, fight: Fight | None) -> Exposure:
    turn = fight.turn_of(target.key) if fight else None
    if fight is None or turn is None:
        return Exposure()
    round_number, attacks = target.attacks_suffered
    held = fight.hold_on(target.key)
    partners = fight.grappling_with(target.key)
    return Exposure(
        yet_to_act=not turn.has_acted,
        attacks_suffered=attacks if round_number == fight.round else 0,
        grappling_another=bool(partners) and attacker not in partners,
        held_by=held.margin if held else 0,
        pinned=held is not None and held.grip is Grip.PINNED,
    )


def flat_footed(target: D10Character, exposed: Exposure) -> bool:
    unready = (Known.FLAT_FOOTED, Known.SURPRISED, Known.OFF_BALANCE)
    is_unready = exposed.yet_to_act or any(target.effect(name) for name in unready)
    return (is_unready and not target.is_immune("flat-footed")) or target.state is not State.UP


def base_defense(target: D10Character) -> int:
    """Return base Defense. Whatever a stated Defense holds beyond the listed parts counts as base."""
    if "defense" not in target.stated:
        target.need("DEX", "PER")
    return max(0, own_part("defense", target, target.figures.ratings) or 0)


def _shortfall(target: D10Character) -> Term:
    """Return the penalty that brings Defense down to a stated total which is less than its parts."""
    return Term(Text("d10.stated"), min(0, own_part("defense", target, target.figures.ratings) or 0))


def is_unseen(who: D10Character, by: D10Character) -> bool:
    """Whether one character can't be seen by another. To the blind, everyone is invisible."""
    return bool(by.rating("sightless") or who.rating("invisible")) and not by.rating("blindsight")


def _lost_parts(target: D10Character, exposed: Exposure, threat: Threat) -> set[str]:
    lost_to = COMBAT.lost_to
    lost = {*hindrance.lost_defense(target), *threat.passes}
    if threat.barrage:
        lost.update(lost_to["barrage"])
    if flat_footed(target, exposed):
        lost.update(lost_to["flat-footed"])
    if threat.feinted:
        lost.update(lost_to["feint"])
    if exposed.grappling_another:
        lost.update(lost_to["grapple"])
    if exposed.pinned:
        lost.update(POSTURES["pinned"].loses)
    if "insight" in lost:
        lost.add("insight-bonus")
    return lost


def defense_part(name: str, points: int) -> Term:
    return Term(Text(f"d10.defense.part.{name}"), points)


def _take(points: int, parts: dict[str, int], in_order: Iterable[str]) -> int:
    """Take points from `parts` in place, in the given order, and return the points left over."""
    for part in in_order:
        if taken := min(points, parts.get(part, 0)):
            parts[part] -= taken
            points -= taken
    return points


def _on_sheet(target: D10Character, threat: Threat) -> dict[str, int]:
    parts = {part: target.rating(part) for part in COMBAT.on_sheets}
    if threat.ranged:
        parts["armor"] = target.rating("armor-ranged")
    if not _is_parrying(target):
        parts["shield"] = 0
    if threat.through_cover:
        _take(threat.pierce, parts, ["cover"])
    return parts


def _is_parrying(who: D10Character) -> bool:
    return who.effect(Known.PARRYING) is not None and not hindrance.is_helpless(who)


def _pierced(target: D10Character, parts: dict[str, int], threat: Threat) -> Guard:
    """Take Armor Pierce from `parts` in place. A touch ignores what is worn, but pierces no more of it."""
    worn = parts["shield"] + parts["armor"]
    pierceable = COMBAT.taken_by["pierce"]
    if threat.force:
        pierceable += ("force",)
    spare = _take(threat.pierce, parts, pierceable)
    plating = parts["armor"] + parts["natural"]
    if threat.touch or threat.mental:
        parts |= dict.fromkeys(COMBAT.lost_to["touch"], 0)
    return Guard(
        (),
        spare_pierce=threat.pierce if target.rating("object") else spare,
        armor_holed=0 < worn <= threat.pierce,
        plating=plating,
    )


def _circumstances(target: D10Character, parts: dict[str, int], threat: Threat) -> list[Term]:
    """Return the circumstance terms that count: the best bonus, and every penalty."""
    terms = [
        _with_sources(target, "circumstance", parts["circumstance"], threat),
        defense_part("unseen", UNSEEN if threat.unseen_target else 0),
    ]
    if threat.ranged is not None:
        terms += hindrance.guarding(target, "ranged" if threat.ranged else "melee")
    return [max(terms, key=lambda term: term.value), *(term for term in terms if term.value < 0)]


def _whole_parts(target: D10Character, exposed: Exposure, threat: Threat) -> dict[str, int]:
    """Return each part of Defense that the target has against this attack, before any is taken."""
    lost = _lost_parts(target, exposed, threat)
    parrying = target.effect(Known.PARRYING)
    defending = target.effect(Known.DEFENDING)
    if threat.mental and target.most_willpower is None:
        target.need("RES", "COM")
    parts = {
        "base": 0 if "base" in lost else max(0, base_defense(target) - target.combat.overreach),
        "insight": target.legend("PER"),
        "parry": max(0, parrying.level - exposed.held_by) if parrying else 0,
        **_on_sheet(target, threat),
        "will": (target.most_willpower or 0) if threat.mental else 0,
        "willpower": _willpower(target) if threat.meets_willpower else 0,
    }
    if "base" not in lost:
        parts["dodge"] += threat.warned_by
    if defending:
        parts["dodge"] += defending.level
    return parts | dict.fromkeys(lost, 0)


def guard(target: D10Character, exposed: Exposure, threat: Threat) -> Guard:
    """Work out the Defense that an attack meets, after wear, repeated attacks and piercing."""
    taken_by = COMBAT.taken_by
    all_out = target.combat.all_out
    parts = _whole_parts(target, exposed, threat)
    blocking = parts["parry"] + parts["shield"]
    _take(total(hindrance.wear(target, from_source=threat.from_source)), parts, taken_by["wear"])
    _take(exposed.attacks_suffered * hindrance.repeat_factor(target), parts, taken_by["repeats"])
    # The book's example of an all-out attack has High Speed go for the base that is left.
    outpaced = ("base", *taken_by["high-speed"]) if all_out else taken_by["high-speed"]
    _take(threat.high_speed, parts, outpaced)
    if all_out and not parts["base"]:
        parts |= dict.fromkeys(COMBAT.lost_to["all-out"], 0)
    pierced = _pierced(target, parts, threat)
    _take(threat.magic_pierce, parts, taken_by["magic-pierce"])
    terms = [
        _with_sources(target, part, points, threat)
        for part, points in parts.items()
        if part != "circumstance"
    ]
    terms += _circumstances(target, parts, threat)
    return replace(
        pierced,
        terms=_floored([*terms, *target.figures.added_to("defense"), _shortfall(target)]),
        has_base=parts["base"] > 0,
        blocking=blocking,
    )


def _with_sources(target: D10Character, part: str, points: int, threat: Threat) -> Term:
    term = defense_part(part, points)
    changes = target.figures.added_to("armor-ranged" if part == "armor" and threat.ranged else part)
    if part not in COMBAT.on_sheets or not changes:
        return term
    sources = commas(each.label for each in changes)
    return Term(Text("d10.working.with-reason", what=term.label, why=sources), points)


def _floored(terms: list[Term]) -> Terms:
    """Put the penalties last, and trim them so that the total never falls below 0."""
    kept = [term for term in terms if term.value > 0]
    for term in terms:
        if term.value < 0:
            kept.append(Term(term.label, max(term.value, -total(kept))))
    return nonzero(*kept)


def defense(target: D10Character, exposed: Exposure) -> Terms:
    """Return the target's Defense against a plain blow."""
    return guard(target, exposed, Threat()).terms


def shelter(target: D10Character, threat: Threat) -> Guard:
    """Return the dice that Defense adds to a Reflex save. A barrage has met armor and cover already."""
    parts = _on_sheet(target, threat)
    defending = target.effect(Known.DEFENDING)
    pierced = _pierced(target, parts, threat)
    sheltering = () if threat.barrage else (*COMBAT.lost_to["touch"], "cover")
    terms = nonzero(
        *(defense_part(part, parts[part]) for part in sheltering),
        defense_part("dodge", defending.level if defending else 0),
        *hindrance.guarding(target, "area"),
        Term(named("high-speed"), -threat.high_speed),
    )
    return replace(pierced, terms=terms)


def negations_left(target: D10Character, *, has_base: bool = True) -> int:
    """Count the unspent defensive extra successes. Those from legends are lost with base Defense."""
    if hindrance.is_helpless(target):
        return 0
    unspent = max(0, target.most_negations - target.negated)
    return unspent if has_base else min(unspent, target.rating("negations"))


def parry(who: D10Character, skill: str) -> Terms:
    bonus = who.specialty_bonus if who.holds(skill, "Parry") else 0
    own = (Term(named(skill), who.rating(skill)), *nonzero(Term(named("Parry"), bonus)))
    return (*own, *who.figures.added_to("parry"))


def _willpower(who: D10Character) -> int:
    return WILLPOWER_DICE + total(willpower_terms(who))
