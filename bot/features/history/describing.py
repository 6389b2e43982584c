"""Tells of an earlier command, in no more than its channel was shown."""

from bot.engine.approval import Apply
from bot.engine.context import Context
from bot.engine.replies.offering import UNDO
from bot.store.buttons import buttons_of
from bot.store.journal import Entry
from bot.store.records import record_of
from bot.text import Phrase, Text


def was_shown(entry: Entry) -> bool:
    record = record_of(entry)
    return bool(record.lines) and not record.private


def was_public(entry: Entry) -> bool:
    """A reply that only drew a board is, though it has no lines of its own."""
    return was_shown(entry) or any(
        each.call.command == UNDO and not each.private for each in buttons_of(entry)
    )


def described(ctx: Context, entry: Entry) -> Phrase:
    record = record_of(entry)
    action = ("[", record.pressed, "]") if record.pressed else ctx.app.actions[entry.command].title()
    named = Text("undo.whose", name=entry.user_name, action=action)
    if entry.channel != ctx.place.channel:
        return Text("undo.elsewhere", change=named)
    if not was_shown(entry):
        return named
    if record.posted_apart:
        named = Text("undo.whose-change", name=entry.user_name)
    # The first line of an [Apply] only says who pressed it.
    said = record.lines[:2][-1] if entry.command == Apply.command else record.lines[0]
    return Text("undo.which-said", change=named, said=said.phrase)
