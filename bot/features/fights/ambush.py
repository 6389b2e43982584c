"""The GM's button after a sneak wins: a surprise round, or in mid-fight a flat-footed target."""

from typing import Annotated

from bot.engine import permissions
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import REFERRED, CharacterName
from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.features.fights import seating, tracker, turns
from bot.model.changes import AddEffect
from bot.model.character import Character
from bot.model.effects import Effect, Known
from bot.text import Figure, Refusal, Text


class Ambush(Action, command="ambush", listed=False, gm=True):
    sneak: Annotated[Character, CharacterName(REFERRED)]
    who: Annotated[Character, CharacterName(REFERRED)]

    def run(self, ctx: Context) -> Blocks:
        if ctx.fight is None:
            yield tracker.board(ctx, seating.open_fight(ctx, self.who.game))
        for each in (self.sneak, self.who):
            if not ctx.turn_of(each) and permissions.controls(ctx, each):
                turn, working = seating.seat(ctx, each, npc=each.is_npc)
                yield Line(Figure(each, Text("ambush.joins", who=turn.mention, working=working or "")))
        victim = ctx.current(self.who)
        if not ctx.turn_of(victim):
            raise Refusal(Text("ambush.not-in-a-fight", who=victim))
        if ctx.running_fight().round:
            yield AddEffect(victim.key, Effect(Known.FLAT_FOOTED), until_next_turn=True)
            yield Headline(Text("ambush.flat-footed", who=victim))
        else:
            yield from ctx.game(victim).combat.surprise(ctx, [victim])
        yield turns.facts(ctx)
