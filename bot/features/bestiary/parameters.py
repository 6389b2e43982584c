"""Naming what is in the caller's bestiary."""

from dataclasses import dataclass
from typing import Any

from bot.engine import permissions
from bot.engine.context import Context
from bot.engine.parameters.base import Earlier
from bot.engine.parameters.characters import Owned
from bot.engine.selectors import names, reach
from bot.model.character import Character
from bot.text import Phrase, Refusal, Text


@dataclass(frozen=True, kw_only=True)
class Entry(Owned):
    help: str = "option.entry"

    def among(self, ctx: Context) -> list[Character]:
        return reach.entries(ctx)

    def allows(self, ctx: Context, who: Character) -> bool:
        return who.owner == ctx.user and who.entry

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> Any:
        if (who := reach.named(ctx, ctx.user, typed)) and not who.entry:
            raise Refusal(Text("npc.is-a-sheet", who=who))
        if not (who or self.among(ctx)):
            raise Refusal(Text("npc.none"), Text("npc.make-one"))
        return names.pick(ctx, typed, [who] if who else self.among(ctx), prefix=self.prefix)


class OwnOrShared(Entry):
    """Also one that another GM has shared with this campaign."""

    def among(self, ctx: Context) -> list[Character]:
        return reach.bestiary(ctx)

    def allows(self, ctx: Context, who: Character) -> bool:
        return who.entry and permissions.may_rewrite(ctx, who)
