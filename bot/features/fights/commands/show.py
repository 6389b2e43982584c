"""Looking at a fight."""

from bot.engine import sight
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Line, Notice
from bot.features.fights import tracker, turns

_PAGE_LENGTH = 2000
"""Half of a message, since escaping can double it."""


def _long_order(ctx: Context) -> Blocks:
    """Send the whole order in private, if the tracker has no room for it."""
    order = tracker.order(ctx)
    if len(order) <= tracker.TURNS_SHOWN:
        return
    lines = [tracker.public_line(ctx, turn, ctx.language) for turn in order]
    # As few messages as will do, since a user install may send only five after its first.
    per_page = max(tracker.TURNS_SHOWN, _PAGE_LENGTH // max(map(len, lines)))
    for start in range(0, len(lines), per_page):
        yield Notice(map(Line, lines[start : start + per_page]), private=True)


class Show(Action, command="fight show", in_fight=True):
    def run(self, ctx: Context) -> Blocks:
        fight = ctx.running_fight()
        yield tracker.board(ctx, fight)
        if ctx.is_gm and any(turn.npc for turn in sight.turns(ctx)):
            panel = ctx.app.actions[tracker.GM_VIEW].read(ctx, {})
            yield Notice(panel.run(ctx), private=True)
        else:
            yield from _long_order(ctx)
        if fight.up_now and (ctx.is_gm or ctx.user in turns.players(ctx, fight.up_now)):
            # Whoever can take the turn may have lost its card in the talk.
            yield turns.card(ctx, is_new=False)
        yield turns.facts(ctx)
