"""Offers the rerolls of the MAN legend."""

from bot.dice.roller import Tries
from bot.engine import permissions
from bot.engine.approval import report
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, RerollOffer, SmallPrint
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.renewals import SpendRerolls, rerolls_left
from bot.text import Figure, Text


def offer_reroll(ctx: Context, who: D10Character, tries: Tries, roll: str, *, of_fate: bool) -> Blocks:
    """Offer a reroll to a character who has one. `roll` holds the figures that identify the roll."""
    if not (who.key and (who.legend("MAN") or tries.rerolls)):
        return
    may_reroll = rerolls_left(ctx.current(who), of_fate=of_fate) and permissions.controls(ctx, who)
    # A reroll undoes the earlier tries and refunds their cost, so this cost covers every reroll so far.
    cost = SpendRerolls(who.key, tries.rerolls + 1, of_fate) if may_reroll else None
    yield RerollOffer(who, tries, roll, cost)


@report.register
def _report_rerolls_left(
    change: SpendRerolls, ctx: Context, before: D10Character, who: D10Character
) -> Blocks:
    key = "d10.reroll.left-this-movie" if change.of_fate else "d10.reroll.left-this-scene"
    yield SmallPrint(Figure(who, Text(key, left=rerolls_left(who, of_fate=change.of_fate))))
