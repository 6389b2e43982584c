"""/sheet leave and /sheet delete."""

from typing import Annotated

from bot.engine import campaigns
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import (
    OWNED,
    CharacterName,
    UnreadName,
    callers_sheet,
)
from bot.engine.replies.blocks import Blocks, Line
from bot.engine.selectors import names, reach
from bot.features.fights import seating
from bot.model.character import Character
from bot.store.shapes import Choice
from bot.text import Refusal, Text


class Leave(Action, command="sheet leave", audience="caller"):
    who: Annotated[Character, CharacterName(OWNED, unnamed=callers_sheet)]

    def run(self, ctx: Context) -> Blocks:
        who = self.who
        if not (who.fight or who.campaign):
            raise Refusal(Text("sheet.nothing-to-leave", who=who))
        if who.fight:
            yield from seating.walk_out(ctx, who)
        campaigns.place(ctx, who, "", npc=who.npc)
        yield Line(Text("sheet.left", who=who))


class Delete(Action, command="sheet delete", audience="caller"):
    who: Annotated[str, UnreadName(CharacterName(OWNED))]
    """The name as typed, since a damaged sheet can't be loaded as a character."""

    def run(self, ctx: Context) -> Blocks:
        if ctx.docs.delete_unreadable(Character, reach.key_for(ctx.user, self.who)):
            yield Line(Text("sheet.damaged-deleted", name=self.who))
            return
        who = names.owned(ctx, self.who, reach.own(ctx), prefix=False)
        if who.fight:
            yield from seating.walk_out(ctx, who)
        ctx.docs.delete(who)
        for choice in ctx.docs.owned(Choice, ctx.user):
            if choice.character == who.key:
                ctx.docs.delete(choice)
        yield Line(Text("sheet.deleted", who=who))
