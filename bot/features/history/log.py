"""/log: a session's recap, the commands behind it, a character's history, and their files."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import islice
from typing import Annotated

from bot import limits
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.logbook import Command, Logbook, Session, page
from bot.engine.parameters.characters import READABLE, CharacterName
from bot.engine.parameters.values import OneOf
from bot.engine.replies.blocks import Blocks, Headline, InPlace, Line, Result
from bot.engine.replies.messages import File
from bot.features.history.exports import FORMATS, first_that_fit, log_file, offer_next_part
from bot.features.history.recap import recap
from bot.features.history.rows import as_row, iso_time, timestamps
from bot.model.character import Character
from bot.store.buttons import Button
from bot.store.events import Edited, Event
from bot.store.journal import Rows
from bot.text import Phrase, Text, bold, channel, joined, quoted, word
from bot.text.markup import clip_words, plain

RECENT = 15
_FEWEST_UNDER_A_RECAP = 5
_SLOW_LINES = 300
"""A command with more lines than this is slow to word, and so is worded as slow work."""
_MOST_LINES = 30
"""How many of a command's lines are worded for the list, which has room for fewer still."""
_LONGEST_RESULT = 160
_LONGEST_LABEL = 60


class Log(Action, command="log", audience="caller", outlasts_fight=True):
    export: Annotated[str | None, OneOf(FORMATS)] = None
    who: Annotated[Character | None, CharacterName(READABLE, help="command.log.who")] = None
    last: int | None = None
    """The latest journal row to show."""

    def run(self, ctx: Context) -> Blocks:
        if self.export:
            yield from self._export(ctx, self.export)
        elif self.who:
            yield from Details(who=self.who).run(ctx)
        else:
            yield from self._recap(ctx)

    def _recap(self, ctx: Context) -> Blocks:
        book = Logbook(ctx)
        last = self.last or Rows().last
        session = book.session(last)
        if self.last is None and session.number > 1 and not any(_commands(book.happenings(session.rows))):
            # Between sessions, the last one is what there is to catch up on.
            session = book.session(session.rows.after)
        rows = session.rows._replace(last=self.last) if self.last else session.rows
        summary = recap(book, rows, ctx.language)
        room = max(_FEWEST_UNDER_A_RECAP, RECENT - len(summary.lines))
        latest, more = page(book.happenings(Rows(last=last)), room)
        if self.last:
            yield InPlace()
        if summary.lines:
            yield Headline(_title(session))
            yield from map(Line, [*summary.lines, "", bold(Text("log.lately"))])
        else:
            yield Headline(Text("log.lately" if latest else "log.empty"))
        yield from _list_lines(ctx, latest)
        if more:
            yield Button(Text("log.details"), Details.call(last=self.last))
        if summary.continues_at:
            yield Button(Text("log.earlier"), Log.call(last=summary.continues_at))
        elif session.number > 1:
            yield Button(Text("log.session", number=session.number - 1), Log.call(last=session.rows.after))
        if self.last:
            yield Button(Text("log.now"), Log.call(last=Rows().last))
        if latest:
            yield from _file_buttons(None)

    def _export(self, ctx: Context, kind: str) -> Blocks:
        file, written = ctx.slow(self._write_file, ctx, kind)
        yield Headline(Text("log.exported", count=written))
        yield file
        yield Result({"rows": written})

    def _write_file(self, ctx: Context, kind: str) -> tuple[File, int]:
        with ctx.store.snapshot() as store:
            book = Logbook(ctx, store=store)
            found = book.history(self.who, Rows()) if self.who else book.happenings(Rows())
            with closing(found):
                newest_first = (as_row(ctx, each) for each in islice(found, limits.EXPORT_ROWS))
                return log_file(newest_first, kind, ctx.request.file_limit, ctx.language)


