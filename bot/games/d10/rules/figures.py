"""The one pass that works out a d10 character's figures from their base and their sources."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.terms import total
from bot.games.d10.rules import creatures
from bot.games.d10.rules.book import BOOK
from bot.games.d10.rules.combat.combat_book import COMBAT
from bot.games.d10.rules.conditions.table import KINDS, POSTURES, STATES, Points, title
from bot.model.character import State
from bot.model.figures import Figures, Stacking, with_sources
from bot.model.sources import BEST, BONUS, EVERY_ROLL, Grant, Granted

if TYPE_CHECKING:
    from bot.games.d10.rules.character import D10Character

EXTRA = "extra"
"""The kind of grant that gives extra successes on a scope."""
AGAIN = "again"
"""The kind of grant that gives the lowest face that adds a die."""

TOTALS = {
    "health": ("STA",),
    "willpower": ("RES", "COM"),
    "speed": ("STR", "DEX"),
    "initiative": ("DEX", "COM"),
    "defense": ("DEX", "PER"),
}
"""The figures that a sheet may state, each with the Attributes from which the rules work it out."""
USUAL = {"size": 5, "specialty-bonus": 1}
_LEAST_HARDNESS_OF_STONE = 3

STACKING = Stacking(
    BOOK.bonus_types,
    needs_base=frozenset([*BOOK.attributes, *TOTALS]),
    always_adds=frozenset(["initiative", "size", "speed"]),
)
_PARTIAL_STACKING = Stacking(STACKING.types, STACKING.needs_base.union(BOOK.skills), STACKING.always_adds)


class WorkedOut(Struct, frozen=True):
    figures: Figures
    states: tuple[str, ...]
    """The fixed states that the character is in, from effects, points and wounds."""
    bodily_state: State


def triangular(number: int) -> int:
    return number * (number + 1) // 2


def legend(ratings: Mapping[str, int], attribute: str) -> int:
    return max(0, ratings.get(attribute, 0) - 1) // 5


def work_out(who: "D10Character") -> WorkedOut:
    """Work out a character's figures and states.

    The order matters: a condition's threshold comes from Attributes, which an effect may have raised.
    """
    figures = with_sources(_base(who), who.sources, _PARTIAL_STACKING if who.partial else STACKING)
    figures = figures.plus(who.temporary_grants())

    nulls = creatures.null_attributes(who.ratings)
    figures = figures.overridden(dict.fromkeys(nulls, 0))
    figures = figures.plus(creatures.of_types(figures.ratings, who.ratings, is_npc=who.is_npc))
    figures = figures.plus(creatures.of_null_attributes(nulls))

    states = [effect.name for effect in who.effects if effect.name in STATES]
    points = {}
    for kind, borne in who.points.items():
        if borne.in_force and not is_immune(figures.ratings, kind):
            points[kind] = borne
            states += brought_by(kind, borne, figures.ratings)
    states = [name for name in dict.fromkeys(states) if not is_immune(figures.ratings, name)]
    figures = figures.plus([*_of_points(points, states), *_of_states(states), *_of_postures(who, figures)])
    if "petrified" in states:
        figures = figures.plus(_of_stone(figures.ratings))

    figures = figures.overridden({name: each for name, each in who.typed.items() if name not in TOTALS})
    bodily_state = _bodily_state(who, figures)
    if bodily_state is not State.UP and "unconscious" not in states:
        states.append("unconscious")
        figures = figures.plus(_of_states(["unconscious"]))
    return WorkedOut(figures, tuple(states), bodily_state)


def _base(who: "D10Character") -> dict[str, int]:
    base = USUAL | who.ratings
    if "armor" in base:
        base.setdefault("armor-ranged", base["armor"])
    return base


def is_immune(ratings: Mapping[str, int], name: str) -> bool:
    """Whether ratings give immunity to a type of damage, a kind of points or a fixed state."""
    if name in creatures.MIND_AFFECTING and ratings.get("immune/mind"):
        return True
    return bool(ratings.get(f"immune/{name}"))


def threshold(kind: str, ratings: Mapping[str, int]) -> int | None:
    """The points at which a condition turns severe, if the sheet has the Attributes to tell."""
    keys = KINDS[kind].keys
    if any(key not in ratings for key in keys):
        return None
    return sum(ratings[key] for key in keys)


def brought_by(kind: str, points: Points, ratings: Mapping[str, int]) -> list[str]:
    """The fixed states that these points have reached."""
    limit = threshold(kind, ratings)
    row = KINDS[kind]
    if limit is None:
        return []
    reached = {row.severe: points.in_force >= max(1, limit)}
    if points.in_force > 2 * limit:
        reached[row.ruinous] = True
    return [state for state, is_reached in reached.items() if state and is_reached]


def _of_points(points: Mapping[str, Points], states: list[str]) -> list[Granted]:
    granted = []
    for kind, borne in points.items():
        grants = KINDS[kind].grants_of_a_point(kind)
        if any(STATES[name].mutes == kind for name in states):
            grants = [grant for grant in grants if grant.kind != BONUS]
        if any(STATES[name].spreads == kind for name in states):
            grants.append(Grant(BONUS, EVERY_ROLL, -1, type=kind))
        scaled = (replace(grant, amount=grant.amount * borne.in_force) for grant in grants)
        granted += [Granted(grant, kind, title(kind)) for grant in scaled]
    return granted


def _of_states(states: list[str]) -> list[Granted]:
    return [Granted(grant, name, title(name)) for name in states for grant in STATES[name].all_grants()]


def _of_postures(who: "D10Character", figures: Figures) -> list[Granted]:
    granted = []
    for effect in who.effects:
        row = POSTURES.get(effect.name)
        if row and not figures.ratings.get(row.waived_by or ""):
            granted += [Granted(grant, effect.name, title(effect.name)) for grant in row.all_grants()]
    return granted


def _of_stone(ratings: Mapping[str, int]) -> list[Granted]:
    """Return what the petrified gain: armor from their STA, and hardness from their physical legends."""
    armor = ratings.get("STA", 0)
    hardness = max(_LEAST_HARDNESS_OF_STONE, sum(legend(ratings, each) for each in ("STR", "DEX", "STA")))
    gained = {"armor": armor, "armor-ranged": armor, "hardness": hardness}
    return [Granted(Grant(BEST, *each), "petrified", title("petrified")) for each in gained.items()]


def by_the_rules(name: str, ratings: Mapping[str, int]) -> int | None:
    """Work out one of the totals from Attributes alone. For Defense that is the base part."""
    if not all(attribute in ratings for attribute in TOTALS[name]):
        return None
    summed = sum(ratings[attribute] for attribute in TOTALS[name])
    burden = ratings.get("armor-penalty", 0)
    match name:
        case "health":
            boxes = summed + ratings["size"] + triangular(legend(ratings, "STA"))
            if ratings.get("will-health"):
                return boxes + (by_the_rules("willpower", ratings) or 0)
            return 2 * boxes if _doubles_health(ratings) else boxes
        case "willpower":
            return summed + legend(ratings, "RES") + legend(ratings, "COM")
        case "speed":
            return max(0, summed + ratings["size"] + 3 * legend(ratings, "DEX") - burden)
        case "initiative":
            return summed + legend(ratings, "COM")
    return max(0, min(ratings["DEX"], ratings["PER"]) - burden)


def own_part(name: str, who: "D10Character", ratings: Mapping[str, int]) -> int | None:
    """Return a total before any grants: the rules' figure, plus any difference that the sheet states."""
    figure = by_the_rules(name, ratings)
    return (figure or 0) + who.stated[name] if name in who.stated else figure


