"""Saving, listing and deleting the caller's macros."""

import re
from collections.abc import Iterable
from typing import Annotated

from bot import limits
from bot.dice import leading_name, read_outline, starts_with_dice
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.base import Choice, Parameter, matching
from bot.engine.replies.blocks import Blocks, Headline, Line, Result, SmallPrint
from bot.features.rolls.parameters import Expression
from bot.features.rolls.roll_reader import callers_reader, macros
from bot.notation.normalize import by_name, fold, name_key
from bot.notation.suggestions import suggestion
from bot.store.shapes import Macro
from bot.text import Refusal, Text, bold, code, commas
from bot.text.markup import clip

_NAME = re.compile(r"[^\W0-9_]([- ]?[^\W_])*")
_MOST_IN_FULL = 40


def _saved(ctx: Context, name: str) -> Macro | None:
    return by_name(name, ctx.docs.owned(Macro, ctx.user))


class Save(Action, command="macro save", audience="caller"):
    name: Annotated[str, Parameter()]
    text: Annotated[str, Expression()]

    def run(self, ctx: Context) -> Blocks:
        name = fold(self.name)
        if len(name) > limits.NAME_LENGTH or not _NAME.fullmatch(name):
            raise Refusal(Text("macro.bad-name", most=limits.NAME_LENGTH))
        if starts_with_dice(name) or any(game.rolling.knows(name) for game in ctx.app.games.values()):
            raise Refusal(Text("macro.reserved", name=name))
        if any(leading_name(roll, [name]) for _, roll in read_outline(self.text).pieces):
            raise Refusal(Text("macro.names-itself", name=name))
        text = callers_reader(ctx).expand_macros(self.text)
        replaced = _saved(ctx, name)
        if not replaced and len(macros(ctx)) >= limits.MACROS:
            raise Refusal(Text("macro.too-many", most=limits.MACROS))
        key = replaced.key if replaced else f"{ctx.user}/{name_key(name)}"
        ctx.docs.put(Macro(key, ctx.user, name, text))
        yield Headline(Text("macro.saved", name=name))
        yield Line(code(text))
        if replaced:
            yield Line(Text("macro.was", text=replaced.text))


class List(Action, command="macro list", audience="caller"):
    def run(self, ctx: Context) -> Blocks:
        saved = macros(ctx)
        yield Headline(Text("macro.yours") if saved else Text("macro.none"))
        if len(saved) > _MOST_IN_FULL:
            yield Line(commas(saved))
        else:
            yield from (Line((bold(name), " ", code(text))) for name, text in saved.items())
        how = Text("macro.how")
        yield SmallPrint(how) if saved else Line(how)
        yield Result({"macros": saved})


class MacroName(Parameter):
    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        saved = macros(ctx)
        return (Choice(name, saved[name]) for name, _ in matching(typed, saved))


class Delete(Action, command="macro delete", audience="caller"):
    name: Annotated[str, MacroName()]

    def run(self, ctx: Context) -> Blocks:
        macro = _saved(ctx, self.name)
        if macro is None:
            advice = suggestion(self.name, macros(ctx)) or Text("macro.see-list")
            raise Refusal(Text("macro.unknown", name=clip(self.name, 60)), advice)
        ctx.docs.delete(macro)
        yield Headline(Text("macro.deleted", name=macro.name))
