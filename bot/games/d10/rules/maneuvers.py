"""The pools and sums of grapples, trips, rushes, bindings and falls."""

import math
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from bot.dice.terms import Term, Terms, nonzero
from bot.games.d10.rules import pool
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Check
from bot.games.d10.rules.combat import attack
from bot.games.d10.rules.combat.blows import AttackPlan
from bot.games.d10.rules.combat_state import CombatState
from bot.games.d10.rules.declaration import Declaration, for_skill, for_task
from bot.games.d10.rules.tasks import ARMOR_PENALTY
from bot.model.changes import CharacterChange
from bot.model.effects import Effect, Known
from bot.model.fight import Fight
from bot.text import Refusal, Text


def _touching(declared: Declaration) -> Declaration:
    return replace(declared, flags=declared.flags | {"touch"})


BIND = for_skill("INT", "Larceny", "Binding")
BULL_RUSH = for_skill("STR", "Brawl", "Bull Rush")
WORST_FALL = 20
_OF_A_LOCK = ("high-speed", "magic-pierce", "needs-skill")
_TRIP = for_skill("STR", "Brawl", "Trip")
_CATCH = _touching(for_skill("STR", "Brawl", "Hands"))
_FEINT = for_skill("INT", "Subterfuge", "Feint")
_SEE_THROUGH = for_skill("PER", "Empathy", "Sense Motive")


class Tie(CharacterChange[D10Character], frozen=True, tag="d10.tie"):
    successes: int

    def apply(self, who: D10Character) -> D10Character:
        return who.with_effect(tied(who.effect(Known.BOUND), self.successes))


def outsized(who: D10Character, other: D10Character) -> Terms:
    return nonzero(Term(Text("d10.maneuver.smaller"), min(0, who.size - other.size)))


def check_can_seize(who: D10Character, target: D10Character) -> None:
    """Refuse a grab, a trip or a bull rush on a target who can't be got hold of."""
    if target.is_immune("grapples") or bool(who.rating("bodiless")) != bool(target.rating("bodiless")):
        raise Refusal(Text("d10.hold.no-purchase", who=who, target=target))


def rooted(check: Check, who: D10Character) -> Check:
    """Add a character's `steadfast` successes to their check against being moved."""
    return replace(check, extras=(*check.extras, *who.figures.added_to("steadfast")))


def shove(
    way: Declaration, who: D10Character, target: D10Character, fight: Fight | None, house: Mapping[str, str]
) -> AttackPlan:
    """A trip or a bull rush, which has to hit and then beat the target's footing."""
    check_can_seize(who, target)
    planned = attack.plan(way, who, target, fight, house, outsized(who, target))
    stance = footing(target, house)
    return replace(planned, resistance=rooted(stance, target) if "Bull Rush" in way.specialties else stance)


def lock_on(
    weapon: Declaration,
    who: D10Character,
    target: D10Character,
    fight: Fight | None,
    house: Mapping[str, str],
) -> AttackPlan:
    """A touch attack without the weapon's figure, which has to beat the target's Reflex."""
    figures = {name: each for name, each in weapon.figures.items() if name in _OF_A_LOCK}
    sighting = replace(weapon, figures=figures, flags=frozenset(["touch"]), tags=(), riders=())
    planned = attack.plan(sighting, who, target, fight, house)
    return replace(planned, resistance=pool.resistance([for_task("reflex")], target, house))


def trip(
    flexible: Iterable[Declaration],
    who: D10Character,
    target: D10Character,
    fight: Fight | None,
    house: Mapping[str, str],
    with_brawl: Declaration = _TRIP,
) -> AttackPlan:
    """Plan a trip with Brawl, or with a flexible weapon if that is the larger pool."""
    plans = (shove(_touching(way), who, target, fight, house) for way in (with_brawl, *flexible))
    return max(plans, key=lambda plan: plan.check.pool)


def _by_strength_or_agility(specialty: str) -> list[Declaration]:
    return [for_skill(each, "Athletics", specialty) for each in ("STR", "DEX")]


def footing(who: D10Character, house: Mapping[str, str]) -> Check:
    # Armor hampers every Balance roll, this one included.
    armor = nonzero(Term(ARMOR_PENALTY, -who.rating("armor-penalty")))
    return pool.resistance(_by_strength_or_agility("Balance"), who, house, armor)


def tumble_pools(who: D10Character, target: D10Character, house: Mapping[str, str]) -> tuple[Check, Check]:
    blocks = [Declaration(attributes=(each,)) for each in ("STR", "DEX")]
    return pool.best(_by_strength_or_agility("Tumbling"), who, house), pool.resistance(blocks, target, house)


def feint_pools(who: D10Character, target: D10Character, house: Mapping[str, str]) -> tuple[Check, Check]:
    return pool.build(_FEINT, who, house), seeing_through(target, house)


def seeing_through(who: D10Character, house: Mapping[str, str]) -> Check:
    return pool.resistance([_SEE_THROUGH], who, house)


def catch(
    who: D10Character, faller: D10Character, fight: Fight | None, house: Mapping[str, str]
) -> AttackPlan:
    """Plan the touch attack to catch someone who falls. The faller spends nothing to avoid it."""
    return attack.plan(_CATCH, who, replace(faller, combat=CombatState(guard_negates=0)), fight, house)


def tied(binding: Effect | None, successes: int) -> Effect:
    """Add a knot. The first sets the DC, and each later one adds half as much of its roll as the last."""
    if binding is None:
        return Effect(Known.BOUND, level=successes, count=1)
    # A binding that the GM set by hand counts as one knot.
    knots = max(1, binding.count)
    return replace(binding, level=binding.level + successes // 2**knots, count=knots + 1)


def still_to_loosen(binding: Effect) -> int:
    """The successes that would bring the escape rolls to more than the binding's DC."""
    return max(1, binding.level + 1 - binding.progress)


def loosened(binding: Effect, successes: int) -> Effect | None:
    """The binding after a minute's work, or None once it is slipped."""
    if successes >= still_to_loosen(binding):
        return None
    return replace(binding, progress=binding.progress + successes)


def cushioned(metres: float, reflex_successes: int) -> float:
    return max(0.0, metres - 2 * reflex_successes)


def falling_damage(metres: float, reflex_successes: int) -> int:
    beyond_safe = cushioned(metres, reflex_successes) - 3
    return min(WORST_FALL, max(0, math.ceil(beyond_safe / 3)))
