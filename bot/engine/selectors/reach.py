"""The characters that a user may know of, and so can name."""

import re
from collections.abc import Iterable

from bot import limits
from bot.engine import permissions
from bot.engine.context import Context
from bot.model.character import Character
from bot.model.fight import Fight, Turn
from bot.notation.folding import fold, name_key, without_number
from bot.store.shapes import Appearance, Membership
from bot.text import Refusal, Text


def character_key(owner: str, name: str) -> str:
    return f"{owner}/{name_key(name)}"


def distinct(characters: Iterable[Character]) -> list[Character]:
    return list({who.key: who for who in characters}.values())


def own(ctx: Context) -> list[Character]:
    """The caller's sheets, without their bestiary."""
    return [who for who in ctx.docs.owned(Character, ctx.user) if not who.entry]


def entries(ctx: Context) -> list[Character]:
    """The caller's bestiary."""
    return [who for who in ctx.docs.owned(Character, ctx.user) if who.entry]


def members(ctx: Context) -> list[Character]:
    """This channel's party, by name."""
    party = ctx.docs.newest(Membership, f"{ctx.place.table}/", limits.PARTY)
    found = ctx.docs.many(Character, [member.character for member in party])
    return sorted(found, key=lambda who: (name_key(who.name), who.key))


def shared(ctx: Context) -> list[Character]:
    """The members whom the caller looks after as a GM, of this channel or of the one that it is a thread of."""
    if not (ctx.is_gm or ctx.user in ctx.gms_of(ctx.place.table)):
        return []
    return [who for who in members(ctx) if permissions.controls(ctx, who)]


def shared_elsewhere(ctx: Context, typed: str) -> list[Character]:
    """The members of the caller's other parties who have this whole name, with or without their owner's."""
    spellings = {name_key(typed), name_key(fold(typed).rpartition("(")[0])}
    found = [member for name in sorted(spellings) for member in ctx.docs.memberships_named(name)]
    return distinct(
        ctx.docs.many(Character, [each.character for each in found if permissions.shares(ctx, each)])
    )


def without_originals(ctx: Context, characters: Iterable[Character]) -> list[Character]:
    """While a sheet's copies are in the fight, its name means them."""
    copied = {without_number(who.name) for who in ctx.combatants() if not who.owner}
    gms = ctx.gms
    return [
        who
        for who in characters
        if who.owner not in gms or name_key(who.name) not in copied or ctx.turn_of(who)
    ]


def readable(ctx: Context) -> list[Character]:
    """Everyone whose sheet the caller may see and change. An entry gives way to anyone else of its name."""
    fighting = ctx.combatants()
    if not ctx.is_gm:
        fighting = [who for who in fighting if permissions.runs(ctx, who)]
    found = distinct([*fighting, *own(ctx), *shared(ctx)])
    taken = {name_key(who.name) for who in found}
    return found + [who for who in entries(ctx) if name_key(who.name) not in taken]


def controlled(ctx: Context) -> list[Character]:
    """Everyone that the caller can act as."""
    return without_originals(ctx, readable(ctx))


def _hidden_turns(ctx: Context) -> list[Turn]:
    return [turn for fight in ctx.docs.many(Fight, ctx.place.channels) for turn in fight.turns if turn.hidden]


def in_sight(ctx: Context, characters: Iterable[Character]) -> list[Character]:
    """Without hidden NPCs, or the sheets that they were copied from."""
    if ctx.is_gm:
        return list(characters)
    hidden = _hidden_turns(ctx)
    unseen = {key for turn in hidden for key in turn.members}
    unseen |= {character_key(gm, turn.name) for turn in hidden for gm in ctx.gms}
    rest = (who for who in characters if who.key not in unseen)
    return [who for who in rest if who.fight == ctx.place.channel or not permissions.is_hidden(ctx, who)]


def fighters(ctx: Context) -> list[Character]:
    return in_sight(ctx, ctx.combatants())


def at_the_table(ctx: Context) -> list[Character]:
    """The players' characters here: the party, and those who have lately rolled in public."""
    rollers = ctx.docs.newest(Appearance, f"{ctx.place.table}/", limits.COMBATANTS)
    found = distinct([*members(ctx), *ctx.docs.many(Character, [each.character for each in rollers])])
    return [who for who in found if not permissions.is_npc(ctx, who)]


def note_appearances(ctx: Context) -> None:
    """Whoever rolls in public can be named here from then on."""
    for who in ctx.acted_as.values():
        if who.owner == ctx.user and not permissions.is_npc(ctx, who):
            ctx.docs.put(Appearance(f"{ctx.place.table}/{who.key}", who.owner, who.key), permanent=True)


def present(ctx: Context) -> list[Character]:
    """Everyone that the caller can aim at."""
    return distinct([*fighters(ctx), *controlled(ctx), *at_the_table(ctx)])


def affected(ctx: Context) -> list[Character]:
    """Everyone that the caller can heal, hurt or put an effect on. For a member, that is the whole table."""
    party = members(ctx)
    is_member = any(who.owner == ctx.user for who in party)
    return distinct([*controlled(ctx), *([*fighters(ctx), *in_sight(ctx, party)] if is_member else ())])


def refuse_hidden(ctx: Context, text: str) -> None:
    """For text that the channel will be shown as it was typed."""
    words = name_key(text)
    # A group's name gives nothing away while some of it can be seen.
    seen = {without_number(who.name) for who in ctx.combatants() if not permissions.is_hidden(ctx, who)}
    for who in ctx.docs.many(Character, [key for turn in _hidden_turns(ctx) for key in turn.members]):
        name = name_key(who.name) if without_number(who.name) in seen else without_number(who.name)
        # Only Latin letters run on into a longer word: Chinese has no spaces to end a name.
        if re.search(rf"(?<![a-z]){re.escape(name)}s?(?![a-z0-9])", words):
            raise Refusal(Text("who.would-name-hidden", who=who))
