"""Who may see and change what."""

from typing import Literal

from bot.commands.context import Context
from bot.commands.request import Person
from bot.errors import Refusal
from bot.markup import series
from bot.rules.character import Character
from bot.rules.encounter import Fight, Turn
from bot.rules.house import Game
from bot.store.shapes import Choice, Gms, Grant


def require_gm(ctx: Context, to: str) -> None:
    if ctx.is_gm:
        return
    if gms := ctx.gms:
        raise Refusal(f"Only a GM can {to}. Here that is {series(gms.values())}.")
    raise Refusal(f"Only a GM can {to}, and this channel has none. Become its GM with `/gm claim`.")


def become_gm(ctx: Context, person: Person | None = None, *, beside: dict[str, str] | None = None) -> None:
    """A claim can't be undone, and stands even if the fight that made it is."""
    person = person or ctx.person
    ctx.docs.put(Gms(ctx.place.channel, (beside or {}) | {person.id: person.name}, ctx.now), permanent=True)
    ctx.draft.lines.append(f"{person.name} is now this channel's GM.")


def claim_or_require_gm(ctx: Context, to: str) -> None:
    if not ctx.gms:
        become_gm(ctx)
    require_gm(ctx, to)


def turn_here(ctx: Context, who: Character) -> Turn | None:
    """Their turn in this channel's fight."""
    return fight.turn_of(who.key) if who.fight == ctx.place.channel and (fight := ctx.fight) else None


def _turn_anywhere(ctx: Context, who: Character) -> Turn | None:
    return fight.turn_of(who.key) if who.fight and (fight := ctx.docs.get(Fight, who.fight)) else None


def is_hidden(ctx: Context, who: Character) -> bool:
    return (turn := _turn_anywhere(ctx, who)) is not None and turn.hidden


def is_npc(ctx: Context, who: Character) -> bool:
    """Seated by a GM, in any channel; or outside a fight, a GM's sheet that hasn't joined one as a player's."""
    if turn := _turn_anywhere(ctx, who):
        return turn.npc
    if who.owner not in ctx.gms:
        return False
    return not any(is_here(ctx, grant) for grant in grants_of(ctx, who.key))


def is_npc_away(ctx: Context, who: Character) -> bool:
    """An NPC of another channel's fight, whose figures this channel's GMs have no right to."""
    if who.fight in (None, ctx.place.channel) or who.owner in ctx.gms:
        return False
    return (turn := _turn_anywhere(ctx, who)) is not None and turn.npc


def grant_key(gm: str, character: str) -> str:
    return f"{gm}/{character}"


def grants_of(ctx: Context, character: str) -> list[Grant]:
    """Those that this channel's GMs hold."""
    return ctx.docs.many(Grant, [grant_key(gm, character) for gm in ctx.gms])


def is_here(ctx: Context, grant: Grant) -> bool:
    """Whether it was given in this channel or its threads."""
    return (ctx.place.parent or ctx.place.channel) in (grant.channel, grant.parent)


def grant_stands(ctx: Context, grant: Grant | None) -> bool:
    return grant is not None and ctx.user in ctx.gms_of(grant.channel, grant.parent)


def controls(ctx: Context, who: Character) -> bool:
    """Whether the caller may see, roll for and change them."""
    if who.owner == ctx.user or (who.fight == ctx.place.channel and ctx.is_gm):
        return True
    return grant_stands(ctx, ctx.docs.get(Grant, grant_key(ctx.user, who.key)))


def readers(ctx: Context, who: Character) -> Literal["all", "gms", "nobody"]:
    """Who may read this character's figures in a public reply to the caller."""
    if not who.key:
        return "all"
    if is_npc(ctx, who):
        return "gms"
    if controls(ctx, who):
        return "all"
    return "gms" if turn_here(ctx, who) else "nobody"


def choice_key(channel: str, user: str) -> str:
    return f"{channel}/{user}"


def choose(ctx: Context, who: Character) -> None:
    key = choice_key(ctx.place.channel, ctx.user)
    ctx.docs.put(Choice(key, ctx.user, who.key, ctx.entry, ctx.place.parent))


def _channel_of(choice: Choice) -> str:
    return choice.key.rpartition("/")[0]


def chosen(ctx: Context, user: str, game: Game | None = None) -> Character | None:
    """A user's character in this channel, or else the one that they last made or used on this server.

    What they made or chose in a channel where they are GM stays there.
    """

    def fits(who: Character) -> bool:
        return game in (None, who.game) and not is_npc_away(ctx, who)

    def playable(choice: Choice | None) -> Character | None:
        who = ctx.docs.get(Character, choice.character) if choice else None
        return who if who and fits(who) else None

    for channel in ctx.channels:
        if who := playable(ctx.docs.get(Choice, choice_key(channel, user))):
            return who
    choices = sorted(ctx.docs.owned(Choice, user), key=lambda each: -each.order)
    run_elsewhere = {
        _channel_of(choice) for choice in choices if user in ctx.gms_of(_channel_of(choice), choice.parent)
    } - {*ctx.channels}
    for choice in choices:
        if _channel_of(choice) not in run_elsewhere and (who := playable(choice)):
            return who
    for who in sorted(filter(fits, ctx.docs.owned(Character, user)), key=lambda who: -who.made):
        making = ctx.store.journal.entry(who.made) if run_elsewhere else None
        if making is None or making.channel not in run_elsewhere:
            return who
    return None


def usual_game(ctx: Context) -> Game | None:
    """The game of this channel's fight, or of the channel, or of the caller's character."""
    if fight := ctx.fight:
        return fight.game
    return ctx.setup.game or (who.game if (who := chosen(ctx, ctx.user)) else None)
