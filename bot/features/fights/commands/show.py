"""Looking at a fight."""

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Line, Notice
from bot.features.fights import tracker, turns


class Show(Action, command="fight show", in_fight=True):
    def run(self, ctx: Context) -> Blocks:
        fight = ctx.running_fight()
        yield tracker.board(ctx, fight)
        if ctx.is_gm and any(turn.npc for turn in fight.order):
            panel = ctx.app.actions[tracker.GM_VIEW].read(ctx, {})
            yield Notice(panel.run(ctx), private=True)
        elif len(order := tracker.in_sight(ctx)) > tracker.TURNS_SHOWN:
            lines = [Line(tracker.public_line(ctx, turn, ctx.language)) for turn in order]
            for start in range(0, len(lines), tracker.TURNS_SHOWN):
                yield Notice(lines[start : start + tracker.TURNS_SHOWN], private=True)
        yield turns.facts(ctx)
