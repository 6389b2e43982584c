"""The card of a new turn: its ping, the order, the player's own figures and what they can do."""

from msgspec.structs import replace

from bot.engine import sight
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Headline, Line, Ping, Result, Status
from bot.features.fights import holds, rounds, tracker
from bot.features.fights.card import targets
from bot.features.fights.card.offers import offers
from bot.model.character import Character, State
from bot.model.fight import Turn
from bot.store.buttons import Button, Call
from bot.text import Phrase, Text, bold, commas, dotted, word
from bot.text.markup import clip

_TURNS_SHOWN = 8
_LONGEST_FIGURES = 200


def facts(ctx: Context) -> Result:
    """The round, the turn and the order, as the caller may know them."""
    if (fight := ctx.fight) is None:
        return Result({"round": 0, "turn": None, "order": []})
    up = fight.up_now
    order = [turn.name for turn in sight.turns(ctx)]
    return Result({"round": fight.round, "turn": up.name if up else None, "order": order})


def players(ctx: Context, turn: Turn) -> tuple[str, ...]:
    """Those who take this turn: a character's owner, or whoever has been given an NPC."""
    members = ctx.docs.many(Character, turn.members)
    return tuple(filter(None, dict.fromkeys(who.runner if turn.npc else who.owner for who in members)))


def announce(ctx: Context, *, first: bool = True, carried: bool = False) -> Blocks:
    """`first` puts its heading above whatever else the reply says. A `carried` card is no part of the news."""
    fight = ctx.running_fight()
    if turn := fight.up_now:
        heading = Text("turn.begins", round=fight.round, turn=turn.title)
    else:
        heading = Text("turn.nobody-able", round=fight.round) if fight.round else Text("turn.gathering")
    yield from [Status(""), Status(bold(heading))] if carried else [Headline(heading, first=first)]
    if turn is None:
        return
    yield from map(Status, tracker.around_the_current_turn(ctx, tracker.order(ctx), _TURNS_SHOWN))
    members = rounds.able(ctx, turn)
    if not turn.group:
        yield from map(_burdens, members)
    if not turn.npc:
        yield from (Status(_figures(ctx, who)) for who in members)
    theirs = players(ctx, turn)
    yield Ping(theirs or [gm for gm in ctx.gms if gm != ctx.user], about=heading)
    for button in offers(ctx, turn, members):
        yield replace(button, users=theirs, or_gm=True, stamp=fight.stamp)
    if targets.is_won(ctx):
        yield Button(Text("button.end-fight"), Call("fight end"), stamp=fight.stamp)
    if not theirs:
        yield tracker.gm_button()
    for hold in fight.holds:
        pair = {hold.holder, hold.victim}
        if pair & {*turn.members} and len(ctx.docs.many(Character, pair)) == len(pair):
            yield from holds.show_card(ctx, hold, Status)


def _burdens(who: Character) -> Line:
    burdens = [*([] if who.state is State.UP else [who.state.phrase]), *who.burdens]
    return Line(Text("turn.burdens", who=who, burdens=commas(burdens)) if burdens else None)


def _figures(ctx: Context, who: Character) -> Phrase | None:
    """A player's own, which the table may know as it does their health."""
    game = ctx.game(who)
    figures = [*game.combat.vitals(ctx, who), *game.sheets.counters(who)]
    if not figures or who.state is not State.UP:
        return None
    line = Text("party.member", who=who.name, status=dotted(figures))
    return clip(word(line, ctx.channel_language), _LONGEST_FIGURES)
