"""What follows plain dice: a target, a count or a label. Anything that could be read two ways is refused."""

import re

from lark import Token
from msgspec import Struct
from msgspec.structs import replace

from bot.errors import Refusal
from bot.notation.cursor import Cursor
from bot.notation.d10.check import read_check
from bot.notation.d10.opposed import split_opposed
from bot.notation.pools import could_be_a_total
from bot.notation.text import whole_number
from bot.rules.plain import Formula, Pool

_LOOKS_LIKE_NOTATION = re.compile(
    r"""[0-9+] | ^! | (?<![^\W0-9])- | -(?![^\W0-9]) | \b(k[hl]|d[hl])\b
    | \b(adv|dis|disadv|advantage|disadvantage|explode|exploding|reroll|rerolling)\b
    | \b(drop|keep|take)\w*[ ](the[ ])?(low|lower|lowest|high|higher|highest|best|worst)\b
    | \b(twice|doubled?|halved?|half)$
    | [优優劣][势勢] | [去取]最?[高低] | [爆重][骰投] | [减減]半 | [加翻]倍""",
    re.IGNORECASE | re.VERBOSE,
)
_ASKS_FOR_SECRECY = re.compile(
    r"\b(blind|secret|secretly|privately)\b|\b(gm|gm only|hidden|private|whisper)$|[暗盲][骰投]|秘密",
    re.IGNORECASE,
)
_ADJUSTED = re.compile(r"[-+] ?[0-9]|(harder|easier)[ :=]*[0-9]", re.IGNORECASE)


class Plain(Struct, frozen=True):
    formula: Formula
    target: int | None = None
    label: str = ""
    as_pool: str | None = None
    """For a bare 7d10, the words of the d10 pool that it may also mean."""


def finish_plain(formula: Formula, target: Token | None, trailing: Token | None) -> Plain | str:
    """The roll, or the words of the d10 check that it turns out to be."""
    pool = formula.lone_pool
    d10s = pool.count if pool and pool.notation in ("d10", f"{pool.count}d10") else 0
    rest = trailing.strip(",: ") if trailing else ""
    if target is None:
        as_pool = f"{d10s} {rest}".strip() if d10s > 1 and formula.layout == "%s" else None
        if as_pool and rest and _is_check(as_pool):
            return as_pool
        _refuse_doubtful_label(formula, None, rest)
        return Plain(formula, None, rest, str(d10s) if as_pool else None)
    word, figure = _split_target(target)
    gap = "" if trailing and trailing.start_pos == target.end_pos else " "
    if d10s and word == "dc":
        _refuse_doubtful_pool(d10s, formula, figure)
        return f"{d10s} dc{figure}{gap}{rest}".strip()
    if word in ("dc", "tn") and _ADJUSTED.match(rest):
        formula, figure, rest = _adjusted(formula, word, f"{figure}{gap}{rest}")
    _refuse_doubtful_label(formula, target, rest)
    if word == ">=":
        return _count_or_compare(formula, figure, rest)
    if word not in ("dc", "tn"):
        raise _doubtful_comparison(formula, word, figure)
    return Plain(formula, figure, rest)


def _adjusted(formula: Formula, word: str, text: str) -> tuple[Formula, int, str]:
    """After the target, a signed number changes the roll and `harder N` the target. The rest is the label."""
    cursor = Cursor.over_words(text, f"1d20 {word}15 +2")
    target = cursor.target_figure(word)
    while cursor:
        if signed := cursor.take("SIGNED"):
            change = whole_number(signed)
            layout = f"{formula.layout} {'−' if change < 0 else '+'} {abs(change)}"
            formula = replace(formula, layout=layout, constant=formula.constant + change)
        elif cursor.word("harder"):
            target += cursor.figure("harder")
        elif cursor.word("easier"):
            target -= cursor.figure("easier")
        else:
            return formula, target, text[cursor.next().start_pos :]
    return formula, target, ""


