"""Giving condition points, less any save against them."""

from collections.abc import Sequence
from typing import Annotated

from bot.dice import read_rolls
from bot.engine import permissions
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import REFERRED, CharacterName
from bot.engine.replies.blocks import Blocks, Emphasis, Line, Proposal, RollBlocks
from bot.features.health.wounds import written_save
from bot.features.rolls.costs import pay
from bot.features.rolls.line_each import a_line_each, facts
from bot.model.character import Character
from bot.notation.suggestions import suggestion
from bot.store.records import Tone
from bot.text import Phrase, Refusal, Text, signed, word
from bot.text.markup import clip


class GivePoints(Action, command="give points", follows=True, rolls=True):
    """Condition points with a save. As a call, it runs once the saving character's player or GM agrees."""

    who: Annotated[Character, CharacterName(REFERRED)]
    kind: str
    points: int
    stacks: bool
    save: str

    def run(self, ctx: Context) -> Blocks:
        yield from a_line_each(ctx, 1, [self.after_save(ctx)])

    def after_save(self, ctx: Context) -> RollBlocks:
        who, game = ctx.current(self.who), ctx.game(self.who)
        rolls = read_rolls(self.save, game.rolling.notation(ctx, who))
        yield from pay(rolls.costs, who)
        with ctx.about(who):
            result = yield from game.rolling.roll(ctx, rolls.each[0], ctx.current(who))
        left = game.health.after_save({"": self.points}, result)[""]
        if left:
            yield Proposal([game.conditions.change(who, self.kind, left, stacks=self.stacks)])
        else:
            yield Line(Text("effects.saved", who=who, kind=game.conditions.kinds[self.kind]))
        return result | {"points": left}

    def offered(self, ctx: Context) -> RollBlocks:
        """Roll the save if the caller controls the character, or else propose the points to whoever does."""
        if permissions.controls(ctx, self.who):
            return (yield from self.after_save(ctx))
        dose = _dose(ctx, self.who, self.kind, self.points, stacks=self.stacks)
        yield Line(
            Text("effects.news", who=self.who, news=Text("effects.less-save", dose=dose, save=self.save))
        )
        later = GivePoints.call(
            who=self.who, kind=self.kind, points=self.points, stacks=self.stacks, save=self.save
        )
        yield Proposal((), self.who, then=[later])
        return {}


def give_points(
    ctx: Context, bearers: Sequence[Character], name: str, points: int, save: str, *, stacks: bool
) -> Blocks:
    kinds = [(who, _kind(ctx, who, name)) for who in bearers]
    if save and points <= 0:
        raise Refusal(Text("effects.nothing-to-save"))
    if save:
        doses = [
            GivePoints(who=who, kind=kind, points=points, stacks=stacks, save=written_save(ctx, save, who))
            for who, kind in kinds
        ]
        results = yield from a_line_each(ctx, len(doses), (dose.offered(ctx) for dose in doses))
        yield facts(results, ({"who": who.name} for who in bearers))
        return
    for who, kind in kinds:
        if not permissions.controls(ctx, who):
            yield Line(Text("effects.news", who=who, news=_dose(ctx, who, kind, points, stacks=stacks)))
        yield Proposal([ctx.game(who).conditions.change(who, kind, points, stacks=stacks)], who)
    yield Emphasis(Tone.NEUTRAL, tuple(bearers))


def _kind(ctx: Context, who: Character, name: str) -> str:
    conditions = ctx.game(who).conditions
    kind = conditions.find(name)
    if kind is None:
        kinds = [word(each, ctx.language) for each in conditions.kinds.values()]
        raise Refusal(Text("effects.has-no-points", typed=clip(name, 60)), suggestion(name, kinds))
    return kind


def _dose(ctx: Context, who: Character, kind: str, points: int, *, stacks: bool) -> Phrase:
    return ctx.game(who).conditions.kinds[kind], " ", signed(points) if stacks else points
