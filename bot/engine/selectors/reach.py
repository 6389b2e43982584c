"""The characters that a user may know of, and so can name."""

import re
from collections.abc import Iterable

from bot import limits
from bot.engine import permissions, sight
from bot.engine.context import Context
from bot.model.character import Character
from bot.notation.normalize import name_key, without_number
from bot.store.records import record_of
from bot.text import Refusal, Text

_ROLLS_SEARCHED = 100


def key_for(owner: str, name: str) -> str:
    return f"{owner}/{name_key(name)}"


def new_key(ctx: Context, owner: str, name: str) -> str:
    """Return the key for a new character. A renamed or handed-over one still holds its first name's key."""
    key = key_for(owner, name)
    is_free = ctx.docs.is_unused(Character, key, owner)
    return key if is_free else f"{key}#{ctx.entry_id}"


def named(ctx: Context, owner: str, name: str) -> Character | None:
    """A user's sheet or entry with this whole name."""
    wanted = name_key(name)
    likely = ctx.docs.get(Character, key_for(owner, name))
    if likely and likely.owner == owner and name_key(likely.name) == wanted:
        return likely
    return next((who for who in ctx.docs.owned(Character, owner) if name_key(who.name) == wanted), None)


def check_name_is_free(ctx: Context, name: str) -> None:
    if existing := named(ctx, ctx.user, name):
        raise Refusal(Text("npc.name-taken" if existing.entry else "sheet.name-taken", who=existing))


def check_room(ctx: Context, *, entry: bool) -> None:
    """Refuse if the caller has no room for one more sheet, or with `entry`, one more bestiary entry."""
    if entry and len(entries(ctx)) >= limits.ENTRIES:
        raise Refusal(Text("npc.too-many", most=limits.ENTRIES))
    if not entry and len(own(ctx)) >= limits.CHARACTERS:
        raise Refusal(Text("sheet.too-many", most=limits.CHARACTERS))


def distinct(characters: Iterable[Character]) -> list[Character]:
    return list({who.key: who for who in characters}.values())


def own(ctx: Context) -> list[Character]:
    """The caller's sheets, without their bestiary."""
    return [who for who in ctx.docs.owned(Character, ctx.user) if not who.entry]


def entries(ctx: Context) -> list[Character]:
    """The caller's bestiary."""
    return [who for who in ctx.docs.owned(Character, ctx.user) if who.entry]


def _in_campaign(ctx: Context) -> list[Character]:
    found = ctx.docs.in_campaign(Character, ctx.campaign.key) if ctx.campaign.key else []
    return sorted(found, key=lambda who: name_key(who.name))


def members(ctx: Context) -> list[Character]:
    """This campaign's party, by name."""
    return [who for who in _in_campaign(ctx) if not who.is_npc]


def shared(ctx: Context) -> list[Character]:
    """Return the party if the caller is its GM, and otherwise nobody."""
    return members(ctx) if ctx.is_gm else []


def shared_npcs(ctx: Context) -> list[Character]:
    """For a GM, the sheets and entries that others have put in this campaign."""
    if not ctx.is_gm:
        return []
    return [who for who in _in_campaign(ctx) if who.is_npc and who.owner != ctx.user]


def bestiary(ctx: Context) -> list[Character]:
    """The caller's entries, and those that they have been given the use of."""
    return entries(ctx) + [who for who in shared_npcs(ctx) if who.entry]


def prepared_by_gms(ctx: Context, name: str) -> list[Character]:
    """Return the GMs' characters with this whole name that anyone here may roll against."""
    npcs = [who for who in _in_campaign(ctx) if who.is_npc and name_key(who.name) == name_key(name)]
    theirs = (named(ctx, gm, name) for gm in ctx.gms)
    return npcs or [who for who in theirs if who and permissions.may_oppose(ctx, who)]


def without_originals(ctx: Context, characters: Iterable[Character]) -> list[Character]:
    """Drop each NPC sheet whose copies are in the fight, since its name then means the copies."""
    copied = {without_number(who.name) for who in sight.combatants(ctx) if not who.owner}
    gms = ctx.gms

    def is_original(who: Character) -> bool:
        return name_key(who.name) in copied and (who.is_npc or who.owner in gms) and not ctx.turn_of(who)

    return [who for who in characters if not is_original(who)]