def _is_check(words: str) -> bool:
    """Whether what follows a bare 7d10 is check notation, such as `9again`, and so no label."""
    try:
        read_check(split_opposed(words).own)
    except Refusal:
        return False
    return True


def _split_target(target: str) -> tuple[str, int]:
    word = target.rstrip("0123456789")
    figure = whole_number(target[len(word) :])
    word = word.lower().replace(" ", "").replace(":", "").replace("难度", "dc")
    return word[:2], figure


def written(formula: Formula) -> str:
    """The formula as someone would type it."""
    return (formula.layout % tuple(_notations(formula))).replace(" + ", "+").replace(" − ", "-")


def _notations(formula: Formula) -> list[str]:
    return [
        notation
        for _, term in formula.terms
        for notation in (
            [term.notation] if isinstance(term, Pool) else _notations(term.left) + _notations(term.right)
        )
    ]


def _refuse_doubtful_pool(count: int, formula: Formula, dc: int) -> None:
    if formula.layout != "%s" or dc > count:
        dice = written(formula)
        raise Refusal(
            f"`{dice} dc{dc}` could mean two things. Type `{count + formula.constant} dc{dc}` to count "
            f"successes, or `{dice} tn{dc}` to add the dice up."
        )


def _refuse_doubtful_label(formula: Formula, target: str | None, rest: str) -> None:
    secrecy = _ASKS_FOR_SECRECY.search(rest)
    if not secrecy and not _LOOKS_LIKE_NOTATION.search(rest):
        return
    dice = " ".join(filter(None, [written(formula), target]))
    if secrecy:
        raise Refusal(
            f"To keep the roll secret, leave `{secrecy[0]}` out and use the `secret` option: `secret:gm` or "
            f"`secret:blind`. If it's a label, type `{dice} # {rest}`."
        )
    if edge := re.search(r"\b(adv|dis|disadv)(antage)?\b|[优優劣][势勢]", rest, re.IGNORECASE):
        keep = "kl1" if edge[0].lower().startswith(("dis", "劣")) else "kh1"
        likely = f"`{re.sub(r'^1?(d[0-9]+)', lambda die: f'2{die[1]}{keep}', dice)}`"
    elif re.match(r"[0-9]|d[0-9]", rest, re.IGNORECASE):
        likely = f"`{dice}+{rest}`"
    elif re.match(r"[kdrtme][a-z]?[<>=]*[0-9]*$", rest, re.IGNORECASE):
        likely = f"`{dice}{rest}`, with no space"
    else:
        likely = "the dice and numbers first"
    raise Refusal(
        f"`{rest}` might be part of the roll. If it is, type {likely}. If it's a label, type `{dice} # {rest}`."
    )


def _doubtful_comparison(formula: Formula, word: str, figure: int) -> Refusal:
    dice = written(formula)
    if word == ">":
        return Refusal(
            f"Bots disagree about `{dice}>{figure}`. Type `{dice}>={figure}` if {figure} is enough, "
            f"or `{dice}>={figure + 1}` if it isn't."
        )
    return Refusal(f"Rolls here aim high: type `{dice}>={figure}`, or roll `{dice}` and compare it yourself.")


def _count_or_compare(formula: Formula, figure: int, label: str) -> Plain:
    """`10d10>=8` counts dice. `2d6>=7` and `1d20+5>=15` compare the total."""
    if formula.terms and formula.layout.endswith("%s"):
        *others, (sign, last) = formula.terms
        if isinstance(last, Pool) and last.threshold is None:
            counting = replace(last, threshold=figure, notation=f"{last.notation}>={figure}")
            alone = formula.layout == "%s" and counting.can_reach_threshold
            if alone or (not could_be_a_total(counting) and Formula("", terms=tuple(others)).counts):
                return Plain(replace(formula, terms=(*others, (sign, counting))), None, label)
    return Plain(formula, figure, label)
