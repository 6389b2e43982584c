"""What a task's conditions do to a check before it is rolled."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from bot.dice.terms import Term, nonzero, total
from bot.games.d10.rules.book import TASKS, Condition, Task, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.rules.figures import USUAL
from bot.text import Phrase, Refusal, Text, choices, series

STILL_WATER_BELOW = 6
SLOW_CURRENT_UP_TO = 25
ARMOR_PENALTY = Text("d10.pool.armor-penalty")


@dataclass
class Demands:
    """What a task and its conditions do to a check, gathered one condition at a time."""

    bases: list[Term] = field(default_factory=list)
    """Every DC that was given, a typed one without a label. More than one is a contradiction."""
    adjustments: list[Term] = field(default_factory=list)
    dice: list[Term] = field(default_factory=list)
    enhancement: Term | None = None
    losses: list[Term] = field(default_factory=list)
    extras: list[Term] = field(default_factory=list)
    halvings: list[Phrase] = field(default_factory=list)
    halves_first: bool = False
    rolls: int = 1
    fails: str | None = None
    waived: str | None = None

    @property
    def dc(self) -> int | None:
        return max(1, total(self.bases + self.adjustments)) if self.bases or self.adjustments else None


def demands(declared: Declaration, who: D10Character, house: Mapping[str, str]) -> Demands:
    found = Demands()
    task = declared.task
    name = declared.task_name
    if declared.dc is not None:
        found.bases.append(Term("", declared.dc))
    if task and name:
        if task.dc is not None:
            found.bases.append(Term(task.message("row") or named(name), task.dc))
        found.bases += _table_dcs(task, declared)
        for word, condition in declared.circumstances.items():
            _check_condition(word, condition, declared)
            _apply_condition(word, condition, declared, found)
        found.dice += nonzero(Term(ARMOR_PENALTY, -task.armor * who.rating("armor-penalty")))
        found.waived = _waiver(task, declared, who)
        if procedure := _PROCEDURES.get(task.conditions_of or name):
            procedure(declared, who, house, found)
    found.adjustments += nonzero(
        Term(named("harder"), declared.figures.get("harder", 0)),
        Term(named("easier"), -declared.figures.get("easier", 0)),
    )
    return _with_one_dc(found, task)


def _given_dc(base: Term) -> Text:
    if base.label:
        return Text("d10.dc.given", row=base.label, dc=base.value)
    return Text("d10.dc", dc=base.value)


def _with_one_dc(found: Demands, task: Task | None) -> Demands:
    """Refuse several DCs, or an adjustment that has no DC to change."""
    if len(found.bases) > 1:
        raise Refusal(Text("d10.dc.several", given=series(map(_given_dc, found.bases))))
    if found.fails or found.waived:
        # With no roll to make, a missing DC is nothing to refuse.
        return found if found.bases else replace(found, adjustments=[])
    if found.adjustments and not found.bases and task and task.usual_dc:
        found.bases.append(Term("", task.usual_dc))
    if found.adjustments and not found.bases and not (task and (task.dc_from_zero or task.weighted)):
        conditions = task.conditions if task else {}
        rows = [named(word) for word, each in conditions.items() if each.dc is not None]
        ways = choices([*rows, (named("dc"), 3)])
        raise Refusal(Text("d10.dc.none-to-change", adjustment=found.adjustments[0].label, ways=ways))
    return found


def _table_dcs(task: Task, declared: Declaration) -> list[Term]:
    rows = {word: each for word, each in declared.circumstances.items() if each.dc is not None}
    for word, row in task.conditions.items():
        if rows.keys() in [set(combination) for combination in row.combines]:
            rows = {word: row}
    return [Term(_label(word, row, declared), row.dc or 0) for word, row in rows.items()]


def _label(word: str, condition: Condition, declared: Declaration) -> Phrase:
    return condition.message("row", figure=declared.measures.get(word, 0)) or named(word)


def _check_condition(word: str, condition: Condition, declared: Declaration) -> None:
    if condition.needs and condition.needs not in declared.conditions:
        raise Refusal(Text("d10.condition.needs", word=named(word), needed=named(condition.needs)))
    rivals = []
    for name, other in declared.circumstances.items():
        is_alternative = bool(condition.among) and other.among == condition.among
        if name != word and (name in condition.excludes or is_alternative):
            rivals.append(name)
    if rivals:
        raise Refusal(Text("d10.condition.rivals", words=choices(map(named, [word, *rivals]))))
    if declared.measures.get(word, 0) < condition.least:
        raise Refusal(Text("d10.condition.least", word=named(word), least=condition.least))


def _apply_condition(word: str, condition: Condition, declared: Declaration, found: Demands) -> None:
    label = _label(word, condition, declared)
    figure = declared.measures.get(word, 0)
    for most, dc in condition.bands:
        if figure <= most:
            found.bases.append(Term(label, dc))
            break
    adjustment = condition.scale.at(figure) if condition.scale else condition.adjust
    found.adjustments += nonzero(Term(label, adjustment))
    times = figure if condition.number else 1
    found.dice += nonzero(Term(label, condition.dice * times))
    found.extras += nonzero(Term(label, condition.extra * times))
    found.losses += nonzero(Term(label, condition.loses * times))
    found.rolls = max(found.rolls, condition.rolls)
    if condition.halves:
        found.halvings.append(named(word))
    if condition.fails:
        found.fails = word


def _waiver(task: Task, declared: Declaration, who: D10Character) -> str | None:
    """Return the gift that spares the roll, such as a climb speed, if it was typed or is on the sheet."""
    for word, condition in task.conditions.items():
        if condition.waives and (word in declared.conditions or who.rating(word)):
            return word
    return None


def _jump(declared: Declaration, who: D10Character, house: Mapping[str, str], found: Demands) -> None:
    if runup := declared.measures.get("runup"):
        who.need("STR")
        found.enhancement = Term(Text("d10.pool.run-up"), min(runup, who.rating("STR")))
    elif "running-start" not in declared.conditions:
        found.halvings.append(Text("d10.pool.no-run-up"))


def _climb(declared: Declaration, who: D10Character, house: Mapping[str, str], found: Demands) -> None:
    """Raise the DC for stopping a fall, one's own or another's, which even the best climber must roll."""
    # The surface's own DC is at least 1 before it is doubled or raised.
    surface = found.dc or 0
    so_far = total(found.bases + found.adjustments)
    if "arrest" in declared.conditions:
        found.waived = None
        found.adjustments.append(Term(Text("d10.dc.arrest"), 2 * surface - so_far))
    elif "catch" in declared.conditions:
        found.waived = None
        found.adjustments.append(Term(Text("d10.dc.catch"), surface + 2 - so_far))


def current(declared: Declaration) -> str | None:
    """Return the current that is swum in: `slow-current`, `rapids`, or None for still water."""
    flow = declared.measures.get("current", 0)
    if "rapids" in declared.conditions or flow > SLOW_CURRENT_UP_TO:
        return "rapids"
    if "slow-current" in declared.conditions or flow >= STILL_WATER_BELOW:
        return "slow-current"
    return None


def _swim(declared: Declaration, who: D10Character, house: Mapping[str, str], found: Demands) -> None:
    flow = current(declared)
    if flow is None or "steady" in declared.conditions:
        return
    rapids = flow == "rapids"
    if house["currents"] == "successes":
        found.halves_first = rapids
        found.losses.append(Term(named(flow), 3 if rapids else 4))
    else:
        found.adjustments.append(Term(named(flow), 3 + (total(found.bases) if rapids else 0)))


def _bulk(item: int, carrier: int, found: Demands) -> None:
    if item > carrier:
        found.fails = "too-large"
    elif item > carrier // 2:
        found.halvings.append(Text("d10.pool.bulky-item"))


def _pickpocket(declared: Declaration, who: D10Character, house: Mapping[str, str], found: Demands) -> None:
    nobody_carries_it = "unattended" in declared.conditions
    victim = declared.measures.get("victim-size", who.size if nobody_carries_it else USUAL["size"])
    _bulk(declared.measures.get("item", 0), min(who.size, victim), found)


def _conceal(declared: Declaration, who: D10Character, house: Mapping[str, str], found: Demands) -> None:
    item = declared.measures.get("item")
    if item is None or "roomy" in declared.conditions:
        return
    if item == 0:
        found.extras.append(Term(Text("d10.pool.tiny-item"), 1))
    found.losses += nonzero(Term(Text("d10.pool.item-size"), max(0, item - 1)))
    _bulk(item, who.size, found)


def quarry_adjustment(size: int) -> int:
    """+2 at Size 1, and 1 less for each further band of Sizes, every band one wider than the last."""
    adjustment = 2
    largest = width = 1
    while size > largest:
        width += 1
        largest += width
        adjustment -= 1
    return adjustment


def _track(declared: Declaration, who: D10Character, house: Mapping[str, str], found: Demands) -> None:
    size = declared.measures.get("quarry", USUAL["size"])
    found.adjustments += nonzero(Term(Text("d10.dc.quarry"), quarry_adjustment(size)))


def _listen(declared: Declaration, who: D10Character, house: Mapping[str, str], found: Demands) -> None:
    if "words" in declared.conditions:
        found.adjustments += nonzero(Term(named("words"), max(0, total(found.bases + found.adjustments))))


def grade(declared: Declaration) -> int:
    return max((each.grade for each in declared.circumstances.values()), default=0)


def _identify(declared: Declaration, who: D10Character, house: Mapping[str, str], found: Demands) -> None:
    if "in-effect" in declared.conditions:
        found.adjustments.append(Term(named("in-effect"), 2 * grade(declared) + 1))


def attitudes(declared: Declaration) -> tuple[str, str] | None:
    """Return the attitude that diplomacy starts from, and its goal, which is the next unless it is named."""
    rows = declared.task.conditions if declared.task else {}
    ladder = {word: row.reaches for word, row in rows.items() if row.reaches is not None}
    if not ladder:
        return None
    start, *goals = [word for word in declared.conditions if word in ladder] or ["indifferent"]
    goals = goals or [*ladder[start]][:1]
    if len(goals) != 1 or goals[0] not in ladder[start]:
        raise Refusal(Text("d10.attitude.no-step"))
    return start, goals[0]


def _diplomacy(declared: Declaration, who: D10Character, house: Mapping[str, str], found: Demands) -> None:
    if step := attitudes(declared):
        start, goal = step
        dc = (TASKS["diplomacy"].conditions[start].reaches or {})[goal]
        found.adjustments.insert(0, Term(Text("d10.attitude.step", start=named(start), goal=named(goal)), dc))


def _train(declared: Declaration, who: D10Character, house: Mapping[str, str], found: Demands) -> None:
    handlers = declared.measures.get("handlers", 0)
    found.adjustments += nonzero(Term(named("handlers"), total(found.bases) * handlers // 2))


_PROCEDURES: dict[str, Callable[[Declaration, D10Character, Mapping[str, str], Demands], None]] = {
    "long-jump": _jump,
    "climb": _climb,
    "swim": _swim,
    "pickpocket": _pickpocket,
    "conceal": _conceal,
    "track": _track,
    "listen": _listen,
    "identify-spell": _identify,
    "diplomacy": _diplomacy,
    "train": _train,
}
"""Sums that the book gives in prose, and that no row could hold. Most tasks need none."""
