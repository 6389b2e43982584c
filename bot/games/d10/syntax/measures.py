"""A task's conditions as people say them, such as `30m`, `2 weeks` and `C`, restated as the grammar has them."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

from lark import Token

from bot.games.d10.rules.book import TASKS, Condition, named
from bot.games.d10.syntax.keywords import is_attack
from bot.games.d10.syntax.lexing import OPPOSING, task_of
from bot.notation.phrases import spelled_like
from bot.notation.postlexer import name_of, span

_TAKING_NUMBERS = ("MEASURE", "FIGURE", "SIGNED_FIGURE", "TRAIT", "PLUS", "MINUS")


def restated(text: str, tokens: Sequence[Token]) -> str | None:
    """With the first such condition rewritten, if there is one."""
    own = list(takewhile(lambda token: token.type not in (*OPPOSING, "LABEL"), tokens))
    if (task := task_of(own)) is None:
        return _with_distance(text, own)
    for position, token in enumerate(own):
        before, after = own[position - 1].type if position else "", own[position + 1 :]
        if token.type == "NUMBER" and before not in _TAKING_NUMBERS:
            found = _measure(text, token, after, TASKS[task].conditions, is_first=not position)
        elif before != "UNKNOWN" and _may_be_a_grade(token, after):
            grade = f"grade-{token.lower()}"
            found = (spelled_like(text, named(grade)), token) if grade in TASKS[task].conditions else None
        else:
            continue
        if found:
            start, end = span(token, found[1])
            return f"{text[:start].rstrip()} {found[0]} {text[end:].lstrip()}".strip()
    return None


def _with_distance(text: str, tokens: Sequence[Token]) -> str | None:
    """An attack's `120m`, as `metres 120`."""
    for before, number, unit in zip(tokens, tokens[1:], tokens[2:], strict=False):
        is_length = number.type == "NUMBER" and unit.type == "UNIT" and name_of(unit) == "m"
        if is_length and before.type not in _TAKING_NUMBERS and is_attack(tokens):
            start, end = span(number, unit)
            return (
                f"{text[:start].rstrip()} {spelled_like(text, named('metres'))} {number} {text[end:]}".strip()
            )
    return None


def _may_be_a_grade(token: Token, after: list[Token]) -> bool:
    """In `hack a door`, the letter is an article."""
    return token.type == "UNKNOWN" or token == "A" or (token == "a" and not after)


def _measure(
    text: str, number: Token, after: list[Token], conditions: Mapping[str, Condition], *, is_first: bool
) -> tuple[str, Token] | None:
    """The name and then the figure, and the last token that they stand for."""
    units = [token for token in after[:1] if token.type in ("UNIT", "PERCENT")]
    figure, rest = text[slice(*span(number, *units))], [token.type for token in after[len(units) :][:2]]
    if rest[:1] == ["MEASURE"] and rest[1:] != ["NUMBER"] and (units or not is_first):
        return f"{after[len(units)]} {figure}", after[len(units)]
    for unit in units:
        for name, condition in conditions.items():
            if condition.implied and condition.unit == (name_of(unit) if unit.type == "UNIT" else "%"):
                return f"{spelled_like(text, named(name))} {figure}", unit
    return None
