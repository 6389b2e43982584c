"""Nobody is shown a button that none of a message's readers can use."""

from bot.engine import sight
from bot.engine.context import Context
from bot.store.buttons import Button

UNDO = "undo reply"


def is_of_use(ctx: Context, button: Button, *, private: bool) -> bool:
    """A private message has one reader, and a public one has anyone, with the GMs if there are any."""
    if button.call.command not in ctx.app.actions:
        return False
    if ctx.is_gm or (ctx.gms and not private):
        return True
    action = ctx.app.actions[button.call.command]
    if action.gm and (ctx.gms or not action.claims):
        return False
    if button.users is not None and not (ctx.user in button.users if private else button.users):
        return False
    return not (action.command == UNDO and ctx.gms and _threw_dice(ctx, button.call.arguments["interaction"]))


def _threw_dice(ctx: Context, interaction: int) -> bool:
    """Only a GM takes back a roll."""
    entry = ctx.store.journal.of_interaction(interaction)
    return entry.threw_dice if entry else bool(sight.faces(ctx))
