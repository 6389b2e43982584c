"""A game's sheets, as text in and out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import replace

from bot.engine.context import Context
from bot.model.character import Character
from bot.sheet_text.reader import SheetReader
from bot.sheet_text.writing import Sections, as_text
from bot.store.buttons import Field
from bot.text import Phrase, commas

C = TypeVar("C", bound=Character)

_SHORT_SHEET = 1000


class Sheets(ABC, Generic[C]):
    reader: type[SheetReader[C]]
    health_word: ClassVar[str]
    """The rating that `hp:` sets."""

    @abstractmethod
    def rating_name(self, name: str) -> Phrase: ...

    @abstractmethod
    def sections(self, who: C) -> Sections: ...

    @abstractmethod
    def derived(self, who: C) -> list[Phrase]:
        """Lines of figures that follow from the ratings."""

    @abstractmethod
    def facts(self, who: C) -> dict[str, Any]:
        """For the terminal's JSON."""

    @abstractmethod
    def fields(self, rating: str, specialties: Sequence[str]) -> Iterable[Field]:
        """What a form asks for a missing rating. Each argument is a key of `from_answers`."""

    def from_answers(self, answers: Mapping[str, str]) -> str:
        """A form's answers, as the text of a sheet."""
        return "\n".join(f"{rating} {answer}" for rating, answer in answers.items())

    def ratings(self, who: C) -> Phrase:
        sections = self.sections(who)
        return commas([*sections.attributes, *sections.skills, *sections.other])

    def export(self, who: C, language: str) -> str:
        return as_text(who, self.sections(who), language)

    def read(self, ctx: Context, who: C, text: str) -> SheetReader[C]:
        """Reads text onto a character. Nothing is saved."""
        if (reading := self.try_reading(ctx, who, text)).refusal:
            raise reading.refusal
        return reading

    def try_reading(self, ctx: Context, who: C, text: str) -> SheetReader[C]:
        """The reader as far as it got, with whatever stopped it."""
        # For a new character, `made` differs each time that the command is run.
        undated = replace(who, made=0)

        def read() -> SheetReader[C]:
            return self.reader(undated).read(text)

        reading = read() if len(text) <= _SHORT_SHEET else ctx.slow.result((undated, text), read)
        reading.character = replace(reading.character, made=who.made)
        return reading
