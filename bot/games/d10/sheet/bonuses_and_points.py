"""Standing bonuses and condition points, as a sheet's text has them."""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from bot import limits
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.conditions.table import KINDS, Points, spellings, title
from bot.games.d10.sheet import grants
from bot.games.d10.syntax.vocabulary import names
from bot.model.sources import BONUS, Grant
from bot.notation.lexicon import Lexicon, translations
from bot.notation.normalize import whole_number
from bot.sheet_text.amounts import take_amount
from bot.sheet_text.changes import Amount, SheetChange
from bot.sheet_text.cursor import Cursor
from bot.sheet_text.grants import words_of
from bot.sheet_text.reader import SheetReader
from bot.sheet_text.words import SheetWords
from bot.text import Phrase, Refusal, Text

_BONUS, _ON = Text("d10.standing.bonus"), Text("d10.standing.on")
_COUNTERS = {
    "stacked": Text("d10.points.stacking"),
    "highest": Text("d10.points.non-stacking"),
    "endured": Text("d10.points.endured"),
}
_MOST_DICE = 100


@cache
def _small_words() -> Lexicon[str]:
    words = {"on": _ON, **_COUNTERS}
    return Lexicon((spelling, name) for name, text in words.items() for spelling in translations(text))


def _bonus_entry(who: D10Character, bonus: Grant) -> Phrase:
    return _BONUS, " ", words_of(who).written([bonus])


def _bonus_entries(who: D10Character) -> list[Phrase]:
    return [_bonus_entry(who, each) for each in who.sheet_grants if each.kind == BONUS]


def _read_scope(cursor: Cursor) -> list[str]:
    group = cursor.take("GROUP")
    if group is None:
        return cursor.take_phrase(grants.scopes())
    specialty = names("SPECIALTY").find(group)
    return [specialty] if specialty else []


class SetBonus(SheetChange[D10Character], frozen=True, tag="d10.sheet.bonus"):
    """Sets the standing bonus of one type and scope. An amount of 0 removes it."""

    bonus: Grant

    @property
    def subject(self) -> str:
        return f"bonus {self.bonus.type} {self.bonus.on}"

    def apply(self, who: D10Character) -> D10Character:
        bonus = self.bonus
        kept = [each for each in who.sheet_grants if replace(each, amount=bonus.amount) != bonus]
        if bonus.amount and sum(each.kind == BONUS for each in kept) >= limits.STANDING_BONUSES:
            raise Refusal(Text("d10.standing.too-many", most=limits.STANDING_BONUSES))
        return who.with_sheet_grants([*kept, bonus] if bonus.amount else kept)

    def entry(self, who: D10Character, was: str) -> Phrase:
        return _bonus_entry(who, self.bonus)


def _read_bonus(reader: SheetReader[D10Character], name: str, cursor: Cursor) -> None:
    figure = cursor.take("SIGNED", "NUMBER")
    kind = next(iter(cursor.take_phrase(names("BONUS_TYPE"))), "")
    scopes = _read_scope(cursor) if cursor.take_phrase(_small_words()) == ["on"] else ["all"]
    dice = whole_number(figure) if figure else 0
    if not (figure and scopes) or abs(dice) > _MOST_DICE:
        raise Refusal(Text("d10.standing.write-like", most=_MOST_DICE))
    reader.write(SetBonus(reader.original.key, Grant(BONUS, scopes[0], dice, kind)))


def _usual_counter(kind: str) -> str:
    return "stacked" if KINDS[kind].stacks else "highest"


def _points_entry(kind: str, counter: str, points: int) -> Phrase:
    entry = title(kind), " ", points
    if counter == _usual_counter(kind):
        return entry
    return entry, " ", _COUNTERS[counter]


class SetPoints(SheetChange[D10Character], frozen=True, tag="d10.sheet.points"):
    kind: str
    amount: Amount
    counter: str = ""
    """The field of `Points` to set. If it is empty, the figure replaces all the points of its kind."""

    @property
    def _counter(self) -> str:
        return self.counter or _usual_counter(self.kind)

    @property
    def subject(self) -> str:
        return f"{self.kind} {self._counter}"

    def apply(self, who: D10Character) -> D10Character:
        old = who.points.get(self.kind, Points())
        figure = self.amount.onto(old.borne, title(self.kind))
        kept = old if self.counter else Points()
        return who.with_points(self.kind, replace(kept, **{self._counter: figure}))

    def entry(self, who: D10Character, was: str) -> Phrase:
        points = who.points.get(self.kind, Points())
        return _points_entry(self.kind, self._counter, getattr(points, self._counter))


def _read_points(reader: SheetReader[D10Character], kind: str, cursor: Cursor) -> None:
    amount = take_amount(reader, kind, cursor, lambda who: who.points.get(kind, Points()).borne)
    counter = next((each for each in cursor.take_phrase(_small_words()) if each in _COUNTERS), "")
    reader.write(SetPoints(reader.original.key, kind, amount, counter))


def _points_entries(who: D10Character) -> Iterator[Phrase]:
    for kind, points in who.points.items():
        for counter in dict.fromkeys([_usual_counter(kind), *_COUNTERS]):
            if figure := getattr(points, counter):
                yield _points_entry(kind, counter, figure)


BONUSES = SheetWords[D10Character](lambda: {"bonus": translations(_BONUS)}, _read_bonus, _bonus_entries)
POINTS = SheetWords[D10Character](
    lambda: {kind: spellings(kind) for kind in KINDS}, _read_points, _points_entries
)
