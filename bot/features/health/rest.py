"""/rest."""

from typing import Annotated

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.base import Earlier, Parameter
from bot.engine.parameters.characters import SeveralOrActor
from bot.engine.replies.blocks import Blocks, Emphasis, Line
from bot.model.character import Character, State
from bot.notation.selectors import read_duration
from bot.store.records import Tone
from bot.text import Phrase, Text, commas, duration


class _Minutes(Parameter):
    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> int:
        return read_duration(typed)


class Rest(Action, command="rest"):
    minutes: Annotated[int, _Minutes(option="duration")]
    who: Annotated[tuple[Character, ...], SeveralOrActor()]

    def run(self, ctx: Context) -> Blocks:
        for each in self.who:
            if each.state is State.DEAD:
                yield Line(Text("rest.dead", who=each))
            else:
                yield from self._rest(ctx, each)
        yield Emphasis(Tone.GOOD, headline=len(self.who) == 1)

    def _rest(self, ctx: Context, who: Character) -> Blocks:
        health, fight = ctx.game(who).health, ctx.fight_of(who)
        rested = health.rested(who, self.minutes).outlasted_by(self.minutes, fight.round if fight else 0)
        ctx.docs.put(rested)
        yield Line(health.news(rested, Text("rest.rests", who=who, duration=duration(self.minutes))))
        if ended := [effect.title for effect in who.effects if not rested.effect(effect.name)]:
            yield Line(Text("effects.run-out", who=who, effects=commas(ended)))
