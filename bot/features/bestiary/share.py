"""/npc share."""

from typing import Annotated

from bot.engine import campaigns, permissions
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import CharacterName, Scope
from bot.engine.replies.blocks import Blocks, Line
from bot.model.character import Character
from bot.store.buttons import Button
from bot.text import Text, series


def _own_npcs(ctx: Context) -> list[Character]:
    return [who for who in ctx.docs.owned(Character, ctx.user) if who.is_npc]


_OWN_NPCS = Scope(_own_npcs)


class Share(Action, command="npc share", audience="caller", gm=True):
    who: Annotated[tuple[Character, ...], CharacterName(_OWN_NPCS, several=True, help="option.entry")]

    def run(self, ctx: Context) -> Blocks:
        for who in self.who:
            if not permissions.belongs_here(ctx, who):
                campaigns.place(ctx, who, ctx.campaign.key, npc=who.npc)
                if who.campaign:
                    yield Line(Text("npc.leaves-campaign", who=who, name=ctx.campaign_of(who).name))
        yield Line(Text("npc.shared", who=series(self.who), name=ctx.campaign.name))
        yield Button(Text("npc.stop-sharing"), StopSharing.call(who=self.who))


class StopSharing(Action, command="stop sharing", audience="caller", listed=False, outlasts_fight=True):
    who: Annotated[tuple[Character, ...], CharacterName(_OWN_NPCS, several=True)]

    def run(self, ctx: Context) -> Blocks:
        for who in self.who:
            campaigns.place(ctx, who, "", npc=who.npc)
        yield Line(Text("npc.unshared", who=series(self.who)))
