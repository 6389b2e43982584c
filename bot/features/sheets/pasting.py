"""The ways in which a sheet's text comes in: typed, attached, or pasted into a box."""

from typing import Annotated

from bot.engine.context import Context
from bot.engine.parameters.values import Attachment, Paragraphs
from bot.engine.replies.blocks import OpenForm
from bot.store.buttons import Button, Call, Field, Form
from bot.text import Phrase, Refusal, Text
from bot.text.markup import clean

Stats = Annotated[str | None, Paragraphs(help="option.sheet-stats")]
SheetFile = Annotated[bytes | None, Attachment(help="option.sheet-file")]


def given_text(stats: str | None, file: bytes | None) -> str | None:
    if file is None:
        return stats
    if stats:
        raise Refusal(Text("sheet.stats-or-file"))
    try:
        return clean(file.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal(Text("sheet.not-utf-8")) from None


def paste_box(ctx: Context, call: Call, title: Phrase, game: str) -> OpenForm:
    field = Field("stats", Text("sheet.paste-here"), ctx.game(game).sheets.reader.example, long=True)
    return OpenForm(Button(Text("sheet.paste"), call, users=(ctx.user,), form=Form(title, (field,))))
