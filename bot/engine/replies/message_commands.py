"""What Undo and Details do when they are used on a message."""

from typing import Annotated

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.base import Earlier, Parameter
from bot.engine.presses import entry_of_button
from bot.engine.replies.blocks import Blocks
from bot.engine.secrets import stored_lines_as_blocks, view_button
from bot.store.buttons import UNDO, Call, buttons_of
from bot.store.journal import Entry
from bot.store.records import record_of
from bot.text import Phrase, Refusal, Text


class _Reply(Parameter):
    """Reads an interaction's id as the journal row of a command in this channel."""

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> Entry:
        entry = entry_of_button(ctx, typed)
        if entry is None or entry.channel != ctx.place.channel:
            raise Refusal(Text("message.unknown"))
        return entry


class UndoMessage(Action, command="undo message", listed=False):
    reply: Annotated[Entry, _Reply()]

    def run(self, ctx: Context) -> Blocks:
        if not any(button.call.command == UNDO for button in buttons_of(self.reply)):
            raise Refusal(Text("message.changed-nothing"))
        yield Call(UNDO, {"interaction": self.reply.interaction})


class Details(Action, command="details", audience="caller", listed=False):
    reply: Annotated[Entry, _Reply()]

    def run(self, ctx: Context) -> Blocks:
        record = record_of(self.reply)
        if record.keeps_something_for(ctx.user):
            yield view_button([self.reply.interaction]).call
        elif record.lines and (not record.private or self.reply.user == ctx.user):
            yield from stored_lines_as_blocks(
                record.seen_by(ctx.user, revealed=self.reply.revealed), record.tone
            )
        else:
            raise Refusal(Text("message.no-details"))
