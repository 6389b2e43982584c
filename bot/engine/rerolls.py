"""[Reroll], which takes a command back and runs it again with the same dice and one more try at one roll."""

from collections.abc import Sequence

import msgspec

from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, RerollOffer
from bot.model.changes import as_json
from bot.store.buttons import Button, Call
from bot.text import Text

REROLL = "reroll"


def offer(ctx: Context, asked: Call, rolls: Sequence[RerollOffer]) -> Blocks:
    """Yield [Reroll] for the first character who may reroll.

    A character who made several rolls gets none, since nothing would say which is meant.
    """
    already_rerolled = next((each for each in rolls if each.tries.rerolls), None)
    roll = already_rerolled or next((each for each in rolls if each.cost), None)
    if roll is None or roll.cost is None:
        return
    is_blind = ctx.secret_for is not None and ctx.user not in ctx.secret_for
    if is_blind or any(each.who.key == roll.who.key and each.tries != roll.tries for each in rolls):
        return
    arguments = {
        "interaction": ctx.request.id,
        "asked": asked.arguments["asked"] if asked.command == REROLL else msgspec.to_builtins(asked),
        "faces": list(ctx.dice.seen),
        "tries": list(roll.tries),
        "mark": roll.mark,
        "cost": as_json([roll.cost]),
        "turn": ctx.fight.stamp if ctx.fight else None,
    }
    # An NPC's button is kept for the GMs, since it gives away part of the sheet.
    yield Button(
        Text("reroll.button"), Call(REROLL, arguments), users=(ctx.user,), once="ever", kept=roll.who.is_npc
    )