def total_of(name: str, who: "D10Character", figures: Figures) -> int | None:
    """Return a total in force, or None if the sheet neither states it nor has the Attributes for it."""
    own = who.typed.get(name, own_part(name, who, figures.ratings))
    if own is None:
        return None
    if name == "defense":
        own += legend(figures.ratings, "PER") + sum(figures.ratings.get(part, 0) for part in COMBAT.on_sheets)
    added = total(figures.added_to(name))
    if name == "health" and _doubles_health(figures.ratings):
        added *= 2
    return own + added


def _doubles_health(ratings: Mapping[str, int]) -> bool:
    """Whether Health is doubled. An undead spirit's isn't, as it had no aggravated track to give up."""
    return bool(ratings.get("double-health")) and not ratings.get("will-health")


def boxes(who: "D10Character", figures: Figures) -> int | None:
    health = total_of("health", who, figures)
    return None if health is None else max(1, health)


def _bodily_state(who: "D10Character", figures: Figures) -> State:
    ratings = figures.ratings
    wounds = who.wounds
    if who.combat.suffocated or _has_no_stamina_left(who, ratings):
        return State.DEAD
    health = boxes(who, figures) if wounds.total else None
    if health is not None and wounds.total >= health:
        mortal = wounds.aggravated + (wounds.lethal if ratings.get("no-aggravated") else 0)
        if ratings.get("breaks") or mortal >= health:
            return State.DEAD
        if not (who.combat.stays_up or who.roused):
            return State.UNCONSCIOUS
    drained = (name for name in figures.changes if name in BOOK.attributes and ratings.get(name) == 0)
    return State.UNCONSCIOUS if any(who.ratings.get(name) for name in drained) else State.UP


def _has_no_stamina_left(who: "D10Character", ratings: Mapping[str, int]) -> bool:
    """Whether STA has fallen to 0. A stat block that gives STA 0 and states its Health never had any."""
    if ratings.get("STA") != 0 or "STA" in who.typed or who.lacks("STA"):
        return False
    return bool(who.ratings.get("STA")) or "health" not in who.stated
