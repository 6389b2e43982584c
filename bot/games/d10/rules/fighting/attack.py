"""Plans an attack from what was declared and the two sheets."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from bot.dice.terms import Term, Terms, nonzero, total
from bot.games.d10.rules import pool
from bot.games.d10.rules.book import BOOK, SIDES, named
from bot.games.d10.rules.character import NOBODY, D10Character
from bot.games.d10.rules.check import Check
from bot.games.d10.rules.conditions import hindrance
from bot.games.d10.rules.declaration import Bonus, Declaration, for_task
from bot.games.d10.rules.fighting import defense, ranges, riders, weapons
from bot.games.d10.rules.fighting.blows import Ambush, Attack
from bot.games.d10.rules.fighting.combat_book import COMBAT
from bot.games.d10.rules.fighting.defense import Guard, Threat, defense_part
from bot.games.d10.rules.fighting.exertions import (
    DropDefense,
    Overreach,
    SpendAim,
    SpendFeint,
    Suffer,
    aim_with,
)
from bot.games.d10.rules.keywords import KEYWORDS, WAYS_TO_FIRE, ExtraDamage
from bot.model.changes import Change
from bot.model.character import MissingRatings, State
from bot.model.effects import Known
from bot.model.fight import Fight
from bot.text import Figure, Phrase, Refusal, Text, code, series

_ELUSIVE = ("bodiless", "swarm")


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
    weapon_damage = declared.figures["weapon"] + total(raised_damage(declared, attacker))
    declared = replace(declared, figures=declared.figures | {"weapon": weapon_damage})
    planned = _planned(declared, attacker, target, fight, house, situation, targets)
    notice = (
        _notice(declared, target, house) if target and not (planned.flat_footed or planned.area) else None
    )
    if notice is None:
        return planned
    unready = replace(declared, flags=declared.flags | {"flat-footed"})
    unnoticed = _planned(unready, attacker, target, fight, house, situation, targets)
    return replace(planned, ambush=Ambush(notice, unnoticed))


def raised_damage(declared: Declaration, who: D10Character) -> Terms:
    return weapons.granted("weapon-damage", declared, who) if declared.weapon else ()


def _planned(
    declared: Declaration,
    attacker: D10Character,
    target: D10Character | None,
    fight: Fight | None,
    house: Mapping[str, str],
    situation: Terms,
    targets: int,
) -> Attack:
    figures, area, barrage = declared.figures, "area" in declared.flags, weapons.is_barrage(declared)
    shot = BOOK.called_shots.get(declared.called_shot or "")
    stand_ins: dict[str, int] = {word: figures[word] for word in ("cover", "dr") if word in figures}
    met, wielder = (target or NOBODY).with_typed(stand_ins), pool.as_rolled(declared, attacker)
    threat = _threat(declared, attacker, target)
    guard, unready = _guard(declared, attacker, met if target else None, fight, threat)
    aim, reach = _aim(declared, wielder, met), _overreach(declared, attacker)
    dice = nonzero(
        *_own_dice(declared, wielder, fight, aim, targets),
        *weapons.keyword_dice(declared, wielder, met, guard),
        *situation,
        Term(Text("d10.attack.defense"), 0 if area else -total(guard.terms)),
    )
    bonuses = (*declared.bonuses, *_typed_bonuses(declared, attacker, met, reach))
    check = pool.build(replace(declared, bonuses=bonuses), attacker, house, dice)
    negated = _negated(declared, target, guard)
    in_fight = bool(fight and fight.turn_of(met.key))
    costs: list[Change | None] = [
        SpendAim(attacker.key) if attacker.aim else None,
        SpendFeint(attacker.key, "", 0) if threat.feinted else None,
        DropDefense(attacker.key) if attacker.effect(Known.DEFENDING) else None,
        reach if fight and fight.turn_of(attacker.key) else None,
    ]
    of_target = [Figure(met, each) for each in met.figures.reminders(["defense"])]
    reflex = None
    if target and (area or barrage):
        shelter = guard if area else defense.shelter(met, threat)
        reflex = pool.resistance([for_task("reflex")], target, house, shelter.terms)
    added, kind = weapons.granted("damage", declared, attacker), weapons.severity(declared)
    fixed = weapons.fixed_damage(declared, wielder)
    return Attack(
        check=replace(
            check,
            again=max(SIDES, check.again) if met.is_immune("again") else check.again,
            losses=(*check.losses, *nonzero(Term(Text("d10.attack.negated"), negated))),
            extras=(*check.extras, *nonzero(Term(named("locked-on"), weapons.locked_on(declared)))),
            idle=(*check.idle, *_idle_words(declared, target)),
            reminders=(*check.reminders, *_other_ways_to_fire(declared), *of_target),
        ),
        target=met,
        threat=threat,
        defense=guard.terms,
        flat_footed=unready,
        coup="coup" in declared.flags and check.pool > 0 and not check.fails,
        area=area,
        barrage=barrage,
        overreach=reach.points if reach else 0,
        resistance=_grip_on_item(declared, target, house) if target and shot and shot.at_item else None,
        reflex=reflex,
        riders=riders.plan(declared, target, house),
        cap=weapons.cap(declared, wielder, check.rank, aim) if fixed is None else None,
        fixed_damage=fixed,
        added_damage=added,
        extras=(*(ExtraDamage(term.value, kind) for term in added if term.value > 0), *declared.extra_damage),
        kind=kind,
        hit=weapons.hit(declared, met, guard),
        called_shot=declared.called_shot,
        for_gm=_for_gm(declared, target, house),
        costs=tuple(filter(None, costs)),
        wear=(Suffer(met.key, fight.round if fight else 0, negated, threat.meets_willpower),)
        if not (area or barrage) and (in_fight or threat.meets_willpower)
        else (),
    )


def _notice(declared: Declaration, target: D10Character, house: Mapping[str, str]) -> Check | None:
    """Their roll to see a concealed weapon coming. A rough NPC may lack the ratings."""
    for row in weapons.keywords(declared).values():
        if row.noticed_at:
            watching = Declaration(attributes=("PER",), skill="Investigation", figures={"dc": row.noticed_at})
            with suppress(MissingRatings):
                return pool.build(watching, target, house)
    return None


def _for_gm(
    declared: Declaration, target: D10Character | None, house: Mapping[str, str]
) -> tuple[Phrase, ...]:
    """Keywords that need a map, that lack a figure to work with, or that the book doesn't list."""
    left: list[Phrase] = []
    for name, row in weapons.keywords(declared).items():
        if row.needs_size and "weapon-size" not in declared.figures:
            left.append(Text("d10.keyword.unsized", keyword=named(name)))
        elif row.for_gm or (row.noticed_at and not (target and _notice(declared, target, house))):
            left.append(named(name))
    if "reach" in declared.figures:
        left.append(Text("d10.keyword.reach", metres=declared.figures["reach"]))
    return (*left, *(tag for tag in declared.tags if tag not in KEYWORDS))


