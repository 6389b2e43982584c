"""Specialties that are earned and not yet chosen: `free-specialties Athletics 2`."""

from msgspec.structs import replace

from bot import limits
from bot.games.d10.rules.book import named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.syntax.vocabulary import names
from bot.notation.lexicon import translations
from bot.sheet_text.amounts import take_amount
from bot.sheet_text.changes import Amount, SheetChange
from bot.sheet_text.cursor import Cursor
from bot.sheet_text.reader import SheetReader
from bot.sheet_text.words import SheetWords
from bot.text import Phrase, Refusal, Text

_WORD = Text("d10.sheet.free-specialties")


def _entry(skill: str, count: int) -> Phrase:
    return _WORD, " ", named(skill), " ", count


class OweSpecialties(SheetChange[D10Character], frozen=True, tag="d10.sheet.free-specialties"):
    skill: str
    amount: Amount

    @property
    def subject(self) -> str:
        return f"free-specialties {self.skill}"

    def apply(self, who: D10Character) -> D10Character:
        count = self.amount.onto(who.free_specialties.get(self.skill, 0), _WORD, 0, limits.SPECIALTIES)
        owed = who.free_specialties | {self.skill: count}
        return replace(who, free_specialties={skill: left for skill, left in owed.items() if left})

    def entry(self, who: D10Character, was: str) -> Phrase:
        return _entry(self.skill, who.free_specialties.get(self.skill, 0))


def _read(reader: SheetReader[D10Character], name: str, cursor: Cursor) -> None:
    if not (found := cursor.take_phrase(names("SKILL"))):
        raise Refusal(Text("sheet.read.needs-skill", word=_WORD))
    skill = found[0]
    amount = take_amount(reader, name, cursor, lambda who: who.free_specialties.get(skill), _WORD)
    reader.write(OweSpecialties(reader.original.key, skill, amount))


FREE_SPECIALTIES = SheetWords[D10Character](
    lambda: {"free-specialties": translations(_WORD)},
    _read,
    lambda who: [_entry(*each) for each in who.free_specialties.items()],
)
