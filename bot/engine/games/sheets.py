"""A game's sheets: as text in and out, and how their ratings are bought."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from bot.dice import Dice
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks
from bot.model.character import Character, Counter
from bot.model.counters import counter_name
from bot.sheet_text.export import as_text
from bot.sheet_text.reader import SheetReader, SheetReading
from bot.sheet_text.spelling import Sections, counter_figures
from bot.store.buttons import Field
from bot.text import Phrase, commas

C = TypeVar("C", bound=Character)

_SHORT_SHEET = 1000


class SheetRolls(NamedTuple):
    """The rolls that a sheet's menus offer, each as it would be typed into /roll."""

    skills: Sequence[Phrase]
    attributes: Sequence[Phrase]
    """The attributes, and the saves in a game that has them."""
    untrained: Sequence[Phrase]


class Sheets(ABC, Generic[C]):
    """Reads a game's sheets from text, and gives their parts for display and export."""

    reader: type[SheetReader[C]]
    health_word: ClassVar[str]
    """The rating that `hp:` sets."""
    derived_words: ClassVar[tuple[str, ...]] = ()
    """The ratings whose figures `derived` gives."""

    @abstractmethod
    def rating_name(self, name: str) -> Phrase: ...

    @abstractmethod
    def sections(self, who: C) -> Sections: ...

    @abstractmethod
    def in_force(self, who: C) -> C:
        """Return the character with current attributes and skills in place of their bases, for display only."""

    @abstractmethod
    def derived(self, who: C) -> list[Phrase]:
        """Short entries, for the figures that follow from the ratings."""

    @abstractmethod
    def in_play(self, who: C) -> list[Phrase]:
        """The few figures that a fight calls for, to be shown beside their health."""

    @abstractmethod
    def rolls(self, who: C) -> SheetRolls: ...

    @abstractmethod
    def facts(self, who: C) -> dict[str, Any]:
        """Return the sheet as data, for the terminal's JSON."""

    @abstractmethod
    def fields(self, rating: str, specialties: Sequence[str]) -> Iterable[Field]:
        """Return the fields that ask for a missing rating. Each argument is a key of `from_answers`."""

    def level(self, who: C) -> int | None:
        """Return the character's level, in a game that has levels."""
        return None

    def from_answers(self, answers: Mapping[str, str]) -> str:
        """A form's answers, as the text of a sheet."""
        return "\n".join(f"{rating} {answer}" for rating, answer in answers.items())

    def entries(self, who: C) -> Sections:
        """The game's sections, and the counters."""
        return self.sections(who)._replace(counters=[_counter(who, *each) for each in who.counters.items()])

    def counters(self, who: C) -> list[Phrase]:
        """Return the counters for display, with their maximums worked out."""
        return [
            _counter(who, key, replace(each, most=who.most_of(each))) for key, each in who.counters.items()
        ]

    def ratings(self, who: C) -> Phrase:
        """Return the ratings and counters on one line, to be shown beside health."""
        entries, in_force = self.entries(who), self.sections(self.in_force(who))
        other = self._without(entries.other, self.health_word)
        return commas([*in_force.attributes, *in_force.skills, *other, *entries.counters])

    def other_figures(self, who: C) -> list[Phrase]:
        """Return the figures to be shown under health, with none repeated."""
        typed = self._without(self.sections(who).other, self.health_word, *self.derived_words)
        return [*typed, *self.derived(who)]

    def _without(self, entries: Sequence[Phrase], *ratings: str) -> list[Phrase]:
        names = [*map(self.rating_name, ratings)]
        return [each for each in entries if not (isinstance(each, tuple) and each[0] in names)]

    def export(self, who: C, language: str) -> str:
        return as_text(who, self.sections(who), language)

    def read(self, ctx: Context, who: C, text: str) -> SheetReading[C]:
        """Reads text onto a character. Nothing is saved."""
        (reading,) = try_readings(ctx, [who], text)
        if reading.refusal:
            raise reading.refusal
        return reading


def _counter(who: Character, key: str, counter: Counter) -> Phrase:
    return counter_name(key), " ", counter_figures(who, counter, key)


def exported(ctx: Context, who: Character) -> str:
    """Return a sheet as text. In a fight, its effects are written with the rounds that they have left."""
    if fight := ctx.fight_of(who):
        who = replace(who, effects=who.leaving_fight(fight.round).effects)
    return ctx.game(who).sheets.export(who, ctx.language)


def save(ctx: Context, reading: SheetReading[Any]) -> None:
    """Apply a reading's changes to the stored character."""
    for change in reading.changes:
        ctx.docs.apply(change)


def try_readings(
    ctx: Context, characters: Sequence[Character], text: str, dice: Dice | None = None
) -> list[SheetReading[Any]]:
    """Read text onto each character, keeping any refusal. After one, the rest of that game's are skipped."""
    readers = {who.game: ctx.game(who).sheets.reader for who in characters}

    def read() -> list[SheetReading[Any]]:
        readings: list[SheetReading[Any]] = []
        for game, reader in readers.items():
            of_game = [who for who in characters if who.game == game]
            readings += ctx.slow.each(reader.read_each(of_game, text, dice))
        return readings

    is_quick = len(text) * len(characters) <= _SHORT_SHEET
    return read() if is_quick else ctx.slow(read)


class Growth(ABC, Generic[C]):
    """How a game's characters buy their ratings."""

    payments: ClassVar[tuple[str, ...]] = ()
    """The ways to pay, if there are several. Each needs a `name.` message."""

    @abstractmethod
    def knows(self, typed: str) -> bool:
        """Whether the text names something that can be bought in this game."""

    @abstractmethod
    def offers(self, who: C | None) -> Iterable[Phrase]:
        """Return the ratings that a character could buy, each as it would be typed."""

    @abstractmethod
    def buy(self, ctx: Context, who: C, typed: str, ranks: int, pay: str | None) -> Blocks: ...
