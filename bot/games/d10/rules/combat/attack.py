"""Plans an attack from what was declared and the two sheets."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from bot.dice.terms import Term, Terms, nonzero, total
from bot.games.d10.rules import pool
from bot.games.d10.rules.book import BOOK, SIDES, named
from bot.games.d10.rules.character import NOBODY, D10Character
from bot.games.d10.rules.check import Check
from bot.games.d10.rules.combat import defense, ranges, riders, weapons
from bot.games.d10.rules.combat.blows import Ambush, AttackPlan
from bot.games.d10.rules.combat.combat_book import COMBAT
from bot.games.d10.rules.combat.defense import Guard, Threat, defense_part
from bot.games.d10.rules.combat.exertions import (
    DropDefense,
    Overreach,
    SpendAim,
    SpendFeint,
    Suffer,
    aim_with,
)
from bot.games.d10.rules.conditions import hindrance
from bot.games.d10.rules.declaration import Bonus, Declaration, for_task
from bot.games.d10.rules.keywords import KEYWORDS, WAYS_TO_FIRE, ExtraDamage
from bot.model.changes import Change
from bot.model.character import MissingRatings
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
) -> AttackPlan:
    """Plan an attack on a character or, with no target, on the figures typed."""
    _refuse_misfits(declared, attacker, target, targets)
    # A bull rush or a spell has no word that marks it as an attack, for conditions and bonuses to go by.
    declared = replace(declared, figures={"weapon": 0} | declared.figures)
    weapon_damage = declared.figures["weapon"] + total(raised_damage(declared, attacker))
    declared = replace(declared, figures=declared.figures | {"weapon": weapon_damage})
    planned = _planned(declared, attacker, target, fight, house, situation, targets)
    if target is None or planned.flat_footed or planned.area:
        return planned
    notice = _notice(declared, target, house)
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
) -> AttackPlan:
    area = "area" in declared.flags
    barrage = weapons.is_barrage(declared)
    typed = {word: figure for word, figure in declared.figures.items() if word in ("cover", "dr")}
    defender = (target or NOBODY).with_typed(typed)
    wielder = pool.as_rolled(declared, attacker)
    threat = _threat(declared, attacker, target)
    guard, flat_footed = _guard(declared, attacker, defender if target else None, fight, threat)
    aim = _aim(declared, wielder, defender)
    overreach = _overreach(declared, attacker)

    dice = nonzero(
        *_own_dice(declared, wielder, fight, aim, targets),
        *weapons.keyword_dice(declared, wielder, defender, guard),
        *situation,
        Term(Text("d10.attack.defense"), 0 if area else -total(guard.terms)),
    )
    bonuses = (*declared.bonuses, *_typed_bonuses(declared, attacker, defender, overreach))
    check = pool.build(replace(declared, bonuses=bonuses), attacker, house, dice)
    negated = _negated(declared, target, guard)

    reflex = None
    if target and (area or barrage):
        shelter = guard if area else defense.shelter(defender, threat)
        reflex = pool.resistance([for_task("reflex")], target, house, shelter.terms)
    resistance = None
    if target and declared.called_shot and BOOK.called_shots[declared.called_shot].at_item:
        resistance = _grip_on_item(declared, target, house)

    kind = weapons.severity(declared)
    fixed_damage = weapons.fixed_damage(declared, wielder)
    added_damage = weapons.granted("damage", declared, attacker)
    extras = [ExtraDamage(term.value, kind) for term in added_damage if term.value > 0]
    return AttackPlan(
        check=_finished_check(check, declared, target, defender, negated),
        target=defender,
        threat=threat,
        defense=guard.terms,
        flat_footed=flat_footed,
        coup="coup" in declared.flags and check.pool > 0 and not check.fails,
        area=area,
        barrage=barrage,
        overreach=overreach.points if overreach else 0,
        resistance=resistance,
        reflex=reflex,
        riders=riders.plan(declared, target, house),
        cap=weapons.cap(declared, wielder, check.rank, aim) if fixed_damage is None else None,
        fixed_damage=fixed_damage,
        added_damage=added_damage,
        extras=(*extras, *declared.extra_damage),
        kind=kind,
        hit=weapons.hit(declared, defender, guard),
        called_shot=declared.called_shot,
        for_gm=_for_gm(declared, target, house),
        costs=_costs(attacker, fight, threat, overreach),
        wear=() if area or barrage else _wear(defender, fight, threat, negated),
    )


def _finished_check(
    check: Check, declared: Declaration, target: D10Character | None, defender: D10Character, negated: int
) -> Check:
    """Add to the attacker's check what only an attack has: negations, a lock, and its reminders."""
    target_reminders = [Figure(defender, each) for each in defender.figures.reminders(["defense"])]
    return replace(
        check,
        again=max(SIDES, check.again) if defender.is_immune("again") else check.again,
        losses=(*check.losses, *nonzero(Term(Text("d10.attack.negated"), negated))),
        extras=(*check.extras, *nonzero(Term(named("locked-on"), weapons.locked_on(declared)))),
        idle=(*check.idle, *_idle_words(declared, target)),
        reminders=(*check.reminders, *_other_ways_to_fire(declared), *target_reminders),
    )


