"""A weapon's keywords in the book's square brackets, and the riders that follow `on-hit`."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal

from lark import Token

from bot.games.d10.rules.book import BOOK, WORDS, named
from bot.games.d10.rules.conditions import table
from bot.games.d10.rules.damage_types import DAMAGE_TYPES
from bot.games.d10.rules.keywords import KEYWORDS, ExtraDamage, Rider
from bot.games.d10.rules.scopes import SAVES
from bot.games.d10.rules.wounds import KINDS
from bot.games.d10.syntax.brackets import bracketed
from bot.games.d10.syntax.vocabulary import names
from bot.notation.lexicon import Lexicon, translations
from bot.notation.normalize import whole_number
from bot.notation.postlexer import Meaning, meanings, name_of, retyped
from bot.text import Refusal, Text

_SAVE_FORMS = ("save {}", "{} save", "{}豁免", "豁免{}")
_RIDER_WORDS = {
    Meaning("RIDER_WORD", "damage", "figure"): ("equal-to-damage", "等同伤害"),
    Meaning("RIDER_WORD", "weapon", "figure"): ("equal-to-weapon", "等同武器伤害"),
    Meaning("RIDER_WORD", "stacking", "stacks"): ("stacking", "可叠加", "可以叠加"),
    Meaning("RIDER_WORD", "non-stacking", "stacks"): ("non-stacking", "不可叠加"),
    Meaning("RIDER_WORD", "points", "filler"): ("point", "points", "damage", "点", "伤害"),
}


@cache
def keyword_names() -> Lexicon[str]:
    """Return the weapon keywords, by every spelling that they have in brackets."""
    return Lexicon(
        (spelling, name)
        for name, row in KEYWORDS.items()
        for spelling in (name, *translations(named(name)), *WORDS[name].aliases, *row.in_brackets)
    )


def is_attack(tokens: Sequence[Token]) -> bool:
    meant = (each for token in tokens for each in meanings(token))
    return any(token.type == "DAMAGE" for token in tokens) or any(
        each.name in (*BOOK.weapon_skills, "weapon", "power") for each in meant
    )


def as_keyword(
    brackets: Token, before: Sequence[Token], own: tuple[str, ...], *, attacks: bool
) -> Token | None:
    """Read square brackets as one keyword, listed or not. Return None if they may hold a Specialty."""
    name = keyword_names().find(brackets[1:-1])
    held = [*bracketed(brackets, own)]
    is_specialty = any(quoted or each in BOOK.specialties or each in own for each, quoted in held)
    if name and not is_specialty:
        return _keyword_token(brackets, name)
    previous = next((token.type for token in reversed(before) if token.type != "NUMBER"), "")
    if not (attacks and held) or previous == "SKILL":
        return None
    if name and any(token.type in ("BRACKETS", "SPECIALTY") for token in before):
        return _keyword_token(brackets, name)
    return None if is_specialty else retyped(brackets, "TAG", Meaning("TAG", brackets[1:-1].strip()))


def _keyword_token(brackets: Token, name: str) -> Token:
    kind = "TAG" if KEYWORDS[name].fire else "FLAG"
    return retyped(brackets, kind, Meaning(kind, name))


def _spellings_of(name: str, *terminals: str) -> list[str]:
    listed = names(*terminals)
    return [spelling for spelling in listed.spellings if listed.find(spelling) == name]


def _rider_spellings() -> Iterator[tuple[str, Meaning]]:
    for meaning, spellings in _RIDER_WORDS.items():
        yield from ((spelling, meaning) for spelling in spellings)
    for kind in table.KINDS:
        yield from ((spelling, Meaning("RIDER_WORD", kind, "effect")) for spelling in table.spellings(kind))
    for name in (*BOOK.attributes, *DAMAGE_TYPES):
        part = "type" if name in DAMAGE_TYPES else "effect"
        for spelling in _spellings_of(name, "ATTRIBUTE", "FLAG"):
            yield spelling, Meaning("RIDER_WORD", name, part)
    for name in (*SAVES, *BOOK.attributes):
        bare = _spellings_of(name, "ATTRIBUTE", "TASK")
        forms = [form.format(spelling) for spelling in bare for form in _SAVE_FORMS]
        for spelling in (*forms, *(bare if name in SAVES else ())):
            yield spelling, Meaning("RIDER_WORD", name, "save")


@cache
def rider_words() -> Lexicon[Meaning]:
    return Lexicon(_rider_spellings())


def _part_of(token: Token) -> str:
    return meanings(token)[0].among


def rider_tokens(following: Sequence[Token]) -> list[Token]:
    """Return the leading tokens that make up one rider, which has each of its parts once."""
    taken: list[Token] = []
    for token in map(_with_figure_as_word, following):
        if token.type != "RIDER_WORD" or not _can_follow(_part_of(token), [*map(_part_of, taken)]):
            break
        taken.append(token)
    return taken


def _with_figure_as_word(token: Token) -> Token:
    part = {"NUMBER": "figure", "DAMAGE": "damage"}.get(token.type)
    return retyped(token, "RIDER_WORD", Meaning("RIDER_WORD", str(token), part)) if part else token


def _can_follow(part: str, so_far: list[str]) -> bool:
    """Return whether a part can continue a rider that already has the parts `so_far`."""
    if "damage" in so_far:
        return part in ("type", "filler")
    if part == "damage":
        return not so_far
    return part != "type" and part not in so_far


def read_rider(tokens: Sequence[Token]) -> Rider | ExtraDamage:
    """Build a rider or extra damage from the words after `on-hit`."""
    parts = {_part_of(token): name_of(token) for token in tokens}
    if damage := parts.get("damage"):
        types = frozenset(name_of(token) for token in tokens if _part_of(token) == "type")
        return ExtraDamage(whole_number(damage[:-1]), severity_of(damage), types)
    if not {"effect", "figure"} <= parts.keys():
        raise Refusal(Text("d10.rider.write-like"))
    effect = parts["effect"]
    return Rider(
        points=effect if effect in table.KINDS else None,
        attribute=effect if effect in BOOK.attributes else None,
        figure=_rider_figure(parts["figure"]),
        save=parts.get("save"),
        stacks=parts.get("stacks") == "stacking",
    )


def _rider_figure(typed: str) -> int | Literal["weapon", "damage"]:
    if typed == "weapon":
        return "weapon"
    return "damage" if typed == "damage" else whole_number(typed)


def severity_of(damage: str) -> str:
    """Return the severity that a figure such as `4L` ends in."""
    return next(kind for kind in KINDS if kind.startswith(damage[-1].lower()))
