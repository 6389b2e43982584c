"""Commands and changes in words, as rows of a log."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from bot.engine.approval import Apply
from bot.engine.context import Context
from bot.engine.logbook import Command
from bot.engine.replies.repeats import folded
from bot.store.events import Edited, Event
from bot.store.records import Role
from bot.store.shapes import NO_CAMPAIGN, Campaign
from bot.text import Phrase, Text, commas, dotted, moment, quoted, word
from bot.text.markup import BOLD, SCORING

_SECONDS_BETWEEN_DATES = 6 * 60 * 60


class Row(NamedTuple):
    time: str
    player: str
    result: str
    label: str
    working: str
    dice: str
    status: str


def iso_time(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="seconds")


def timestamps(oldest_first: Iterable[float]) -> Iterator[Phrase]:
    """Yield each time, with its date if it is the first or some hours have passed since the last date."""
    dated = None
    for at in oldest_first:
        needs_date = dated is None or abs(at - dated) > _SECONDS_BETWEEN_DATES
        if needs_date:
            dated = at
        yield moment(at, with_date=needs_date)


def as_row(ctx: Context, happening: Command | Event, most_lines: int | None = None) -> Row:
    """Word a command or an event. With `most_lines`, a command is cut short and its repeats are folded."""
    if isinstance(happening, Command):
        return command_row(happening, ctx.language, most_lines)
    player = happening.user_name or word(Text("privacy.someone"), ctx.language)
    result = word(describe_edit(ctx, happening), ctx.language)
    status = word(Text("log.taken-back"), ctx.language) if happening.undone else ""
    return Row(iso_time(happening.at), player, result, "", "", "", status)


def command_row(command: Command, language: str, most_lines: int | None = None) -> Row:
    lines, public = command.lines, command.public_lines
    if most_lines:
        # A GM's details are folded apart from the public lines, which are counted below.
        public_end = len(public) if lines[: len(public)] == public else 0
        lines = [*folded(lines[:public_end]), *folded(lines[public_end:])]
        public = folded(public)
    texts: dict[Role, list[str]] = {role: [] for role in Role}
    for line in lines[:most_lines]:
        role = Role.LINE if line.role is Role.WORKING else line.role
        texts[role].append(word(line.phrase, language))
    working = [text for text in texts[Role.LINE] if text]
    results = texts[Role.HEADLINE] + texts[Role.ROW]
    if not results:
        # Each line is then a result, as when several take damage. A GM's details only repeat the public ones.
        results = working[: len(public)] if public else working
    if command.name == Apply.command:
        # The headline of an approval may say only who agreed.
        public_count = sum(line.role is Role.LINE for line in public)
        results = list(dict.fromkeys(results + working[:public_count]))
    events = [word(each, language) for each in command.events[:most_lines]]
    return Row(
        time=iso_time(command.at),
        player=command.user_name,
        result=_one_line(results + events, language),
        label=word(Text("list.comma"), language).join(texts[Role.LABEL]),
        working=" | ".join(line for line in working if line not in results),
        dice=command.faces,
        status=word(Text(f"log.{command.status}"), language) if command.status else "",
    )


def _one_line(sentences: Iterable[str], language: str) -> str:
    """Join sentences with semicolons, without their full stops or emphasis."""
    full_stop = word(Text("log.full-stop"), language)
    semicolon = word(Text("list.semicolon"), language)
    line = semicolon.join(sentence.removesuffix(full_stop) for sentence in sentences)
    return line.replace(BOLD, "").replace(SCORING, "")


def describe_edit(ctx: Context, event: Event) -> Phrase:
    edit = event.fact
    assert isinstance(edit, Edited)
    if edit.step:
        docs = ctx.docs if event.server == ctx.place.server else ctx.store.documents(event.server)
        campaign = docs.get(Campaign, event.campaign) or NO_CAMPAIGN
        return Text(f"log.step.{edit.step}", who=edit.name, campaign=campaign.name)
    old = [*edit.old, *_notes(edit.old_notes)]
    new = [*edit.new, *_notes(edit.new_notes)]
    difference: Phrase = ""
    if old and new:
        difference = Text("log.sheet", who=edit.name, old=commas(old), new=commas(new))
    elif new:
        difference = Text("log.added", who=edit.name, entries=commas(new))
    elif old:
        difference = Text("log.removed", who=edit.name, entries=commas(old))
    return dotted(filter(None, [event.remark, difference]))


def _notes(text: str) -> list[Phrase]:
    if not text:
        return []
    one_line = " / ".join(text.splitlines())
    return [(Text("sheet.text.note"), " ", quoted(one_line))]
