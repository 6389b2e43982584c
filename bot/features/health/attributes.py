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
    """Return the kind of attribute damage that the words name, such as `attribute/STA`, or None."""
    name, stacking = _STACKING_WORD.subn(" ", _FILLER.sub(" ", typed))
    attribute = health.attribute(name)
    if attribute is None:
        return None
    return _KIND + attribute + (_STACKING if stacking else "")


def wounds_only(amounts: Amounts) -> Amounts:
    return {kind: points for kind, points in amounts.items() if not kind.startswith(_KIND)}


def _attribute_amounts(amounts: Amounts) -> Iterator[tuple[str, int, bool]]:
    """Yield the attribute and the points of each amount of attribute damage, and whether it stacks."""
    for kind, points in amounts.items():
        if kind.startswith(_KIND) and points:
            attribute = kind.removeprefix(_KIND).removesuffix(_STACKING)
            yield attribute, points, kind.endswith(_STACKING)


def attribute_harms(who: Character, amounts: Amounts) -> list[DamageAttribute]:
    return [
        DamageAttribute(who.key, attribute, points, stacks)
        for attribute, points, stacks in _attribute_amounts(amounts)
    ]


def attribute_healings(who: Character, amounts: Amounts) -> list[HealAttribute]:
    return [HealAttribute(who.key, attribute, points) for attribute, points, _ in _attribute_amounts(amounts)]


def score_now(who: Character, attribute: str) -> Line:
    now = Text("attributes.now", attribute=who.scopes[attribute], score=who.figures.ratings.get(attribute, 0))
    return Line(Figure(who, now))


@report.register
def _report_damage(change: DamageAttribute, ctx: Context, before: Character, who: Character) -> Blocks:
    takes = Text("attributes.takes", who=who, points=change.points, attribute=who.scopes[change.attribute])
    yield Line(ctx.game(who).health.news(who, takes))
    yield score_now(who, change.attribute)
    if change.attribute in before.attribute_damage and not change.stacks:
        yield SmallPrint(Figure(who, Text("attributes.unstacked")))


@report.register
def _report_healing(change: HealAttribute, ctx: Context, before: Character, who: Character) -> Blocks:
    attribute = who.scopes[change.attribute]
    points = min(change.points, before.attribute_damage.get(change.attribute, 0))
    exactly = Text("attributes.recovers", who=who, points=points, attribute=attribute)
    roughly = Text("attributes.recovers-some", who=who, attribute=attribute)
    yield Line(ctx.game(who).health.news(who, Figure(who, exactly, roughly)))
    if points:
        yield score_now(who, change.attribute)
