"""/gm end, which ends a span of play and the effects that last until then."""

from typing import Annotated

from bot.engine import campaigns, log_writer
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.values import OneOf
from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.model.character import Character
from bot.model.spans import Span
from bot.store.buttons import Call
from bot.text import Text, commas


class End(Action, command="gm end", gm=True):
    span: Annotated[str, OneOf(tuple(span.value for span in Span))]

    def run(self, ctx: Context) -> Blocks:
        span = Span(self.span)
        yield Headline(Text(f"span.over.{span}"))
        for before in campaigns.end_span(ctx, span):
            yield from ctx.game(before).conditions.scene_ended(ctx, ctx.current(before))
            # The channel may not know of an NPC who isn't in its fight.
            if not before.is_npc or ctx.turn_of(before):
                yield from _what_ended(before, ctx.current(before))
        if span.ends(Span.SESSION):
            yield Call("post recap")
            log_writer.end_session(ctx)


def _what_ended(before: Character, after: Character) -> Blocks:
    ended = [effect.title for effect in before.effects if not after.effect(effect.name)]
    if ended:
        yield Line(Text("span.effects-end", who=after, effects=commas(ended)))
