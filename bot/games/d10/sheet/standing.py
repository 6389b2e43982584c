"""Standing bonuses and condition points, as a sheet's text has them."""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from bot import limits
from bot.games.d10.rules.book import named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.conditions.table import KINDS, Points, spellings, title
from bot.games.d10.rules.declaration import Bonus
from bot.games.d10.rules.scopes import BROAD, SCOPES, scope_name
from bot.games.d10.syntax.vocabulary import names
from bot.notation.folding import whole_number
from bot.notation.phrases import Lexicon, translations
from bot.sheet_text.changes import Amount, SheetChange
from bot.sheet_text.cursor import Cursor
from bot.sheet_text.reader import SheetReader
from bot.sheet_text.words import SheetWords
from bot.text import Phrase, Refusal, Text, joined, signed

_BONUS, _ON = Text("d10.standing.bonus"), Text("d10.standing.on")
_COUNTERS = {"stacked": Text("d10.points.stacking"), "highest": Text("d10.points.non-stacking")}
_MOST_DICE = 100


@cache
def _scopes() -> Lexicon[str]:
    words = names("ATTRIBUTE", "SKILL", "SPECIALTY", "TASK", "FLAG")
    listed = ((spelling, words.find(spelling) or "") for spelling in words.spellings)
    own = ((spelling, scope) for scope in SCOPES for spelling in translations(scope_name(scope)))
    saves = (
        (spelling, name) for spelling in names("TASK").spellings if (name := names("TASK").find(spelling))
    )
    every = (*((scope, scope) for scope in BROAD), *saves, *listed, *own)
    return Lexicon((spelling, scope) for spelling, scope in every if scope in SCOPES)


@cache
def _small_words() -> Lexicon[str]:
    words = {"on": _ON, **_COUNTERS}
    return Lexicon((spelling, name) for name, text in words.items() for spelling in translations(text))


def _bonus_entry(bonus: Bonus) -> Phrase:
    kind = [named(bonus.type)] if bonus.type else []
    # 隐藏 is a Skill and also its Specialty, which brackets tell apart.
    is_plain = all(_scopes().find(each) == bonus.on for each in translations(scope_name(bonus.on)))
    scope = scope_name(bonus.on) if is_plain else ("(", scope_name(bonus.on), ")")
    return joined([_BONUS, signed(bonus.dice), *kind, _ON, scope], " ")


def _read_scope(cursor: Cursor) -> list[str]:
    if group := cursor.take("GROUP"):
        return [*filter(None, [names("SPECIALTY").find(group)])]
    return cursor.phrase(_scopes())


class SetBonus(SheetChange[D10Character], frozen=True, tag="d10.sheet.bonus"):
    """It replaces the one of its type and scope, and 0 removes that."""

    bonus: Bonus

    @property
    def subject(self) -> str:
        return f"bonus {self.bonus.type} {self.bonus.on}"

    def apply(self, who: D10Character) -> D10Character:
        bonus = self.bonus
        kept = [each for each in who.bonuses if (each.type, each.on) != (bonus.type, bonus.on)]
        if bonus.dice and len(kept) >= limits.STANDING_BONUSES:
            raise Refusal(Text("d10.standing.too-many", most=limits.STANDING_BONUSES))
        return replace(who, bonuses=(*kept, bonus) if bonus.dice else tuple(kept))

    def entry(self, who: D10Character, was: str) -> Phrase:
        return _bonus_entry(self.bonus)


def _read_bonus(reader: SheetReader[D10Character], name: str, cursor: Cursor) -> None:
    figure = cursor.take("SIGNED", "NUMBER")
    kind = next(iter(cursor.phrase(names("BONUS_TYPE"))), None)
    scopes = _read_scope(cursor) if cursor.phrase(_small_words()) == ["on"] else ["all"]
    if not (figure and scopes) or abs(dice := whole_number(figure)) > _MOST_DICE:
        raise Refusal(Text("d10.standing.write-like", most=_MOST_DICE))
    reader.write(SetBonus(reader.original.key, Bonus(dice, kind, scopes[0])))


def _usual_counter(kind: str) -> str:
    return "stacked" if KINDS[kind].stacks else "highest"


def _points_entry(kind: str, counter: str, points: int) -> Phrase:
    return title(kind), " ", points, (" ", _COUNTERS[counter]) if counter != _usual_counter(kind) else ""


class SetPoints(SheetChange[D10Character], frozen=True, tag="d10.sheet.points"):
    kind: str
    amount: Amount
    counter: str = ""
    """With none named, the figure is all the points of its kind."""

    @property
    def _counter(self) -> str:
        return self.counter or _usual_counter(self.kind)

    @property
    def subject(self) -> str:
        return f"{self.kind} {self._counter}"

    def apply(self, who: D10Character) -> D10Character:
        points = self.amount.onto(who.points_of(self.kind), title(self.kind))
        borne = who.points.get(self.kind, Points()) if self.counter else Points()
        return who.with_points(self.kind, replace(borne, **{self._counter: points}))

    def entry(self, who: D10Character, was: str) -> Phrase:
        return _points_entry(
            self.kind, self._counter, getattr(who.points.get(self.kind, Points()), self._counter)
        )


def _read_points(reader: SheetReader[D10Character], kind: str, cursor: Cursor) -> None:
    amount = reader.amount(kind, cursor, lambda who: who.points_of(kind))
    counter = next((each for each in cursor.phrase(_small_words()) if each in _COUNTERS), "")
    reader.write(SetPoints(reader.original.key, kind, amount, counter))


def _points_entries(who: D10Character) -> Iterator[Phrase]:
    for kind, points in who.points.items():
        for counter in dict.fromkeys([_usual_counter(kind), *_COUNTERS]):
            if figure := getattr(points, counter):
                yield _points_entry(kind, counter, figure)


BONUSES = SheetWords[D10Character](
    lambda: {"bonus": translations(_BONUS)}, _read_bonus, lambda who: map(_bonus_entry, who.bonuses)
)
POINTS = SheetWords[D10Character](
    lambda: {kind: spellings(kind) for kind in KINDS}, _read_points, _points_entries
)
