"""The checks on undo and redo: the caller's rights, and limits and names for whatever comes back."""

from itertools import takewhile

from bot import limits
from bot.engine import permissions
from bot.engine.context import Context
from bot.features.history.descriptions import describe, was_public
from bot.model.character import Character
from bot.notation.normalize import name_key
from bot.store.edits import edits_of
from bot.store.journal import Entry
from bot.store.records import record_of
from bot.store.shapes import Encounter, Macro
from bot.text import Refusal, Text


def check_rights(ctx: Context, entry: Entry) -> None:
    """Refuse unless the caller may undo or redo this row. Their rights now count, not those they had then."""
    if entry.user != ctx.user:
        if not ctx.is_gm:
            raise Refusal(Text("undo.theirs-or-gms", name=entry.user_name))
        if not _within_gms_reach(ctx, entry):
            raise Refusal(Text("undo.theirs", name=entry.user_name, change=describe(ctx, entry)))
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
    """Whether a GM may undo another's row: anything but a macro, a mere choice or an unshared sheet."""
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
    """Whether this row began the current turn, and someone else has acted in public since."""
    if ctx.fight is None or ctx.fight.stamp != entry.id:
        return False
    journal = ctx.store.journal
    server, channel = ctx.place.server, ctx.place.channel
    for newest_first in (
        journal.log(server, channel, limits.UNDO_DEPTH),
        journal.undoable(server, channel, None),
    ):
        for later in takewhile(lambda each: each.id > entry.id, newest_first):
            if later.user != ctx.user and not later.undone and was_public(later):
                return True
    return False


def check_limits(ctx: Context) -> None:
    """Refuse if the documents that have come back put their owner over a limit."""
    restored = [after for before, after in ctx.docs.changes() if before is None]
    sheets = [each for each in restored if isinstance(each, Character) and each.owner]
    for owner, is_entry in {(who.owner, who.entry) for who in sheets}:
        count = sum(who.entry == is_entry for who in ctx.docs.owned(Character, owner))
        if is_entry:
            _check_count(count, limits.ENTRIES, "npc.too-many")
        else:
            _check_count(count, limits.CHARACTERS, "sheet.too-many")
    for owner in {each.owner for each in restored if isinstance(each, Macro)}:
        _check_count(len(ctx.docs.owned(Macro, owner)), limits.MACROS, "macro.too-many")
    for owner in {each.owner for each in restored if isinstance(each, Encounter)}:
        _check_count(len(ctx.docs.owned(Encounter, owner)), limits.ENCOUNTERS, "encounter.too-many")


def check_names(ctx: Context, row: int) -> None:
    """Refuse if a name that has come back was given to another of its owner's characters after `row`."""
    returning = {}
    for before, after in ctx.docs.changes():
        if isinstance(after, Character) and after.owner and _owner_and_name(after) != _owner_and_name(before):
            returning[_owner_and_name(after)] = after
    for owner in {who.owner for who in returning.values()}:
        for other in ctx.docs.owned(Character, owner):
            who = returning.get(_owner_and_name(other))
            # Copies in different campaigns share a name.
            is_namesake = who and who.key != other.key and who.campaign == other.campaign
            if is_namesake and ctx.docs.revision_of(other) > row:
                raise Refusal(Text("undo.name-taken", name=other.name))


def _owner_and_name(who: object) -> tuple[str, str] | None:
    return (who.owner, name_key(who.name)) if isinstance(who, Character) else None


def _check_count(count: int, most: int, refusal: str) -> None:
    if count > most:
        raise Refusal(Text(refusal, most=most))