def _costs(
    attacker: D10Character, fight: Fight | None, threat: Threat, overreach: Overreach | None
) -> tuple[Change, ...]:
    """Return what the attacker gives up by attacking."""
    costs: list[Change] = []
    if attacker.aim:
        costs.append(SpendAim(attacker.key))
    if threat.feinted:
        costs.append(SpendFeint(attacker.key, "", 0))
    if attacker.effect(Known.DEFENDING):
        costs.append(DropDefense(attacker.key))
    if overreach and fight and fight.turn_of(attacker.key):
        costs.append(overreach)
    return tuple(costs)


def _wear(defender: D10Character, fight: Fight | None, threat: Threat, negated: int) -> tuple[Change, ...]:
    """Return what being attacked costs the target, hit or miss."""
    in_fight = fight is not None and fight.turn_of(defender.key) is not None
    if not in_fight and not threat.meets_willpower:
        return ()
    round_number = fight.round if fight else 0
    return (Suffer(defender.key, round_number, negated, threat.meets_willpower),)


def _notice(declared: Declaration, target: D10Character, house: Mapping[str, str]) -> Check | None:
    """Return the target's check to see a concealed weapon coming, unless their sheet lacks the ratings."""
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
    """Return the target's check that a disarm or a sunder has to beat."""
    grip = nonzero(Term(named("grip"), declared.figures.get("grip", 0)))
    return pool.resistance([Declaration(attributes=("STR",), skill="Blade")], target, house, grip)


def _refuse_misfits(
    declared: Declaration, attacker: D10Character, target: D10Character | None, targets: int
) -> None:
    """Refuse an attack whose words don't fit each other, the attacker or the target."""
    flags = declared.flags
    burst = declared.chosen("burst")
    hindrance.check_can(attacker, "attack")
    if target and hindrance.is_untouchable(target):
        raise Refusal(Text("d10.attack.untouchable", target=target))
    shot = BOOK.called_shots.get(declared.called_shot or "")
    if target and shot and not shot.at_item and target.is_immune("called-shots"):
        raise Refusal(Text("d10.attack.no-vitals", target=target))
    if "coup" in flags and target and not hindrance.is_helpless(target):
        raise Refusal(Text("d10.attack.not-helpless", target=target))
    single = declared.called_shot or burst or _first(declared, "coup", "negate")
    if "area" in flags and single:
        raise Refusal(Text("d10.attack.not-with", first=named("area"), second=named(single)))
    if burst:
        _check_burst(declared, burst, targets)
    wielder = pool.as_rolled(declared, attacker)
    weapons.check_can_wield(declared, wielder)
    ranges.check_in_range(declared, wielder)


def _check_burst(declared: Declaration, burst: str, targets: int) -> None:
    single = declared.called_shot or _first(declared, "coup")
    if single and weapons.is_barrage(declared):
        raise Refusal(Text("d10.attack.not-with", first=named(burst), second=named(single)))
    if declared.weapon and declared.weapon.attack != "gun" and burst not in declared.tags:
        raise Refusal(Text("d10.attack.guns-only", word=named(burst)))
    most = WAYS_TO_FIRE[burst].most_targets
    if most and targets > most:
        raise Refusal(Text("d10.attack.many-targets", word=named(burst), count=most))


def _first(declared: Declaration, *words: str) -> str | None:
    return next((word for word in words if word in declared.attack_words), None)


