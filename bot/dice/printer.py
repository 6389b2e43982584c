"""Prints a tree as notation that parses back to it, and a roll as its working."""

from collections.abc import Sequence

from bot.dice.roller import Rolled, Throw
from bot.dice.tree import (
    Brackets,
    Formula,
    Leaf,
    Number,
    Operation,
    Plain,
    Pool,
    Rating,
    Scaled,
    Signed,
    Tagged,
    Target,
    counts_successes,
)
from bot.notation.lexicon import spelled_like
from bot.text import Phrase, Text, joined, scoring, struck

MOST_FACES = 60
_AS_TYPED = {operator: operator for operator in "+-*/"} | {"minus": "-", "plus": "+"}
_AS_SHOWN = {"+": " + ", "-": " − ", "*": " × ", "/": " / ", "minus": "−", "plus": ""}


def _parts(formula: Formula, symbols: dict[str, str]) -> list[str | Leaf]:
    match formula:
        case Operation(left, operator, right):
            return [*_parts(left, symbols), symbols[operator], *_parts(right, symbols)]
        case Scaled(inner, operator, factor):
            return [*_parts(inner, symbols), f"{symbols[operator]}{factor:f}"]
        case Signed(inner, sign):
            return [symbols["minus" if sign < 0 else "plus"], *_parts(inner, symbols)]
        case Brackets(inner):
            return ["(", *_parts(inner, symbols), ")"]
        case Tagged(inner, tag):
            return [*_parts(inner, symbols), f" [{tag}]"]
    return [formula]


def _spelling(part: str | Leaf) -> str:
    match part:
        case Pool():
            return part.dice + "".join(part.options)
        case Number():
            return str(part.value)
        case Rating():
            return part.typed or part.name
    return part


def written(formula: Formula) -> str:
    return "".join(map(_spelling, _parts(formula, _AS_TYPED)))


def _written_target(target: Target) -> str:
    """Write a target with `tn`, since `dc` and `>=` can make a pool of the dice before them."""
    if target.under:
        return f"<={target.figure}"
    tn = spelled_like(target.typed, Text("dice.word.tn"))
    if target.figure >= 0:
        return f" {tn}{target.figure}"
    easier = spelled_like(target.typed, Text("dice.word.easier"))
    return f" {tn}0 {easier} {-target.figure}"


def with_target(dice: Formula | str, figure: int) -> Phrase:
    """Return what to type to roll the dice against a target, in the reader's language."""
    return f"{dice} ", Text("dice.word.tn"), figure


def written_roll(plain: Plain) -> str:
    target = _written_target(plain.target) if plain.target else ""
    return f"{written(plain.formula)}{target} {plain.remark}".rstrip()


def faces(thrown: Sequence[int]) -> Phrase:
    shown = " ".join(map(str, thrown[:MOST_FACES])).replace("-", "−")
    more = len(thrown) - MOST_FACES
    return Text("dice.more-faces", faces=shown, count=more) if more > 0 else shown


def ranked(thrown: Sequence[int], threshold: int) -> Phrase:
    """A pool's faces from the highest down, with the successes marked."""
    in_order = sorted(thrown, reverse=True)
    shown = in_order[:MOST_FACES]
    more = len(in_order) - MOST_FACES
    hits = sum(face >= threshold for face in shown)
    successes = scoring(faces(shown[:hits])) if hits else ""
    marked = joined(filter(None, [successes, faces(shown[hits:])]), " ")
    return Text("dice.more-faces", faces=marked, count=more) if more > 0 else marked


def _thrown(throw: Throw) -> Phrase:
    dice = _spelling(throw.pool)
    if not throw.kept:
        kept: Phrase = "0"
    elif throw.pool.threshold is None:
        kept = faces(throw.kept)
    else:
        kept = ranked(throw.kept, throw.pool.threshold)
    if throw.discarded:
        return Text("dice.kept", dice=dice, kept=kept, discarded=struck(faces(throw.discarded)))
    return f"{dice} (", kept, ")"


def working(rolled: Rolled) -> Phrase:
    """Show each die of a roll, as in `4d6kh3 (3 4 6, not 1) + 2`. Discarded dice are struck out."""
    throws = iter(rolled.throws)
    shown: list[Phrase] = []
    for part in _parts(rolled.formula, _AS_SHOWN):
        if isinstance(part, Pool):
            shown.append(_thrown(next(throws)))
        elif isinstance(part, Rating) and part.term:
            shown.append((part.term.label, " ", part.term.value))
        else:
            shown.append(_spelling(part))
    return tuple(shown)


def headline(name: Phrase, rolled: Rolled, target: Target | None) -> Phrase:
    total: Phrase = rolled.total
    if counts_successes(rolled.formula):
        total = Text("count.successes", count=rolled.total)
    if target is None:
        return Text("dice.rolls", name=name, total=total)
    figure = Text("dice.or-under", figure=target.figure) if target.under else target.figure
    if target.met_by(rolled.total):
        return Text("dice.succeeds", name=name, total=total, target=figure)
    return Text("dice.fails", name=name, total=total, target=figure)


def small_print(plain: Plain) -> Phrase | None:
    """Return a note that `2d6>=6` counted dice, since other bots compare the total."""
    match plain:
        case Plain(Pool(options=(option,), threshold=int(figure)) as pool, None) if (
            option.startswith(">=") and figure >= pool.count
        ):
            return Text("dice.counted", figure=figure, total=with_target(pool.dice, figure))
    return None
