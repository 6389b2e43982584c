"""Descriptions of earlier commands, which give away no more than their readers saw."""

from bot.engine import logbook
from bot.engine.actions import title_of
from bot.engine.context import Context
from bot.engine.replies.repeats import folded
from bot.store.buttons import UNDO, buttons_of
from bot.store.journal import Entry
from bot.store.records import record_of
from bot.text import Phrase, Text, dotted

_LINES_QUOTED = 2


def was_shown(entry: Entry) -> bool:
    """Whether the channel saw any lines of the command's reply."""
    record = record_of(entry)
    return bool(record.lines) and not record.private


def was_public(entry: Entry) -> bool:
    """Whether the channel saw the command's reply, even one that only drew a board and has no lines."""
    return was_shown(entry) or any(
        each.call.command == UNDO and not each.private for each in buttons_of(entry)
    )


def describe_privately(ctx: Context, entry: Entry) -> Phrase:
    """Describe a command for a private reply, which may quote what the caller was told of their own change."""
    description = describe(ctx, entry)
    command = logbook.as_read_by(ctx.user, entry)
    if entry.user != ctx.user or command is None:
        return description
    lines = command.public_lines or command.lines
    if not lines:
        return description
    quote = dotted(line.phrase for line in lines[:_LINES_QUOTED])
    return Text("undo.which-said", change=description, said=quote)


def describe(ctx: Context, entry: Entry) -> Phrase:
    """Name a command and who gave it, with the first line of its reply if this channel saw that."""
    record = record_of(entry)
    action = ("[", record.pressed, "]") if record.pressed else title_of(ctx.app.actions, entry.command)
    description = Text("undo.whose", name=entry.user_name, action=action)
    if record.posted_apart and (record.pressed or was_shown(entry)):
        description = Text("undo.whose-change", name=entry.user_name)
    if entry.channel != ctx.place.channel:
        return Text("undo.elsewhere", change=description)
    if not was_shown(entry):
        return description
    first_line = folded(record.lines)[0]
    return Text("undo.which-said", change=description, said=first_line.phrase)
