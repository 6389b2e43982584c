"""The option that holds a roll, and its autocomplete."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from bot.dice import complete_any_roll
from bot.engine.context import Context
from bot.engine.parameters.base import Choice, Parameter
from bot.engine.parameters.characters import actor
from bot.engine.selectors import defaults
from bot.features.rolls.roll_reader import macros
from bot.model.counters import counter_name
from bot.text import Refusal, word


@dataclass(frozen=True, kw_only=True)
class Expression(Parameter):
    """A roll, kept as text because its meaning depends on who rolls it."""

    takes_readings = True

    gives_away: Literal["nothing", "figures", "secret"] = "figures"
    game: str | None = None
    attacking: bool = False

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        options = ctx.request.options
        likely = (self.game, options.get("game"), defaults.usual_game(ctx), ctx.app.default_game)
        game = ctx.game(next(name for name in likely if name and name in ctx.app.games))
        who = game.nobody
        with suppress(Refusal):
            who = actor(several=True, game=game.name).value(ctx, options.get("who"), {}, "")[0]
        counters = [word(counter_name(key), ctx.language) for key in who.counters]
        yield from map(Choice._make, complete_any_roll(typed, ctx.language, counters))
        yield from game.rolling.suggest(ctx, typed, who, macros(ctx) | who.weapons, attacking=self.attacking)
