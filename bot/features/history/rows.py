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

_A_SITTING = 6 * 60 * 60


class Row(NamedTuple):
    time: str
    player: str
    result: str
    label: str
    working: str
    dice: str
    status: str


def time_of(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="seconds")


def times(oldest_first: Iterable[float]) -> Iterator[Phrase]:
    """The date is given with the first, and again some hours later."""
    dated = None
    for at in oldest_first:
        needs_date = dated is None or abs(at - dated) > _A_SITTING
        if needs_date:
            dated = at
        yield moment(at, with_date=needs_date)


def row(ctx: Context, happening: Command | Event, most_lines: int | None = None) -> Row:
    """With `most_lines` it is in brief, with like results said once."""
    if isinstance(happening, Command):
        return command_row(happening, ctx.language, most_lines)
    player = happening.user_name or word(Text("privacy.someone"), ctx.language)
    result = word(edit_told(ctx, happening), ctx.language)
    status = word(Text("log.taken-back"), ctx.language) if happening.undone else ""
    return Row(time_of(happening.at), player, result, "", "", "", status)


def command_row(command: Command, language: str, most_lines: int | None = None) -> Row:
    lines, public = command.lines, command.public_lines
    if most_lines:
        lines, public = [*folded(lines)], [*folded(public)]
    said: dict[Role, list[str]] = {role: [] for role in Role}
    for line in lines[:most_lines]:
        said[Role.LINE if line.role is Role.WORKING else line.role].append(word(line.phrase, language))
    working = [*filter(None, said[Role.LINE])]
    # With no headline, each line is a result, as when several take damage. A GM's details repeat them.
    results = said[Role.HEADLINE] + said[Role.ROW] or working[: len(public) or None]
    if command.name == Apply.command:
        # Its headline may say only who agreed.
        results = [*dict.fromkeys(results + working[: sum(line.role is Role.LINE for line in public)])]
    events = [word(each, language) for each in command.events[:most_lines]]
    told = (each.removesuffix(word(Text("log.full-stop"), language)) for each in results + events)
    return Row(
        time=time_of(command.at),
        player=command.user_name,
        result=word(Text("list.semicolon"), language).join(told).replace(BOLD, "").replace(SCORING, ""),
        label=word(Text("list.comma"), language).join(said[Role.LABEL]),
        working=" | ".join(line for line in working if line not in results),
        dice=command.faces,
        status=word(Text(f"log.{command.status}"), language) if command.status else "",
    )


def edit_told(ctx: Context, event: Event) -> Phrase:
    edit = event.fact
    assert isinstance(edit, Edited)
    if edit.step:
        docs = ctx.docs if event.server == ctx.place.server else ctx.store.documents(event.server)
        campaign = docs.get(Campaign, event.campaign) or NO_CAMPAIGN
        return Text(f"log.step.{edit.step}", who=edit.name, campaign=campaign.name)
    old, new = [*edit.old, *_notes(edit.old_notes)], [*edit.new, *_notes(edit.new_notes)]
    difference: Phrase = ""
    if old and new:
        difference = Text("log.sheet", who=edit.name, old=commas(old), new=commas(new))
    elif old or new:
        difference = Text("log.added" if new else "log.removed", who=edit.name, entries=commas(old or new))
    return dotted(filter(None, [event.remark, difference]))


def _notes(text: str) -> list[Phrase]:
    return [(Text("sheet.text.note"), " ", quoted(" / ".join(text.splitlines())))] if text else []
