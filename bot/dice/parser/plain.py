"""One roll that starts with dice. Anything that could be read two ways is refused with its readings."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from lark import Token
from msgspec.structs import replace

from bot.dice.notation import Check, Notation
from bot.dice.parser import comparisons, labels
from bot.dice.parser.options import ADVANTAGE, D20, DISADVANTAGE, Worded, with_options, worded
from bot.dice.parser.syntax import EXAMPLE, parse_plain
from bot.dice.printer import with_target
from bot.dice.roller import constant_value
from bot.dice.tree import (
    Brackets,
    Formula,
    Number,
    Operation,
    Plain,
    Pool,
    Rating,
    Target,
    addends,
    is_constant,
    pools,
    rewritten,
    swapped,
)
from bot.notation.lexicon import is_chinese, spelled_like
from bot.notation.normalize import whole_number
from bot.text import Reading, Refusal, Text, choices
from bot.text.markup import clip

_OPENING = re.compile(
    r"(?:[-+*/(). 0-9]|\[[^\[\]]*\]|[^\W0-9]+ ?[-+*/)])*?(?:d[0-9%]|df(?![a-z])|[0-9]df)|[0-9]+ ?d [0-9]",
    re.IGNORECASE,
)
_SPACED_DICE = re.compile(r"^([0-9]+) ?d ?(?=[0-9])", re.IGNORECASE)
_SIGNED_DIE = re.compile(r"\+ ?1?d[0-9]|- ?d[0-9]", re.IGNORECASE)
_MAY_TOUCH = re.compile("[ ,:!\u3400-\u9fff]")
_SETS_APART = re.compile("( |>= ?[0-9]+)$")
_REPEAT = re.compile("^[0-9]+x ")
_MOST_READINGS = 4
_TARGET_WORDS = {"目标": "tn", "目標": "tn", "难度": "dc", "難度": "dc", "对抗": "vs", "對抗": "vs"}


def starts_with_dice(text: str) -> bool:
    return _OPENING.match(text) is not None


def read_plain(text: str, game: Notation[Check]) -> Plain | Check:
    """Parse plain dice, or the check that they turn out to be, as `7d10 dc4` may."""
    try:
        return _read(text, game)
    except labels.DoubtfulLabel as doubt:
        raise doubt.explained(partial(_tidied, game=game)) from None


def _tidied(text: str, game: Notation[Check]) -> str | None:
    found = _REPEAT.match(text)
    repeat = found[0] if found else ""
    try:
        return repeat + "; ".join(str(_read(each.strip(), game)) for each in text[len(repeat) :].split(";"))
    except Refusal:
        return None


def continued(saved: Plain, more: str, game: Notation[Check]) -> Plain | Check:
    """Apply more words to the whole of a saved roll. The saved label is left to the caller."""
    if more[0] not in "+-*/":
        return read_plain(f"{replace(saved, remark='')} {more}", game)
    whole = saved.formula
    if more[0] in "*/" and isinstance(whole, Operation):
        whole = Brackets(whole)
    longer = read_plain(f"{whole} {more}", game)
    if saved.target is None:
        return longer
    if not isinstance(longer, Plain) or longer.target:
        raise Refusal(Text("dice.two-targets"))
    return replace(longer, target=saved.target)


def _read(text: str, game: Notation[Check]) -> Plain | Check:
    text = _SPACED_DICE.sub(r"\1d", text)
    formula, tail = parse_plain(text)
    after = text[tail[0].start_pos :].strip() if tail else ""
    if _SIGNED_DIE.match(text):
        raise _signed_die(text)
    formula = rewritten(formula, partial(_known_rating, game))
    if after.strip(",: "):
        check = _as_check(formula, tail[0], after, game)
        if check is not None:
            return check
    remark = _remark(text, tail)
    after = _unworded(tail)
    formula = comparisons.with_explosions(_with_words(formula, tail), after)
    if aim := next((token for token in tail if token.type == "TARGET"), None):
        plain = _aimed(comparisons.unambiguous(formula, after), aim, tail)
    else:
        plain = Plain(*comparisons.count_or_compare(formula, after))
    plain = replace(plain, remark=remark)
    if not plain.label:
        return replace(plain, remark="")
    if labels.looks_like_notation(plain.label) or (bare_pool(plain, game) and game.keyword_in(plain.label)):
        raise labels.DoubtfulLabel(plain)
    return plain


def _signed_die(text: str) -> Refusal:
    """Ask about `+d20` or `-d20`, which some bots read as advantage and disadvantage."""
    die = text[1:].strip()
    keep, literal = ("kh1", die) if text[0] == "+" else ("kl1", f"-1{die}")
    edge = re.sub("^1?(d[0-9]+)", rf"2\1{keep}", die, flags=re.IGNORECASE)
    return Refusal(
        Text("dice.signed-die", typed=text, edge=edge, literal=literal),
        readings=map(Reading, (edge, literal)),
    )


def _known_rating(game: Notation[Check], node: Formula) -> Formula:
    if not isinstance(node, Rating):
        return node
    name = game.rating(node.name)
    if name is None:
        raise Refusal(Text("dice.unknown-rating", name=node.name))
    return Rating(name, typed=node.name if is_chinese(node.name) else "")


def bare_pool(plain: Plain, game: Notation[Check]) -> str | None:
    """Return the check that bare dice may also mean, as text: `7` for 7d10."""
    match plain:
        case Plain(Pool(options=()) as pool, None) if pool.count > 1:
            return game.pool(pool.count, pool.sides)
    return None


def _split_target(token: str) -> tuple[str, int]:
    word = token.rstrip("0123456789")
    figure = whole_number(token[len(word) :])
    word = word.lower().replace(" ", "").replace(":", "")[:2]
    return _TARGET_WORDS.get(word, word), figure


def _as_check(formula: Formula, first: Token, after: str, game: Notation[Check]) -> Check | None:
    word = _split_target(first)[0] if first.type == "TARGET" else ""
    if word == "dc":
        return _pool_with_dc(formula, first, after[len(first) :], game)
    if word not in ("", "vs"):
        return None
    if words := bare_pool(Plain(formula), game):
        with suppress(Refusal):
            return game.read(f"{words} {after.lstrip(',: ')}")
    return None


def _pool_with_dc(formula: Formula, aim: str, rest: str, game: Notation[Check]) -> Check | None:
    """Read `7d10 dc4` as a game's pool, or ask if a sum is as likely. Return None for other dice."""
    parts = addends(formula)
    _, dc = _split_target(aim)
    match [(sign, part) for sign, part in parts if not is_constant(part)]:
        case [(1, Pool(options=()) as pool)] if words := game.pool(pool.count, pool.sides):
            if formula is pool and dc <= pool.count:
                return game.read(f"{words} {aim}{rest}")
            count = pool.count + sum(sign * constant_value(part) for sign, part in parts if part is not pool)
            pooled = f"{game.pool(count, pool.sides) or count} {aim}"
            raise Refusal(
                Text("dice.pool-or-sum", typed=f"{formula} {aim}", pool=pooled, sum=with_target(formula, dc)),
                readings=[Reading(pooled + rest), comparisons.target_reading(formula, dc, rest, aim)],
            )
    return None


