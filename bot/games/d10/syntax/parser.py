"""Parses text into a d10 tree, by grammar/d10.lark."""

import re
from dataclasses import replace
from functools import partial
from typing import Literal

from lark import Token, Tree

from bot import limits
from bot.games.d10.rules.book import BOOK, NEVER_AGAIN, SIDES, SUCCESS_FROM, TASKS, WORDS, named
from bot.games.d10.syntax import keywords, measures, slips
from bot.games.d10.syntax.brackets import bracketed
from bot.games.d10.syntax.lexer import GRAMMAR, OPPOSING, is_shorthand, task_of, terminals
from bot.games.d10.syntax.tree import (
    Again,
    Condition,
    Contest,
    Modifier,
    OnHit,
    Opponent,
    ParsedCheck,
    Part,
    Pool,
    Rating,
    Setting,
    Specialties,
    Tag,
    Task,
)
from bot.notation.lexicon import spelled_like
from bot.notation.normalize import whole_number
from bot.notation.postlexer import meanings, name_of, span, touches
from bot.notation.slips import check_touching_sign
from bot.text import Refusal, Text

_RATINGS: dict[str, Literal["attribute", "skill", "trait"]] = {
    "ATTRIBUTE": "attribute",
    "SKILL": "skill",
    "TRAIT": "trait",
}


def parse(text: str, specialties: tuple[str, ...] = ()) -> Contest:
    """Parse any well-formed words into a tree, whether or not they are enough to roll."""
    tokens = measures.with_measures_named(text, terminals(text, specialties))
    if any(token.type in ("UNKNOWN", "STRAY") for token in tokens):
        tokens = slips.with_patient_last(text, tokens) or slips.with_reason_as_label(text, tokens)
    for position, token in enumerate(tokens):
        if token.type == "FIGURE" and name_of(token) == "dc":
            check_touching_sign(text, tokens[position:], lambda word: spelled_like(text, named(word)))
    roll = GRAMMAR.parse(tokens, partial(slips.misplaced, text))
    sides = sorted(roll.find_data("check"), key=lambda side: span(next(side.scan_values(bool))))
    own, *theirs = (_read_side(text, side, specialties) for side in sides)
    kinds = {token.type: token for token in tokens}
    versus = next((kinds[kind] for kind in OPPOSING if kind in kinds), None)
    label = kinds["LABEL"][1:].strip() if "LABEL" in kinds else ""
    if versus is None:
        return Contest(own, label=label)
    name = str(kinds["NAME"]) if "NAME" in kinds else None
    opponent = Opponent(
        name=name,
        check=theirs[0] if theirs else None,
        watches=versus.type == "WATCHED_BY",
        introduced_by=str(versus),
        is_tended=versus.type == "FOR",
    )
    return Contest(own, opponent, label)


def _read_side(text: str, side: Tree[Token], specialties: tuple[str, ...]) -> ParsedCheck:
    """Turn one side of the parse tree into a check, a part at a time."""
    parts: list[Part] = []
    seen: list[Token] = []
    for child in side.children:
        if isinstance(child, Token):
            seen.append(child)
            continue
        tokens = list(child.scan_values(lambda _: True))
        typed = _typed(text, tokens)
        if child.data == "weapon":
            parts += _weapon(typed, tokens[-1])
        else:
            part = _part(child.data, tokens, specialties, _joiner(seen, tokens[0]) + typed)
            parts = _with_part(text, parts, part, seen, tokens)
        seen += tokens
    return ParsedCheck(tuple(parts), task_of(seen))


def _with_part(
    text: str, parts: list[Part], part: Part, seen: list[Token], tokens: list[Token]
) -> list[Part]:
    """Add the part made of `tokens`. What a number or a modifier means depends on the tokens `seen` before it."""
    if isinstance(part, Pool) and not _may_be_the_pool(part, parts, seen):
        ranked = _with_sub_skill_rank(parts, seen[-1], tokens)
        if ranked is None:
            raise slips.stray_number(text, tokens)
        return ranked
    if isinstance(part, Modifier):
        if magazine := _with_round_in_chamber(parts, part, seen, tokens):
            return [*parts[:-1], magazine]
        # After other bots' shorthand, a bare +2 adds successes rather than dice.
        if len(tokens) == 2 and any(map(is_shorthand, seen)):
            part = replace(part, changes="successes")
    return [*parts, part]


def _with_sub_skill_rank(parts: list[Part], previous: Token, tokens: list[Token]) -> list[Part] | None:
    """Read the number in `Crafts-Cooking 3` or `Cooking 3` as the Skill's rank for this roll."""
    if previous.type != "SPECIALTY" or [token.type for token in tokens] != ["NUMBER"]:
        return None
    *before, branch = parts
    if not isinstance(branch, Specialties):
        return None
    # With its rank, a name is meant as typed, and needn't be on any sheet.
    branch = replace(branch, quoted=frozenset(branch.names), typed=f"{branch.typed} {tokens[0]}")
    listed = BOOK.specialties.get(branch.names[0])
    match before:
        case [*_, Rating("skill", skill, None) as rating] if skill in BOOK.branching_skills:
            return [*before[:-1], replace(rating, figure=_rank(tokens)), branch]
        case _ if listed and set(listed.skills) <= set(BOOK.branching_skills):
            return [*before, Rating("skill", listed.skills[0], _rank(tokens), typed=""), branch]
    return None


