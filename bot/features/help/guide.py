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
from bot.engine.selectors import playing, reach
from bot.store.buttons import Button, Call, Field, Form, MenuEntry
from bot.text import Text

_VIEWS = (BUILD, "sheet show", "gm view", "npc quick")
"""These open something, and so take no step yet."""


class Step(NamedTuple):
    name: str
    done: bool
    buttons: tuple[Button, ...]


class Guide(Action, command="guide", audience="caller", listed=False, outlasts_fight=True):
    role: Literal["player", "gm"]

    def run(self, ctx: Context) -> Blocks:
        steps = list(_gm(ctx) if self.role == "gm" else _player(ctx))
        to_take = [step for step in steps if not step.done]
        yield InPlace()
        yield Headline(Text(f"guide.{self.role}"))
        for step in steps:
            mark = "✅ " if step.done else "▶ " if step is to_take[0] else "▫ "
            yield Line((mark, Text(f"guide.step.{step.name}")))
        for place, button in enumerate(button for step in to_take for button in step.buttons):
            call = (
                button.call if button.call.command in _VIEWS else Take.call(step=button.call, role=self.role)
            )
            yield replace(button, call=call, style="plain" if place else "primary")
        yield Button(Text("guide.refresh"), Guide.call(role=self.role))
        yield Button(Text("button.back"), Call("help"))


class Take(Action, command="guide step", listed=False, outlasts_fight=True):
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
    game = ctx.game(playing.usual_game(ctx) or ctx.app.default_game)
    stats = Field("stats", Text("sheet.paste-here"), game.sheets.reader.example, long=True)
    return Form(title, (Field("name", Text("guide.name")), stats))


def _player(ctx: Context) -> Iterator[Step]:
    game = playing.tables_game(ctx)
    who, new = playing.chosen(ctx, ctx.user, game), Text("guide.new-sheet")
    sample = Button(Text("help.samples"), Call("sheet sample", {"game": game} if game else {}))
    paste = Button(new, Call("sheet new"), form=_sheet_form(ctx, new))
    yield Step("sheet", who is not None, (Button(Text("build.button"), Call(BUILD)), paste, sample))
    joined = who is not None and permissions.in_party(ctx, who)
    yield Step("party", joined, (Button(Text("guide.join-party"), Call("party join")),) if who else ())
    if ctx.fight and who:
        yield Step(
            "join", ctx.turn_of(who) is not None, (Button(Text("guide.join-fight"), Call("fight join")),)
        )
    elif who:
        yield Step("wait", False, ())
    yield Step(
        f"roll.{who.game if who else game or 'd10'}",
        False,
        (Button(Text("guide.open-sheet"), Call("sheet show")),) if who else (),
    )


def _gm(ctx: Context) -> Iterator[Step]:
    def for_a_gm(button: Button) -> tuple[Button, ...]:
        return (button,) if ctx.is_gm else ()

    claim = () if ctx.gms else (Button(Text("guide.claim"), Call("gm claim")),)
    yield Step("claim" if ctx.is_gm or claim else "ask", ctx.is_gm, claim)
    if ctx.language != ctx.channel_language:
        speak = Button(Text("guide.speak"), Call("gm language", {"language": ctx.language}))
        yield Step("language", False, for_a_gm(speak))
    games = tuple(MenuEntry(game.title, name) for name, game in ctx.app.games.items())
    menu = Button(Text("guide.game"), Call("gm game"), entries=games, fills="game")
    yield Step("game", ctx.campaign.game is not None, for_a_gm(menu))
    yield Step(
        "invite", bool(reach.members(ctx)), for_a_gm(Button(Text("guide.invite"), Call("party invite")))
    )
    yield Step("fight", ctx.fight is not None, for_a_gm(Button(Text("guide.start"), Call("fight start"))))
    yield from _first_fight(ctx)


def _first_fight(ctx: Context) -> Iterator[Step]:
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
