"""What a weapon and its keywords make of a hit: its dice, its cap, its speed and its kind of damage."""

from msgspec.structs import replace

from bot.dice.terms import Term, Terms, nonzero
from bot.games.d10.rules.book import legend_of, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.combat.damage import Hit
from bot.games.d10.rules.combat.defense import Guard
from bot.games.d10.rules.damage_types import DAMAGE_TYPES, DAMAGE_WORDS
from bot.games.d10.rules.declaration import Bonus, Declaration
from bot.games.d10.rules.figures import triangular
from bot.games.d10.rules.keywords import KEYWORDS, WAYS_TO_FIRE, Keyword, WayToFire
from bot.games.d10.rules.pool import spell_cap
from bot.games.d10.rules.scopes import scopes_of
from bot.text import Refusal, Text

AIM = Text("d10.attack.aim")
_MOST_LACKING = 3
_DICE_A_POINT_LACKING = 2


def attack_kind(declared: Declaration) -> str | None:
    """Return the kind of attack, such as `gun`, `thrown` or `spell`, or None for a bare pool."""
    if declared.weapon:
        return declared.weapon.attack
    return "spell" if "power" in declared.figures or declared.skill == "Occult" else None


def is_spell(declared: Declaration) -> bool:
    return attack_kind(declared) == "spell"


def is_gun(declared: Declaration) -> bool:
    return attack_kind(declared) == "gun"


def _is_material(declared: Declaration) -> bool:
    """Whether the attack is made with a physical weapon. A bare pool is, if it has weapon damage."""
    if attack_kind(declared) is None:
        return bool(declared.figures.get("weapon"))
    return attack_kind(declared) not in ("spell", "energy")


def keywords(declared: Declaration) -> dict[str, Keyword]:
    """Return the attack's keywords. On a spell or a ray, `holy` and `unholy` are damage types instead."""
    return {
        name: row
        for name, row in KEYWORDS.items()
        if name in declared.flags and (name not in DAMAGE_TYPES or _is_material(declared))
    }


def granted(name: str, declared: Declaration, who: D10Character) -> Terms:
    """Return what a character's sources add to a figure, on all attacks or on this kind."""
    figures = who.figures
    narrowed = figures.stacked(name, scopes_of(declared)) if name in figures.grants else ()
    return (*figures.added_to(name), *narrowed)


def way_to_fire(declared: Declaration) -> WayToFire | None:
    return WAYS_TO_FIRE.get(declared.chosen("burst") or "")


def is_barrage(declared: Declaration) -> bool:
    fire = way_to_fire(declared)
    return fire is not None and fire.barrage


def high_speed(declared: Declaration) -> int:
    usual = [declared.weapon.high_speed if declared.weapon else 0]
    if declared.ranged is not False:
        usual += [row.high_speed for row in keywords(declared).values()]
    return declared.figures.get("high-speed", max(usual))


def severity(declared: Declaration) -> str:
    usual = "bashing" if declared.skill == "Brawl" else "lethal"
    return declared.severity or usual


def damage_words(declared: Declaration) -> frozenset[str]:
    """Return the damage's types and qualities. If no type was typed, a keyword or the weapon gives one."""
    held = keywords(declared)
    typed = declared.flags.intersection(DAMAGE_WORDS) - (held.keys() & DAMAGE_TYPES.keys())
    dealt = {row.deals for row in held.values() if row.deals}
    words = typed | dealt
    if words.intersection(DAMAGE_TYPES) - {"pure-energy"} and "pure-energy" not in typed:
        words -= {"pure-energy"}
    types = words.intersection(DAMAGE_TYPES)
    if attack_kind(declared) in ("gun", "bow") and types <= {"physical", "piercing"}:
        return words | {"piercing", "bullet"}
    if attack_kind(declared) == "spell":
        return words | {"spell"}
    if attack_kind(declared) == "energy" and not types:
        return words | {"pure-energy"}
    return words


def meets_dr(declared: Declaration) -> bool:
    return all(
        DAMAGE_TYPES[name].stopped_by & {"dr", "sheer-dr"} for name in Hit(damage_words(declared)).types
    )


def hit(declared: Declaration, target: D10Character, guard: Guard) -> Hit:
    figures = declared.figures
    held = keywords(declared)
    weapon = max(0, figures.get("weapon", 0))
    blow = Hit(
        damage_words(declared),
        guard.spare_pierce,
        guard.armor_holed,
        is_area="area" in declared.flags or is_barrage(declared),
        keywords=frozenset(held),
    )
    worsens = aggravates = 0
    for row in held.values():
        if row.worse_on and target.rating(row.worse_on):
            worsens = weapon
        is_stopped = row.stopped_by and blow.meets(row.stopped_by, target)
        is_blunted = row.under_armor and guard.plating >= weapon
        if row.aggravates and not is_stopped and not is_blunted:
            aggravates += max(0, figures.get(row.aggravates, 0)) // 2
    return replace(blow, worsens=worsens, aggravates=aggravates)


