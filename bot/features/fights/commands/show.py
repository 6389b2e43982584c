"""Looking at a fight."""

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Notice
from bot.features.fights import tracker, turns


class Show(Action, command="fight show", in_fight=True):
    def run(self, ctx: Context) -> Blocks:
        fight = ctx.running_fight()
        yield tracker.board(ctx, fight)
        if ctx.is_gm and any(turn.npc for turn in fight.order):
            yield Notice(tracker.gm_view(ctx), private=True)
        elif len(order := tracker.in_sight(ctx)) > tracker.TURNS_SHOWN:
            lines = [tracker.public_line(ctx, turn, ctx.language) for turn in order]
            for start in range(0, len(lines), tracker.TURNS_SHOWN):
                yield Notice(lines[start : start + tracker.TURNS_SHOWN], private=True)
        yield turns.facts(ctx)


class GmView(Action, command="gm view", audience="caller", listed=False, gm=True, in_fight=True):
    def run(self, ctx: Context) -> Blocks:
        yield from tracker.gm_view(ctx)
        yield turns.facts(ctx)
