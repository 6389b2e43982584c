"""The base class of every command. A slash command, a button, a menu and a form all fill in one `Action`."""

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
    name: str
    """The name as it is typed: the field `with_` is the option `with`."""
    title: Text
    parameter: Parameter
    required: bool

    @property
    def help(self) -> Text:
        shared = self.parameter.help or self.parameter.usual_help
        return Text(shared or f"command.{self.command.replace(' ', '-')}.{self.name}")


class BadArgument(Exception):
    """An option was refused or left out. The option is kept so that a button can supply a better value."""

    def __init__(self, option: Option, refusal: Refusal | None) -> None:
        super().__init__(option.name)
        self.option = option
        self.refusal = refusal
        """None if the option was left out."""


class Question(Refusal):
    """A refusal that offers other actions as buttons, of which the caller may pick one."""

    def __init__(self, sentence: Phrase, answers: Iterable[tuple[Phrase, Call]]) -> None:
        super().__init__(sentence)
        self.answers = tuple(answers)
        """The label and action of each button."""


class Unfinished(Refusal):
    """A refusal that comes with its own blocks, such as the controls to carry on with."""

    def __init__(self, *sentences: Phrase | None, blocks: Iterable[Block]) -> None:
        super().__init__(*sentences)
        self.blocks = tuple(blocks)


def local_name(word: str) -> Text:
    """Return the translatable form of a word in a command's name, an option's name or a fixed choice."""
    return Text(f"name.{word}")


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Action:
    """A command. Subclasses declare their options as fields and implement `run`.

    A field annotated with a `Parameter` can be typed. Any other field can only be set by a button. The class
    variables below are given as class keywords: `class SetGame(Action, command="gm game", gm=True)`.
    """

    declared: ClassVar[list[type["Action"]]] = []
    _fields: ClassVar[dict[str, Option]]
    _options: ClassVar[tuple[Option, ...]]

    command: ClassVar[str]
    """The name as typed, such as `gm game`. Buttons store it, so a released one must keep working."""
    audience: ClassVar[Audience]
    """Who gets the reply. `caller` makes it private."""
    listed: ClassVar[bool]
    """False for something that only a button does."""
    follows: ClassVar[bool]
    """The action is a step of the one that yields it, and so doesn't change who gets the reply."""
    gm: ClassVar[bool]
    """Only a GM may run the action."""
    claims: ClassVar[bool]
    """Like `gm`, but in a channel with no GM the caller begins a campaign, or is asked whether to."""
    in_fight: ClassVar[bool]
    """The action is refused unless this channel has a fight."""
    outlasts_fight: ClassVar[bool]
    """The action's buttons still work after the fight that they were drawn in."""
    rolls: ClassVar[bool]
    """The action is logged even when no die is thrown."""
    leaves_note: ClassVar[str]
    """The key of a message that replaces the action's button once it is pressed.

    It gets the presser's `name`.
    """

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
        """Register the action. A subclass with no `command` is only a base for others."""
        dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)
        cls.command = command
        cls.audience = audience
        cls.listed = listed and not follows
        cls.follows = follows
        cls.gm = gm or claims
        cls.claims = claims
        cls.in_fight = in_fight
        cls.outlasts_fight = outlasts_fight
        cls.rolls = rolls
        cls.leaves_note = leaves_note
        if command:
            cls._fields = _declared_fields(cls)
            cls._options = tuple(
                each for each in cls._fields.values() if not isinstance(each.parameter, Stored)
            )
            Action.declared.append(cls)

    def run(self, ctx: Context) -> Blocks:
        raise NotImplementedError

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        """Return the fields that can be typed."""
        return cls._options

    @classmethod
    def help(cls) -> Text:
        return Text(f"command.{cls.command.replace(' ', '-')}")

    @classmethod
    def title(cls) -> Phrase:
        return "/", joined(map(local_name, cls.command.split()), " ")

    @classmethod
    def hint(cls) -> Phrase:
        """Return the command's name for use in a sentence. On Discord it can be tapped."""
        return code((COMMAND, cls.title()))

    @classmethod
    def takes_unnamed_text(cls) -> bool:
        """Whether Discord puts text with no option's name in the first option. Otherwise it may drop it."""
        options = cls.options()
        return len(options) == 1 or (len(options) > 1 and options[0].required)

    @classmethod
    def usage(cls) -> Phrase:
        """Return a synopsis such as `/attack <target> [with:]`."""
        parts = [cls.title()]
        for index, option in enumerate(cls.options()):
            if index == 0 and cls.takes_unnamed_text():
                parts.append(("<", option.title, ">") if option.required else ("[", option.title, "]"))
            else:
                parts.append((option.title, ":") if option.required else ("[", option.title, ":]"))
        return joined(parts, " ")

    @classmethod
    def call(cls, **arguments: Any) -> Call:
        """Return the action as a button stores it. Missing arguments are asked for when it is pressed."""
        declared = cls._fields
        stored = {
            name: declared[name].parameter.store(value)
            for name, value in arguments.items()
            if value is not None
        }
        return Call(cls.command, stored)

    @classmethod
    def read(cls, ctx: Context, arguments: Mapping[str, Any]) -> Self:
        """Build the action from raw arguments.

        Fields are read in order, so a default can use an earlier one.
        """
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
    """The actions by command name. A stored button that names a dropped command is refused."""

    def __missing__(self, command: str) -> NoReturn:
        raise Refusal(Text("press.retired"))


def title_of(actions: Mapping[str, type[Action]], command: str) -> Phrase:
    """Return the title of a journal row's command, even if that command no longer exists."""
    return actions[command].title() if command in actions else f"/{command}"


def redrawn(ctx: Context, view: Call) -> Notice:
    """Return a notice that redraws the private view whose control was just used."""
    return Notice(ctx.app.actions[view.command].read(ctx, view.arguments).run(ctx), private=True)


def _declared_fields(action: type[Action]) -> dict[str, Option]:
    hints = get_type_hints(action, include_extras=True)
    found = {}
    for field in fields(action):  # type: ignore[arg-type]
        hint = hints[field.name]
        parameter = hint.__metadata__[0] if get_origin(hint) is Annotated else Stored(hint)
        name = parameter.option or field.name.rstrip("_").replace("_", "-")
        title = Text(parameter.title) if parameter.title else local_name(name)
        has_default = field.default is not MISSING or field.default_factory is not MISSING
        required = not (has_default or parameter.has_default)
        found[field.name] = Option(action.command, field.name, name, title, parameter, required)
    return found
