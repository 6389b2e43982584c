"""/fight difficulty."""

from typing import Annotated

from msgspec.structs import replace

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.values import OneOf
from bot.engine.replies.blocks import Blocks, Headline, SmallPrint
from bot.games.soterion.checks.views import difficulty
from bot.games.soterion.rules.book import BOOK
from bot.text import Refusal, Text


class SetDifficulty(Action, command="fight difficulty", gm=True, in_fight=True):
    difficulty: Annotated[str, OneOf(tuple(BOOK.difficulties))]

    def run(self, ctx: Context) -> Blocks:
        fight = ctx.running_fight()
        if fight.game != "soterion":
            raise Refusal(Text("soterion.scene.other-game", game=ctx.game(fight).title))
        ctx.docs.put(replace(fight, difficulty=self.difficulty))
        yield Headline(Text("soterion.scene.difficulty", difficulty=difficulty(self.difficulty)))
        yield SmallPrint(Text("soterion.scene.unless-named"))
