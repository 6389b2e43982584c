"""Opens a fight, and brings characters into it and out of it."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot import limits
from bot.commands import access, combat, notices, turns
from bot.commands.context import Context, Draft
from bot.commands.games import PLAYS
from bot.commands.telling import say
from bot.errors import Refusal
from bot.notation.text import name_key
from bot.replies.fight import GAME_NAMES
from bot.replies.message import Message
from bot.rules.character import Character
from bot.rules.encounter import Fight, Turn
from bot.rules.house import Game
from bot.store.shapes import Grant


def open_fight(ctx: Context, game: Game) -> None:
    ctx.docs.put(Fight(key=ctx.place.channel, id=ctx.entry, game=game, stamp=ctx.entry))


def check_free(ctx: Context, who: Character) -> None:
    if who.fight == ctx.place.channel:
        raise Refusal(f"{who.name} is already in this fight.")
    if who.fight:
        raise Refusal(
            f"{who.name} is in a fight in another channel. Their owner can take them out with `/sheet leave`."
        )
    if (fight := ctx.fight) and who.game != fight.game:
        raise Refusal(f"{who.name} plays {GAME_NAMES[who.game]}, and this fight is {GAME_NAMES[fight.game]}.")


def check_room(ctx: Context, newcomers: int) -> None:
    if len(ctx.running_fight().combatants) + newcomers > limits.COMBATANTS:
        raise Refusal(f"A fight holds {limits.COMBATANTS} combatants. Make room with `/fight remove`.")


def give_turn(
    ctx: Context, members: Sequence[Character], turn: Turn, initiative: int | None
) -> tuple[Turn, str]:
    """Give them a new turn, shaped like `turn`. Returns it, with the working of any initiative roll."""
    check_room(ctx, len(members))
    fight = ctx.running_fight()
    rolled = PLAYS[fight.game].initiative(ctx, members[0], initiative, turn.npc)
    taken = any(name_key(other.name) == name_key(turn.name) and not other.hidden for other in fight.order)
    name = f"{turn.name} ({members[0].owner_name})" if taken and members[0].owner else turn.name
    keys = tuple(who.key for who in members)
    fight = fight.seat(
        replace(turn, name=name, initiative=rolled.total, tie_breaks=rolled.tie_breaks, members=keys)
    )
    ctx.docs.put(fight)
    enter(ctx, members, npc=turn.npc)
    seated = fight.turn(fight.turns_made)
    assert seated is not None
    return seated, rolled.working


def enter(ctx: Context, members: Sequence[Character], *, npc: bool) -> None:
    """Mark them as in this fight: their waiting effects start to run, and its GMs gain access."""
    for member in members:
        who = replace(member, fight=ctx.place.channel)
        ctx.docs.put(replace(who, effects=tuple(combat.started(ctx, who, effect) for effect in who.effects)))
        for gm in () if npc else ctx.gms:
            ctx.docs.put(
                Grant(access.grant_key(gm, who.key), who.owner, who.key, ctx.place.channel, ctx.place.parent)
            )


def unseat(ctx: Context, who: Character) -> None:
    """An NPC with no sheet of its own ends here."""
    fight = ctx.docs.get(Fight, who.fight or "")
    if fight:
        ctx.docs.put(fight.unseat(who.key))
    if who.owner:
        ctx.docs.put(who.leaving_fight(fight.round if fight else 0))
    else:
        ctx.docs.delete(who)


def pass_vacant_turn(ctx: Context) -> None:
    """Removing whoever is up passes the turn, and says so."""
    if (fight := ctx.fight) and (turn := fight.current_turn) and not turn.members:
        turns.pass_turn(ctx)
        notices.announce(ctx, first=False)


def walk_out(ctx: Context, who: Character) -> None:
    """An owner takes their character out, in a private command. The fight's channel hears of it apart."""
    private, here = ctx.draft, access.turn_here(ctx, who) is not None
    ctx.draft = public = Draft()
    if here:
        say(ctx, f"{who.name} leaves the fight.", who)
    unseat(ctx, who)
    if here:
        pass_vacant_turn(ctx)
    ctx.draft = private
    if public.lines:
        buttons = [button for button in public.buttons if not button.kept]
        private.notices.append(Message(public.lines, buttons=buttons, pings=public.pings))
