"""A Virtue and a Vice, as a sheet's text has them."""

import re

from msgspec.structs import replace

from bot import limits
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.renewals import MORALS
from bot.notation.lexicon import translations
from bot.notation.postlexer import span
from bot.sheet_text.changes import SheetChange
from bot.sheet_text.cursor import SMALL_WORDS, Cursor
from bot.sheet_text.reader import SheetReader
from bot.sheet_text.spelling import QUOTED, in_quotes, out_of_quotes
from bot.sheet_text.words import SheetWords
from bot.text import Phrase, Refusal, Text

_QUOTED_NAME = re.compile(rf"[ :=]*({QUOTED})")


def title(moral: str) -> Text:
    return Text(f"d10.morals.{moral}")


def _entry(who: D10Character, moral: str) -> Phrase:
    name = who.morals.get(moral)
    shown = in_quotes(name) if name else Text("d10.morals.none")
    return title(moral), " ", shown


class SetMoral(SheetChange[D10Character], frozen=True, tag="d10.sheet.moral"):
    moral: str
    name: str
    """An empty name removes the Virtue or the Vice."""

    @property
    def subject(self) -> str:
        return self.moral

    def apply(self, who: D10Character) -> D10Character:
        morals = who.morals | {self.moral: self.name}
        return replace(who, morals={moral: name for moral, name in morals.items() if name})

    def entry(self, who: D10Character, was: str) -> Phrase:
        return _entry(who, self.moral)


def _take_name(reader: SheetReader[D10Character], cursor: Cursor) -> str | None:
    """Take a name in quotes, or else the words up to the next entry. Return None for a card's blank."""
    quoted = _QUOTED_NAME.match(cursor.text, span(cursor.last)[1])
    if quoted:
        while cursor and span(cursor.tokens[cursor.position])[0] < quoted.end():
            cursor.next()
        return out_of_quotes(quoted[1]).strip()
    start = cursor.position
    while cursor.take_word() and not reader.begin_entry(cursor.lookahead()):
        pass
    if cursor.position == start:
        return None
    name = cursor.typed(start, cursor.position)
    return "" if SMALL_WORDS["none"].find(name) else name


def _read(reader: SheetReader[D10Character], moral: str, cursor: Cursor) -> None:
    name = _take_name(reader, cursor)
    if name is None:
        return
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(Text("d10.morals.too-long", moral=title(moral), most=limits.NAME_LENGTH))
    reader.write(SetMoral(reader.original.key, moral, name))


VIRTUE_AND_VICE = SheetWords[D10Character](
    lambda: {moral: translations(title(moral)) for moral in MORALS},
    _read,
    lambda who: [_entry(who, moral) for moral in MORALS if moral in who.morals],
)
