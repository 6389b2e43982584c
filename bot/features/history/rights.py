"""Who may take a change back. It goes by what the caller is now, rather than by what they were."""

from itertools import takewhile

from bot import limits
from bot.engine import permissions
from bot.engine.context import Context
from bot.features.history.describing import described, was_public
from bot.model.character import Character
from bot.store.edits import edits_of
from bot.store.journal import Entry
from bot.store.records import record_of
from bot.text import Refusal, Text


def check(ctx: Context, entry: Entry) -> None:
    if entry.user != ctx.user:
        if not ctx.is_gm:
            raise Refusal(Text("undo.theirs-or-gms", name=entry.user_name))
        if not _within_gms_reach(ctx, entry):
            raise Refusal(Text("undo.theirs", name=entry.user_name, change=described(ctx, entry)))
    elif not ctx.is_gm and record_of(entry).as_gm and any(edit.owner != ctx.user for edit in edits_of(entry)):
        raise Refusal(Text("undo.made-as-gm"))
    for who in ctx.docs.many(Character, record_of(entry).in_care):
        if not permissions.controls(ctx, who):
            raise Refusal(Text("undo.no-longer-in-care"))
    if entry.threw_dice and ctx.gms:
        permissions.require_gm(ctx, Text("undo.threw-dice"))
    if not ctx.is_gm and _next_turn_is_under_way(ctx, entry):
        permissions.require_gm(ctx, Text("undo.next-turn-began"))


def _within_gms_reach(ctx: Context, entry: Entry) -> bool:
    """A GM takes back what anyone did to the table, but not to a sheet or macro that isn't shared with them."""
    edits = edits_of(entry)
    for edit in edits:
        if edit.kind == "macro":
            return False
        if edit.kind == "character" and edit.owner not in ("", ctx.user):
            who = ctx.docs.get(Character, edit.key)
            if who is None or not permissions.controls(ctx, who):
                return False
    return any(edit.kind != "choice" for edit in edits)


def _next_turn_is_under_way(ctx: Context, entry: Entry) -> bool:
    if (fight := ctx.fight) is None or fight.stamp != entry.id:
        return False
    journal, here = ctx.store.journal, (ctx.place.server, ctx.place.channel)
    return any(
        later.user != ctx.user and not later.undone and was_public(later)
        for newest_first in (journal.log(*here, limits.UNDO_DEPTH), journal.undoable(*here, None))
        for later in takewhile(lambda each: each.id > entry.id, newest_first)
    )
