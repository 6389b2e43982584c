"""/effect remove."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, NamedTuple

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.base import Choice, Parameter, matching
from bot.engine.parameters.characters import CONTROLLED, CharacterName, whoever_acts
from bot.engine.replies.blocks import Blocks
from bot.engine.selectors import groups, reach
from bot.features.effects.news import headlines
from bot.features.effects.vocabulary import states
from bot.model.changes import RemoveEffects
from bot.model.character import Character
from bot.notation.normalize import name_key
from bot.notation.selectors import and_to_commas, unquoted
from bot.sheet_text.cursor import SMALL_WORDS
from bot.text import Phrase, Refusal, Text, choices, word
from bot.text.markup import clip


class _Burden(NamedTuple):
    """An effect, or a kind of condition points, that a character has."""

    who: Character
    name: str
    title: Phrase
    in_points: bool


def burdens(ctx: Context, bearers: Iterable[Character]) -> list[_Burden]:
    found = []
    for who in bearers:
        conditions = ctx.game(who).conditions
        found += [_Burden(who, effect.name, effect.title, False) for effect in who.effects]
        found += [_Burden(who, kind, conditions.kinds[kind], True) for kind in conditions.borne(who)]
    return found


class _BorneName(Parameter):
    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        bearers = reach.controlled(ctx)
        if named := ctx.request.options.get("who"):
            with suppress(Refusal):
                bearers = groups.several(ctx, named, bearers)
        return matching(typed, (word(each.title, ctx.language) for each in burdens(ctx, bearers)))


class Remove(Action, command="effect remove"):
    name: Annotated[str, _BorneName()]
    who: Annotated[tuple[Character, ...], CharacterName(CONTROLLED, several=True, unnamed=whoever_acts)]

    def run(self, ctx: Context) -> Blocks:
        meant = list({(each.who.key, each.name): each for each in self._all_matching(ctx)}.values())
        ended = [(each.who, Text("effects.ends", name=each.title)) for each in meant if not each.in_points]
        yield from headlines(ctx, ended)
        for who, name, _, in_points in meant:
            if in_points:
                yield ctx.game(who).conditions.clear(who, name)
            else:
                yield RemoveEffects(who.key, (name,))

    def _all_matching(self, ctx: Context) -> list[_Burden]:
        """Return the effects meant by a list or by `all`. A borne effect's whole name is tried first."""
        borne = burdens(ctx, self.who)
        if any(name_key(each.name) == name_key(unquoted(self.name)) for each in borne):
            return self._matching(ctx, borne, unquoted(self.name))
        if borne and SMALL_WORDS["all"].find(self.name):
            return borne
        parts = and_to_commas(self.name, (each.name for each in borne)).split(",")
        listed = [name.strip() for name in parts if name.strip()] or [self.name]
        return [each for name in listed for each in self._matching(ctx, borne, name)]

    def _matching(self, ctx: Context, borne: list[_Burden], name: str) -> list[_Burden]:
        """Return the one effect that was named, once for each character who bears it."""
        typed = name_key(name)

        def has_that_alias(each: _Burden) -> bool:
            conditions = ctx.game(each.who).conditions
            return each.name in (states(conditions).find(name), conditions.find(name))

        def has_that_prefix(each: _Burden) -> bool:
            return any(
                name_key(title).startswith(typed) for title in (each.name, word(each.title, ctx.language))
            )

        found = (
            [each for each in borne if name_key(each.name) == typed]
            or [*filter(has_that_alias, borne)]
            or [*filter(has_that_prefix, borne)]
        )
        if len({name_key(each.name) for each in found}) == 1:
            return found
        shown = clip(name, 60)
        options = choices(dict.fromkeys(each.title for each in found or borne))
        trouble = Text("effects.ambiguous" if found else "effects.not-borne", typed=shown)
        advice = Text("effects.choose", effects=options) if borne else Text("effects.none-borne")
        raise Refusal(trouble, advice)
