"""A sheet's sections as editable lines of text, and the changes that edited lines make."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from bot.engine.context import Context
from bot.engine.games.sheets import save
from bot.model.character import Character
from bot.model.sources import Source
from bot.notation.normalize import name_key
from bot.sheet_text.changes import AddNotes, DropCounter, SetCounter
from bot.sheet_text.export import counter_entry
from bot.sheet_text.marks import Erase, marks
from bot.sheet_text.reader import SheetReading
from bot.sheet_text.sources import DropSource, SetSource, SetWeapon, held_entry
from bot.sheet_text.uses import check_use
from bot.text import Refusal, Text, word
from bot.text.markup import clip, plain

RATINGS = ("attributes", "skills", "other")
SOURCES = ("weapons", "traits", "items")
SECTIONS = (*RATINGS, *SOURCES, "counters", "notes")


class Entry(NamedTuple):
    line: str
    name: str = ""
    """The name of the line's trait, item or counter."""


def section_of(source: Source) -> str:
    return "weapons" if source.attack else f"{source.kind}s"


def entries_of(ctx: Context, who: Character, section: str) -> list[Entry]:
    if section == "notes":
        return [Entry(line) for line in who.notes.splitlines()]
    if section == "counters":
        named = [(counter_entry(who, name), name) for name in who.counters]
    elif section in SOURCES:
        named = [
            (held_entry(who, each), each.name) for each in who.named_sources if section_of(each) == section
        ]
    else:
        named = [(entry, "") for entry in getattr(ctx.game(who).sheets.sections(who), section)]
    return [Entry(plain(word(entry, ctx.language)), name) for entry, name in named]


def rewrite(ctx: Context, who: Character, section: str, shown: Sequence[Entry], lines: Sequence[str]) -> None:
    """Save the edited lines of any section but the notes.

    Lines that were left alone aren't read again, so whatever changed while the box was open stands.
    """
    gone = [entry for entry in shown if entry.line.strip() not in lines]
    untouched = {entry.line.strip() for entry in shown}
    fresh = [line for line in lines if line not in untouched]
    if section in RATINGS:
        _erase_ratings(ctx, who, [entry.line for entry in gone], fresh)
    else:
        changes = read_entries(ctx, who, fresh).changes if fresh else []
        for drop in _drops(who, section, [entry.name for entry in gone], changes):
            ctx.docs.apply(drop)
    if fresh:
        save(ctx, read_entries(ctx, ctx.current(who), fresh))
    if section == "skills":
        _check_uses(ctx.current(who))


def read_entries(ctx: Context, who: Character, lines: Iterable[str]) -> SheetReading[Any]:
    """Read lines as sheet entries.

    Prose is refused, since a mistyped line would otherwise take the old one away and become a note.
    """
    reading = ctx.game(who).sheets.read(ctx, who, "\n".join(lines))
    for change in reading.changes:
        if isinstance(change, AddNotes) and change.lines:
            raise Refusal(Text("edit.not-an-entry", line=clip(change.lines[0], 60)))
    return reading


def rewrite_notes(
    ctx: Context, who: Character, shown: Sequence[Entry], start: int, lines: Sequence[str]
) -> None:
    """Replace the page of notes that began at line `start`. Other pages may hold the same lines."""
    old, page = who.notes.splitlines(), [entry.line for entry in shown]
    if page and old[start : start + len(page)] == page:
        later = old[start + len(page) :]
    else:
        # The notes changed while the box was open, so the page's lines can be known only by their text.
        rewritten = set(page)
        start = next((place for place, line in enumerate(old) if line in rewritten), len(old))
        later = [line for line in old[start:] if line not in rewritten]
    ctx.docs.apply(AddNotes(who.key, (*old[:start], *lines, *later), afresh=True))


def _erase_ratings(ctx: Context, who: Character, gone: Sequence[str], fresh: Sequence[str]) -> None:
    """Erase whatever the old lines set and the new lines don't."""
    if not gone:
        return
    blank = type(who)(key=who.key, name=who.name)
    before = read_entries(ctx, blank, gone).character
    after = read_entries(ctx, blank, fresh).character if fresh else blank
    grants = tuple(each for each in before.sheet_grants if each not in after.sheet_grants)
    ctx.docs.apply(Erase(who.key, tuple(sorted(marks(before) - marks(after))), grants))


def _drops(
    who: Character, section: str, gone: Sequence[str], changes: Sequence[object]
) -> Iterator[DropCounter | DropSource]:
    """Yield a drop for each removed counter or source. One that a new line only changes stays."""
    for name in gone:
        if section == "counters":
            if not any(
                isinstance(each, SetCounter) and each.name == name and each.afresh for each in changes
            ):
                yield DropCounter(who.key, name)
        elif (old := who.source(name)) and not any(_replaces(each, old) for each in changes):
            yield DropSource(who.key, name)


def _replaces(change: object, old: Source) -> bool:
    """Return whether the change covers every part of the old source, so that no part lingers."""
    if not isinstance(change, SetSource | SetWeapon) or name_key(change.name) != name_key(old.name):
        return False
    if isinstance(change, SetWeapon):
        return not (old.grants or old.is_consumable or old.off)
    leaves_grants = change.grants is None and bool(old.grants or old.use)
    leaves_count = change.count is None and old.is_consumable
    leaves_off = change.off is None and old.off
    return change.kind == old.kind and not (leaves_grants or leaves_count or leaves_off)


def _check_uses(who: Character) -> None:
    """Refuse to remove a custom skill while a weapon is rolled with it."""
    for source in who.sources:
        if source.use:
            check_use(who, source.name, source.use)
