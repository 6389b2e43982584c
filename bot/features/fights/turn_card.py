"""The turn card: it pings whoever is up, and shows their health and what they can do."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from bot.engine import holds, sight
from bot.engine.context import Context
from bot.engine.replies.blocks import (
    Blocks,
    Headline,
    Ping,
    Portrait,
    Result,
    SmallPrint,
    Status,
    TurnCard,
)
from bot.features.fights import rounds, tracker
from bot.features.fights.card import targets
from bot.features.fights.card.offers import offers
from bot.model.character import Character, State
from bot.model.fight import Fight, Grip, Turn
from bot.text import Phrase, Text, commas, dotted, word
from bot.text.markup import clip

_TURNS_AHEAD = 3
_LONGEST_FIGURES = 140


def facts(ctx: Context) -> Result:
    """Return the round, the turn and the order, as the caller may know them."""
    fight = ctx.fight
    if fight is None:
        return Result({"round": 0, "turn": None, "order": []})
    up = fight.up_now
    order = [turn.name for turn in sight.turns(ctx)]
    return Result({"round": fight.round, "turn": up.name if up else None, "order": order})


def players(ctx: Context, turn: Turn) -> tuple[str, ...]:
    """Return the users who take this turn: a character's owner, or whoever has been given an NPC."""
    members = ctx.docs.many(Character, turn.members)
    user_ids = [who.runner if turn.npc else who.owner for who in members]
    return tuple(dict.fromkeys(filter(None, user_ids)))


def announce(ctx: Context) -> Blocks:
    fight = ctx.running_fight()
    if fight.up_now:
        yield card(ctx, is_new=True)
    elif fight.round:
        yield Headline(Text("turn.nobody-able", round=fight.round))
    else:
        yield Headline(Text("turn.gathering"))


def card(ctx: Context, *, is_new: bool) -> TurnCard:
    """Return the current turn's card. It pings the player if `is_new`, and shows the order in a new round."""
    was = ctx.docs.original(Fight, ctx.place.channel)
    is_new_round = was is None or was.round != ctx.running_fight().round
    return TurnCard(_card_blocks(ctx, is_new=is_new), tracker.round_summary(ctx) if is_new_round else ())


def fresh_card(ctx: Context) -> TurnCard | None:
    """Draw the card again if whoever is up can act once more, or the last foe has fallen."""
    for change in ctx.docs.changes():
        match change:
            case Character() as before, Character() as after if _outdates_card(ctx, before, after):
                return card(ctx, is_new=False)
            case Fight() as was, Fight() as fight if _sets_free(ctx, was, fight):
                return card(ctx, is_new=False)
    return None


def _sets_free(ctx: Context, was: Fight, fight: Fight) -> bool:
    """Whether someone who is up in this channel was pinned or crushed, and no longer is."""
    if not (was.holds and fight.key == ctx.place.channel and fight.up_now):
        return False
    gripped = [hold.victim for hold in was.holds if hold.grip in (Grip.PINNED, Grip.CRUSHED)]
    up = ctx.docs.many(Character, filter(fight.is_turn_of, gripped))
    return any(holds.can_act(ctx, who) for who in up)


def _outdates_card(ctx: Context, before: Character, after: Character) -> bool:
    fight = ctx.fight
    turn = ctx.turn_of(after)
    if not (fight and fight.up_now and turn):
        return False
    was_up = before.state is State.UP
    is_up = after.state is State.UP
    if turn.npc:
        return was_up and not is_up and bool(sight.public(ctx, [after])) and targets.is_won(ctx)
    if not (is_up and fight.is_turn_of(after.key)):
        return False
    has_an_action = ctx.game(after).combat.has_an_action
    return not was_up or (not has_an_action(before) and has_an_action(after))


def _card_blocks(ctx: Context, *, is_new: bool) -> Blocks:
    fight = ctx.running_fight()
    turn = fight.up_now
    if turn is None:
        return
    heading = Text("turn.begins", round=fight.round, turn=turn.title)
    members = rounds.able(ctx, turn)
    users = players(ctx, turn)
    yield Headline(("▶ ", heading))
    yield Status(tracker.health_line(ctx, turn))
    for hold in holds.of_turn(ctx, turn):
        state, _ = ctx.game(fight).combat.hold_card(ctx, hold)
        yield Status(state)
    if not turn.npc:
        for who in members:
            yield Portrait(who)
            yield from map(SmallPrint, _figures(ctx, who))
    yield from map(SmallPrint, _up_next(ctx))
    if is_new:
        yield Ping(users or [gm for gm in ctx.gms if gm != ctx.user], about=heading)
    # Controls expire with the turn, and only its players and the GMs may press them.
    for button in offers(ctx, turn, members, is_gms_turn=not users):
        if button.call.command == tracker.GM_VIEW:
            yield button
        elif ctx.app.actions[button.call.command].gm or button.users is not None:
            yield replace(button, stamp=fight.stamp)
        else:
            yield replace(button, users=users, or_gm=True, stamp=fight.stamp)


def _up_next(ctx: Context) -> Iterator[Phrase]:
    waiting = (turn for turn in ctx.running_fight().waiting if rounds.able(ctx, turn))
    names = [turn.name for turn in islice(waiting, _TURNS_AHEAD)]
    if names:
        yield Text("card.next", names=commas(names))


def _figures(ctx: Context, who: Character) -> Iterator[Phrase]:
    """Yield a player character's defenses and the counters that can run out. The table may know these."""
    game = ctx.game(who)
    pools = {key: each for key, each in who.counters.items() if who.most_of(each)}
    figures = [*game.combat.vitals(who), *game.sheets.counters(replace(who, counters=pools))]
    if figures and who.state is State.UP:
        yield clip(word(dotted(figures), ctx.channel_language), _LONGEST_FIGURES)
