"""`Parameter`, the base class of every kind of option, and helpers for listing choices."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple

import msgspec

from bot import limits
from bot.engine.context import App, Context
from bot.notation.normalize import fold, name_key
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
    """Return the options that start with what was typed, and then those that contain it."""
    wanted = name_key(typed)
    found = [option for option in options if wanted in name_key(option)]
    return map(Choice, sorted(found, key=lambda option: not name_key(option).startswith(wanted)))


def matching_last(typed: str, options: Iterable[str]) -> Iterator[Choice]:
    """Complete the last item of a comma-separated list, keeping the earlier ones."""
    *done, last = map(str.strip, fold(typed).split(","))
    return (Choice(", ".join([*done, choice.value])) for choice in matching(last, options))


@dataclass(frozen=True, kw_only=True)
class Parameter:
    """An option that takes a line of text.

    Subclasses override `parse`, and `choices` if they can suggest any.
    """

    widget: ClassVar[Widget] = "text"
    takes_readings: ClassVar[bool] = False
    """The action parses this option itself, so the readings of its refusal are values for this option."""
    longest: ClassVar[int] = limits.EXPRESSION_LENGTH

    option: str = ""
    """The option's name, if it differs from the field's."""
    title: str = ""
    """The message key of the option's shown name, for an English word that needs its own translation here."""
    help: str = ""
    """The message key of the option's description, if several commands share it."""
    gives_away: Literal["nothing", "figures", "secret"] = "nothing"
    """What a bystander could learn from seeing the option typed. `figures` only matter for an NPC."""

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> Any:
        return typed

    def default(self, ctx: Context, earlier: Earlier) -> Any:
        return None

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        """Return suggestions, each of which replaces the whole field. `ctx.request.options` has the rest."""
        return ()

    def fixed_choices(self, app: App) -> Sequence[str]:
        """Return the only values that are accepted, or nothing if any may be typed."""
        return ()

    def store(self, value: Any) -> Any:
        """Return a value as a button stores it. A tree is stored as the text that parses back to it."""
        return value if isinstance(value, int | float) else str(value)

    @property
    def has_default(self) -> bool:
        """Whether the option may be left out, for `default` to work it out."""
        return type(self).default is not Parameter.default

    @property
    def usual_help(self) -> str:
        """The description that all parameters of this class share, used when `help` is empty."""
        return ""

    @property
    def completes(self) -> bool:
        return type(self).choices is not Parameter.choices

    def cleaned(self, typed: str) -> str:
        return clean_line(typed)

    def value(self, ctx: Context, given: Any, earlier: Earlier, name: Phrase) -> Any:
        """Return the value that the action gets, or None if the option was left out."""
        typed = "" if given is None else str(given)
        if len(typed) > limits.SHEET_BYTES:
            raise Refusal(Text("option.far-too-long", name=name, most=limits.SHEET_BYTES // 1000))
        typed = self.cleaned(typed)
        if not typed:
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
