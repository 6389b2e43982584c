"""/damage and /heal."""

from typing import Annotated, Any

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.games.health import Health
from bot.engine.parameters.base import Parameter
from bot.engine.parameters.characters import Several
from bot.engine.replies.blocks import Blocks, Emphasis, Result
from bot.features.health.amounts import roll_amounts
from bot.model.character import Character
from bot.store.records import Tone
from bot.text import Refusal, Text


class _Amount(Parameter):
    takes_readings = True


class _HealthCommand(Action):
    who: Annotated[tuple[Character, ...], Several()]
    amount: Annotated[str, _Amount(help="option.amount")]

    def health(self, ctx: Context) -> Health[Any]:
        if len({each.game for each in self.who}) > 1:
            raise Refusal(Text("health.two-games"))
        return ctx.game(self.who[0]).health


class Damage(_HealthCommand, command="damage"):
    def run(self, ctx: Context) -> Blocks:
        health = self.health(ctx)
        amounts = yield from roll_amounts(ctx, self.amount, health)
        for each in self.who:
            yield from health.harm(ctx, ctx.current(each), amounts)
        yield Result({"damage": sum(amounts.values())})
        yield Emphasis(Tone.POOR, headline=len(self.who) == 1)


class Heal(_HealthCommand, command="heal"):
    def run(self, ctx: Context) -> Blocks:
        health = self.health(ctx)
        amounts = yield from roll_amounts(ctx, self.amount, health)
        for each in self.who:
            yield health.heal(ctx.current(each), amounts)
        yield Result({"amount": sum(amounts.values())})
        yield Emphasis(Tone.GOOD, headline=len(self.who) == 1)
