"""/advance raise: spending what a character has earned."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from bot.engine import permissions
from bot.engine.actions import Action
from bot.engine.context import App, Context
from bot.engine.parameters.base import Choice, Earlier, Parameter, matching
from bot.engine.parameters.characters import actor
from bot.engine.parameters.values import Integer, OneOf
from bot.engine.replies.blocks import Blocks
from bot.engine.selectors import defaults
from bot.model.character import Character
from bot.text import Phrase, Refusal, Text, word


@dataclass(frozen=True)
class Purchase:
    typed: str
    game: str | None
    """The only game that knows the typed word, if just one does. That game decides which sheet is meant."""

    def __str__(self) -> str:
        return self.typed


class PurchaseName(Parameter):
    takes_readings = True

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> Purchase:
        games = [game for game in defaults.games_on_offer(ctx) if ctx.game(game).growth.knows(typed)]
        return Purchase(typed, games[0] if len(games) == 1 else None)

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        offers = [
            each for game in defaults.games_on_offer(ctx) for each in ctx.game(game).growth.offers(None)
        ]
        with suppress(Refusal):
            who = actor().value(ctx, ctx.request.options.get("who"), {}, "")
            offers = [*ctx.game(who.game).growth.offers(who)]
        return matching(typed, dict.fromkeys(word(each, ctx.language) for each in offers))


class Payment(OneOf):
    def fixed_choices(self, app: App) -> Sequence[str]:
        return [each for game in app.games.values() for each in game.growth.payments]


class Raise(Action, command="advance raise"):
    skill: Annotated[Purchase, PurchaseName()]
    ranks: Annotated[int, Integer(1, 100)] = 1
    pay: Annotated[str | None, Payment()] = None
    who: Annotated[Character, actor(game_of="skill")]

    def run(self, ctx: Context) -> Blocks:
        permissions.require_rewriter(ctx, self.who)
        game = ctx.game(self.who.game)
        if self.pay and self.pay not in game.growth.payments:
            raise Refusal(Text("advance.no-such-payment", game=game.title))
        yield from game.growth.buy(ctx, self.who, self.skill.typed, self.ranks, self.pay)
