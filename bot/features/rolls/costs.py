"""What a roll takes from its roller's counters."""

import re
from collections.abc import Iterable

from bot.dice import Cost
from bot.engine.approval import report
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, SmallPrint
from bot.model.changes import Spend
from bot.model.character import Character
from bot.model.counters import counter_key, counter_name
from bot.text import Figure, Refusal, Text, choices

_MEASURE_WORD = re.compile("^[支个個点點发發枚份瓶颗顆张張](?=.)")


def pay(costs: Iterable[Cost], who: Character | None) -> Blocks:
    """Before any die, so that a roll that can't be paid for is never seen."""
    for amount, typed in costs:
        if not (who and who.key):
            raise Refusal(Text("counter.no-sheet", counter=typed), Text("who.get-one"))
        counter = _counter_meant(typed, who)
        # An entry is the pattern for its copies, which must each start with a full quiver.
        if who.unique or not who.entry:
            yield Spend(who.key, counter, amount)


def _counter_meant(typed: str, who: Character) -> str:
    """`1 bolt` and `1支弩箭` are taken from `bolts` and `弩箭`."""
    singular = typed.lower().removesuffix("s")
    for spelling in (typed, singular, f"{singular}s", _MEASURE_WORD.sub("", typed)):
        if (key := counter_key(spelling)) in who.counters:
            return key
    held = Text("counter.held", counters=choices(map(counter_name, who.counters))) if who.counters else None
    raise Refusal(Text("counter.unknown", who=who, counter=typed), held)


@report.register
def _spent(change: Spend, ctx: Context, before: Character, who: Character) -> Blocks:
    left = who.counters[change.counter].value
    yield SmallPrint(
        Figure(who, Text("counter.left", who=who, left=left, counter=counter_name(change.counter)))
    )
