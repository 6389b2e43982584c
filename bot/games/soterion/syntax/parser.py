"""Parses text into a Soterion tree, by grammar/soterion.lark."""

import re
from functools import partial
from itertools import pairwise

from lark import Token, Tree

from bot import limits
from bot.dice import read_formula
from bot.games.soterion.rules.book import BOOK, named
from bot.games.soterion.syntax import slips
from bot.games.soterion.syntax.lexer import GRAMMAR, scan, terminals
from bot.games.soterion.syntax.tree import (
    Added,
    Attribute,
    Choice,
    Damage,
    Dice,
    Distance,
    Modifier,
    Part,
    Ranges,
    Roll,
    Setting,
    Skill,
    Versus,
)
from bot.games.soterion.syntax.vocabulary import names
from bot.notation.lexicon import near_phrases, spelled_like
from bot.notation.normalize import fold_expression, measure, name_key, whole_number
from bot.notation.postlexer import meanings, name_of, span
from bot.notation.slips import check_touching_sign, replacing
from bot.notation.suggestions import did_you_mean
from bot.text import Reading, Refusal, Text


def parse(text: str, own_skills: tuple[str, ...] = ()) -> Roll:
    tokens = terminals(text, own_skills)
    if any(token.type in ("UNKNOWN", "STRAY") for token in tokens):
        raise slips.unknown(text, tokens)
    for position, token in enumerate(tokens):
        if token.type == "FIGURE" and name_of(token) == "tn":
            check_touching_sign(text, tokens[position:], lambda word: spelled_like(text, named(word)))
    roll = GRAMMAR.parse(tokens, partial(slips.misplaced, text))
    label = tokens.pop()[1:].strip() if tokens and tokens[-1].type == "LABEL" else ""
    if tokens and tokens[-1].type == "PLUS":
        raise Refusal(Text("soterion.syntax.bare-plus"))
    parts = tuple(_part(text, node) for node in roll.children if isinstance(node, Tree))
    return Roll(parts or (Dice(typed="3d8"),), label)


def read_skill(text: str, own_skills: tuple[str, ...] = ()) -> str:
    """Return a skill's full name, as a sheet keeps it."""
    text = fold_expression(text)
    tokens = scan(text, own_skills)
    match [token.type for token in tokens]:
        case ["SKILL"] | ["SKILL", "BRACKETS"]:
            return _skill(tokens)
        case ["SKILL", "UNKNOWN", *_] if name_of(tokens[0]) in BOOK.skills_with_kinds:
            raise slips.kind_needs_brackets(text, tokens[0], span(tokens[1], tokens[-1]))
    near = near_phrases(text, [*names("SKILL").spellings, *own_skills])
    advice = did_you_mean(near) or Text("soterion.syntax.skills-are-listed")
    raise Refusal(Text("soterion.syntax.not-a-skill", typed=text), advice, readings=map(Reading, near))


def _part(text: str, node: Tree[Token]) -> Part:
    tokens = list(node.scan_values(lambda _: True))
    first, last = tokens[0], tokens[-1]
    typed = text[slice(*span(first, last))]
    numbers = [token for token in tokens if token.type in ("NUMBER", "LEADING")]
    match node.data:
        case "dice":
            return _dice(text, first)
        case "skill":
            return Skill(_skill(tokens), _figure(tokens), typed=typed)
        case "attribute":
            return Attribute(name_of(first), _figure(tokens), typed=typed)
        case "added":
            return Added(name_of(last), typed=typed)
        case "modifier":
            return Modifier(_figure(tokens) or 0, typed=typed)
        case "choice":
            return Choice(meanings(first)[0].among or name_of(first), name_of(last), typed=typed)
        case "distance":
            return Distance(measure(numbers[0]), typed=typed)
        case "ranges":
            return Ranges(_band_ends(numbers), typed=typed)
        case "damage":
            return Damage(name_of(first), read_formula(str(last)), typed=typed)
        case "contest":
            return Versus(str(last), typed=typed)
    return Setting(name_of(first), _figure(tokens), typed=typed)


def _figure(tokens: list[Token]) -> int | None:
    digits = "".join(token for token in tokens if token.type in ("MINUS", "NUMBER"))
    return whole_number(digits) if digits else None


def _dice(text: str, dice: Token) -> Dice:
    if dice.lower() != "3d8":
        readings = replacing(text, span(dice), [f"{spelled_like(text, named('dmg'))} {dice}"])
        raise Refusal(Text("soterion.syntax.always-3d8", typed=str(dice)), readings=readings)
    return Dice(typed=str(dice))


def _skill(tokens: list[Token]) -> str:
    skill = name_of(tokens[0])
    brackets = next((token for token in tokens if token.type == "BRACKETS"), None)
    if brackets is None:
        return skill
    if skill not in BOOK.skills_with_kinds:
        raise slips.cant_go_there(brackets)
    kind = name_key(brackets[1:-1]).title()
    letters = re.sub("[ '-]", "", kind)
    if len(kind) > limits.NAME_LENGTH or not letters.isalnum():
        raise Refusal(Text("soterion.syntax.name-the-kind", skill=named(skill)))
    return f"{skill} ({kind})"


def _band_ends(numbers: list[Token]) -> tuple[float, ...]:
    ends = tuple(map(measure, numbers))
    if len(ends) != len(BOOK.ranges) or any(near >= far for near, far in pairwise(ends)):
        raise Refusal(Text("soterion.syntax.ranges"))
    return ends
