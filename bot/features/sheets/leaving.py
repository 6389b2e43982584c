"""/sheet leave and /sheet delete."""

from typing import Annotated

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.base import Earlier
from bot.engine.parameters.characters import Owned, OwnedOrChosen
from bot.engine.replies.blocks import Blocks, Line
from bot.engine.selectors import names, reach
from bot.features.fights import seating
from bot.model.changes import Withdraw
from bot.model.character import Character
from bot.store.shapes import Choice, Membership
from bot.text import Phrase, Refusal, Text


def _memberships(ctx: Context, who: Character) -> list[Membership]:
    return [member for member in ctx.docs.owned(Membership, who.owner) if member.character == who.key]


def _withdraw(ctx: Context, who: Character) -> Blocks:
    """Out of any fight and every party."""
    for member in _memberships(ctx, who):
        ctx.docs.delete(member)
    if who.fight:
        yield from seating.walk_out(ctx, who)


class Leave(Action, command="sheet leave", audience="caller"):
    who: Annotated[Character, OwnedOrChosen()]

    def run(self, ctx: Context) -> Blocks:
        if not (self.who.fight or _memberships(ctx, self.who)):
            raise Refusal(Text("sheet.nothing-to-leave", who=self.who))
        yield from _withdraw(ctx, self.who)
        ctx.docs.apply(Withdraw(self.who.key))
        yield Line(Text("sheet.left", who=self.who))


class OwnName(Owned):
    """Left as typed, since a damaged sheet has a name but is no character."""

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> str:
        return typed


class Delete(Action, command="sheet delete", audience="caller"):
    who: Annotated[str, OwnName()]

    def run(self, ctx: Context) -> Blocks:
        if ctx.docs.delete_unreadable(Character, reach.character_key(ctx.user, self.who)):
            yield Line(Text("sheet.damaged-deleted", name=self.who))
            return
        who = names.owned(ctx, self.who, prefix=False)
        yield from _withdraw(ctx, who)
        ctx.docs.delete(who)
        for choice in ctx.docs.owned(Choice, ctx.user):
            if choice.character == who.key:
                ctx.docs.delete(choice)
        yield Line(Text("sheet.deleted", who=who))
