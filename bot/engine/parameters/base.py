"""What every kind of parameter does."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple

import msgspec

from bot import limits
from bot.engine.context import App, Context
from bot.notation.folding import fold, name_key
from bot.text import Phrase, Refusal, Text
from bot.text.markup import clean_line

Widget = Literal["text", "paragraphs", "integer", "number", "boolean", "user", "file"]
Earlier = Mapping[str, Any]
"""The fields that have been read so far."""


class Choice(NamedTuple):
    """Something to type, which autocomplete and menus offer."""

    value: str
    hint: Phrase = ""


def matching(typed: str, options: Iterable[str]) -> Iterator[Choice]:
    """Those that start with what was typed, then those that hold it."""
    wanted = name_key(typed)
    found = [option for option in options if wanted in name_key(option)]
    return map(Choice, sorted(found, key=lambda option: not name_key(option).startswith(wanted)))


def matching_last(typed: str, options: Iterable[str]) -> Iterator[Choice]:
    """For a list: its last item is completed, and the rest are kept."""
    *done, last = map(str.strip, fold(typed).split(","))
    return (Choice(", ".join([*done, choice.value])) for choice in matching(last, options))


@dataclass(frozen=True, kw_only=True)
class Parameter:
    """A line of text. Subclasses override `parse`, and `choices` if they can suggest any."""

    widget: ClassVar[Widget] = "text"
    takes_readings: ClassVar[bool] = False
    """It is parsed by the handler, so the readings of the handler's refusal stand in for it."""
    longest: ClassVar[int] = limits.EXPRESSION_LENGTH

    option: str = ""
    """Its name, where the field's won't do."""
    title: str = ""
    """The key of its name as shown, where the same English word is something else in another command."""
    help: str = ""
    """The key of its description, for one that several commands share."""
    gives_away: Literal["nothing", "figures", "secret"] = "nothing"
    """What a bystander could learn from seeing it typed. `figures` only matter if they are an NPC's."""

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> Any:
        return typed

    def default(self, ctx: Context, earlier: Earlier) -> Any:
        return None

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        """Picking one replaces the whole field. `ctx.request.options` has the other options so far."""
        return ()

    def fixed_choices(self, app: App) -> Sequence[str]:
        """If there are any, nothing else is accepted."""
        return ()

    def store(self, value: Any) -> Any:
        """As a button keeps it. A tree is kept as the text that parses back to it."""
        return value if isinstance(value, int | float) else str(value)

    @property
    def has_default(self) -> bool:
        """Whether it may be left out, for `default` to work it out."""
        return type(self).default is not Parameter.default

    @property
    def usual_help(self) -> str:
        """Stands in for `help`, where all parameters of a kind can share a description."""
        return ""

    @property
    def completes(self) -> bool:
        return type(self).choices is not Parameter.choices

    def cleaned(self, typed: str) -> str:
        return clean_line(typed)

    def value(self, ctx: Context, given: Any, earlier: Earlier, name: Phrase) -> Any:
        """What the action gets. None means that it was left out."""
        if len(typed := "" if given is None else str(given)) > limits.SHEET_BYTES:
            raise Refusal(Text("option.far-too-long", name=name, most=limits.SHEET_BYTES // 1000))
        if not (typed := self.cleaned(typed)):
            return self.default(ctx, earlier)
        if len(typed) > self.longest:
            raise Refusal(Text("option.too-long", name=name, most=self.longest))
        value = self.parse(ctx, typed, earlier, name)
        if value is not False:
            ctx.typed_figures |= self.gives_away == "figures"
            ctx.typed_a_secret |= self.gives_away == "secret"
        return value


@dataclass(frozen=True)
class Stored(Parameter):
    """A field that only a button sets."""

    shape: Any

    def store(self, value: Any) -> Any:
        return msgspec.to_builtins(value)

    def value(self, ctx: Context, given: Any, earlier: Earlier, name: Phrase) -> Any:
        return None if given is None else msgspec.convert(given, self.shape)
