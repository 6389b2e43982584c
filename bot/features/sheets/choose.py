"""/sheet use and /sheet list."""

from typing import Annotated

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import OWNED, CharacterName
from bot.engine.replies.blocks import Blocks, Headline, Line, Result
from bot.engine.selectors import defaults, reach
from bot.model.character import Character
from bot.text import Phrase, Text, commas


class Use(Action, command="sheet use", audience="caller"):
    who: Annotated[Character, CharacterName(OWNED)]

    def run(self, ctx: Context) -> Blocks:
        defaults.choose(ctx, self.who)
        yield Line(Text("sheet.chosen", who=self.who))


class List(Action, command="sheet list", audience="caller"):
    def run(self, ctx: Context) -> Blocks:
        own, chosen = reach.own(ctx), defaults.chosen(ctx, ctx.user)
        yield Headline(Text("sheet.yours" if own else "sheet.none"))
        for game in ctx.app.games.values():
            of_game = [who for who in own if who.game == game.name]
            marked = commas(_listed(ctx, who, playing=who == chosen) for who in of_game)
            yield Line(Text("sheet.of-game", game=game.title, names=marked) if marked else None)
        if others := [who for who in reach.distinct(reach.shared(ctx)) if who.owner != ctx.user]:
            yield Line(Text("sheet.shared", names=commas((who, f" ({who.owner_name})") for who in others)))
        yield Line(None if own else Text("sheet.make-one"))
        yield Result({"characters": [who.name for who in own]})


def _listed(ctx: Context, who: Character, *, playing: bool) -> Phrase:
    name: Phrase = Text("sheet.in-campaign", who=who, name=ctx.campaign_of(who).name) if who.campaign else who
    return Text("sheet.playing", who=name) if playing else name
