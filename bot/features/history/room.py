"""What undo brings back needs room and a free name, like anything new."""

from bot import limits
from bot.engine.context import Context
from bot.model.character import Character
from bot.notation.folding import name_key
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


def check_names(ctx: Context, row: int) -> None:
    """A name that comes back may have been given to another of its owner's characters since this journal row."""
    returning = {
        _called(after): after
        for before, after in ctx.docs.changes()
        if isinstance(after, Character) and after.owner and _called(after) != _called(before)
    }
    for owner in {who.owner for who in returning.values()}:
        for other in ctx.docs.owned(Character, owner):
            who = returning.get(_called(other))
            # Copies in different campaigns share a name.
            is_namesake = who and who.key != other.key and who.campaign == other.campaign
            if is_namesake and ctx.docs.revision_of(other) > row:
                raise Refusal(Text("undo.name-taken", name=other.name))


def _called(who: object) -> tuple[str, str] | None:
    return (who.owner, name_key(who.name)) if isinstance(who, Character) else None


def _within(count: int, most: int, refusal: str) -> None:
    if count > most:
        raise Refusal(Text(refusal, most=most))
