"""/effect resist."""

from collections.abc import Iterable
from typing import Annotated

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.base import Choice, Earlier, Parameter, matching
from bot.engine.parameters.characters import Actor
from bot.engine.parameters.values import Integer
from bot.engine.replies.blocks import Blocks, Headline, Result
from bot.games.d10.checks.showing import roll_facts, show, throw
from bot.games.d10.checks.stories import successes
from bot.games.d10.conditions.conditions import kinds_by_name
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.conditions.changes import Relieve
from bot.games.d10.rules.conditions.recovery import save_against
from bot.games.d10.rules.conditions.table import KINDS, title
from bot.notation.suggestions import suggestion
from bot.text import Phrase, Refusal, Text, word
from bot.text.markup import clip


class _Kind(Parameter):
    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> str:
        if kind := kinds_by_name().find(typed):
            return kind
        unknown = Text("d10.points.unknown", typed=clip(typed, 40))
        raise Refusal(unknown, suggestion(typed, kinds_by_name().spellings))

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        return matching(typed, (word(title(kind), ctx.language) for kind in KINDS))


class Resist(Action, command="effect resist", rolls=True):
    name: Annotated[str, _Kind()]
    who: Annotated[D10Character, Actor(game="d10")]
    mod: Annotated[int, Integer(-100, 100)] = 0

    def run(self, ctx: Context) -> Blocks:
        who, kind = self.who, title(self.name)
        if self.name not in who.points:
            raise Refusal(Text("d10.points.none", who=who, kind=kind))
        rolled = throw(ctx, save_against(self.name, who.modified(self.mod), ctx.house))
        yield Headline(Text("d10.points.resists", who=who, kind=kind, successes=successes(rolled.successes)))
        yield from show(ctx, who, rolled)
        yield Relieve(who.key, self.name, rolled.successes)
        yield Result(roll_facts(rolled))
