"""One pool of plain dice, such as 4d6ro1kh3, from its die and options."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot import limits
from bot.errors import Forbidden, Refusal
from bot.notation.text import whole_number
from bot.rules.plain import Pool

_OPTION = re.compile(r"([a-z!]*)([<>=]*)([0-9]*)")
_IN_WORDS = {
    "with|the|最": "",
    "disadvantage|disadv|dis|劣[势勢]": "dis",
    "advantage|[优優][势勢]": "adv",
    "drop|去": "d",
    "keep|取": "k",
    "lowest|低": "l",
    "highest|高": "h",
}
_EDGES = {"adv": "kh1", "dis": "kl1"}


def read_pool(die: str, options: Sequence[str]) -> Pool:
    die = die.lower().replace(" ", "")
    die, options = _with_edge(die, [_abbreviated(option) for option in options])
    count, _, sides = die.partition("d")
    pool = Pool(
        notation="".join([die, *options]).replace("df", "dF"),
        count=whole_number(count or "1"),
        sides={"%": 100, "f": 3}.get(sides) or whole_number(sides),
        fate=sides == "f",
    )
    if not pool.count or not pool.sides:
        raise Refusal(
            f"`{die}` rolls nothing. It takes at least one die with at least one side, as in `1d6`."
        )
    if pool.sides > limits.SIDES:
        raise Refusal(f"A die can have at most {limits.SIDES:,} sides.")
    if pool.count > limits.DICE_ASKED:
        raise Forbidden("too_many_dice")
    for option in options:
        pool = _with_option(pool, die, option)
    if any(option.startswith(">=") for option in options) and could_be_a_total(pool):
        raise Refusal(
            f"`{pool.notation}` with more after it could count dice or compare the total. To compare, put all the "
            f"numbers first: `{die}+1>={pool.threshold}`. To count, type `{die}t{pool.threshold}`."
        )
    if _never_ends(pool):
        raise Refusal(f"`{pool.notation}` would never stop rolling. Leave at least one face that ends it.")
    return pool


def _abbreviated(option: str) -> str:
    """`drop lowest` is `dl`."""
    option = option.lower().replace(" ", "")
    for words, letters in _IN_WORDS.items():
        option = re.sub(words, letters, option)
    return option


def _with_edge(die: str, options: list[str]) -> tuple[str, list[str]]:
    """Advantage rolls one die twice, and keeps the better."""
    if not (edges := [option for option in options if option in _EDGES]):
        return die, options
    count, _, sides = die.partition("d")
    if len(edges) > 1 or (count not in ("", "1") and die != "2d20"):
        raise Refusal(
            f"Advantage or disadvantage goes once, on one die, as in `d20 adv`. For more dice, say which to "
            f"keep, as in `3d{sides}{_EDGES[edges[0]][:2]}2`."
        )
    return f"2d{sides}", [_EDGES.get(option, option) for option in options]


def _with_option(pool: Pool, die: str, option: str) -> Pool:
    match = _OPTION.fullmatch(option)
    assert match is not None
    name, comparison, digits = match.groups()
    number = whole_number(digits) if digits else None
    figure = 1 if number is None else number
    if name in ("k", "kh", "kl", "d", "dl", "dh"):
        return replace(pool, keeps=(*pool.keeps, _keep(name, figure)))
    if name in ("mi", "ma"):
        lowest, highest = pool.bounds or (pool.faces[0], pool.faces[-1])
        bound = max if name == "mi" else min
        return replace(pool, bounds=(bound(lowest, figure), bound(highest, figure)))
    if name == "r":
        raise Refusal(
            f"Bots disagree about `{die}{option}`. Type `{die}ro{option[1:]}` to reroll once, or "
            f"`{die}rr{option[1:]}` to reroll until clear. Use `<={figure}` to take in the lower faces too."
        )
    if name in ("ro", "rr") and pool.reroll is None:
        return replace(
            pool, reroll=_matching(pool.faces, comparison, figure), reroll_until_clear=name == "rr"
        )
    if name in ("!", "e") and pool.explode_from is None:
        return replace(pool, explode_from=_lowest_exploding(pool, die, name, number))
    if name in ("t", "") and pool.threshold is None:
        return replace(pool, threshold=figure)
    raise Refusal(f"`{pool.notation}` gives the same kind of option twice. Keep the one that you mean.")


def _keep(name: str, number: int) -> tuple[int | None, int | None]:
    if name in ("k", "kh"):
        return (-number, None) if number else (0, 0)
    if name == "kl":
        return None, number
    return (None, -number or None) if name == "dh" else (number, None)


def _matching(faces: range, comparison: str, number: int) -> range:
    start, stop = {
        "<": (faces.start, number),
        "<=": (faces.start, number + 1),
        ">": (number + 1, faces.stop),
        ">=": (number, faces.stop),
    }.get(comparison, (number, number + 1))
    if not (matching := range(max(start, faces.start), min(stop, faces.stop))):
        raise Refusal(f"No face of that die is {comparison}{number}, so nothing would be rerolled.")
    return matching


def _lowest_exploding(pool: Pool, die: str, name: str, number: int | None) -> int:
    top = pool.faces[-1]
    if number is None or number == top:
        return top
    if number > top:
        raise Refusal(f"`{die}` has no face as high as {number}. Type `{die}!` to explode on {top}.")
    if name == "e":
        raise Refusal(
            f"Bots disagree about `{die}e{number}`. Type `{die}!{number}` to explode on {number} and up, "
            f"or `{die}!` to explode on {top} only."
        )
    return number


def could_be_a_total(pool: Pool) -> bool:
    """Whether `>=` may well mean the total: there is one die, or no die can get there alone."""
    single = len(pool.kept(pool.count)) == 1 and pool.explode_from is None
    return single or not pool.can_reach_threshold


def _never_ends(pool: Pool) -> bool:
    """Whether every face that could stop the rolling is rerolled or explodes."""
    stop = pool.faces.stop if pool.explode_from is None else pool.explode_from
    if stop <= pool.faces.start:
        return True
    again = pool.reroll if pool.reroll_until_clear else None
    return again is not None and again.start == pool.faces.start and again.stop >= stop
