"""A sheet as its owner sees it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from bot.dice.terms import summed
from bot.engine import permissions
from bot.engine.context import Context
from bot.engine.replies.audiences import CALLER
from bot.engine.replies.blocks import Blocks, Line
from bot.features.effects.durations import how_long
from bot.model.character import Character
from bot.model.sources import Grant, Source
from bot.sheet_text.grants import words_of
from bot.sheet_text.reader import SheetReading
from bot.sheet_text.sources import count_and_switch
from bot.sheet_text.uses import use_entry, use_words
from bot.text import Phrase, Text, bold, clauses, code, commas, dotted, quoted, word
from bot.text.markup import clip, plain
from bot.text.rows import in_rows

HEADINGS = ("weapons", "attributes", "skills", "traits", "items", "working", "other", "notes")

_MOST_REMARKS = 5
_MOST_NOTES = 10
_NOTES_SHOWN = 600
_REMINDER_SHOWN = 120


def described(ctx: Context, who: Character) -> Blocks:
    yield from map(Line, laid_out(sections_of(ctx, who, ctx.language)))


def sections_of(
    ctx: Context, who: Character, language: str, *, notes: bool = False
) -> dict[str, list[Phrase]]:
    """Return the rows of each section that has any, starting with what changes in play."""
    game, fight = ctx.game(who), ctx.fight_of(who)
    attributes, skills, *_ = game.sheets.sections(game.sheets.in_force(who))
    effects = [
        clauses([who.describe(effect, _brief(who, effect.grants)), how_long(who, effect, fight)])
        for effect in who.effects
    ]
    in_play = game.sheets.in_play(who)
    already_shown = {re.split(" ?[(（]", word(each, language))[0] for each in who.afflictions}
    already_shown |= {word(each, language) for each in in_play}
    other = [each for each in game.sheets.other_figures(who) if word(each, language) not in already_shown]
    figures = [*in_rows(in_play, language), *in_rows(game.sheets.counters(who), language)]
    sections: dict[str, Iterable[Phrase]] = {
        "health": [game.health.gauge(who), *effects, *who.afflictions, *figures],
        "weapons": [_weapon(who, each) for each in who.sources if each.attack],
        "attributes": in_rows(attributes, language, most=3),
        "skills": in_rows(skills, language, most=3),
        "traits": _sources(who, "trait"),
        "items": _sources(who, "item"),
        "working": _workings(who),
        "other": in_rows(other, language),
        "notes": _notes(who) if notes else (),
    }
    listed = {section: [*rows] for section, rows in sections.items()}
    return {section: rows for section, rows in listed.items() if rows}


def heading(section: str) -> Text:
    return Text(f"sheet.section.{section}")


def laid_out(sections: Mapping[str, Sequence[Phrase]]) -> Iterator[Phrase]:
    for section, rows in sections.items():
        if section in HEADINGS:
            yield bold(heading(section))
        yield from rows


def worded(ctx: Context, row: Phrase, language: str) -> str:
    """Return a row as the plain text that the caller would read."""
    return plain(word(CALLER.settle(ctx, row) or "", language))


def _workings(who: Character) -> Iterator[Phrase]:
    """Yield the sum for each attribute or skill that a source has changed."""
    for name, changes in who.figures.changes.items():
        if changes and name in who.scopes and name in who.figures.ratings and name != "initiative":
            yield summed(who.figures.working(name, who.scopes[name]))


def _sources(who: Character, kind: str) -> Iterator[Phrase]:
    for source in who.named_sources:
        if source.kind == kind and not source.attack:
            line = _with_grants(who, (source.name, count_and_switch(source)), source.grants)
            yield dotted([line, code(use_entry(source.use))]) if source.use else line


def _weapon(who: Character, source: Source) -> Phrase:
    assert source.use is not None
    line = Text(
        "sheet.weapon-line", name=(source.name, count_and_switch(source)), words=code(use_words(source.use))
    )
    return dotted([line, words_of(who).written(source.grants)]) if source.grants else line


def _with_grants(who: Character, name: Phrase, grants: Sequence[Grant]) -> Phrase:
    return Text("sources.line", name=name, grants=_brief(who, grants)) if grants else name


def _brief(who: Character, grants: Sequence[Grant]) -> Phrase:
    """Return the grants in words, with long reminders clipped. An export has them whole."""
    return words_of(who).written([replace(grant, text=clip(grant.text, _REMINDER_SHOWN)) for grant in grants])


def remarks(reading: SheetReading[Any]) -> Blocks:
    """Point out whatever in a paste may not have been read as it was meant."""
    yield from map(Line, reading.doubts[:_MOST_REMARKS])
    if notes := reading.notes:
        shown = commas(quoted(_opening(line)) for line in notes[:_MOST_NOTES])
        yield Line(Text("sheet.kept", count=len(notes), lines=(shown, "…") if notes[_MOST_NOTES:] else shown))


def _opening(line: str) -> str:
    return re.sub(" [A-Za-z]+…$", "…", clip(line, 24))


def may_read_notes(ctx: Context, who: Character) -> bool:
    """Return whether the caller may read the sheet's notes.

    A player who runs an NPC needs its figures, and its notes may hold the plot.
    """
    return who.owner == ctx.user or ctx.is_gm or not permissions.runs(ctx, who)


def _notes(who: Character) -> Iterator[Phrase]:
    """Yield the start of the character's notes. An export has them whole."""
    yield from clip(who.notes, _NOTES_SHOWN).splitlines()
    if len(who.notes) > _NOTES_SHOWN:
        yield Text("sheet.more-notes")
