"""/rest: time passes, wounds mend, effects run out and counters refill."""

from collections.abc import Iterable
from typing import Annotated

from bot.engine.actions import Action
from bot.engine.approval import report
from bot.engine.context import Context
from bot.engine.parameters.base import Choice, Earlier, Parameter, matching
from bot.engine.parameters.characters import CONTROLLED, CharacterName, whoever_acts
from bot.engine.replies.blocks import Blocks, Emphasis, Line
from bot.engine.selectors import defaults
from bot.features.health.attributes import score_now
from bot.model.changes import TakeRest
from bot.model.character import Character, State
from bot.model.counters import counter_name
from bot.notation.selectors import read_duration
from bot.store.records import Tone
from bot.text import Figure, Phrase, Text, commas, duration, word


class _Minutes(Parameter):
    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> int:
        return read_duration(typed)


class _Wound(Parameter):
    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        usual = defaults.usual_game(ctx)
        kinds = ctx.game(usual).health.kinds.values() if usual else ()
        return matching(typed, (word(each, ctx.language) for each in kinds))


class Rest(Action, command="rest"):
    minutes: Annotated[int, _Minutes(option="duration")]
    who: Annotated[tuple[Character, ...], CharacterName(CONTROLLED, several=True, unnamed=whoever_acts)]
    first: Annotated[str, _Wound()] = ""

    def run(self, ctx: Context) -> Blocks:
        for who in self.who:
            conditions = ctx.game(who).conditions
            first = conditions.wound_to_rest(self.first) if self.first else ""
            rest = TakeRest(who.key, self.minutes, first=first)
            if who.state is State.DEAD:
                # The rest is recorded anyway, so that it counts if the death is undone.
                ctx.docs.apply(rest)
                yield Line(Text("rest.dead", who=who))
            elif reason := conditions.why_no_rest(who):
                yield Line(Figure(who, reason, Text("rest.cannot", who=who)))
            else:
                yield from conditions.scene_ended(ctx, who)
                yield rest
                with ctx.about(who):
                    yield from conditions.after_rest(ctx, ctx.current(who), self.minutes)
        yield Emphasis(Tone.GOOD, self.who)


@report.register
def _report_rest(rest: TakeRest, ctx: Context, before: Character, who: Character) -> Blocks:
    yield Line(ctx.game(who).health.news(who, Text("rest.rests", who=who, duration=duration(rest.minutes))))
    for attribute, points in before.attribute_damage.items():
        if who.attribute_damage.get(attribute) != points:
            yield score_now(who, attribute)
    ended = [effect.title for effect in before.effects if not who.effect(effect.name)]
    if ended:
        yield Line(Text("effects.run-out", who=who, effects=commas(ended)))
    refilled = [
        (counter_name(key), " ", counter.value)
        for key, counter in who.counters.items()
        if counter != before.counters.get(key)
    ]
    if refilled:
        yield Line(Figure(who, Text("rest.refills", who=who, counters=commas(refilled))))
