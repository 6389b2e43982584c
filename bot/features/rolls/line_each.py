"""Many results in one reply, with a line each."""

from collections.abc import Callable, Generator, Iterable
from typing import Any, TypeVar

from bot import limits
from bot.engine.context import Context
from bot.engine.replies.blocks import Block, Result, Row, SmallPrint, Working
from bot.text import Refusal, Text

T = TypeVar("T")
Part = Generator[Block, None, T]
"""A piece of an action: it yields blocks, and returns a result to the action."""

_MOST_WITH_WORKING = 6


def a_line_each(ctx: Context, count: int, parts: Iterable[Part[T]]) -> Part[list[T]]:
    """Run `count` parts in order, giving each one line. A lone part is shown in full."""
    if count > limits.AT_ONCE:
        raise Refusal(Text("roll.too-many-at-once", most=limits.AT_ONCE, asked=count))
    if count > 1:
        ctx.most_dice = limits.DICE_ASKED_OF_MANY
    results = []
    for part in parts:
        result = yield from (part if count == 1 else in_a_row(part, count))
        results.append(result)
    return results


def in_a_row(part: Part[T], among: int) -> Part[T]:
    """Run a part with its lines joined into one, as one of `among` such rows."""
    # Small print goes at the foot of the reply, where nobody could tell which roll it belongs to.
    left_out = (SmallPrint, Working) if among > _MOST_WITH_WORKING else (SmallPrint,)

    def shortened(block: Block) -> Block | None:
        return None if isinstance(block, left_out) else block

    yield Row.BEGINS
    result = yield from map_blocks(part, shortened)
    yield Row.ENDS
    return result


def map_blocks(part: Part[T], convert: Callable[[Block], Block | None]) -> Part[T]:
    """Run a part, passing each block through `convert`, which may change the block or drop it with None."""
    try:
        while True:
            block = convert(next(part))
            if block is not None:
                yield block
    except StopIteration as end:
        result: T = end.value
        return result


def facts(results: list[dict[str, Any]], names: Iterable[dict[str, str]]) -> Result:
    """Combine the results of several rolls, each marked with whose it is."""
    if len(results) == 1:
        return Result(results[0])
    return Result({"rolls": [result | whose for result, whose in zip(results, names, strict=True)]})
