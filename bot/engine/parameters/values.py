"""Parameters that stand for plain values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

import msgspec

from bot import limits
from bot.engine.actions import local_name
from bot.engine.context import App, Context
from bot.engine.parameters.base import Earlier, Parameter, Widget
from bot.engine.request import Person
from bot.notation.normalize import fold, measure, name_key, whole_number
from bot.text import LANGUAGES, Phrase, Refusal, Text, choices, thousands, word
from bot.text.markup import clean, clean_line, clip

_LARGEST = 10**limits.DIGITS - 1
_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}


class Paragraphs(Parameter):
    widget = "paragraphs"
    longest = limits.SHEET_BYTES

    def cleaned(self, typed: str) -> str:
        return clean(typed).strip("\n ")


@dataclass(frozen=True)
class Integer(Parameter):
    widget: ClassVar[Widget] = "integer"

    lowest: int = -_LARGEST
    highest: int = _LARGEST

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> float:
        return self.read(typed, name)

    def read(self, typed: str, name: Phrase) -> float:
        try:
            figure = whole_number(fold(typed)) if self.widget == "integer" else measure(fold(typed))
        except ValueError:
            figure = None
        if figure is None or " " in typed.lstrip("+-− "):
            raise Refusal(Text("option.not-a-number", name=name, typed=clip(typed, 30)))
        if not self.lowest <= figure <= self.highest:
            lowest, highest = thousands(self.lowest), thousands(self.highest)
            raise Refusal(Text("option.out-of-range", name=name, lowest=lowest, highest=highest))
        return figure


class Number(Integer):
    widget = "number"


@cache
def _spellings(values: tuple[str, ...]) -> Mapping[str, str]:
    """Map each value's name in every language to the value, since any language's names work for everyone."""
    names = {word(local_name(value), language): value for language in LANGUAGES for value in values}
    names |= {value: value for value in values}
    return {name_key(name): value for name, value in names.items()}


def _one_of(values: Sequence[str], typed: str, name: Phrase, shown: Sequence[str] = ()) -> str:
    found = _spellings(tuple(values)).get(name_key(typed))
    if found is None:
        allowed = choices(map(local_name, shown or values))
        raise Refusal(Text("option.not-a-choice", name=name, choices=allowed, typed=clip(typed, 30)))
    return found


class Boolean(Parameter):
    widget = "boolean"

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> bool:
        return _BOOLEANS[_one_of([*_BOOLEANS], typed, name, ("true", "false"))]


@dataclass(frozen=True)
class OneOf(Parameter):
    """One of a fixed list of values. Each value needs a `name.` message."""

    values: tuple[str, ...] = ()

    def fixed_choices(self, app: App) -> Sequence[str]:
        return self.values

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> str:
        return _one_of(self.fixed_choices(ctx.app), typed, name)


@dataclass(frozen=True)
class GameName(OneOf):
    help: str = "option.game"

    def fixed_choices(self, app: App) -> Sequence[str]:
        return tuple(app.games)


class User(Parameter):
    widget = "user"

    def store(self, value: Any) -> Any:
        return msgspec.to_builtins(value)

    def value(self, ctx: Context, given: Any, earlier: Earlier, name: Phrase) -> Person | None:
        if given is None:
            return None
        person = given if isinstance(given, Person) else msgspec.convert(given, Person)
        return Person(person.id, clean_line(person.name))


@dataclass(frozen=True)
class Attachment(Parameter):
    widget = "file"

    most_bytes: int = limits.SHEET_BYTES

    def check_size(self, size: int) -> None:
        """Refuse a file that is too large. An interface calls this before it fetches the file."""
        if size > self.most_bytes:
            raise Refusal(Text("option.file-too-large", most=self.most_bytes // 1000))

    def value(self, ctx: Context, given: Any, earlier: Earlier, name: Phrase) -> Any:
        self.check_size(len(given or b""))
        return given
