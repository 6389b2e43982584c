"""/privacy: a user's own data, on every server."""

from bot.commands.context import Context
from bot.commands.telling import headline
from bot.markup import bold, count
from bot.replies import exports
from bot.replies.message import Button, Facts, Message


def export(ctx: Context) -> None:
    archive, user, room = ctx.store.journal.archive, ctx.user, ctx.request.file_limit

    def write() -> tuple[Message, Facts]:
        file, commands = exports.personal_file(
            user, archive.documents_of(user), archive.entries_by(user), room
        )
        lines = [
            bold("Your data, from every server"),
            f"Your characters and macros, and your latest {count(commands, 'command')}.",
        ]
        return Message(lines, private=True, file=file), {"rows": commands}

    ctx.draft.later = write


def forget(ctx: Context) -> None:
    headline(ctx, "Erase everything that Eightup keeps about you?")
    ctx.draft.lines += [
        "That is your characters, macros and rolls, on every server. It can't be undone.",
        "To keep a copy, use `/privacy export` first.",
    ]
    ctx.draft.buttons.append(
        Button("Erase everything", "erase", style="danger", users=(ctx.user,), once="ever")
    )


def erase(ctx: Context) -> None:
    """The table does the erasing, in steps, before it lets this reply go."""
    headline(ctx, "Your characters, macros and rolls are erased")
    ctx.draft.erases_caller = True
