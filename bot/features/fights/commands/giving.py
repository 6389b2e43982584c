"""/fight give: a player runs an NPC."""

from typing import Annotated

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import CharacterName
from bot.engine.parameters.values import User
from bot.engine.replies.blocks import Blocks, Headline, Ping
from bot.engine.request import Person
from bot.features.fights.commands.parameters import TURN_MEMBERS, turn_of_their_own
from bot.model.changes import SetRunner
from bot.model.character import Character
from bot.text import Refusal, Text


class Give(Action, command="fight give", gm=True, in_fight=True):
    who: Annotated[tuple[Character, ...], CharacterName(TURN_MEMBERS, several=True)]
    user: Annotated[Person | None, User()] = None

    def run(self, ctx: Context) -> Blocks:
        turn = turn_of_their_own(ctx, self.who)
        if not turn.npc:
            raise Refusal(Text("giving.a-player", who=turn.mention))
        if turn not in ctx.running_fight().order:
            raise Refusal(Text("giving.hidden", who=turn.mention))
        if self.user is None and not any(who.runner for who in self.who):
            raise Refusal(Text("giving.to-whom"))
        for who in self.who:
            ctx.docs.apply(SetRunner(who.key, self.user.id if self.user else ""))
        if self.user:
            yield Headline(Text("giving.given", who=turn.mention, name=self.user.name))
            yield Ping([self.user.id])
        else:
            yield Headline(Text("giving.taken-back", who=turn.mention))
