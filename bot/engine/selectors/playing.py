"""Whom a command is by when it names nobody, and which game a channel plays."""

from bot.engine import permissions
from bot.engine.context import Context
from bot.engine.selectors import reach
from bot.model.character import Character, State
from bot.notation.folding import name_key, without_number
from bot.store.shapes import Choice


def choose(ctx: Context, who: Character) -> None:
    ctx.docs.put(Choice(f"{ctx.place.channel}/{ctx.user}", ctx.user, who.key, ctx.entry, ctx.place.parent))


def chosen(ctx: Context, user: str, game: str | None = None) -> Character | None:
    """A user's character in this channel, or else the one that they last made or used on this server.

    What they made or chose in a channel where they are GM stays there.
    """

    def fits(who: Character) -> bool:
        return game in (None, who.game) and not who.entry and not permissions.is_npc_away(ctx, who)

    def playable(choice: Choice | None) -> Character | None:
        who = ctx.docs.get(Character, choice.character) if choice else None
        return who if who and fits(who) else None

    for channel in ctx.place.channels:
        if who := playable(ctx.docs.get(Choice, f"{channel}/{user}")):
            return who
    as_gm = set()
    for choice in sorted(ctx.docs.owned(Choice, user), key=lambda each: -each.order):
        if user in ctx.gms_of(choice.channel, choice.parent):
            as_gm.add(choice.character)
        elif who := playable(choice):
            return who
    sheets = (who for who in ctx.docs.owned(Character, user) if who.gm_table in ("", ctx.place.table))
    return max(
        (who for who in sheets if fits(who) and who.key not in as_gm), key=lambda who: who.made, default=None
    )


def up_now(ctx: Context, game: str | None = None) -> list[Character]:
    """Those whose turn it is, if the caller runs them. The fallen are left out while any of them stands."""
    if (fight := ctx.fight) is None or game not in (None, fight.game) or (turn := fight.current_turn) is None:
        return []
    members = [
        who
        for who in ctx.docs.many(Character, turn.members)
        if ctx.is_gm or who.owner == ctx.user or permissions.runs(ctx, who)
    ]
    return [who for who in members if who.state is State.UP] or members[:1]


def unnamed(ctx: Context, game: str | None = None, *, fighting: bool = False) -> list[Character]:
    """Who a command with no `who:` could be by: whoever is up, or else the caller's character.

    When `fighting`, the caller's one combatant comes before a character of theirs outside the fight.
    """
    if up := up_now(ctx, game):
        return up
    who = chosen(ctx, ctx.user, game)
    if who and ctx.is_gm and not reach.without_originals(ctx, [who]):
        return [copy for copy in ctx.combatants() if without_number(copy.name) == name_key(who.name)]
    if fighting and not (who and ctx.turn_of(who)):
        seated = [each for each in ctx.combatants() if each.owner == ctx.user and game in (None, each.game)]
        if len(seated) == 1:
            return seated
    return [who] if who else []


def tables_game(ctx: Context) -> str | None:
    """The game of this channel's fight, or of the channel."""
    return fight.game if (fight := ctx.fight) else ctx.setup.game


def usual_game(ctx: Context) -> str | None:
    """The table's game, or else that of the caller's character."""
    return tables_game(ctx) or (who.game if (who := chosen(ctx, ctx.user)) else None)