def readable(ctx: Context) -> list[Character]:
    """Everyone whose sheet the caller may see and change. An entry gives way to anyone else of its name."""
    fighting = sight.combatants(ctx)
    if not ctx.is_gm:
        fighting = [who for who in fighting if permissions.runs(ctx, who)]
    npcs = shared_npcs(ctx)
    found = distinct([*fighting, *own(ctx), *shared(ctx), *(who for who in npcs if not who.entry)])
    for spare in (entries(ctx), [who for who in npcs if who.entry]):
        taken = {name_key(who.name) for who in found}
        found += [who for who in spare if name_key(who.name) not in taken]
    return found


def controlled(ctx: Context) -> list[Character]:
    """Everyone that the caller can act as."""
    return without_originals(ctx, readable(ctx))


def guessed(ctx: Context, prepared: Iterable[Character]) -> list[Character]:
    """Return those of a GM's unshown characters that the caller may mean by typing a whole name.

    A guess only counts in a command that goes through where the GM can see it. `dispatch` answers any other
    as if there were no such name.
    """
    found = without_originals(ctx, sight.known(ctx, prepared))
    if ctx.is_gm or ctx.answers_a_request or not found:
        return found
    if ctx.answers_privately or not ctx.may_guess or permissions.is_shut_out(ctx):
        return []
    hidden_names = {name_key(turn.name) for turn in sight.hidden_turns(ctx)}
    found = [who for who in found if name_key(who.name) not in hidden_names]
    ctx.has_guessed |= bool(found)
    return found


def at_the_table(ctx: Context) -> list[Character]:
    """The players' characters here: the party and, with no GM, those who have lately rolled in public."""
    if ctx.gms:
        return members(ctx)
    if at_the_table not in ctx.docs.rights_cache:
        logs = (ctx.store.journal.log(ctx.place.server, each, _ROLLS_SEARCHED) for each in ctx.place.channels)
        keys = dict.fromkeys(key for log in logs for entry in log for key in record_of(entry).rolled_as)
        ctx.docs.rights_cache[at_the_table] = keys
    rollers = ctx.docs.many(Character, ctx.docs.rights_cache[at_the_table])
    return distinct([*members(ctx), *(who for who in rollers if not who.is_npc)])


def newly_seen(ctx: Context) -> tuple[str, ...]:
    """Return the keys of the characters that this public roll lets others name, in a channel with no GM."""
    if ctx.gms:
        return ()
    return tuple(who.key for who in ctx.acted_as.values() if who.owner == ctx.user and not who.is_npc)


def present(ctx: Context) -> list[Character]:
    """Everyone that the caller can aim at."""
    return distinct([*sight.combatants(ctx), *controlled(ctx), *at_the_table(ctx)])


def affected(ctx: Context) -> list[Character]:
    """Everyone that the caller can heal, hurt or put an effect on. For a member, that is the whole table."""
    party = members(ctx)
    if any(who.owner == ctx.user for who in party):
        return distinct([*controlled(ctx), *sight.combatants(ctx), *party])
    return distinct(controlled(ctx))


def refuse_hidden(ctx: Context, text: str) -> None:
    """Refuse a GM's public text that names a hidden NPC. Refusing a player's would confirm a guess."""
    if not ctx.is_gm:
        return
    words = name_key(text)
    # A group's name gives nothing away while some of it can be seen.
    seen = {without_number(who.name) for who in ctx.combatants()}
    for who in ctx.docs.many(Character, [key for turn in sight.hidden_turns(ctx) for key in turn.members]):
        name = name_key(who.name) if without_number(who.name) in seen else without_number(who.name)
        # Only Latin letters run on into a longer word: Chinese has no spaces to end a name.
        if re.search(rf"(?<![a-z]){re.escape(name)}s?(?![a-z0-9])", words):
            raise Refusal(Text("who.would-name-hidden", who=who))
