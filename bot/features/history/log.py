"""/log, and its exports."""

from itertools import islice
from typing import Annotated

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.values import OneOf
from bot.engine.replies.blocks import Blocks, Headline, Line, Result
from bot.features.history.exports import FORMATS, log_file
from bot.features.history.rows import rows
from bot.store.buttons import Button
from bot.text import Text, code, joined, quoted
from bot.text.markup import clip, plain

RECENT = 15
_HUGE_ROW = 100_000
"""Characters of one record, past which wording it alone takes more than a moment."""
_MOST_LINES = 30
"""Of one command's. More than fit on its line of the list, and quicker to word than a card of 100."""


class Log(Action, command="log", audience="caller", outlasts_fight=True):
    export: Annotated[str | None, OneOf(FORMATS)] = None

    def run(self, ctx: Context) -> Blocks:
        yield from self._file(ctx, self.export) if self.export else self._latest(ctx)

    def _latest(self, ctx: Context) -> Blocks:
        # Some may be a hidden NPC's, which the caller doesn't see.
        entries = list(ctx.store.journal.log(ctx.place.server, ctx.place.channel, 4 * RECENT))
        newest_first = rows(ctx.slow.each(entries), ctx.user, ctx.language, _MOST_LINES)
        recent = islice(newest_first, RECENT)
        has_huge_row = any(len(entry.record or "") > _HUGE_ROW for entry in entries)
        latest = (ctx.slow(list, recent) if has_huge_row else list(recent))[::-1]
        yield Headline(Text("log.latest" if latest else "log.empty"))
        for row in latest:
            when = code(row.time[5:16].replace("T", " "))
            label = row.label and quoted(clip(row.label, 60))
            said = joined(filter(None, [when, clip(row.result, 180), label]), " ")
            yield Line(Text("log.with-status", entry=said, status=row.status) if row.status else said)
        if latest:
            yield from (Button(Text(f"log.as-{kind}"), Log.call(export=kind)) for kind in FORMATS)
        yield Result({"rolls": [plain(row.result) for row in latest]})

    def _file(self, ctx: Context, kind: str) -> Blocks:
        entries = ctx.store.journal.archive.log(ctx.place.server, ctx.place.channel)
        newest_first = rows(ctx.slow.each(entries), ctx.user, ctx.language)
        file, written = ctx.slow(log_file, newest_first, kind, ctx.request.file_limit, ctx.language)
        yield Headline(Text("log.exported", count=written))
        yield file
        yield Result({"rows": written})
