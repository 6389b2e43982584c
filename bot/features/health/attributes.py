"""Attribute damage: `/damage Mei amount:3 STA`, and its healing."""

import re
from collections.abc import Iterator
from typing import Any

from bot.engine.approval import report
from bot.engine.context import Context
from bot.engine.games.health import Amounts, Health
from bot.engine.replies.blocks import Blocks, Line, SmallPrint
from bot.model.changes import DamageAttribute, HealAttribute
from bot.model.character import Character
from bot.text import Figure, Text

_KIND = "attribute/"
_STACKING = "/stacking"
_STACKING_WORD = re.compile(r"(?<!non-)(?<!non )\bstacking\b|(?<!不)可[叠疊]加")
_FILLER = re.compile(r"\battribute\b|[属屬]性")


def attribute_kind(health: Health[Any], typed: str) -> str | None:
    """The kind of amount that these words mean, if they name an attribute."""
    name, stacking = _STACKING_WORD.subn(" ", _FILLER.sub(" ", typed))
    if (attribute := health.attribute(name)) is None:
        return None
    return _KIND + attribute + (_STACKING if stacking else "")


def of_wounds(amounts: Amounts) -> Amounts:
    return {kind: points for kind, points in amounts.items() if not kind.startswith(_KIND)}


def _of_attributes(amounts: Amounts) -> Iterator[tuple[str, int, bool]]:
    for kind, points in amounts.items():
        if kind.startswith(_KIND) and points:
            yield kind.removeprefix(_KIND).removesuffix(_STACKING), points, kind.endswith(_STACKING)


def attribute_harms(who: Character, amounts: Amounts) -> list[DamageAttribute]:
    return [DamageAttribute(who.key, *each) for each in _of_attributes(amounts)]


def attribute_healings(who: Character, amounts: Amounts) -> list[HealAttribute]:
    return [HealAttribute(who.key, attribute, points) for attribute, points, _ in _of_attributes(amounts)]


def score_now(who: Character, attribute: str) -> Line:
    now = Text("attributes.now", attribute=who.scopes[attribute], score=who.figures.ratings.get(attribute, 0))
    return Line(Figure(who, now))


@report.register
def _damaged(change: DamageAttribute, ctx: Context, before: Character, who: Character) -> Blocks:
    takes = Text("attributes.takes", who=who, points=change.points, attribute=who.scopes[change.attribute])
    yield Line(ctx.game(who).health.news(who, takes))
    yield score_now(who, change.attribute)
    if change.attribute in before.attribute_damage and not change.stacks:
        yield SmallPrint(Figure(who, Text("attributes.unstacked")))


@report.register
def _healed(change: HealAttribute, ctx: Context, before: Character, who: Character) -> Blocks:
    attribute = who.scopes[change.attribute]
    points = min(change.points, before.attribute_damage.get(change.attribute, 0))
    exactly = Text("attributes.recovers", who=who, points=points, attribute=attribute)
    roughly = Text("attributes.recovers-some", who=who, attribute=attribute)
    yield Line(ctx.game(who).health.news(who, Figure(who, exactly, roughly)))
    if points:
        yield score_now(who, change.attribute)
