"""What undo brings back needs room, like anything new."""

from bot import limits
from bot.engine.context import Context
from bot.model.character import Character
from bot.store.shapes import Encounter, Macro
from bot.text import Refusal, Text


def check(ctx: Context) -> None:
    restored = [after for before, after in ctx.docs.changes() if before is None]
    sheets = [each for each in restored if isinstance(each, Character) and each.owner]
    for owner, is_entry in {(who.owner, who.entry) for who in sheets}:
        count = sum(who.entry == is_entry for who in ctx.docs.owned(Character, owner))
        if is_entry:
            _within(count, limits.ENTRIES, "npc.too-many")
        else:
            _within(count, limits.CHARACTERS, "sheet.too-many")
    for owner in {each.owner for each in restored if isinstance(each, Macro)}:
        _within(len(ctx.docs.owned(Macro, owner)), limits.MACROS, "macro.too-many")
    for owner in {each.owner for each in restored if isinstance(each, Encounter)}:
        _within(len(ctx.docs.owned(Encounter, owner)), limits.ENCOUNTERS, "encounter.too-many")


def _within(count: int, most: int, refusal: str) -> None:
    if count > most:
        raise Refusal(Text(refusal, most=most))
