"""Starting, locking and ending a fight."""

from typing import Annotated

from msgspec.structs import replace

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.values import GameName
from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.engine.selectors import playing
from bot.features.fights import seating, tracker, turns
from bot.text import Reading, Refusal, Text


class Start(Action, command="fight start", claims=True):
    game: Annotated[str | None, GameName()] = None

    def run(self, ctx: Context) -> Blocks:
        if ctx.fight:
            raise Refusal(Text("fight.already-here"))
        if (game := self.game or playing.usual_game(ctx)) is None:
            readings = [
                Reading(name, label=each.title, option="game") for name, each in ctx.app.games.items()
            ]
            raise Refusal(Text("fight.which-game"), readings=readings)
        yield tracker.board(ctx, seating.open_fight(ctx, game))
        yield turns.facts(ctx)


class Lock(Action, command="fight lock", gm=True, in_fight=True):
    def run(self, ctx: Context) -> Blocks:
        fight = ctx.running_fight()
        ctx.docs.put(replace(fight, locked=not fight.locked))
        if fight.locked:
            yield Headline(Text("fight.unlocked"))
        else:
            yield Headline(Text("fight.locked"))
            yield Line(Text("fight.how-to-unlock"))
        yield turns.facts(ctx)


class End(Action, command="fight end", gm=True, in_fight=True):
    def run(self, ctx: Context) -> Blocks:
        fight = ctx.running_fight()
        for who in ctx.combatants():
            seating.unseat(ctx, who)
        ctx.docs.delete(fight)
        yield Headline(Text("fight.over-after", count=fight.round) if fight.round else Text("fight.over"))
        yield Line(Text("fight.wounds-stay"))
        yield turns.facts(ctx)
