"""What a task's conditions do to a check before it is rolled."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from bot.errors import Forbidden
from bot.rules.d10.character import USUAL_SIZE, D10Character
from bot.rules.d10.order import Order
from bot.rules.house import HouseRules
from bot.rules.terms import Term, nonzero, total

STILL_WATER_BELOW = 6
SLOW_CURRENT_UP_TO = 25


@dataclass
class Demands:
    bases: list[Term] = field(default_factory=list)
    """Every DC that was given. More than one is a contradiction."""
    adjustments: list[Term] = field(default_factory=list)
    dice: list[Term] = field(default_factory=list)
    enhancement: Term | None = None
    losses: list[Term] = field(default_factory=list)
    extras: list[Term] = field(default_factory=list)
    halvings: list[str] = field(default_factory=list)
    halves_first: bool = False
    rolls: int = 1
    fails: str | None = None
    waived: str | None = None

    @property
    def dc(self) -> int | None:
        return max(1, total(self.bases + self.adjustments)) if self.bases or self.adjustments else None


def demands(order: Order, who: D10Character, house: HouseRules) -> Demands:
    found = Demands()
    if "dc" in order.words:
        found.bases.append(Term("DC", order.words["dc"]))
    if task := order.task:
        _listed_conditions(order, found)
        found.dice += nonzero(Term("armor penalty", -task.armor * who.rating("armor-penalty")))
        if procedure := _PROCEDURES.get(task.conditions_of or order.task_name or ""):
            procedure(order, who, house, found)
    found.adjustments += nonzero(
        Term("harder", order.words.get("harder", 0)), Term("easier", -order.words.get("easier", 0))
    )
    if len(found.bases) > 1:
        raise Forbidden("two_dcs", bases=found.bases)
    if found.fails or found.waived:
        # With no roll to make, a missing DC is nothing to refuse.
        return found if found.bases else replace(found, adjustments=[])
    # Bad footing alone can call for a Balance roll, from DC 0.
    if found.adjustments and not found.bases and order.task_name != "balance":
        raise Forbidden("no_base_dc", task=order.task, adjustment=found.adjustments[0].label)
    return found


def _listed_conditions(order: Order, found: Demands) -> None:
    task, named = order.task, order.circumstances
    assert task is not None
    surfaces = {name: condition for name, condition in named.items() if condition.dc is not None}
    for name, row in task.conditions.items():
        if row.combines and surfaces.keys() in [set(combination) for combination in row.combines]:
            surfaces = {name: row}
    if task.dc is not None:
        found.bases.append(Term(order.task_name or "", task.dc))
    found.bases += dict.fromkeys(Term(row.row, row.dc or 0) for row in surfaces.values())
    for name, condition in named.items():
        if condition.needs and condition.needs not in named:
            raise Forbidden("needs_condition", condition=name, needed=condition.needs)
        _one_of(order, name, *condition.excludes)
        found.adjustments += nonzero(Term(name, condition.adjust))
        found.dice += nonzero(Term(name, condition.dice))
        found.extras += nonzero(Term(name, condition.extra))
        if condition.halves:
            found.halvings.append(name)
        if condition.fails:
            found.fails = condition.fails


def _one_of(order: Order, *names: str) -> None:
    if len(named := [name for name in names if name in order.conditions]) > 1:
        raise Forbidden("conditions_conflict", conditions=named)


def _balance(order: Order, who: D10Character, house: HouseRules, found: Demands) -> None:
    if (width := order.conditions.get("width")) is not None:
        bands = order.circumstances["width"].bands
        found.bases += [Term(f"{width} cm wide", dc) for widest, dc in bands if width <= widest][:1]
    if "double-move" in order.conditions:
        found.rolls = 2


def _jump(order: Order, who: D10Character, house: HouseRules, found: Demands) -> None:
    if runup := order.conditions.get("runup"):
        who.need("STR")
        found.enhancement = Term("run-up", min(runup, who.rating("STR")))
    elif "running-start" not in order.conditions:
        found.halvings.append("no run-up")


def _climb(order: Order, who: D10Character, house: HouseRules, found: Demands) -> None:
    _one_of(order, "arrest", "catch", "hold-on")
    _one_of(order, "parallel-walls", "corner")
    # The surface's own DC is at least 1 before it is doubled or raised.
    surface, so_far = found.dc or 0, total(found.bases + found.adjustments)
    if "arrest" in order.conditions:
        found.adjustments.append(Term("stopping a fall", 2 * surface - so_far))
    elif "catch" in order.conditions:
        found.adjustments.append(Term("catching", surface + 2 - so_far))
    else:
        gifts = [
            gift for gift in ("spider-climb", "climb-speed") if gift in order.conditions or who.rating(gift)
        ]
        found.waived = gifts[0] if gifts else None


def current(order: Order) -> str | None:
    """`slow-current`, `rapids`, or None for still water."""
    _one_of(order, "slow-current", "rapids", "current")
    flow = order.conditions.get("current", 0)
    if "rapids" in order.conditions or flow > SLOW_CURRENT_UP_TO:
        return "rapids"
    return "slow-current" if "slow-current" in order.conditions or flow >= STILL_WATER_BELOW else None


def _swim(order: Order, who: D10Character, house: HouseRules, found: Demands) -> None:
    flow = current(order)
    if flow is None or "steady" in order.conditions:
        return
    rapids = flow == "rapids"
    if house.currents == "successes":
        found.halves_first = rapids
        found.losses.append(Term(flow, 3 if rapids else 4))
    else:
        found.adjustments.append(Term(flow, 3 + (total(found.bases) if rapids else 0)))


def _endure(order: Order, who: D10Character, house: HouseRules, found: Demands) -> None:
    hour = order.conditions.get("hour", 1)
    if hour < 1:
        raise Forbidden("at_least_one", word="hour")
    found.bases.append(Term("swimming", 4))
    found.adjustments += nonzero(Term("hours so far", (hour - 1) // 2))


def _bulk(item: int, carrier: int, found: Demands) -> None:
    if item > carrier:
        found.fails = "too-large"
    elif item > carrier // 2:
        found.halvings.append("bulky item")


def _pickpocket(order: Order, who: D10Character, house: HouseRules, found: Demands) -> None:
    item = order.conditions.get("item", 0)
    found.adjustments += nonzero(Term("item's Size", item))
    nobody_carries_it = "unattended" in order.conditions
    victim = order.conditions.get("victim-size", who.size if nobody_carries_it else USUAL_SIZE)
    _bulk(item, min(who.size, victim), found)


def _conceal(order: Order, who: D10Character, house: HouseRules, found: Demands) -> None:
    if (item := order.conditions.get("item")) is None or "roomy" in order.conditions:
        return
    if item == 0:
        found.extras.append(Term("tiny item", 1))
    found.losses += nonzero(Term("item's Size", max(0, item - 1)))
    _bulk(item, who.size, found)


def quarry_adjustment(size: int) -> int:
    """+2 at Size 1, and 1 less for each further band of Sizes, every band one wider than the last."""
    adjustment, largest, width = 2, 1, 1
    while size > largest:
        width += 1
        largest += width
        adjustment -= 1
    return adjustment


def _track(order: Order, who: D10Character, house: HouseRules, found: Demands) -> None:
    figures = order.conditions
    found.adjustments += nonzero(
        Term("quarry's Size", quarry_adjustment(figures.get("quarry", USUAL_SIZE))),
        Term("group", -(max(0, figures.get("group", 1) - 1) // 5)),
        Term("old trail", figures.get("days", 0) // 5),
        Term("rain since", figures.get("rain-hours", 0) // 5),
    )


_PROCEDURES: dict[str, Callable[[Order, D10Character, HouseRules, Demands], None]] = {
    "balance": _balance,
    "long-jump": _jump,
    "climb": _climb,
    "swim": _swim,
    "endure": _endure,
    "pickpocket": _pickpocket,
    "conceal": _conceal,
    "track": _track,
}
