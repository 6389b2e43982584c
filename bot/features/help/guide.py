"""The first steps of a player and of a GM, ticked off as they are taken."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from bot.engine import permissions
from bot.engine.actions import Action, redrawn
from bot.engine.context import Context
from bot.engine.games.builder import BUILD
from bot.engine.replies.blocks import Blocks, Headline, InPlace, Line
from bot.engine.selectors import defaults, reach
from bot.store.buttons import Button, Call, Field, Form, MenuEntry
from bot.text import Text

_VIEWS = (BUILD, "sheet show", "gm view", "npc quick")
"""Commands that only open a view, so the guide has nothing to tick off after them."""


class Step(NamedTuple):
    name: str
    done: bool
    buttons: tuple[Button, ...]


class Guide(Action, command="guide", audience="caller", listed=False, outlasts_fight=True):
    role: Literal["player", "gm"]

    def run(self, ctx: Context) -> Blocks:
        steps = list(_gm_steps(ctx) if self.role == "gm" else _player_steps(ctx))
        to_take = [step for step in steps if not step.done]
        yield InPlace()
        yield Headline(Text(f"guide.{self.role}"))
        for step in steps:
            if step.done:
                mark = "✅ "
            elif step is to_take[0]:
                mark = "▶ "
            else:
                mark = "▫ "
            yield Line((mark, Text(f"guide.step.{step.name}")))
        buttons = [button for step in to_take for button in step.buttons]
        for index, button in enumerate(buttons):
            call = button.call
            if call.command not in _VIEWS:
                call = TakeStep.call(step=call, role=self.role)
            yield replace(button, call=call, style="primary" if index == 0 else "plain")
        yield Button(Text("guide.refresh"), Guide.call(role=self.role))
        yield Button(Text("button.back"), Call("help"))


class TakeStep(Action, command="guide step", listed=False, outlasts_fight=True):
    """Takes a step, and ticks it off."""

    step: Call
    role: Literal["player", "gm"]
    name: str = ""
    stats: str = ""
    game: str = ""

    def run(self, ctx: Context) -> Blocks:
        given = {"name": self.name, "stats": self.stats, "game": self.game}
        yield self.step.given(**{name: each for name, each in given.items() if each})
        yield redrawn(ctx, Guide.call(role=self.role))


def _sheet_form(ctx: Context, title: Text) -> Form:
    game = ctx.game(defaults.usual_game(ctx) or ctx.app.default_game)
    stats = Field("stats", Text("sheet.paste-here"), game.sheets.reader.example, long=True)
    return Form(title, (Field("name", Text("guide.name")), stats))


def _player_steps(ctx: Context) -> Iterator[Step]:
    game = defaults.tables_game(ctx)
    who = defaults.chosen(ctx, ctx.user, game)
    build = Button(Text("build.button"), Call(BUILD))
    new_sheet = Text("guide.new-sheet")
    paste = Button(new_sheet, Call("sheet new"), form=_sheet_form(ctx, new_sheet))
    sample = Button(Text("help.samples"), Call("sheet sample", {"game": game} if game else {}))
    yield Step("sheet", who is not None, (build, paste, sample))
    if who is None:
        yield Step("party", False, ())
        yield Step(f"roll.{game or 'd10'}", False, ())
        return
    join_party = Button(Text("guide.join-party"), Call("party join"))
    yield Step("party", permissions.in_party(ctx, who), (join_party,))
    if ctx.fight:
        join_fight = Button(Text("guide.join-fight"), Call("fight join"))
        yield Step("join", ctx.turn_of(who) is not None, (join_fight,))
    else:
        yield Step("wait", False, ())
    open_sheet = Button(Text("guide.open-sheet"), Call("sheet show"))
    yield Step(f"roll.{who.game}", False, (open_sheet,))


def _gm_steps(ctx: Context) -> Iterator[Step]:
    def for_a_gm(button: Button) -> tuple[Button, ...]:
        return (button,) if ctx.is_gm else ()

    if ctx.gms:
        yield Step("claim" if ctx.is_gm else "ask", ctx.is_gm, ())
    else:
        yield Step("claim", ctx.is_gm, (Button(Text("guide.claim"), Call("gm claim")),))
    if ctx.language != ctx.channel_language:
        speak = Button(Text("guide.speak"), Call("gm language", {"language": ctx.language}))
        yield Step("language", False, for_a_gm(speak))
    games = tuple(MenuEntry(game.title, name) for name, game in ctx.app.games.items())
    menu = Button(Text("guide.game"), Call("gm game"), entries=games, fills="game")
    yield Step("game", ctx.campaign.game is not None, for_a_gm(menu))
    invite = Button(Text("guide.invite"), Call("party invite"))
    yield Step("invite", bool(reach.members(ctx)), for_a_gm(invite))
    yield Step("fight", ctx.fight is not None, for_a_gm(Button(Text("guide.start"), Call("fight start"))))
    yield from _fight_steps(ctx)


def _fight_steps(ctx: Context) -> Iterator[Step]:
    def in_the_fight(*buttons: Button) -> tuple[Button, ...]:
        return buttons if ctx.fight and ctx.is_gm else ()

    has_foes = any(who.is_npc for who in ctx.combatants())
    samples = Button(Text("foes.offer-samples"), Call("npc samples"))
    quick = Button(Text("foes.quick"), Call("npc quick", {"panel": to_builtins(Guide.call(role="gm"))}))
    yield Step("foes", has_foes, in_the_fight(samples, quick))
    stamp = ctx.fight.stamp if ctx.fight else None
    begin = in_the_fight(Button(Text("guide.begin"), Call("fight next"), stamp=stamp))
    yield Step("begin", bool(ctx.fight and ctx.fight.round), begin)
    yield Step("run", False, in_the_fight(Button(Text("button.gm-view"), Call("gm view"))))
