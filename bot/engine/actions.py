"""A command is a typed struct, declared once. A slash command, a button, a menu and a form all fill it in."""

from collections.abc import Iterable, Mapping
from dataclasses import MISSING, dataclass, fields
from typing import (
    Annotated,
    Any,
    ClassVar,
    NamedTuple,
    NoReturn,
    Self,
    dataclass_transform,
    get_origin,
    get_type_hints,
)

from bot.engine.context import Context
from bot.engine.parameters.base import Parameter, Stored
from bot.engine.replies.blocks import Audience, Block, Blocks, Notice
from bot.store.buttons import Call
from bot.text import Phrase, Refusal, Text, code, joined
from bot.text.markup import COMMAND


class Option(NamedTuple):
    """One field of an action."""

    command: str
    argument: str
    parameter: Parameter
    has_default: bool

    @property
    def name(self) -> str:
        """As it is typed. `with_` is `with`."""
        return self.parameter.option or self.argument.rstrip("_").replace("_", "-")

    @property
    def title(self) -> Text:
        return Text(self.parameter.title) if self.parameter.title else local_name(self.name)

    @property
    def help(self) -> Text:
        shared = self.parameter.help or self.parameter.usual_help
        return Text(shared or f"command.{self.command.replace(' ', '-')}.{self.name}")

    @property
    def required(self) -> bool:
        return not (self.has_default or self.parameter.has_default)


class BadArgument(Exception):
    """A refusal, with the option that caused it, so that its readings can stand in for that one."""

    def __init__(self, option: Option, refusal: Refusal | None) -> None:
        super().__init__(option.name)
        self.option = option
        self.refusal = refusal
        """None when it was left out."""


class Question(Refusal):
    """A refusal that offers other actions as buttons, of which the caller may pick one."""

    def __init__(self, sentence: Phrase, answers: Iterable[tuple[Phrase, Call]]) -> None:
        super().__init__(sentence)
        self.answers = tuple(answers)
        """Each one's label and action."""


class Unfinished(Refusal):
    """A refusal that is shown as blocks of its own, with the controls that carry on from there."""

    def __init__(self, *sentences: Phrase | None, blocks: Iterable[Block]) -> None:
        super().__init__(*sentences)
        self.blocks = tuple(blocks)


def local_name(word: str) -> Text:
    """A word of a command's name, an option's name, or a fixed choice, as each language has it."""
    return Text(f"name.{word}")


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Action:
    """Each field is annotated with its kind of `Parameter`. One that isn't can only be set by a button."""

    declared: ClassVar[list[type["Action"]]] = []

    command: ClassVar[str]
    _fields: ClassVar[dict[str, Option]]
    audience: ClassVar[Audience]
    listed: ClassVar[bool]
    """False for something that only a button does."""
    follows: ClassVar[bool]
    """It is a step of whatever action yields it, and so leaves the reply's audience alone."""
    gm: ClassVar[bool]
    claims: ClassVar[bool]
    """For a GM. In a channel with none, the caller begins a campaign, or is asked whether to."""
    in_fight: ClassVar[bool]
    outlasts_fight: ClassVar[bool]
    """Its buttons still work when the fight that they were drawn in is over."""
    rolls: ClassVar[bool]
    """It belongs in the log even when no die is thrown."""
    leaves_note: ClassVar[str]
    """The message, with the presser's `name`, that takes the place of its button once that has been pressed."""

    def __init_subclass__(
        cls,
        *,
        command: str = "",
        audience: Audience = "channel",
        listed: bool = True,
        follows: bool = False,
        gm: bool = False,
        claims: bool = False,
        in_fight: bool = False,
        outlasts_fight: bool = False,
        rolls: bool = False,
        leaves_note: str = "",
    ) -> None:
        """With no `command`, it is only a base for other actions."""
        dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)
        cls.command, cls.audience, cls.listed, cls.follows = (
            command,
            audience,
            listed and not follows,
            follows,
        )
        cls.gm, cls.claims, cls.in_fight, cls.outlasts_fight = gm or claims, claims, in_fight, outlasts_fight
        cls.rolls, cls.leaves_note = rolls, leaves_note
        if command:
            cls._fields = _declared_fields(cls)
            Action.declared.append(cls)

    def run(self, ctx: Context) -> Blocks:
        raise NotImplementedError

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        """Those that can be typed."""
        return tuple(each for each in cls._fields.values() if not isinstance(each.parameter, Stored))

    @classmethod
    def help(cls) -> Text:
        return Text(f"command.{cls.command.replace(' ', '-')}")

    @classmethod
    def title(cls) -> Phrase:
        return "/", joined(map(local_name, cls.command.split()), " ")

    @classmethod
    def hint(cls) -> Phrase:
        """The title, for a sentence that sends its reader there. On Discord it can be tapped."""
        return code((COMMAND, cls.title()))

    @classmethod
    def takes_unnamed_text(cls) -> bool:
        """Whether Discord puts text with no option's name in the first option. Otherwise it may drop it."""
        options = cls.options()
        return len(options) == 1 or (len(options) > 1 and options[0].required)

    @classmethod
    def usage(cls) -> Phrase:
        def shown(place: int, option: Option) -> Phrase:
            if place == 0 and cls.takes_unnamed_text():
                return ("<", option.title, ">") if option.required else ("[", option.title, "]")
            return (option.title, ":") if option.required else ("[", option.title, ":]")

        return joined([cls.title(), *map(shown, range(len(cls.options())), cls.options())], " ")

    @classmethod
    def call(cls, **arguments: Any) -> Call:
        """The action in waiting, for a button. Whatever is left out is asked for when it is pressed."""
        declared = cls._fields
        given = {name: value for name, value in arguments.items() if value is not None}
        return Call(
            cls.command, {name: declared[name].parameter.store(value) for name, value in given.items()}
        )

    @classmethod
    def read(cls, ctx: Context, arguments: Mapping[str, Any]) -> Self:
        """Fields are read in order, so that a default can depend on an earlier one."""
        values: dict[str, Any] = {}
        for name, option in cls._fields.items():
            try:
                value = option.parameter.value(ctx, arguments.get(name), values, option.title)
            except Refusal as refusal:
                raise BadArgument(option, refusal) from None
            if value is not None or option.parameter.has_default:
                values[name] = value
            elif option.required:
                raise BadArgument(option, None)
        return cls(**values)


class Actions(dict[str, type[Action]]):
    """By command. A stored button or row may name one that a later version has dropped."""

    def __missing__(self, command: str) -> NoReturn:
        raise Refusal(Text("press.retired"))


def title_of(actions: Mapping[str, type[Action]], command: str) -> Phrase:
    """That of a stored row's command."""
    return actions[command].title() if command in actions else f"/{command}"


def redrawn(ctx: Context, view: Call) -> Notice:
    """Brings the private view whose control was used up to date, whatever else the reply says."""
    return Notice(ctx.app.actions[view.command].read(ctx, view.arguments).run(ctx), private=True)


def _declared_fields(action: type[Action]) -> dict[str, Option]:
    hints = get_type_hints(action, include_extras=True)
    found = {}
    for field in fields(action):  # type: ignore[arg-type]
        hint = hints[field.name]
        parameter = hint.__metadata__[0] if get_origin(hint) is Annotated else Stored(hint)
        has_default = field.default is not MISSING or field.default_factory is not MISSING
        found[field.name] = Option(action.command, field.name, parameter, has_default)
    return found
