"""The defaults for a command that names no character or no game."""

from bot.engine import permissions, sight
from bot.engine.context import Context
from bot.engine.selectors import reach
from bot.model.character import Character, State
from bot.notation.normalize import name_key, without_number
from bot.store.shapes import ChosenCharacter


def choose(ctx: Context, who: Character) -> None:
    ctx.docs.put(ChosenCharacter(f"{ctx.place.channel}/{ctx.user}", ctx.user, who.key, ctx.entry_id))


def chosen(ctx: Context, user: str, game: str | None = None) -> Character | None:
    """Return a user's character in this channel, or else the one that they last used or made.

    This campaign's characters come first. An NPC is never the default outside its campaign, unless it was
    chosen there.
    """

    def fits(who: Character) -> bool:
        return game in (None, who.game) and not who.entry and not permissions.is_npc_away(ctx, who)

    for channel in ctx.place.channels:
        choice = ctx.docs.get(ChosenCharacter, f"{channel}/{user}")
        who = ctx.docs.get(Character, choice.character) if choice else None
        if who and who.owner == user and fits(who):
            return who
    choices = sorted(ctx.docs.owned(ChosenCharacter, user), key=lambda choice: choice.order)
    last_used = {choice.character: choice.order for choice in choices}

    def likelihood(who: Character) -> tuple[bool, int, int]:
        return permissions.belongs_here(ctx, who), last_used.get(who.key, 0), who.made

    theirs = ctx.docs.owned(Character, user)
    usable = (who for who in theirs if (not who.is_npc or permissions.belongs_here(ctx, who)) and fits(who))
    return max(usable, key=likelihood, default=None)


def up_now(ctx: Context, game: str | None = None) -> list[Character]:
    """Return the characters whose turn it is, if the caller runs them.

    The fallen count only if all are down.
    """
    fight = ctx.fight
    turn = fight.up_now if fight and game in (None, fight.game) else None
    if turn is None:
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
        return [copy for copy in sight.combatants(ctx) if without_number(copy.name) == name_key(who.name)]
    if fighting and not (who and ctx.turn_of(who)):
        seated = [
            each for each in sight.combatants(ctx) if each.owner == ctx.user and game in (None, each.game)
        ]
        if len(seated) == 1:
            return seated
    return [who] if who else []


def games_on_offer(ctx: Context) -> list[str]:
    """Return the games that a new sheet could be for: the campaign's, or all if it has named none."""
    return [ctx.campaign.game] if ctx.campaign.game else [*ctx.app.games]


def tables_game(ctx: Context) -> str | None:
    """Return the game of this channel's fight, or else of its campaign."""
    fight = ctx.fight
    return fight.game if fight else ctx.campaign.game


def usual_game(ctx: Context) -> str | None:
    """Return the table's game, or else that of the caller's character."""
    if game := tables_game(ctx):
        return game
    who = chosen(ctx, ctx.user)
    return who.game if who else None