def _with_round_in_chamber(
    parts: list[Part], more: Modifier, seen: list[Token], tokens: list[Token]
) -> Setting | None:
    """Read the shop's `magazine 30+1` as 31 rounds, rather than 30 and a bonus die."""
    match parts:
        case [*_, Setting("magazine", int(rounds)) as magazine] if touches(seen[-1], tokens[0]):
            return replace(magazine, figure=rounds + more.amount, typed=magazine.typed + more.typed.strip())
    return None


def _rank(tokens: list[Token]) -> int | None:
    rank = _figure(tokens)
    if rank is not None and rank > BOOK.highest_rank:
        raise Refusal(Text("d10.syntax.rank-too-high", highest=BOOK.highest_rank))
    return rank


def _typed(text: str, tokens: list[Token]) -> str:
    """Return the text that the tokens cover.

    A lone token gives its own text, since a grade's letter stands for its whole name.
    """
    if len(tokens) == 1:
        return str(tokens[0])
    starts, ends = zip(*map(span, tokens), strict=True)
    return text[min(starts) : max(ends)]


def _joiner(before: list[Token], first: Token) -> str:
    if not before or first.type in ("PLUS", "MINUS", "LEADING", "NUMBER", "SUM"):
        return " "
    if before[-1].type == "PLUS":
        return "+"
    is_attached = first.type == "BRACKETS" or first.startswith("-")
    return "" if is_attached and touches(before[-1], first) else " "


def _may_be_the_pool(pool: Pool, parts: list[Part], seen: list[Token]) -> bool:
    """Return whether a number can be the pool here. A bare number is the pool only at the start."""
    if pool.again is not None:
        return not any(isinstance(part, Pool) for part in parts)
    return all(token.type == "SMALL" or (token.type == "FLAG" and is_shorthand(token)) for token in seen)


def _part(rule: str, tokens: list[Token], specialties: tuple[str, ...], typed: str) -> Part:
    first, last = tokens[0], tokens[-1]
    figure = _figure(tokens)
    match rule:
        case "pool":
            again = _shorthand(last) if last.type == "SHORTHAND" else None
            return Pool(_dice(first), again, typed=typed)
        case "rating":
            figure = _rank(tokens) if first.type == "SKILL" else figure
            return Rating(_RATINGS[first.type], name_of(first), figure, typed=typed)
        case "specialties":
            found = (
                dict(bracketed(first, specialties)) if first.type == "BRACKETS" else {name_of(first): False}
            )
            return Specialties(
                tuple(found), frozenset(name for name, quoted in found.items() if quoted), typed=typed
            )
        case "task":
            return Task(name_of(first), typed=typed)
        case "condition":
            _check_unit(first, last)
            return Condition(name_of(first), figure, typed=typed)
        case "modifier":
            kind = name_of(last) if last.type == "BONUS_TYPE" else None
            return Modifier(figure or 0, kind, "dice", typed=typed)
        case "tag":
            return Tag(name_of(first), typed=typed)
        case "on_hit":
            return OnHit(keywords.read_rider(tokens[1:]), typed=typed)
        case "again":
            return Again(_shorthand(first) if first.type == "SHORTHAND" else _again(figure), typed=typed)
    if last.type == "UNIT" and not (WORDS[name_of(first)].in_metres and name_of(last) == "m"):
        raise slips.cant_go_there(last)
    return Setting(name_of(first), figure, typed=typed)


def _weapon(typed: str, damage: Token) -> list[Part]:
    """Expand `4L` into `weapon 4 lethal`."""
    return [
        Setting("weapon", whole_number(damage[:-1]), typed=" " + typed[:-1]),
        Setting(keywords.severity_of(damage), None, typed=typed[-1]),
    ]


def _figure(tokens: list[Token]) -> int | None:
    digits = "".join(token for token in tokens if token.type in ("MINUS", "NUMBER", "LEADING"))
    return whole_number(digits) if digits else None


def _dice(token: Token) -> int:
    count, _, sides = token.lower().partition("d")
    if token.type == "DIE" and whole_number(sides) != SIDES:
        raise slips.cant_go_there(token)
    terms = re.findall(r"[-+]? ?[0-9.]+", count) or ["1"]
    dice = max(0, sum(map(whole_number, terms)))
    if dice > limits.DICE_ASKED:
        raise Refusal(Text("d10.syntax.too-many-dice", count=limits.DICE_ASKED))
    return dice


def _again(lowest: int | None) -> int:
    if lowest is not None and not SUCCESS_FROM <= lowest <= NEVER_AGAIN:
        raise Refusal(Text("d10.syntax.again"))
    return NEVER_AGAIN if lowest is None else lowest


def _shorthand(token: Token) -> int:
    """Return the again figure of a shorthand such as `a9`.

    Other bots let `k` and `m` change the success line and the die. This game fixes both.
    """
    (_, again), *others = re.findall("([akm])([0-9]+)", token.lower())
    if any(whole_number(figure) != {"k": SUCCESS_FROM, "m": SIDES}[letter] for letter, figure in others):
        raise Refusal(Text("d10.syntax.other-dice", typed=str(token)))
    return _again(whole_number(again))


def _check_unit(condition: Token, last: Token) -> None:
    meaning = meanings(condition)[0]
    unit = TASKS[meaning.among].conditions[meaning.name].unit
    given = unit
    if last.type == "UNIT":
        given = name_of(last)
    elif last.type == "PERCENT":
        given = "%"
    if given != unit:
        if unit is None or unit == "%":
            raise slips.cant_go_there(last)
        raise Refusal(Text("d10.syntax.unit", word=str(condition), unit=named(unit)))
