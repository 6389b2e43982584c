"""/npc quick and /npc samples: foes for a GM who has prepared none."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.actions import Action, redrawn
from bot.engine.context import Context
from bot.engine.games.builder import menu_entries
from bot.engine.parameters.base import Parameter
from bot.engine.parameters.values import GameName
from bot.engine.replies.blocks import Blocks, Headline, Line, OpenForm
from bot.engine.selectors import defaults, reach
from bot.features.fights.commands.add import Add
from bot.features.sheets.layout import described
from bot.features.sheets.new import blank
from bot.model.character import Character
from bot.resources import load_seed
from bot.store.buttons import Button, Call, Field, Form, MenuEntry
from bot.text import Text, bold, dotted, word

_MOST_AT_ONCE = 12


class Foe(Struct, frozen=True, forbid_unknown_fields=True):
    stats: str
    weapon: str
    damage: str = ""


class Foes(Struct, frozen=True, forbid_unknown_fields=True):
    toughness: dict[str, str]
    danger: dict[str, Foe]
    sample: dict[str, Foe]


@cache
def _foes(game: str) -> Foes:
    return load_seed(f"{game}/foes", Foes)


def _new_entry(ctx: Context, name: str, game: str, foe: Foe) -> Character:
    rules = ctx.game(game)
    rated = rules.sheets.read(ctx, blank(ctx, name, game, entry=True), foe.stats).character
    who: Character = rules.builder.armed(rated, foe.weapon, ctx.language, foe.damage)
    ctx.docs.create(who)
    return who


def _can_seat(ctx: Context, game: str) -> bool:
    return ctx.is_gm and ctx.fight is not None and ctx.fight.game == game


def _in_quotes(who: Character) -> str:
    """Quote a name so that /fight add takes all of it as the name."""
    return f'"{who.name}"'


class Quick(Action, command="npc quick", audience="caller"):
    game: Annotated[str | None, GameName()] = None
    panel: Call | None = None

    def run(self, ctx: Context) -> Blocks:
        game = self.game or defaults.tables_game(ctx) or ctx.app.default_game
        foes = _foes(game)
        fields = [
            Field("name", Text("foes.name")),
            _grades("toughness", foes.toughness),
            _grades("danger", foes.danger),
        ]
        if _can_seat(ctx, game):
            counts = tuple(MenuEntry(str(count), count) for count in range(1, _MOST_AT_ONCE + 1))
            fields.append(Field("count", Text("panel.how-many"), value="0", entries=counts))
        form = Form(Text("foes.quick"), tuple(fields))
        call = MakeQuick.call(game=game, panel=self.panel)
        yield OpenForm(Button(Text("foes.quick"), call, users=(ctx.user,), form=form))


def _grades(table: str, rows: Iterable[str]) -> Field:
    entries = menu_entries({row: Text(f"foes.{table}.{row}") for row in rows})
    return Field(table, Text(f"foes.{table}"), value="1", entries=entries)


class MakeQuick(Action, command="quick npc", audience="caller", listed=False):
    """Makes a quick foe as a bestiary entry, so that more copies can be seated later."""

    game: str
    name: Annotated[str, Parameter()]
    toughness: str
    danger: str
    count: int = 0
    panel: Call | None = None

    def run(self, ctx: Context) -> Blocks:
        foes = _foes(self.game)
        danger = foes.danger[self.danger]
        foe = replace(danger, stats=f"{foes.toughness[self.toughness]}, {danger.stats}")
        who = _new_entry(ctx, self.name, self.game, foe)
        if self.count:
            yield Add.call(count=self.count if self.count > 1 else None).given(name=_in_quotes(who))
            if self.panel:
                yield redrawn(ctx, self.panel)
            return
        yield Headline(Text("npc.ready", who=who, game=ctx.game(who).title))
        yield from described(ctx, who)
        yield Line(Text("npc.seated-as-copies", who=who))


class Samples(Action, command="npc samples", audience="caller"):
    """Adds a game's sample foes to the bestiary. A sheet that already has a sample's name is left alone."""

    game: Annotated[str | None, GameName()] = None

    def run(self, ctx: Context) -> Blocks:
        game = self.game or defaults.tables_game(ctx) or ctx.app.default_game
        yield Headline(Text("foes.samples", game=ctx.game(game).title))
        entries = []
        for row, foe in _foes(game).sample.items():
            name = word(Text(f"foes.sample.{row}"), ctx.language)
            who = reach.named(ctx, ctx.user, name) or _new_entry(ctx, name, game, foe)
            if not who.entry or who.game != game:
                yield Line(Text("foes.name-taken", name=name))
                continue
            entries.append(MenuEntry(name, _in_quotes(who)))
            yield Line(dotted([bold(name), ctx.game(who).health.figures(who), *who.weapons]))
        if entries and _can_seat(ctx, game):
            yield Button(Text("foes.seat"), Add.call(), entries=tuple(entries), fills="name")
        else:
            yield Line(Text("foes.how-to-seat"))
