"""/help: the first steps, and an explanation of each command."""

from collections.abc import Iterator
from typing import Annotated

from bot.engine.actions import Action, local_name
from bot.engine.context import Context
from bot.engine.games.builder import BUILD
from bot.engine.parameters.base import Choice, Parameter
from bot.engine.replies.blocks import Blocks, Headline, InPlace, Line, Working
from bot.engine.selectors import defaults
from bot.features.help.guide import Guide
from bot.features.help.rules import Rules
from bot.notation.normalize import name_key
from bot.notation.suggestions import suggestion
from bot.resources import load_seed
from bot.store.buttons import Button, Call, MenuEntry, menus
from bot.text import LANGUAGES, Refusal, Text, bold, code, word
from bot.text.markup import clip

_FIRST_IN_A_FAMILY = (" build", " new", " start", " claim", " join", " save")
ALIASES = load_seed("commands", dict[str, tuple[str, ...]])


def _name(action: type[Action], language: str) -> str:
    return word(action.title(), language).removeprefix("/")


def _key(typed: str) -> str:
    """Return a command's name in the form for comparing. Spaces go, since Chinese needs none between words."""
    return name_key(typed).lstrip("/").replace(" ", "")


def _spellings(action: type[Action]) -> list[str]:
    """Return the command's names, its aliases and its family's names, in every language."""
    names = [_name(action, language) for language in LANGUAGES]
    families = [name.split()[0] for name in names]
    aliases = [f"{family} {alias}" for family in families for alias in ALIASES.get(action.command, ())]
    return [*names, *aliases, *families]


def _commands(ctx: Context) -> list[type[Action]]:
    """Return the listed commands, without those of a game that isn't played here."""
    other_games = [name for name in ctx.app.games if name not in _games_played(ctx)]
    left_out = {action for name in other_games for action in ctx.app.domains[name]}
    return [action for action in ctx.app.commands if action not in left_out]


def _games_played(ctx: Context) -> list[str]:
    game = defaults.tables_game(ctx)
    return [game] if game else list(ctx.app.games)


class CommandName(Parameter):
    def choices(self, ctx: Context, typed: str) -> Iterator[Choice]:
        for action in _commands(ctx):
            if any(_key(typed) in _key(spelling) for spelling in _spellings(action)):
                yield Choice(_name(action, ctx.language), action.help())


class Help(Action, command="help", audience="caller", outlasts_fight=True):
    about: Annotated[str | None, CommandName(option="command")] = None

    def run(self, ctx: Context) -> Blocks:
        yield InPlace()
        if self.about:
            yield from _explain(ctx, self.about)
        else:
            yield from _first_steps(ctx)


def _first_steps(ctx: Context) -> Blocks:
    game = defaults.tables_game(ctx)
    yield Headline(Text("help.title.one", game=ctx.game(game).title) if game else Text("help.title"))
    has_sheet = defaults.chosen(ctx, ctx.user, game) is not None
    for command in ("sheet" if has_sheet else "build", "roll", "attack", "damage", "undo"):
        yield Line(Text(f"help.five.{command}"))
    for name in _games_played(ctx):
        yield Working(Text(f"help.try.{name}"))
    yield Working(Text("help.try.dice"))
    player = Button(Text("guide.player"), Guide.call(role="player"), "primary")
    may_be_gm = ctx.is_gm or not ctx.gms
    gm = Button(Text("guide.gm"), Guide.call(role="gm"), "primary" if may_be_gm else "plain")
    yield from [gm, player] if ctx.is_gm else [player, gm]
    if not (has_sheet or ctx.is_gm):
        yield Button(Text("build.button"), Call(BUILD))
    yield Button(Text("help.rules"), Rules.call())
    families = dict.fromkeys(action.command.split()[0] for action in _commands(ctx))
    entries = [MenuEntry(("/", local_name(family)), family) for family in families]
    yield from menus(Button(Text("help.commands"), Help.call(), fills="about"), entries)


def _explain(ctx: Context, typed: str) -> Blocks:
    named = [action for action in ctx.app.commands if _key(typed) in map(_key, _spellings(action))]
    # A family that both games have is listed for this one. Another game's command is still explained.
    usable = _commands(ctx)
    found = [action for action in named if action in usable] or named
    if not found:
        known = dict.fromkeys(spelling for action in ctx.app.commands for spelling in _spellings(action))
        wanted = name_key(typed).lstrip("/")
        advice = suggestion(wanted, known) or Text("help.lists-them")
        raise Refusal(Text("help.unknown", typed=clip(typed.lstrip("/"), 40)), advice)
    if len(found) == 1:
        [command] = found
        yield Headline(command.title())
        yield Line(Text("help.purpose", purpose=command.help()))
        yield Line(code(command.usage()))
        for option in command.options():
            yield Line((bold(option.title), " ", option.help))
    else:
        found.sort(key=lambda action: not action.command.endswith(_FIRST_IN_A_FAMILY))
        for action in found:
            yield Line((action.hint(), " ", action.help()))
        entries = [MenuEntry(action.title(), action.command) for action in found]
        yield from menus(Button(Text("help.commands"), Help.call(), fills="about"), entries)
    yield Button(Text("button.back"), Help.call())
