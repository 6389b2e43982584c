"""The options that name an entry in the caller's bestiary."""

from bot.engine import permissions
from bot.engine.context import Context
from bot.engine.parameters.characters import Scope
from bot.engine.selectors import names, reach
from bot.model.character import Character
from bot.text import Refusal, Text


def find_entry(ctx: Context, typed: str, entries: list[Character], *, prefix: bool = True) -> Character:
    who = reach.named(ctx, ctx.user, typed)
    if who and not who.entry:
        raise Refusal(Text("npc.is-a-sheet", who=who))
    if not (who or entries):
        raise Refusal(Text("npc.none"), Text("npc.make-one"))
    return names.pick(ctx, typed, [who] if who else entries, prefix=prefix)


def _may_edit(ctx: Context, who: Character) -> bool:
    return who.entry and permissions.may_rewrite(ctx, who)


OWN_ENTRIES = Scope(reach.entries, find=find_entry, help="option.entry")
BESTIARY = Scope(reach.bestiary, allows=_may_edit, find=find_entry, help="option.entry")
"""The caller's own entries, and those that another GM has shared with this campaign."""