def _overreach(declared: Declaration, who: D10Character) -> Overreach | None:
    """The dice of a charge or an all-out attack, which cost as much base Defense."""
    all_out = "all-out" in declared.flags
    metres = declared.figures.get("charge")
    if not all_out and metres is None:
        return None
    if all_out and metres is not None:
        raise Refusal(Text("d10.attack.not-with", first=named("all-out"), second=named("charge")))
    if declared.ranged:
        raise Refusal(Text("d10.attack.melee-only", word=named("all-out" if all_out else "charge")))
    who = pool.as_rolled(declared, who)
    hindrance.check_can(who, "charge")
    if all_out and who.combat.all_out:
        raise Refusal(Text("d10.attack.all-out-again", who=who))
    who.need("STR")
    if metres and who.speed is not None and metres > who.speed:
        raise Refusal(Text("d10.attack.too-far", who=who))
    most = who.rating("STR") // 2 if metres is None else min(metres, who.rating("STR"))
    defense_left = max(0, defense.base_defense(who) - who.combat.overreach)
    return Overreach(who.key, min(most, defense_left), all_out)


def _aim(declared: Declaration, who: D10Character, target: D10Character) -> int:
    shoots = weapons.attack_kind(declared) in ("gun", "bow")
    guided = any(row.no_aim for row in weapons.keywords(declared).values())
    on_target = not target.key or who.combat.aimed_at in ("", target.key)
    if shoots and on_target and not guided and ranges.can_aim(declared, who):
        return aim_with(who, declared.skill or "")
    return 0


def _own_dice(declared: Declaration, who: D10Character, fight: Fight | None, aim: int, targets: int) -> Terms:
    """Return the dice that depend on the attacker alone, such as the weapon's, aim and range."""
    shot = declared.called_shot
    burst = declared.chosen("burst")
    held = fight.hold_on(who.key) if fight else None
    barrage = weapons.is_barrage(declared)
    terms = []
    if not barrage:
        raised = raised_damage(declared, who)
        terms += [Term(named("weapon"), declared.figures["weapon"] - total(raised)), *raised]
    terms.append(Term(weapons.AIM, aim))
    if shot:
        specialty = pool.holds(declared, who, "Called Shot")
        terms.append(Term(named(shot), specialty - BOOK.called_shots[shot].penalty))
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
    declared: Declaration, attacker: D10Character, target: D10Character, overreach: Overreach | None
) -> list[Bonus]:
    """Return the attack's bonuses that have a type, and so may be shut out by a better one."""
    bonuses = weapons.keyword_bonuses(declared)
    if overreach:
        bonuses.append(Bonus(overreach.points, "enhancement"))
    if "area" not in declared.flags and _is_unseen(declared, attacker, target):
        bonuses.append(Bonus(defense.UNSEEN, "circumstance", reason="invisible"))
    return bonuses


def _threat(declared: Declaration, attacker: D10Character, target: D10Character | None) -> Threat:
    figures = declared.figures
    flags = declared.flags
    shot = BOOK.called_shots.get(declared.called_shot or "")
    ranged = True if weapons.is_spell(declared) else declared.ranged
    threat = Threat(
        ranged=ranged, warned_by=shot.penalty if shot else 0, barrage=weapons.is_barrage(declared)
    )
    if target is None or "defense" in figures:
        return threat
    words = weapons.damage_words(declared)
    single = "area" not in flags and not threat.barrage
    watches = target.effect(Known.DEFENDING) and not _is_unseen(declared, attacker, target)
    sees_it_coming = ranges.is_close(declared) or watches
    high_speed = 0 if sees_it_coming and weapons.is_gun(declared) else weapons.high_speed(declared)
    awake = not hindrance.is_helpless(target)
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
    """Return a piercing figure, plus what the attacker's sources add, less what the target resists."""
    added = total(weapons.granted(name, declared, attacker))
    return max(0, of_weapon + added - target.rating(f"resist-{name}"))


def _guard(
    declared: Declaration,
    attacker: D10Character,
    target: D10Character | None,
    fight: Fight | None,
    threat: Threat,
) -> tuple[Guard, bool]:
    """Return the Defense that the attack meets, and whether the target is flat-footed."""
    figures = declared.figures
    unready = "flat-footed" in declared.flags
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
    """Return the successes negated: as typed, or by the target's standing order, or else all they can."""
    typed = declared.figures.get("negate")
    if target is None or "area" in declared.flags:
        return typed or 0
    left = 0 if weapons.is_barrage(declared) else defense.negations_left(target, has_base=guard.has_base)
    if typed and typed > left:
        raise Refusal(Text("d10.attack.cannot-negate", target=target))
    order = target.combat.guard_negates if typed is None else typed
    return left if order is None else min(left, order)


def _idle_words(declared: Declaration, target: D10Character | None) -> list[str]:
    """Return the typed words that make no difference to this attack, so that the reply can say so."""
    figures = declared.figures
    weapon = declared.weapon
    area = "area" in declared.flags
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
