"""Tells of an earlier command, in no more than its readers were shown."""

from bot.engine import logbook
from bot.engine.actions import title_of
from bot.engine.context import Context
from bot.engine.replies.repeats import folded
from bot.store.buttons import UNDO, buttons_of
from bot.store.journal import Entry
from bot.store.records import record_of
from bot.text import Phrase, Text, dotted

_LINES_RECALLED = 2


def was_shown(entry: Entry) -> bool:
    record = record_of(entry)
    return bool(record.lines) and not record.private


def was_public(entry: Entry) -> bool:
    """A reply that only drew a board is, though it has no lines of its own."""
    return was_shown(entry) or any(
        each.call.command == UNDO and not each.private for each in buttons_of(entry)
    )


def recalled(ctx: Context, entry: Entry) -> Phrase:
    """For a private reply, which can repeat what the caller was told of their own private change."""
    change, read = described(ctx, entry), logbook.as_read_by(ctx.user, entry)
    said = (read.public_lines or read.lines) if read else []
    if entry.user != ctx.user or not said:
        return change
    return Text("undo.which-said", change=change, said=dotted(each.phrase for each in said[:_LINES_RECALLED]))


def described(ctx: Context, entry: Entry) -> Phrase:
    record = record_of(entry)
    action = ("[", record.pressed, "]") if record.pressed else title_of(ctx.app.actions, entry.command)
    named = Text("undo.whose", name=entry.user_name, action=action)
    if record.posted_apart and (record.pressed or was_shown(entry)):
        named = Text("undo.whose-change", name=entry.user_name)
    if entry.channel != ctx.place.channel:
        return Text("undo.elsewhere", change=named)
    if not was_shown(entry):
        return named
    said = next(folded(record.lines))
    return Text("undo.which-said", change=named, said=said.phrase)
