"""/effect resist and /effect endure."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.base import Choice, Earlier, Parameter, matching
from bot.engine.parameters.characters import actor
from bot.engine.parameters.values import Integer
from bot.engine.replies.blocks import Blocks, Headline, Result
from bot.games.d10.checks.headlines import successes
from bot.games.d10.checks.throws import roll_facts, show, throw
from bot.games.d10.conditions.conditions import kinds_by_name
from bot.games.d10.rules.book import named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.conditions.changes import Endure, Inflict, Relieve, is_past_enduring, most_endured
from bot.games.d10.rules.conditions.recovery import daily_roll, save_against
from bot.games.d10.rules.conditions.table import KINDS, STATES, title
from bot.notation.lexicon import Lexicon, translations
from bot.notation.suggestions import suggestion
from bot.text import Phrase, Refusal, Text, series, word
from bot.text.markup import clip

_WASTING = {name: state.wastes for name, state in STATES.items() if state.wastes}


@cache
def _wasting_by_name() -> Lexicon[str]:
    return Lexicon((spelling, name) for name in _WASTING for spelling in translations(title(name)))


class _Kind(Parameter):
    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> str:
        if kind := kinds_by_name().find(typed):
            return kind
        unknown = Text("d10.points.unknown", typed=clip(typed, 40))
        raise Refusal(unknown, suggestion(typed, kinds_by_name().spellings))

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        return matching(typed, (word(title(kind), ctx.language) for kind in KINDS))


class _KindOrWasting(_Kind):
    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> str:
        return _wasting_by_name().find(typed) or super().parse(ctx, typed, earlier, name)

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        return matching(typed, (word(title(name), ctx.language) for name in (*KINDS, *_WASTING)))


class Resist(Action, command="effect resist", rolls=True):
    name: Annotated[str, _KindOrWasting()]
    who: Annotated[D10Character, actor(game="d10")]
    mod: Annotated[int, Integer(-100, 100)] = 0

    def run(self, ctx: Context) -> Blocks:
        return self._go_without(ctx) if self.name in _WASTING else self._save(ctx)

    def _go_without(self, ctx: Context) -> Blocks:
        who = self.who
        state = title(self.name)
        if who.is_immune(self.name):
            raise Refusal(Text("d10.points.never-wastes", who=who, state=state))
        check = daily_roll(who.modified(self.mod), ctx.house_rules)
        rolled = throw(ctx, check)
        yield Headline(
            Text("d10.points.goes-a-day", who=who, state=state, successes=successes(rolled.successes))
        )
        yield from show(ctx, who, rolled)
        if shortfall := max(0, (check.dc or 0) - rolled.successes):
            yield Inflict(who.key, _WASTING[self.name], shortfall, stacking=True)
        yield Result(roll_facts(rolled))

    def _save(self, ctx: Context) -> Blocks:
        who = self.who
        kind = title(self.name)
        if self.name not in who.points:
            raise Refusal(Text("d10.points.none", who=who, kind=kind))
        rolled = throw(ctx, save_against(self.name, who.modified(self.mod), ctx.house_rules))
        yield Headline(Text("d10.points.resists", who=who, kind=kind, successes=successes(rolled.successes)))
        yield from show(ctx, who, rolled)
        yield Relieve(who.key, self.name, rolled.successes)
        yield Result(roll_facts(rolled))


class EndurePoints(Action, command="effect endure"):
    name: Annotated[str, _Kind()]
    who: Annotated[D10Character, actor(game="d10")]

    def run(self, ctx: Context) -> Blocks:
        who = self.who
        kind = title(self.name)
        keys = KINDS[self.name].keys
        if self.name not in who.points:
            raise Refusal(Text("d10.points.none", who=who, kind=kind))
        who.need(*keys)
        if not most_endured(who, self.name):
            raise Refusal(Text("d10.points.needs-legend", kind=kind, keys=series(map(named, keys), "or")))
        change = Endure(who.key, self.name)
        if is_past_enduring(change.apply(who), self.name):
            raise Refusal(Text("d10.points.past-enduring", who=who, kind=kind))
        yield Headline(Text("d10.points.endures", who=who, kind=kind))
        yield change