def _other_ways_to_fire(declared: Declaration) -> list[Phrase]:
    ways = [code(named(tag)) for tag in declared.tags if tag in WAYS_TO_FIRE]
    if not ways or declared.chosen("burst"):
        return []
    return [Text("d10.keyword.can-fire", ways=series(ways, "or"))]


def _grip_on_item(declared: Declaration, target: D10Character, house: Mapping[str, str]) -> Check:
    """What a disarm or a sunder has to beat."""
    grip = nonzero(Term(named("grip"), declared.figures.get("grip", 0)))
    return pool.resistance([Declaration(attributes=("STR",), skill="Blade")], target, house, grip)


def _refuse_misfits(
    declared: Declaration, attacker: D10Character, target: D10Character | None, targets: int
) -> None:
    flags, burst = declared.flags, declared.chosen("burst")
    hindrance.check_can(attacker, "attack")
    if target and hindrance.is_untouchable(target):
        raise Refusal(Text("d10.attack.untouchable", target=target))
    shot = BOOK.called_shots.get(declared.called_shot or "")
    if target and shot and not shot.at_item and target.is_immune("called-shots"):
        raise Refusal(Text("d10.attack.no-vitals", target=target))
    if "coup" in flags and target and not (target.state is not State.UP or hindrance.is_helpless(target)):
        raise Refusal(Text("d10.attack.not-helpless", target=target))
    single = declared.called_shot or burst or _first(declared, "coup", "negate")
    if "area" in flags and single:
        raise Refusal(Text("d10.attack.not-with", first=named("area"), second=named(single)))
    if burst and weapons.is_barrage(declared) and (one := declared.called_shot or _first(declared, "coup")):
        raise Refusal(Text("d10.attack.not-with", first=named(burst), second=named(one)))
    if burst and declared.weapon and declared.weapon.attack != "gun" and burst not in declared.tags:
        raise Refusal(Text("d10.attack.guns-only", word=named(burst)))
    if burst and (most := WAYS_TO_FIRE[burst].most_targets) and targets > most:
        raise Refusal(Text("d10.attack.many-targets", word=named(burst), count=most))
    wielder = pool.as_rolled(declared, attacker)
    weapons.check_can_wield(declared, wielder)
    ranges.check_in_range(declared, wielder)


def _first(declared: Declaration, *words: str) -> str | None:
    return next((word for word in words if word in declared.attack_words), None)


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
    shoots = weapons.way(declared) in ("gun", "bow")
    guided = any(row.no_aim for row in weapons.keywords(declared).values())
    on_target = not target.key or who.combat.aimed_at in ("", target.key)
    if shoots and on_target and not guided and ranges.can_aim(declared, who):
        return aim_with(who, declared.skill or "")
    return 0


