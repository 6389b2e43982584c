"""What the options of a pool mean, as in 4d6ro1kh3. Those that bots disagree about are asked about."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from lark import Token
from msgspec.structs import replace

from bot import limits
from bot.dice.tree import Formula, Pool, pools, swapped
from bot.notation.normalize import whole_number
from bot.text import Reading, Refusal, Text

ADVANTAGE = "adv"
DISADVANTAGE = "dis"
D20 = 20
_FATE = range(-1, 2)
_OPTION = re.compile(r"(k[hl]?|d[hl]?|r[or]?|i?e|m[ia]|[t!]|(?=>))([<>=]*)([0-9]*)")


class Worded(str):
    """An option that was typed in words, and so may be meant for the whole roll."""

    __slots__ = ()


def worded(typed: str) -> Worded:
    """Turn words such as `drop lowest` or `优势` into an option: `dl1`, `adv`."""
    typed = typed.lower()
    if end := re.search("(high|高)|low|低", typed):
        action = "d" if re.search("drop|去", typed) else "k"
        side = "h" if end[1] else "l"
        count = re.sub("[^0-9]", "", typed) or "1"
        return Worded(action + side + count)
    return Worded(DISADVANTAGE if re.search("dis|劣", typed) else ADVANTAGE)


def new_pool(dice: str, tokens: Iterable[Token]) -> Pool:
    """Build a pool with its options listed, but not yet applied."""
    count, _, sides = dice.lower().partition("d")
    if sides == "f":
        faces = _FATE
    elif sides == "%":
        faces = range(1, 101)
    else:
        faces = range(1, whole_number(sides) + 1)
    options: list[str] = []
    for token in tokens:
        if token.type == "WORDED":
            options.append(worded(token))
        else:
            options += [option[0] for option in _OPTION.finditer(token.lower().replace(" ", ""))]
    pool = Pool(f"{count}d{sides.upper()}", tuple(options), whole_number(count or "1"), faces)
    if not pool.count or not pool.sides:
        raise Refusal(Text("dice.rolls-nothing", dice=pool.dice))
    if pool.sides > limits.SIDES:
        raise Refusal(Text("dice.too-many-sides", count=limits.SIDES))
    refuse_too_many(pool.count)
    return pool


def refuse_too_many(dice: int) -> None:
    if dice > limits.DICE_ASKED:
        raise Refusal(Text("dice.too-many-dice", count=limits.DICE_ASKED))


def with_options(pool: Pool, options: Iterable[str], count: int | None = None) -> Pool:
    dice = pool.dice if count is None else f"{count}{pool.dice.lstrip('0123456789')}"
    return Pool(dice, tuple(options), count or pool.count, pool.faces)


def settled(formula: Formula, after: str = "") -> Formula:
    """Apply every pool's options. A refusal's readings are the whole formula followed by `after`."""
    for pool in pools(formula):
        if pool.options:
            formula = swapped(formula, pool, applied(pool, partial(_in_place, formula, pool, after)))
    return formula


def _in_place(formula: Formula, pool: Pool, after: str, other: Pool) -> str:
    return f"{swapped(formula, pool, other)} {after}".strip()


def applied(pool: Pool, in_place: Callable[[Pool], str] = str) -> Pool:
    """Apply a pool's options. For readings, `in_place` writes the roll with another pool in this one's place."""
    pool = _without_words(pool, in_place)
    meant = with_options(pool, pool.options)
    for option in pool.options:

        def instead(*others: str, option: str = option) -> list[Reading]:
            readings = []
            for other in others:
                options = [other if each == option else each for each in pool.options]
                readings.append(Reading(in_place(with_options(pool, options))))
            return readings

        meant = _with_option(meant, option, instead)
    if _never_ends(meant):
        raise Refusal(Text("dice.never-ends", dice=str(pool)))
    return meant


def _without_words(pool: Pool, in_place: Callable[[Pool], str]) -> Pool:
    """Rewrite options typed in words, such as `adv`, as the dice and keeps that they stand for."""
    edges = [option for option in pool.options if option in (ADVANTAGE, DISADVANTAGE)]
    others = [str(option) for option in pool.options if option not in edges]
    if not edges:
        if pool.count == 1 and any(isinstance(option, Worded) for option in pool.options):
            of_two = in_place(with_options(pool, others, count=2))
            raise Refusal(Text("dice.only-one-die", dice=pool.dice, two=of_two), readings=[Reading(of_two)])
        return with_options(pool, others)
    if len(edges) > 1 or any(option[0] in "kd" for option in others):
        raise Refusal(Text("dice.option-twice", dice=" ".join([pool.dice, *pool.options])))
    keep = "kh" if edges == [ADVANTAGE] else "kl"
    # 2d20 is how many people write the two dice of an advantage.
    if pool.count == 1 or (pool.count, pool.sides) == (2, D20):
        return with_options(pool, [f"{keep}1", *others], count=2)
    best = in_place(with_options(pool, [f"{keep}1", *others]))
    extra = in_place(with_options(pool, [f"{keep}{pool.count}", *others], count=pool.count + 1))
    raise Refusal(
        Text("dice.edge-on-several", dice=pool.dice, one=best, extra=extra),
        readings=map(Reading, (best, extra)),
    )


def _with_option(pool: Pool, option: str, instead: Callable[..., list[Reading]]) -> Pool:
    """Apply one option. `instead` gives readings of the roll with other options in this one's place."""
    ((name, comparison, digits),) = _OPTION.findall(option)
    number = whole_number(digits) if digits else None
    figure = 1 if number is None else number
    if name in ("k", "kh", "kl", "d", "dl", "dh"):
        return replace(pool, keeps=(*pool.keeps, _keep(name, figure)))
    if name in ("mi", "ma"):
        lowest, highest = pool.bounds or (pool.faces[0], pool.faces[-1])
        bound = max if name == "mi" else min
        return replace(pool, bounds=(bound(lowest, figure), bound(highest, figure)))
    if name == "r":
        which = [option[1:]]
        if not comparison and figure > 1:
            which.append(f"<={figure}")
        raise Refusal(
            Text("dice.which-reroll", dice=pool.dice, faces=option[1:], figure=figure),
            readings=instead(*(kind + faces for faces in which for kind in ("ro", "rr"))),
        )
    if name in ("ro", "rr") and pool.reroll is None:
        return replace(
            pool, reroll=_matching(pool.faces, comparison, figure), reroll_until_clear=name == "rr"
        )
    if name in ("!", "e", "ie") and pool.explode_from is None:
        return replace(pool, explode_from=_lowest_exploding(pool, name, number, instead))
    if name in ("t", "") and pool.threshold is None:
        return replace(pool, threshold=figure)
    raise Refusal(Text("dice.option-twice", dice=str(pool)))