def _remark(text: str, tail: Sequence[Token]) -> str:
    if not tail or tail[-1].type not in ("WORDS", "SET_APART", "PURPOSE"):
        return ""
    words = tail[-1]
    before = text[: words.start_pos]
    if words.type == "WORDS" and not _SETS_APART.search(before) and not _MAY_TOUCH.match(words):
        raise Refusal(
            Text("notation.unreadable", rest=clip(words, 30)), Text("notation.try", example=EXAMPLE)
        )
    return words.strip()


def _unworded(tail: Sequence[Token]) -> str:
    return " ".join(token.strip() for token in tail if token.type != "WORDED")


def _with_words(formula: Formula, tail: Sequence[Token]) -> Formula:
    """Give a trailing `adv` or `drop lowest` to the one pool that it can be meant for."""
    words = [worded(token) for token in tail if token.type == "WORDED"]
    last = comparisons.last_pool(formula)
    if last and last is not formula:
        words = [option for option in last.options if isinstance(option, Worded)] + words
        others = [option for option in last.options if not isinstance(option, Worded)]
        formula = swapped(formula, last, with_options(last, others))
    for word in words:
        suited = _suited(pools(formula), word)
        ways = [swapped(formula, pool, with_options(pool, [word, *pool.options])) for pool in suited]
        if len(ways) != 1:
            raise _which_pool(ways, _unworded(tail))
        (formula,) = ways
    return formula


def _suited(found: list[Pool], word: str) -> list[Pool]:
    if word in (ADVANTAGE, DISADVANTAGE):
        likely = [pool for pool in found if pool.count == 1 and pool.sides == D20 and not pool.options]
    else:
        likely = [pool for pool in found if pool.count > 1]
    return likely or found


def _which_pool(ways: list[Formula], after: str) -> Refusal:
    texts = []
    for way in ways[:_MOST_READINGS]:
        with suppress(Refusal):
            texts.append(f"{comparisons.unambiguous(way, after)} {after}".strip())
    offer = Text("dice.type-one", rolls=choices(texts)) if texts else None
    return Refusal(Text("dice.which-pool"), offer, readings=map(Reading, texts))


def _aimed(formula: Formula, aim: Token, tail: Sequence[Token]) -> Plain:
    """Apply a target and what follows it: a signed number changes the roll, and `harder N` the target."""
    word, figure = _split_target(aim)
    later = [token for token in tail[tail.index(aim) + 1 :] if token.type != "WORDED"]
    target = comparisons.compared(formula, word, figure, " ".join(later))
    if later and later[0].type == "CHANGE" and later[0].start_pos == aim.end_pos:
        raise _touching_change(f"{formula} ", aim, later)
    for token in later:
        if token.type == "CHANGE":
            formula = Operation(formula, token[0], Number(whole_number(token[1:])))
        elif token.type == "SHIFT":
            harder = token.lower().startswith(("harder", "更难", "更難"))
            shift = whole_number(re.sub("[^0-9]", "", token))
            target = Target(target.figure + (-shift if harder == target.under else shift), target.under)
    if target.under and target.figure < 0:
        raise Refusal(Text("dice.below-zero"))
    comparisons.compared(formula, word, target.figure, "")
    return Plain(formula, Target(target.figure, target.under, str(aim)))


def _touching_change(dice: str, aim: Token, later: Sequence[Token]) -> Refusal:
    """Ask whether the `+2` of `tn15+2` changes the roll or the target."""
    change = whole_number(later[0])
    is_harder = change <= 0 if aim.startswith("<") else change > 0
    way = Text("dice.word.harder") if is_harder else Text("dice.word.easier")
    shift = f"{spelled_like(aim, way)} {abs(change)}"
    texts = f"{aim} {change:+}", f"{aim} {shift}"
    return Refusal(
        Text("dice.roll-or-target", typed=f"{aim}{change:+}", roll=texts[0], target=texts[1]),
        readings=[Reading(" ".join([dice + text, *later[1:]])) for text in texts],
    )