def _own_dice(declared: Declaration, who: D10Character, fight: Fight | None, aim: int, targets: int) -> Terms:
    shot, burst = declared.called_shot, declared.chosen("burst")
    held = fight.hold_on(who.key) if fight else None
    barrage = weapons.is_barrage(declared)
    raised = raised_damage(declared, who)
    weapon = [Term(named("weapon"), declared.figures["weapon"] - total(raised)), *raised]
    terms = [*([] if barrage else weapon), Term(weapons.AIM, aim)]
    if shot:
        terms.append(
            Term(named(shot), pool.holds(declared, who, "Called Shot") - BOOK.called_shots[shot].penalty)
        )
    if burst and not barrage:
        terms += Term(named(burst), WAYS_TO_FIRE[burst].dice), Term(Text("d10.attack.spread"), 1 - targets)
    if declared.ranged:
        lost = next((dice for least, dice in COMBAT.from_cover if who.rating("cover") >= least), 0)
        terms.append(Term(Text("d10.attack.from-cover"), -lost))
    return (
        *terms,
        ranges.penalty(declared, who),
        Term(Text("d10.attack.held"), -held.margin if held else 0),
    )


def _is_unseen(declared: Declaration, attacker: D10Character, target: D10Character) -> bool:
    typed = attacker.with_typed({"invisible": 1}) if "invisible" in declared.flags else attacker
    return defense.is_unseen(typed, by=target)


def _typed_bonuses(
    declared: Declaration, attacker: D10Character, target: D10Character, reach: Overreach | None
) -> list[Bonus]:
    """Those that a better bonus of their type shuts out."""
    bonuses = weapons.keyword_bonuses(declared)
    if reach:
        bonuses.append(Bonus(reach.points, "enhancement"))
    if "area" not in declared.flags and _is_unseen(declared, attacker, target):
        bonuses.append(Bonus(defense.UNSEEN, "circumstance", reason="invisible"))
    return bonuses


def _threat(declared: Declaration, attacker: D10Character, target: D10Character | None) -> Threat:
    figures, flags = declared.figures, declared.flags
    shot = BOOK.called_shots.get(declared.called_shot or "")
    ranged = True if weapons.is_spell(declared) else declared.ranged
    threat = Threat(
        ranged=ranged, warned_by=shot.penalty if shot else 0, barrage=weapons.is_barrage(declared)
    )
    if target is None or "defense" in figures:
        return threat
    words, single = weapons.damage_words(declared), "area" not in flags and not threat.barrage
    watches = target.effect(Known.DEFENDING) and not _is_unseen(declared, attacker, target)
    sees_it_coming = ranges.is_close(declared) or watches
    high_speed = 0 if sees_it_coming and weapons.is_gun(declared) else weapons.high_speed(declared)
    awake = target.state is State.UP and not hindrance.is_helpless(target)
    return replace(
        threat,
        touch="touch" in flags,
        mental="mental" in words,
        force="force" in words,
        feinted=single and not ranged and attacker.combat.feinted == target.key,
        from_source="source" in flags,
        high_speed=_piercing("high-speed", high_speed, declared, attacker, target),
        pierce=_piercing("pierce", figures.get("pierce", 0), declared, attacker, target),
        magic_pierce=_piercing("magic-pierce", figures.get("magic-pierce", 0), declared, attacker, target),
        meets_willpower=single and awake and target.combat.guard_willpower and bool(target.willpower),
        unseen_target=single and defense.is_unseen(target, by=attacker),
        passes=tuple(part for kind in _ELUSIVE if attacker.rating(kind) for part in COMBAT.lost_to[kind]),
        through_cover=any(row.through_cover for row in weapons.keywords(declared).values()),
    )


def _piercing(
    name: str, of_weapon: int, declared: Declaration, attacker: D10Character, target: D10Character
) -> int:
    """One of the three piercing figures, with what the attacker's sources add and the target's resist."""
    added = total(weapons.granted(name, declared, attacker))
    return max(0, of_weapon + added - target.rating(f"resist-{name}"))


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
    """As typed, or else by the target's standing order, which is to spend all unless they have said."""
    typed = declared.figures.get("negate")
    if target is None or "area" in declared.flags:
        return typed or 0
    left = 0 if weapons.is_barrage(declared) else defense.negations_left(target, has_base=guard.has_base)
    if typed and typed > left:
        raise Refusal(Text("d10.attack.cannot-negate", target=target))
    order = target.combat.guard_negates if typed is None else typed
    return left if order is None else min(left, order)


def _idle_words(declared: Declaration, target: D10Character | None) -> list[str]:
    figures, weapon, area = declared.figures, declared.weapon, "area" in declared.flags
    # A typed Defense has no parts to take away.
    in_parts = target is not None and "defense" not in figures
    read = {
        "draw": weapon and weapon.attack == "bow",
        "metres": "range" in figures or (weapons.is_gun(declared) and ranges.is_close(declared)),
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