def _keep(name: str, number: int) -> tuple[int | None, int | None]:
    """Return the slice of the sorted dice that a keep or drop option leaves."""
    if name in ("k", "kh"):
        return (-number, None) if number else (0, 0)
    if name == "kl":
        return None, number
    if name == "dh":
        return None, -number or None
    return number, None


def _matching(faces: range, comparison: str, number: int) -> range:
    start, stop = {
        "<": (faces.start, number),
        "<=": (faces.start, number + 1),
        ">": (number + 1, faces.stop),
        ">=": (number, faces.stop),
    }.get(comparison, (number, number + 1))
    matching = range(max(start, faces.start), min(stop, faces.stop))
    if not matching:
        raise Refusal(Text("dice.nothing-rerolled", faces=f"{comparison}{number}"))
    return matching


def _lowest_exploding(
    pool: Pool, name: str, number: int | None, instead: Callable[..., list[Reading]]
) -> int:
    top = pool.faces[-1]
    if number is None or number == top:
        return top
    if number > top:
        raise Refusal(
            Text("dice.no-such-face", dice=pool.dice, figure=number, top=top), readings=instead("!")
        )
    if name == "e":
        raise Refusal(
            Text("dice.which-explosion", dice=pool.dice, figure=number, top=top),
            readings=instead(f"!{number}", "!"),
        )
    return number


def _never_ends(pool: Pool) -> bool:
    """Whether every face that could stop the rolling is rerolled or explodes."""
    stop = pool.faces.stop if pool.explode_from is None else pool.explode_from
    if stop <= pool.faces.start:
        return True
    again = pool.reroll if pool.reroll_until_clear else None
    return again is not None and again.start == pool.faces.start and again.stop >= stop
