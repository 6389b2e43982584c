"""What the way of attacking makes of a hit: its cap, its speed and its kind of damage."""

from bot.dice.terms import Term, Terms, nonzero
from bot.games.d10.rules.book import legend_of, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.damage_types import DAMAGE_TYPES, DAMAGE_WORDS
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.rules.fighting.damage import Hit
from bot.games.d10.rules.figures import triangular
from bot.games.d10.rules.pool import spell_cap
from bot.text import Text

AIM = Text("d10.attack.aim")


def _way(declared: Declaration) -> str | None:
    if declared.weapon:
        return declared.weapon.attack
    return "spell" if "power" in declared.figures or declared.skill == "Occult" else None


def is_spell(declared: Declaration) -> bool:
    return _way(declared) == "spell"


def is_gun(declared: Declaration) -> bool:
    return _way(declared) == "gun"


def high_speed(declared: Declaration) -> int:
    return declared.figures.get("high-speed", declared.weapon.high_speed if declared.weapon else 0)


def severity(declared: Declaration) -> str:
    return declared.severity or ("bashing" if declared.skill == "Brawl" else "lethal")


def damage_words(declared: Declaration) -> frozenset[str]:
    """Those typed. With no type among them, the weapon gives it."""
    typed = declared.flags.intersection(DAMAGE_WORDS)
    types, way = typed.intersection(DAMAGE_TYPES), _way(declared)
    if way in ("gun", "bow") and types <= {"physical", "piercing"}:
        return typed | {"piercing", "bullet"}
    if way == "spell":
        return typed | {"spell"}
    return typed | {"pure-energy"} if way == "energy" and not types else typed


def meets_dr(declared: Declaration) -> bool:
    return all(
        DAMAGE_TYPES[name].stopped_by & {"dr", "sheer-dr"} for name in Hit(damage_words(declared)).types
    )


def cap(declared: Declaration, who: D10Character, rank: int, aim: int) -> Terms | None:
    figures, way, aimed = declared.figures, _way(declared), nonzero(Term(AIM, aim))
    if "cap" in figures:
        return (Term("", figures["cap"]), *aimed)
    damage, skill = figures.get("weapon", 0), Term(Text("d10.attack.rank"), rank)
    if way == "spell":
        return spell_cap(declared, who, rank) or None
    if way in (None, "energy"):
        return None
    if way == "gun":
        parts = [Term(Text("d10.attack.twice-the-weapon"), 2 * damage), skill]
    else:
        muscle = "DEX" if way == "bow" else "STR"
        who.need(muscle)
        parts = [Term(named("weapon"), damage), skill, Term(named(muscle), who.rating(muscle))]
    if way == "bow":
        parts.append(Term(named("draw"), figures.get("draw", 0)))
    if "STR" in declared.attributes:
        parts.append(Term(legend_of("STR"), triangular(who.legend("STR"))))
    if "DEX" in declared.attributes and way in ("bow", "thrown"):
        parts.append(Term(legend_of("DEX"), 3 * who.legend("DEX")))
    return (*nonzero(*parts), *who.figures.added_to("cap"), *aimed)