def strength_lacking(declared: Declaration, who: D10Character) -> int:
    """Return how far the wielder is short of the STR that the weapon needs: its size, unless it says."""
    figures = declared.figures
    held = keywords(declared)
    size = figures.get("weapon-size", 0)
    needed = figures.get("needs-str", figures.get("draw", size))
    needed += sum(size // 2 for row in held.values() if row.heavier_with in declared.flags)
    if "both-hands" in declared.flags and "two-handed" not in held:
        needed -= 1
    if any(row.lighter_with in declared.flags for row in held.values()):
        needed //= 2
    return max(0, needed - who.rating("STR")) if who.knows("STR") else 0


def _lacking(declared: Declaration, who: D10Character) -> dict[str, int]:
    """Return how far the wielder is short of each rating that the weapon needs."""
    lacking = {"STR": strength_lacking(declared, who)}
    for rating, word in (("DEX", "needs-dex"), (declared.skill, "needs-skill")):
        if rating and word in declared.figures:
            who.need(rating)
            lacking[rating] = max(0, declared.figures[word] - who.rating(rating))
    return lacking


def check_can_wield(declared: Declaration, who: D10Character) -> None:
    for rating, points in _lacking(declared, who).items():
        if points > _MOST_LACKING:
            raise Refusal(Text("d10.attack.beyond-them", who=who, rating=named(rating), most=_MOST_LACKING))


def keyword_dice(declared: Declaration, who: D10Character, target: D10Character, guard: Guard) -> Terms:
    """Return the dice that the weapon's keywords and needs add or take. They always stack."""
    terms = [
        Term(Text("d10.attack.lacking", rating=named(rating)), -_DICE_A_POINT_LACKING * points)
        for rating, points in _lacking(declared, who).items()
    ]
    for name, row in keywords(declared).items():
        terms += [Term(named(name), dice) for word, dice in row.dice_against.items() if target.rating(word)]
        if row.breaks_parry:
            terms.append(Term(named(name), min(declared.figures.get("weapon-size", 0) // 2, guard.blocking)))
    return (*terms, Term(named("locked-on"), -locked_on(declared)))


def keyword_bonuses(declared: Declaration) -> list[Bonus]:
    """Return the keywords' bonuses that have a type. A light weapon's Specialty may give the same die."""
    weapon = declared.weapon
    if weapon is None or weapon.attack != "thrown" or weapon.equipment:
        return []
    for row in keywords(declared).values():
        if row.thrown_dice:
            return [Bonus(row.thrown_dice, "equipment")]
    return []


def is_guided(declared: Declaration) -> bool:
    return any(row.locks for row in keywords(declared).values())


def penetrates(declared: Declaration) -> bool:
    """Whether the attack goes through targets in a line. Those of a burst or an area stand side by side."""
    is_spread = "area" in declared.flags or declared.chosen("burst") not in (None, "short-burst")
    return not is_spread and any(row.penetrates for row in keywords(declared).values())


def is_slowed_by(declared: Declaration, pierced: D10Character) -> bool:
    """Whether a penetrating attack loses dice once it has gone through this target."""
    if any(row.penetrates == "freely" for row in keywords(declared).values()):
        return pierced.rating("hardness") > declared.figures.get("pierce", 0)
    return True


def locked_on(declared: Declaration) -> int:
    """The dice that a guided weapon's lock turns into extra successes."""
    return max(0, min(declared.figures.get("locked-on", 0), declared.figures.get("weapon", 0)))


def fixed_damage(declared: Declaration, who: D10Character) -> int | None:
    """Damage that doesn't depend on the successes, and has no cap."""
    if "fixed-damage" in declared.figures:
        return declared.figures["fixed-damage"]
    if not is_barrage(declared):
        return None
    lost = strength_lacking(declared, who) if "suppressive" in declared.flags else 0
    return max(0, declared.figures.get("weapon", 0) - lost)


def cap(declared: Declaration, who: D10Character, rank: int, aim: int) -> Terms | None:
    """Return the most successes that can become damage, as terms, or None if there is no cap."""
    figures = declared.figures
    weapon = declared.weapon
    aimed = nonzero(Term(AIM, aim))
    if "cap" in figures:
        return (Term("", figures["cap"]), *aimed)
    damage = figures.get("weapon", 0)
    skill = Term(Text("d10.attack.rank"), rank)
    if is_spell(declared):
        return spell_cap(declared, who, rank) or None
    if weapon is None or weapon.attack == "energy":
        return None
    if weapon.attack == "gun":
        parts = [Term(Text("d10.attack.twice-the-weapon"), 2 * damage), skill]
    else:
        muscle = "DEX" if weapon.attack == "bow" else "STR"
        who.need(muscle)
        parts = [Term(named("weapon"), damage), skill, Term(named(muscle), who.rating(muscle))]
    if weapon.attack == "bow":
        parts.append(Term(named("draw"), figures.get("draw", figures.get("needs-str", 0))))
    # An Attribute that is swapped in changes only the pool.
    if weapon.attribute == "STR":
        parts.append(Term(legend_of("STR"), triangular(who.legend("STR"))))
    if weapon.attribute == "DEX" and weapon.attack in ("bow", "thrown"):
        parts.append(Term(legend_of("DEX"), 3 * who.legend("DEX")))
    return (*nonzero(*parts), *granted("cap", declared, who), *aimed)
