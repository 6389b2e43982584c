"""Plans an attack from what was declared and the two sheets."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from bot.dice.terms import Term, Terms, nonzero, total
from bot.games.d10.rules import pool
from bot.games.d10.rules.book import BOOK, named
from bot.games.d10.rules.character import NOBODY, D10Character
from bot.games.d10.rules.check import Check
from bot.games.d10.rules.conditions import hindrance
from bot.games.d10.rules.declaration import Bonus, Declaration, for_task
from bot.games.d10.rules.fighting import defense, weapons
from bot.games.d10.rules.fighting.blows import Attack
from bot.games.d10.rules.fighting.combat_book import COMBAT
from bot.games.d10.rules.fighting.damage import Hit
from bot.games.d10.rules.fighting.defense import Guard, Threat, defense_part
from bot.games.d10.rules.fighting.exertions import Overreach, SpendAim, SpendFeint, Suffer
from bot.model.changes import Change
from bot.model.character import MissingRatings, State
from bot.model.effects import Known
from bot.model.fight import Fight
from bot.text import Figure, Refusal, Text

DICE_AN_INCREMENT = 2
_FARTHEST_AIM = 3
"""In range increments."""


def plan(
    declared: Declaration,
    attacker: D10Character,
    target: D10Character | None,
    fight: Fight | None,
    house: Mapping[str, str],
    situation: Terms = (),
    *,
    targets: int = 1,
) -> Attack:
    """An attack on a character, or with no target, on the figures typed."""
    _refuse_misfits(declared, attacker, target, targets)
    # A bull rush or a spell has no word that marks it as an attack, for conditions and bonuses to go by.
    declared = replace(declared, figures={"weapon": 0} | declared.figures)
    figures, called_shot, area = declared.figures, declared.called_shot, "area" in declared.flags
    shot = BOOK.called_shots.get(called_shot or "")
    stand_ins: dict[str, int] = {word: figures[word] for word in ("cover", "dr") if word in figures}
    met = (target or NOBODY).with_typed(stand_ins)
    threat = _threat(declared, attacker, target)
    guard, unready = _guard(declared, attacker, met if target else None, fight, threat)
    aim, reach = _aim(declared, attacker, met), _overreach(declared, attacker)
    own_dice = _own_dice(declared, attacker, fight, aim, targets)
    dice = nonzero(
        *own_dice, *situation, Term(Text("d10.attack.defense"), 0 if area else -total(guard.terms))
    )
    if reach:
        declared = replace(declared, bonuses=(*declared.bonuses, Bonus(reach.points, "enhancement")))
    check = pool.build(declared, attacker, house, dice)
    negated = _negated(declared, target, guard)
    in_fight = bool(fight and fight.turn_of(met.key))
    costs: list[Change | None] = [
        SpendAim(attacker.key) if attacker.aim else None,
        SpendFeint(attacker.key, "", 0) if threat.feinted else None,
        reach if fight and fight.turn_of(attacker.key) else None,
    ]
    of_target = [Figure(met, each) for each in met.figures.reminders(["defense"])]
    return Attack(
        check=replace(
            check,
            losses=(*check.losses, *nonzero(Term(Text("d10.attack.negated"), negated))),
            idle=(*check.idle, *_idle_words(declared, target)),
            reminders=(*check.reminders, *of_target),
        ),
        target=met,
        threat=threat,
        defense=guard.terms,
        flat_footed=unready,
        coup="coup" in declared.flags and check.pool > 0 and not check.fails,
        area=area,
        overreach=reach.points if reach else 0,
        resistance=_grip_on_item(declared, target, house) if target and shot and shot.at_item else None,
        reflex=pool.resistance([for_task("reflex")], target, house, guard.terms) if target and area else None,
        fortitude=_fortitude(target, house) if target and called_shot in COMBAT.riders else None,
        cap=weapons.cap(declared, pool.as_rolled(declared, attacker), check.rank, aim),
        extra_damage=attacker.figures.added_to("damage"),
        kind=weapons.severity(declared),
        hit=Hit(weapons.damage_words(declared), guard.spare_pierce, guard.armor_holed),
        called_shot=called_shot,
        costs=tuple(filter(None, costs)),
        wear=(Suffer(met.key, fight.round if fight else 0, negated, threat.meets_willpower),)
        if not area and (in_fight or threat.meets_willpower)
        else (),
    )


def _grip_on_item(declared: Declaration, target: D10Character, house: Mapping[str, str]) -> Check:
    """What a disarm or a sunder has to beat."""
    grip = nonzero(Term(named("grip"), declared.figures.get("grip", 0)))
    return pool.resistance([Declaration(attributes=("STR",), skill="Blade")], target, house, grip)


def _fortitude(target: D10Character, house: Mapping[str, str]) -> Check | None:
    """A rough NPC may have no STA. Then the save is left to the GM, and the attack goes ahead."""
    with suppress(MissingRatings):
        return pool.build(for_task("fortitude"), target, house)
    return None


def _refuse_misfits(
    declared: Declaration, attacker: D10Character, target: D10Character | None, targets: int
) -> None:
    flags, burst = declared.flags, declared.chosen("burst")
    hindrance.check_can(attacker, "attack")
    if target and hindrance.is_untouchable(target):
        raise Refusal(Text("d10.attack.untouchable", target=target))
    if "coup" in flags and target and not (target.state is not State.UP or hindrance.is_helpless(target)):
        raise Refusal(Text("d10.attack.not-helpless", target=target))
    single = (
        declared.called_shot
        or burst
        or next((w for w in ("coup", "negate") if w in declared.attack_words), "")
    )
    if "area" in flags and single:
        raise Refusal(Text("d10.attack.not-with", first=named("area"), second=named(single)))
    if burst and declared.weapon and declared.weapon.attack != "gun":
        raise Refusal(Text("d10.attack.guns-only", word=named(burst)))
    if burst and (most := COMBAT.bursts[burst].most_targets) and targets > most:
        raise Refusal(Text("d10.attack.many-targets", word=named(burst), count=most))


def _overreach(declared: Declaration, who: D10Character) -> Overreach | None:
    """The dice of a charge or an all-out attack, which cost as much base Defense."""
    all_out, metres = "all-out" in declared.flags, declared.figures.get("charge")
    if not all_out and metres is None:
        return None
    if all_out and metres is not None:
        raise Refusal(Text("d10.attack.not-with", first=named("all-out"), second=named("charge")))
    if declared.ranged:
        raise Refusal(Text("d10.attack.melee-only", word=named("all-out" if all_out else "charge")))
    hindrance.check_can(who := pool.as_rolled(declared, who), "charge")
    if all_out and who.combat.all_out:
        raise Refusal(Text("d10.attack.all-out-again", who=who))
    who.need("STR")
    if metres and who.speed is not None and metres > who.speed:
        raise Refusal(Text("d10.attack.too-far", who=who))
    most = who.rating("STR") // 2 if metres is None else min(metres, who.rating("STR"))
    return Overreach(who.key, min(most, max(0, defense.base_defense(who) - who.combat.overreach)), all_out)


def _aim(declared: Declaration, who: D10Character, target: D10Character) -> int:
    shoots = declared.weapon is not None and declared.weapon.attack in ("gun", "bow")
    on_target = not target.key or who.combat.aimed_at in ("", target.key)
    return who.aim if shoots and on_target and declared.figures.get("increments", 1) <= _FARTHEST_AIM else 0


def _own_dice(declared: Declaration, who: D10Character, fight: Fight | None, aim: int, targets: int) -> Terms:
    figures, shot, burst = declared.figures, declared.called_shot, declared.chosen("burst")
    held = fight.hold_on(who.key) if fight else None
    increments = 1 if declared.skill == "Archery" else figures.get("increments", 1)
    terms = [
        Term(named("weapon"), figures.get("weapon", 0)),
        Term(weapons.AIM, aim),
    ]
    if shot:
        terms.append(
            Term(named(shot), pool.holds(declared, who, "Called Shot") - BOOK.called_shots[shot].penalty)
        )
    if burst:
        terms += Term(named(burst), COMBAT.bursts[burst].dice), Term(Text("d10.attack.spread"), 1 - targets)
    return (
        *terms,
        Term(Text("d10.attack.range"), -DICE_AN_INCREMENT * max(0, increments - 1)),
        Term(Text("d10.attack.held"), -held.margin if held else 0),
    )


def _threat(declared: Declaration, attacker: D10Character, target: D10Character | None) -> Threat:
    figures, flags = declared.figures, declared.flags
    shot = BOOK.called_shots.get(declared.called_shot or "")
    ranged = True if weapons.is_spell(declared) else declared.ranged
    threat = Threat(ranged=ranged, warned_by=shot.penalty if shot else 0)
    if target is None or "defense" in figures:
        return threat
    words, single = weapons.damage_words(declared), "area" not in flags
    sees_it_coming = "close" in flags or target.effect(Known.DEFENDING)
    high_speed = 0 if sees_it_coming and weapons.is_gun(declared) else weapons.high_speed(declared)
    awake = target.state is State.UP and not hindrance.is_helpless(target)
    return replace(
        threat,
        touch="touch" in flags,
        mental="mental" in words,
        force="force" in words,
        feinted=single and not ranged and attacker.combat.feinted == target.key,
        from_source="source" in flags,
        high_speed=_piercing("high-speed", high_speed, attacker, target),
        pierce=_piercing("pierce", figures.get("pierce", 0), attacker, target),
        magic_pierce=_piercing("magic-pierce", figures.get("magic-pierce", 0), attacker, target),
        meets_willpower=single and awake and target.combat.guard_willpower and bool(target.willpower),
    )


def _piercing(name: str, of_weapon: int, attacker: D10Character, target: D10Character) -> int:
    """One of the three piercing figures, with what the attacker's sources add and the target's resist."""
    return max(0, of_weapon + attacker.rating(name) - target.rating(f"resist-{name}"))


def _guard(
    declared: Declaration,
    attacker: D10Character,
    target: D10Character | None,
    fight: Fight | None,
    threat: Threat,
) -> tuple[Guard, bool]:
    """What the attack meets, and whether the target is flat-footed."""
    figures, unready = declared.figures, "flat-footed" in declared.flags
    if target and "area" in declared.flags:
        return defense.shelter(target, threat), False
    if target is None or "defense" in figures:
        typed = nonzero(
            defense_part("typed", figures.get("defense", 0)),
            defense_part("cover", figures.get("cover", 0)),
            defense_part("dodge", threat.warned_by if "defense" in figures and not unready else 0),
        )
        return Guard(typed), unready
    exposed = defense.exposure(target, attacker.key, fight)
    exposed = replace(exposed, yet_to_act=exposed.yet_to_act or unready)
    return defense.guard(target, exposed, threat), defense.flat_footed(target, exposed)


def _negated(declared: Declaration, target: D10Character | None, guard: Guard) -> int:
    """As typed, or else by the target's standing order. They go with the last of base Defense."""
    typed = declared.figures.get("negate")
    if target is None or "area" in declared.flags:
        return typed or 0
    left = defense.negations_left(target) if guard.has_base else 0
    if typed and typed > left:
        raise Refusal(Text("d10.attack.cannot-negate", target=target))
    return min(left, target.combat.guard_negates) if typed is None else typed


def _idle_words(declared: Declaration, target: D10Character | None) -> list[str]:
    figures, weapon, area = declared.figures, declared.weapon, "area" in declared.flags
    # A typed Defense has no parts to take away.
    in_parts = target is not None and "defense" not in figures
    read = {
        "draw": weapon and weapon.attack == "bow" and "cap" not in figures,
        "increments": declared.skill != "Archery",
        "close": in_parts and weapons.is_gun(declared),
        "dr": weapons.meets_dr(declared),
        "defense": not area,
        "grip": target and declared.called_shot and BOOK.called_shots[declared.called_shot].at_item,
        "flat-footed": not area and (in_parts or (declared.called_shot and "defense" in figures)),
        "magic-pierce": in_parts and not area,
        **dict.fromkeys(("touch", "high-speed", "pierce"), in_parts),
    }
    return [word for word in declared.attack_words if not read.get(word, True)]
