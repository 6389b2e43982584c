"""Rewrites conditions as people type them, such as `30m`, `2 weeks` and `C`, into the grammar's form."""

from itertools import takewhile

from lark import Token

from bot.games.d10.rules.book import TASKS, named
from bot.games.d10.syntax.keywords import is_attack
from bot.games.d10.syntax.lexer import OPPOSING, task_of
from bot.notation.lexicon import spelled_like
from bot.notation.postlexer import Meaning, name_of, span

_TAKING_NUMBERS = ("MEASURE", "FIGURE", "SIGNED_FIGURE", "TRAIT", "PLUS", "MINUS")


def with_measures_named(text: str, tokens: list[Token]) -> list[Token]:
    """Put each of the roller's measures after its name, and turn each grade into its condition."""
    own = list(takewhile(lambda token: token.type not in (*OPPOSING, "LABEL"), tokens))
    others = tokens[len(own) :]
    task = task_of(own)
    attacks = task is None and is_attack(own)
    done: list[Token] = []
    while own:
        token = own.pop(0)
        before = done[-1].type if done else ""
        if token.type == "NUMBER" and before not in _TAKING_NUMBERS:
            name = _take_name(own, is_first=not done) if task else None
            if name:
                done.append(name)
            elif meaning := _implied(own, task, attacks=attacks):
                done.append(_word(text, meaning, span(token)))
        elif task and before != "UNKNOWN" and _may_be_a_grade(token, own):
            grade = f"grade-{token.lower()}"
            if grade in TASKS[task].conditions:
                token = _word(text, Meaning("CONDITION", grade, task), span(token))
        done.append(token)
    return done + others


def _take_name(after: list[Token], *, is_first: bool) -> Token | None:
    """Remove and return a name that follows its figure. A leading number with no unit is the pool."""
    has_unit = _unit(after) is not None
    position = 1 if has_unit else 0
    kinds = [token.type for token in after[position : position + 2]]
    if kinds[:1] == ["MEASURE"] and kinds[1:] != ["NUMBER"] and (has_unit or not is_first):
        return after.pop(position)
    return None


def _implied(after: list[Token], task: str | None, *, attacks: bool) -> Meaning | None:
    """Return what a figure measures, going by its unit alone. An attack's `120m` is `metres 120`."""
    unit = _unit(after)
    if task is None or unit is None:
        return Meaning("FIGURE", "metres") if attacks and unit == "m" else None
    for name, condition in TASKS[task].conditions.items():
        if condition.implied and condition.unit == unit:
            return Meaning("MEASURE", name, task)
    return None


def _unit(after: list[Token]) -> str | None:
    kind = after[0].type if after else None
    if kind == "UNIT":
        return name_of(after[0])
    return "%" if kind == "PERCENT" else None


def _word(text: str, meaning: Meaning, where: tuple[int, int]) -> Token:
    """Make the token for a word that was meant but not typed."""
    spelling = spelled_like(text, named(meaning.name))
    token = Token(meaning.terminal, spelling, start_pos=where[0], end_pos=where[1])
    token.value = (meaning,)
    return token


def _may_be_a_grade(token: Token, after: list[Token]) -> bool:
    """Return whether a letter may be a grade. In `hack a door`, it is an article."""
    return token.type == "UNKNOWN" or token == "A" or (token == "a" and not after)
