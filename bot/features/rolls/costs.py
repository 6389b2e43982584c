"""The costs of a roll, paid from the roller's counters and items."""

import re
from collections.abc import Iterable
from typing import Any

from bot.dice import Cost, lift_costs
from bot.engine.approval import report
from bot.engine.context import Context
from bot.engine.games.game import Game
from bot.engine.replies.blocks import Blocks, SmallPrint
from bot.model.changes import Spend, UseUp, check_is_ready
from bot.model.character import Character
from bot.model.counters import counter_key, counter_name
from bot.model.sources import Source
from bot.notation.normalize import name_key
from bot.notation.suggestions import suggestion
from bot.text import Figure, Phrase, Refusal, Text, choices, joined

_MEASURE_WORD = re.compile("^[支个個点點发發枚份瓶颗顆张張](?=.)")


def pay(costs: Iterable[Cost], who: Character | None) -> Blocks:
    """Pay a roll's costs before any die is thrown, so that a roll that can't be paid for is never seen."""
    for amount, typed in costs:
        if not (who and who.key):
            raise Refusal(Text("counter.no-sheet", counter=typed), Text("who.get-one"))
        source = _source_meant(typed, who)
        counter = _counter_meant(typed, who)
        if source and (counter is None or (source.use and (source.is_limited or source.off))):
            yield from use_up(who, source, amount)
        elif counter is None:
            counters = choices(map(counter_name, who.counters))
            held = Text("counter.held", counters=counters) if who.counters else None
            raise Refusal(Text("counter.unknown", who=who, counter=typed), held)
        elif _pays(who):
            yield Spend(who.key, counter, amount)


def unpayable(game: Game[Any], who: Character, source: Source) -> list[Phrase]:
    """Return a warning for each cost of a source's use that the character has no way to pay.

    These are only warnings, since a wand may well be found before its mana, and a bow before its arrows.
    """
    warnings: list[Phrase] = []
    for _, typed in lift_costs(source.use.words)[1] if source.use else ():
        if _counter_meant(typed, who) or _source_meant(typed, who) or game.rolling.own_cost(who, typed):
            continue
        lacking = Text("use.unknown-cost", name=source.name, counter=typed)
        near = suggestion(typed, [*who.counters, *(each.name for each in who.sources if each.is_consumable)])
        warnings.append(joined([lacking, near], " ") if near else lacking)
    return warnings


def use_up(who: Character, source: Source, times: int = 1) -> Blocks:
    check_is_ready(who, source, times)
    if source.is_limited and _pays(who):
        yield UseUp(who.key, source.name, times)


def _pays(who: Character) -> bool:
    """Return whether costs come off this sheet.

    A bestiary entry is the pattern for its copies, which must each start with a full quiver.
    """
    return who.unique or not who.entry


def _spellings(typed: str) -> tuple[str, ...]:
    """Return the names that a cost may mean: `1 bolt` comes from `bolts`, and `1支弩箭` from `弩箭`."""
    singular = typed.lower().removesuffix("s")
    return typed, singular, f"{singular}s", _MEASURE_WORD.sub("", typed)


def _counter_meant(typed: str, who: Character) -> str | None:
    keys = (counter_key(each, who.counters) for each in _spellings(typed))
    return next((key for key in keys if key in who.counters), None)


def _source_meant(typed: str, who: Character) -> Source | None:
    """Return the source that a cost names, among those that can run out or are off."""
    held = {name_key(each.name_in_a_cost): each for each in who.sources if each.is_limited or each.off}
    return next((held[key] for key in map(name_key, _spellings(typed)) if key in held), None)


@report.register
def _report_spending(change: Spend, ctx: Context, before: Character, who: Character) -> Blocks:
    left = who.counters[change.counter].value
    yield SmallPrint(
        Figure(who, Text("counter.left", who=who, left=left, counter=counter_name(change.counter)))
    )


@report.register
def _report_using_up(change: UseUp, ctx: Context, before: Character, who: Character) -> Blocks:
    source = who.source(change.name)
    if source and source.is_consumable:
        yield SmallPrint(Figure(who, Text("use.left", who=who, name=source.name, left=source.count)))
