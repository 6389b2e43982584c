"""/undo and [Undo]. A change comes back whole, and never over someone else's work."""

from itertools import takewhile

import msgspec

from bot import limits
from bot.commands import access, notices
from bot.commands.context import Context
from bot.commands.secrets import buttons_of
from bot.commands.telling import headline, say
from bot.errors import Refusal
from bot.markup import BOLD, clip
from bot.replies.exports import record_of
from bot.rules.character import Character
from bot.store.documents import Image
from bot.store.journal import Entry

_IMAGES = msgspec.json.Decoder(list[Image])


def _images(entry: Entry) -> list[Image]:
    return _IMAGES.decode(entry.undo or "[]")


def _within_gms_reach(ctx: Context, entry: Entry) -> bool:
    """A GM takes back what anyone did to the table, but not to a sheet or macro that isn't shared with them."""
    images = _images(entry)
    for image in images:
        if image.kind == "macro":
            return False
        if image.kind == "character" and image.owner not in ("", ctx.user):
            who = ctx.docs.get(Character, image.key)
            if who is None or not access.controls(ctx, who):
                return False
    return any(image.kind not in ("choice", "grant") for image in images)


def _only_their_own(ctx: Context, entry: Entry) -> bool:
    return all(image.owner == ctx.user for image in _images(entry))


def _check_rights(ctx: Context, entry: Entry) -> None:
    """By what the caller is now, rather than by what they were."""
    if entry.user != ctx.user:
        if not ctx.is_gm:
            raise Refusal(f"That is for {entry.user_name} to take back, or for the GM.")
        if not _within_gms_reach(ctx, entry):
            raise Refusal(f"That is for {entry.user_name} to take back: {_described(ctx, entry)}.")
    elif not ctx.is_gm and record_of(entry).as_gm and not _only_their_own(ctx, entry):
        raise Refusal("You made that change as a GM, and only a GM can take it back.")
    if entry.threw_dice and ctx.gms:
        access.require_gm(ctx, "take back a change that threw dice")
    if not ctx.is_gm and _next_turn_is_under_way(ctx, entry):
        access.require_gm(ctx, "take back the end of a turn once someone else has acted")


def _next_turn_is_under_way(ctx: Context, entry: Entry) -> bool:
    if (fight := ctx.fight) is None or fight.stamp != entry.id:
        return False
    journal, here = ctx.store.journal, (ctx.place.server, ctx.place.channel)
    return any(
        later.user != ctx.user and not later.undone and not record_of(later).private
        for newest_first in (journal.log(*here, limits.UNDO_DEPTH), journal.undoable(*here, None))
        for later in takewhile(lambda each: each.id > entry.id, newest_first)
    )


def _was_shown(entry: Entry) -> bool:
    record = record_of(entry)
    return bool(record.lines) and not record.private


def _drew_a_board(entry: Entry) -> bool:
    """Such a reply is public, though it has no lines of its own."""
    return any(button.command == "undo reply" and not button.private for button in buttons_of(entry))


def _described(ctx: Context, entry: Entry) -> str:
    """Only what this channel has already been shown."""
    named = f"{entry.user_name}'s {entry.command}"
    if entry.channel != ctx.place.channel:
        return f"{named}, in another channel"
    if not _was_shown(entry):
        return named
    if record_of(entry).discreet:
        named = f"{entry.user_name}'s change"
    return f"{named} ({clip(record_of(entry).lines[0].replace(BOLD, ''), 120)})"


def _is_in_line(ctx: Context, entry: Entry) -> bool:
    """Whether /undo comes to it: the caller's own changes, and for a GM, all but others' private ones."""
    return entry.user == ctx.user or (ctx.is_gm and not record_of(entry).private)


def _lost_since(ctx: Context, entry_id: int) -> Entry | None:
    """Given the latest change that can be taken back, a newer one that had [Undo] and has lost it."""
    drawn = ctx.store.journal.with_buttons(ctx.place.server, ctx.place.channel)
    for entry in takewhile(lambda each: each.id > entry_id, drawn):
        lost = not entry.undone and _is_in_line(ctx, entry)
        if lost and any(button.command == "undo reply" for button in buttons_of(entry)):
            return entry
    return None


def undo_latest(ctx: Context) -> None:
    changes = ctx.store.journal.undoable(ctx.place.server, ctx.place.channel, None if ctx.is_gm else ctx.user)
    entry = next((each for each in changes if _is_in_line(ctx, each)), None)
    changes.close()
    if lost := _lost_since(ctx, entry.id if entry else 0):
        raise Refusal(
            f"The latest change, {_described(ctx, lost)}, can no longer be taken back: "
            "it is too old, or someone involved has since erased their data."
        )
    if entry is None:
        raise Refusal("You have no change to take back in this channel. A roll by itself changes nothing.")
    _take_back(ctx, entry)


def undo_reply(ctx: Context, interaction: int) -> None:
    entry = ctx.store.journal.of_interaction(interaction)
    if entry is None or entry.undo is None:
        raise Refusal(
            "That has already been taken back." if entry and entry.undone else "That is too old to take back."
        )
    _take_back(ctx, entry)


def _blocked_by(ctx: Context, blocker: Entry | None) -> Refusal:
    if blocker is None:
        return Refusal("That can no longer be taken back: someone involved has since erased their data.")
    # What a GM did out of sight may be the work of a hidden NPC.
    unseen = record_of(blocker).as_gm and blocker.user != ctx.user and not (ctx.is_gm or _was_shown(blocker))
    which = "" if unseen else f": {_described(ctx, blocker)}"
    return Refusal(
        f"A later change touched the same fight or character{which}. That has to be taken back first."
    )


def _take_back(ctx: Context, entry: Entry) -> None:
    _check_rights(ctx, entry)
    images = _images(entry)
    if later := [revision for image in images if (revision := ctx.docs.revision(image)) != entry.id]:
        raise _blocked_by(ctx, ctx.store.journal.entry(max(later)))
    before = ctx.fight
    for image in images:
        ctx.docs.restore(image)
    headline(ctx, f"Taken back: {_described(ctx, entry)}")
    say(ctx, "The dice stay in the log." if entry.threw_dice else None)
    if (fight := ctx.fight) and fight.round and (before is None or before.stamp != fight.stamp):
        notices.announce(ctx, first=False)
    elif not _was_shown(entry) and not _drew_a_board(entry):
        # The channel never heard of the change, so it doesn't hear of this.
        ctx.draft.private = True
    if fight or before:
        notices.note_facts(ctx)
    ctx.store.journal.mark_undone(entry)