class Details(Action, command="log details", audience="caller", listed=False, outlasts_fight=True):
    """A page of commands, or of one character's history."""

    who: Annotated[Character | None, CharacterName(READABLE)] = None
    last: int | None = None

    def run(self, ctx: Context) -> Blocks:
        book = Logbook(ctx)
        who = self.who
        rows = Rows(last=self.last or Rows().last)
        happenings = book.history(who, rows) if who else book.happenings(rows)
        latest, more = page(happenings, RECENT)
        if ctx.pressed:
            yield InPlace()
        yield Headline(Text("log.history", who=who) if who else Text("log.details"))
        yield from _list_lines(ctx, latest)
        if who and not latest:
            yield Line(Text("log.no-history" if who.owner else "log.no-sheet", who=who))
        if more:
            yield Button(Text("log.earlier"), Details.call(who=who, last=more))
        if who is None:
            yield Button(Text("log.recap"), Log.call(last=rows.last))
        elif any(_removed_text(each) for each in latest):
            yield Button(Text("log.removed-text"), RemovedText.call(who=who, last=rows.last))
        if latest:
            yield from _file_buttons(who)


class RemovedText(Action, command="removed text", audience="caller", listed=False, outlasts_fight=True):
    """Exports the full text that edits removed from a sheet, newest first. The log shows only its start."""

    who: Annotated[Character, CharacterName(READABLE)]
    last: int
    part: int = 1

    def run(self, ctx: Context) -> Blocks:
        offered: list[int] = []
        kept = first_that_fit(self._passages(ctx, offered), ctx.request.file_limit)
        yield Headline(Text("log.removed-from", who=self.who))
        yield File("removed.txt", b"\n\n".join(kept) + b"\n")
        if len(offered) > len(kept):
            rest = RemovedText.call(who=self.who, last=offered[-1], part=self.part + 1)
            yield from offer_next_part(self.part, rest)

    def _passages(self, ctx: Context, offered: list[int]) -> Iterable[bytes]:
        """Yield each edit's removed text, and add its journal row to `offered`."""
        for event in Logbook(ctx).history(self.who, Rows(last=self.last)):
            if removed := _removed_text(event):
                offered.append(event.entry)
                heading = (iso_time(event.at), " ", event.user_name or Text("privacy.someone"))
                yield plain(word(joined([heading, *removed], "\n"), ctx.language)).encode()


def _removed_text(happening: Command | Event) -> list[Phrase]:
    if isinstance(happening, Event) and isinstance(happening.fact, Edited):
        return [text for text in (*happening.fact.old, happening.fact.old_notes) if text]
    return []


def _commands(happenings: Iterable[Command | Event]) -> Iterable[Command]:
    return (each for each in happenings if isinstance(each, Command))


def _title(session: Session) -> Phrase:
    if session.is_over:
        return Text("log.session", number=session.number)
    return Text("log.this-session" if session.number > 1 else "log.so-far")


def _file_buttons(who: Character | None) -> Blocks:
    for kind in FORMATS:
        yield Button(Text(f"log.as-{kind}"), Log.call(export=kind, who=who))


def _list_lines(ctx: Context, newest_first: Sequence[Command | Event]) -> Blocks:
    happenings = newest_first[::-1]
    lazy_rows = (as_row(ctx, each, _MOST_LINES) for each in ctx.slow.each(happenings))
    is_slow = any(len(command.lines) > _SLOW_LINES for command in _commands(happenings))
    rows = ctx.slow(list, lazy_rows) if is_slow else list(lazy_rows)
    times = timestamps(each.at for each in happenings)
    for when, happening, row in zip(times, happenings, rows, strict=True):
        parts: list[Phrase] = [when, clip_words(row.result, _LONGEST_RESULT)]
        if row.label:
            parts.append(quoted(clip_words(row.label, _LONGEST_LABEL)))
        if isinstance(happening, Event):
            parts.append(Text("log.by", name=row.player))
        elif happening.channel != ctx.place.channel:
            parts.append(channel(happening.channel))
        line = joined(parts, " ")
        if row.status:
            line = Text("log.with-status", entry=line, status=row.status)
        yield Line(line)
    yield Result({"rolls": [plain(row.result) for row in rows]})
