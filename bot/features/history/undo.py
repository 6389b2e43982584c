"""/undo and [Undo]. A change comes back whole, and never over someone else's work."""

from contextlib import closing
from itertools import takewhile

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Headline, Line, Private
from bot.engine.replies.composing import UNDO
from bot.features.fights import turns
from bot.features.history import rights
from bot.features.history.describing import described, was_public, was_shown
from bot.store.buttons import buttons_of
from bot.store.edits import edits_of
from bot.store.journal import Entry
from bot.store.records import record_of
from bot.store.upkeep import NOBODY
from bot.text import Refusal, Text


class UndoLatest(Action, command="undo"):
    def run(self, ctx: Context) -> Blocks:
        whose = None if ctx.is_gm else ctx.user
        with closing(ctx.store.journal.undoable(ctx.place.server, ctx.place.channel, whose)) as changes:
            entry = next((each for each in changes if _is_in_line(ctx, each)), None)
        if lost := _lost_since(ctx, entry.id if entry else 0):
            raise Refusal(Text("undo.latest-is-lost", change=described(ctx, lost)))
        if entry is None:
            raise Refusal(Text("undo.nothing"))
        yield from _take_back(ctx, entry)


class UndoReply(Action, command=UNDO, listed=False, outlasts_fight=True):
    interaction: int

    def run(self, ctx: Context) -> Blocks:
        entry = ctx.store.journal.of_interaction(self.interaction)
        if entry is None or entry.undo is None:
            raise Refusal(Text("undo.already" if entry and entry.undone else "undo.too-old"))
        yield from _take_back(ctx, entry)


def _is_in_line(ctx: Context, entry: Entry) -> bool:
    """Whether /undo comes to it: the caller's own changes, and for a GM, all but others' private ones."""
    return entry.user == ctx.user or (ctx.is_gm and not record_of(entry).private)


def _lost_since(ctx: Context, entry_id: int) -> Entry | None:
    """Given the latest change that can be taken back, a newer one that had [Undo] and has lost it."""
    drawn = ctx.store.journal.with_buttons(ctx.place.server, ctx.place.channel)
    for entry in takewhile(lambda each: each.id > entry_id, drawn):
        had_undo = any(button.call.command == UNDO for button in buttons_of(entry))
        if had_undo and not entry.undone and _is_in_line(ctx, entry):
            return entry
    return None


def _blocked_by(ctx: Context, blocker: Entry | None) -> Refusal:
    if blocker is None or blocker.user == NOBODY:
        return Refusal(Text("undo.erased-since"))
    # What a GM did out of sight may be the work of a hidden NPC.
    if record_of(blocker).as_gm and blocker.user != ctx.user and not (ctx.is_gm or was_shown(blocker)):
        return Refusal(Text("undo.blocked"))
    return Refusal(Text("undo.blocked-by", change=described(ctx, blocker)))


def _take_back(ctx: Context, entry: Entry) -> Blocks:
    rights.check(ctx, entry)
    edits = edits_of(entry)
    if later := [revision for edit in edits if (revision := ctx.docs.revision(edit)) != entry.id]:
        raise _blocked_by(ctx, ctx.store.journal.entry(max(later)))
    before = ctx.fight
    for edit in edits:
        ctx.docs.revert(edit)
    yield Headline(Text("undo.done", change=described(ctx, entry)))
    if entry.threw_dice:
        yield Line(Text("undo.dice-stay"))
    if (fight := ctx.fight) and fight.round and (before is None or before.stamp != fight.stamp):
        yield from turns.announce(ctx, first=False)
    elif not was_public(entry):
        # The channel never heard of the change, so it doesn't hear of this.
        yield Private()
    if fight or before:
        yield turns.facts(ctx)
    ctx.store.journal.mark_undone(entry)
