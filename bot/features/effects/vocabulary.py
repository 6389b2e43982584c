"""The names of the effects that bring rules with them, and of what a modifier can be narrowed to."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec import Struct

from bot.engine.context import Context
from bot.engine.games.conditions import Conditions
from bot.model.character import Character
from bot.model.effects import SCOPES, Known
from bot.model.spans import Span
from bot.notation.lexicon import Lexicon, translations
from bot.resources import load_seed
from bot.text import Text


class _Seed(Struct, forbid_unknown_fields=True):
    usual: list[Known]
    with_a_dc: list[Known]
    aliases: dict[Known, list[str]]
    scopes: dict[str, list[str]]
    spans: dict[Span, list[str]]


SEED = load_seed("effects", _Seed)


def title(state: str) -> Text:
    return Text(f"effect.{state}")


@cache
def states(conditions: Conditions[Any]) -> Lexicon[str]:
    aliases = {known.value: SEED.aliases.get(known, ()) for known in Known} | dict(conditions.states)
    return Lexicon(
        (each, name) for name, more in aliases.items() for each in (*translations(title(name)), *more)
    )


def scope_titles(kind: type[Character]) -> Mapping[str, Text]:
    return SCOPES | dict(kind.scopes)


@cache
def scopes(kind: type[Character]) -> Lexicon[str]:
    return Lexicon(
        (each, name)
        for name, shown in scope_titles(kind).items()
        for each in (name, *translations(shown), *SEED.scopes.get(name, ()))
    )


def find_scope(ctx: Context, who: Character, typed: str) -> str | None:
    """Return the scope that a word names, or else the rating in the character's game."""
    return scopes(type(who)).find(typed) or ctx.game(who).rolling.notation(ctx, who).rating(typed)
