"""The ways in which a sheet's text comes in: typed, attached, or pasted into a box."""

from typing import Annotated

from bot import limits
from bot.engine.context import Context
from bot.engine.parameters.values import Attachment, Paragraphs
from bot.engine.replies.blocks import OpenForm
from bot.sheet_text.files import Tab, file_tabs
from bot.store.buttons import Button, Call, Field, Form
from bot.text import Phrase, Refusal, Text

Stats = Annotated[str | None, Paragraphs(help="option.sheet-stats")]
SheetFile = Annotated[bytes | None, Attachment(limits.FILE_BYTES, help="option.sheet-file")]


def given_tabs(ctx: Context, stats: str | None, file: bytes | None) -> list[Tab] | None:
    if file is None:
        return None if stats is None else [Tab("", stats)]
    if stats:
        raise Refusal(Text("sheet.stats-or-file"))
    return ctx.slow(file_tabs, file)


def given_text(ctx: Context, stats: str | None, file: bytes | None) -> str | None:
    tabs = given_tabs(ctx, stats, file)
    return None if tabs is None else "\n".join(tab.text for tab in tabs)


def paste_box(ctx: Context, call: Call, title: Phrase, game: str) -> OpenForm:
    field = Field("stats", Text("sheet.paste-here"), ctx.game(game).sheets.reader.example, long=True)
    form = Form(title, (field,), file="file")
    return OpenForm(Button(Text("sheet.paste"), call, users=(ctx.user,), form=form))
