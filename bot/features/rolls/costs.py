"""What a roll takes from its roller's counters."""

from typing import Any

from bot.dice import Rolls
from bot.engine.approval import report
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, SmallPrint
from bot.model.changes import Spend
from bot.model.character import Character
from bot.model.counters import counter_key, counter_name
from bot.text import Figure, Refusal, Text


def pay(rolls: Rolls[Any], who: Character | None) -> Blocks:
    """Before any die, so that a roll that can't be paid for is never seen."""
    for amount, typed in rolls.costs:
        if not (who and who.key):
            raise Refusal(Text("counter.no-sheet", counter=typed), Text("who.get-one"))
        yield Spend(who.key, counter_key(typed), amount)


@report.register
def _spent(change: Spend, ctx: Context, before: Character, who: Character) -> Blocks:
    left = who.counters[change.counter].value
    yield SmallPrint(
        Figure(who, Text("counter.left", who=who, left=left, counter=counter_name(change.counter)))
    )
