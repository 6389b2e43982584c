"""Makes the NPCs of a fight: copies, numbered groups, and those who have left and come back."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from bot import limits
from bot.engine import sight
from bot.engine.context import Context
from bot.engine.selectors import names, reach
from bot.features.fights import hidden_npcs
from bot.model.character import Character, State
from bot.model.fight import Fight
from bot.notation.normalize import fold, name_key, without_number
from bot.notation.selectors import Listed, and_to_commas, read_npcs, read_targets, singulars, with_other_name
from bot.notation.suggestions import did_you_mean, nearest
from bot.text import Phrase, Refusal, Text


def prepared(ctx: Context, name: str, *, plural: bool = False) -> Character | None:
    """Return the caller's entry or sheet of this name, or else one that another GM has shared."""
    for spelling in singulars(name) if plural else [name]:
        if own := reach.named(ctx, ctx.user, spelling):
            return own
        shared = [who for who in reach.shared_npcs(ctx) if name_key(who.name) == name_key(spelling)]
        if len(shared) > 1:
            raise Refusal(Text("npcs.whose-entry", name=shared[0].name))
        if shared:
            return shared[0]
    return None


def read_list(ctx: Context, typed: str) -> tuple[Listed, ...]:
    """Read a list of NPCs. The caller's own names win over the notation, since one may be Agent X2."""
    if prepared(ctx, typed):
        return (Listed(typed),)
    # A new name may hold an `and`, so `and` separates only names that are known.
    if and_to_commas(typed) != fold(typed):
        with suppress(Refusal):
            listed = read_npcs(and_to_commas(typed, (who.name for who in reach.bestiary(ctx))))
            if all(source_of(ctx, each) or names.means_party(each.name) for each in listed):
                return listed
    return tuple(_under_another_name(ctx, each) for each in read_npcs(typed))


def _under_another_name(ctx: Context, listed: Listed) -> Listed:
    """Read `Orc as Grug` as a renamed copy of Orc, unless the whole of it is already a known name."""
    renamed = with_other_name(listed)
    if renamed is None or source_of(ctx, listed) or namesakes_of(ctx, listed.name):
        return listed
    if not (source_of(ctx, renamed) or namesakes_of(ctx, renamed.name)):
        advice = near_entries(ctx, renamed.name) or Text("npcs.quote-the-name")
        raise Refusal(Text("npc.unknown", typed=renamed.name), advice)
    names.checked_name(renamed.called)
    return renamed


def source_of(ctx: Context, listed: Listed) -> Character | None:
    return prepared(ctx, listed.name, plural=listed.is_counted)


def near_entries(ctx: Context, typed: str) -> Phrase | None:
    """Return a "did you mean" for a name that isn't in the caller's bestiary, if any entry is close."""
    entries = {who.name: who for who in reach.bestiary(ctx)}
    short = [who.name for each in singulars(typed) for who in names.shortened(each, entries)]
    with_more = [name for name in entries if name_key(typed).startswith(f"{name_key(name)} ")]
    likely = list(dict.fromkeys(short + with_more))
    return did_you_mean(likely[:3] or nearest(typed, entries))


def copy_of(ctx: Context, model: Character, name: str) -> Character:
    """Return a copy of `model` that has no owner and exists only in this fight."""
    unowned = replace(model, owner="", owner_name="", runner="", entry=False, unique=False, partial=False)
    key = reach.new_key(ctx, f"#{ctx.place.channel}", name)
    return replace(unowned, key=key, name=name, campaign="", npc=False, fight=None, last_attack=None)


def namesakes_of(ctx: Context, name: str) -> list[Character]:
    """Return the NPCs in the fight who go by this name, with or without a number."""
    namesakes = [
        who
        for who in sight.combatants(ctx)
        if names.look_alike(name, who.name) or name_key(name) == without_number(who.name)
    ]
    for who in namesakes:
        if names.look_alike(name, who.name) and not who.is_npc:
            raise Refusal(Text("npcs.players-name", who=who))
    if namesakes and without_number(name) != name_key(name):
        stem = fold(name).rstrip("0123456789 #")
        raise Refusal(Text("npcs.number-taken", who=namesakes[0], stem=stem))
    return [who for who in namesakes if who.is_npc]


def numbered(ctx: Context, model: Character, name: str, wanted: int, *, hidden: bool) -> list[Character]:
    """Return numbered copies. Numbers go on from the last one seen, so no visible NPC is renumbered."""
    fight = ctx.running_fight()
    stem = name_key(name)
    others = sight.combatants(ctx) if hidden else ctx.combatants()
    has_come_alone = any(name_key(who.name) == stem for who in others)
    last = fight.numbering.get(stem) or int(has_come_alone)
    numbers = list(islice(hidden_npcs.free_numbers(name, last, others), wanted))
    # `hidden_npcs.renumber` counts them once they are in sight.
    ctx.docs.put(replace(fight, numbering={stem: 0} | fight.numbering))
    return [copy_of(ctx, model, f"{name} {number}") for number in numbers]


def _offstage_prefix(fight: Fight) -> str:
    """Return how the keys of NPCs who have left begin. No name has a #, so no old key can match one."""
    return f"#{fight.key}/#{fight.id}/"


def send_offstage(ctx: Context, leavers: Sequence[Character]) -> None:
    """Keep the latest sheetless NPCs to leave until the fight ends, in case they come back."""
    fight = ctx.running_fight()
    kept = [who for who in leavers if not who.owner and who.state is not State.DEAD]
    earlier = ctx.docs.newest(Character, _offstage_prefix(fight), limits.COMBATANTS)
    forget(ctx, earlier[limits.COMBATANTS - len(kept) :])
    for who in kept:
        key = _offstage_prefix(fight) + name_key(who.name)
        forget(ctx, ctx.docs.many(Character, [key]))
        ctx.docs.create(replace(who.leaving_fight(fight.round), key=key))


def offstage(ctx: Context, typed: str = "") -> list[Character]:
    """Return the NPCs who have left the fight: those of a typed name or range of numbers, or else all."""
    prefix = _offstage_prefix(ctx.running_fight())
    if not typed:
        return ctx.docs.starting(Character, prefix)
    wanted = [typed]
    with suppress(Refusal):
        for name, numbers in read_targets(typed):
            wanted += [f"{name} {number}" for number in numbers or ()]
    return reach.distinct(ctx.docs.many(Character, [prefix + name_key(name) for name in wanted]))


def forget(ctx: Context, leavers: Sequence[Character]) -> None:
    for who in leavers:
        ctx.docs.delete(who)
