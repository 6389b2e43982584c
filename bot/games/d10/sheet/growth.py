"""Specialties that are earned and not yet chosen: `free-specialties Athletics 2`."""

from msgspec.structs import replace

from bot import limits
from bot.games.d10.rules.book import named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.syntax.vocabulary import names
from bot.notation.phrases import translations
from bot.sheet_text.cursor import Cursor
from bot.sheet_text.reader import SheetReader
from bot.sheet_text.words import SheetWords
from bot.text import Phrase, Refusal, Text

_WORD = Text("d10.sheet.free-specialties")


def _entry(skill: str, count: int) -> Phrase:
    return _WORD, " ", named(skill), " ", count


def _read(reader: SheetReader[D10Character], name: str, cursor: Cursor) -> None:
    if not (found := cursor.phrase(names("SKILL"))):
        raise Refusal(Text("sheet.read.needs-skill", word=_WORD))
    who, skill = reader.character, found[0]
    count = reader.figure(name, cursor, who.free_specialties.get(skill, 0), 0, limits.SPECIALTIES, _WORD)
    owed = who.free_specialties | {skill: count}
    reader.character = replace(who, free_specialties={each: left for each, left in owed.items() if left})
    reader.note(f"{name} {skill}", _entry(skill, count))


FREE_SPECIALTIES = SheetWords[D10Character](
    lambda: {"free-specialties": translations(_WORD)},
    _read,
    lambda who: [_entry(*each) for each in who.free_specialties.items()],
)
