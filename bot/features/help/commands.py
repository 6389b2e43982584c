"""/help."""

from collections.abc import Iterator
from typing import Annotated

from bot.engine.actions import Action, local_name
from bot.engine.context import Context
from bot.engine.parameters.base import Choice, Parameter
from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.features.help.rules import Rules
from bot.notation.folding import name_key
from bot.notation.phrases import simplified
from bot.notation.suggestions import suggestion
from bot.store.buttons import Button, Call
from bot.text import LANGUAGES, Refusal, Text, bold, code, commas, word
from bot.text.markup import clip

_FIRST_STEPS = ("check", "task", "no-sheet", "sheet", "fight")


def _name(action: type[Action], language: str) -> str:
    return word(action.title(), language).removeprefix("/")


def _key(typed: str) -> str:
    """Chinese needs no space between a command's words."""
    return simplified(name_key(typed)).lstrip("/").replace(" ", "")


def _spellings(action: type[Action]) -> list[str]:
    """Its own name and its family's, in every language."""
    own = [_name(action, language) for language in LANGUAGES]
    return [*own, *(name.split()[0] for name in own)]


class CommandName(Parameter):
    def choices(self, ctx: Context, typed: str) -> Iterator[Choice]:
        for action in ctx.app.commands:
            if any(_key(typed) in _key(spelling) for spelling in _spellings(action)):
                yield Choice(_name(action, ctx.language), action.help())


class Help(Action, command="help", audience="caller"):
    about: Annotated[str | None, CommandName(option="command")] = None

    def run(self, ctx: Context) -> Blocks:
        yield from _explain(ctx, self.about) if self.about else _first_steps(ctx)


def _first_steps(ctx: Context) -> Blocks:
    families = dict.fromkeys(action.command.split()[0] for action in ctx.app.commands)
    yield Headline(Text("help.title"))
    yield from (Line(Text(f"help.step.{step}")) for step in _FIRST_STEPS)
    yield Line(Text("help.more", commands=commas(map(local_name, families))))
    yield Button(Text("help.samples"), Call("sheet sample"))
    yield Button(Text("help.rules"), Rules.call())


def _explain(ctx: Context, typed: str) -> Blocks:
    found = [action for action in ctx.app.commands if _key(typed) in map(_key, _spellings(action))]
    if not found:
        known = dict.fromkeys(spelling for action in ctx.app.commands for spelling in _spellings(action))
        wanted = name_key(typed).lstrip("/")
        advice = suggestion(wanted, known) or Text("help.lists-them")
        raise Refusal(Text("help.unknown", typed=clip(wanted, 40)), advice)
    for action in found:
        yield Line(code(action.usage()))
        yield Line(Text("help.purpose", purpose=action.help()))
    if len(found) == 1:
        yield from (Line((bold(option.title), " ", option.help)) for option in found[0].options())
