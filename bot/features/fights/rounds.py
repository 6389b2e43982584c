"""Passes the turn, and lets each moment of a round take effect exactly once."""

from msgspec.structs import replace

from bot.engine import sight
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, ForGms, Line
from bot.features.fights import hidden_npcs
from bot.features.fights.card.attack_box import OpenBox
from bot.features.fights.phrases import roll_call
from bot.features.health.amounts import roll_amounts
from bot.features.health.wounds import check_harms, harm
from bot.features.rolls.line_each import in_a_row
from bot.model.changes import ExpireEffects, LoseBreath
from bot.model.character import Character, State
from bot.model.effects import AIRLESS, Effect, Moment
from bot.model.fight import Turn
from bot.store.buttons import Button
from bot.text import Refusal, Text, commas


def able(ctx: Context, turn: Turn) -> list[Character]:
    """Return the members who take this turn. A player who is down still does, but not an NPC, or the dead."""
    return [
        who
        for who in ctx.docs.many(Character, turn.members)
        if who.state is State.UP or (not turn.npc and who.state is not State.DEAD)
    ]


def anyone_able(ctx: Context) -> bool:
    return any(able(ctx, turn) for turn in ctx.running_fight().order)


def still_to_act(ctx: Context) -> Turn | None:
    """Return the next turn that will be taken this round."""
    waiting = ctx.running_fight().waiting
    return next((turn for turn in waiting if _is_taken(ctx, turn)), None)


def pass_turn(ctx: Context) -> Blocks:
    """End the current turn, if there is one, and begin the next that anyone can take.

    A hidden turn begins and ends on the way, since waiting for it would give it away.
    """
    while True:
        yield from _end_turn(ctx)
        fight = ctx.running_fight()
        turn = next(filter(fight.is_waiting, fight.turns), None)
        if turn:
            taken = _is_taken(ctx, turn)
            yield from _begin_turn(ctx, replace(turn, missed=taken and turn.hidden), taken=taken)
            if taken and not turn.hidden:
                break
        elif anyone_able(ctx):
            yield from _next_round(ctx)
        else:
            break
    ctx.docs.put(replace(ctx.running_fight(), stamp=ctx.entry_id))
    yield from _remind_gm(ctx)


def _remind_gm(ctx: Context) -> Blocks:
    """Remind a GM of hidden turns. Only a caller can be told in private, so it waits until a GM calls."""
    for turn in hidden_npcs.missed_turns(ctx):
        ctx.docs.put(ctx.running_fight().with_turn(replace(turn, missed=False)))
        if members := able(ctx, turn):
            yield ForGms(Text("hiding.missed", who=turn.mention))
            yield Button(Text("hiding.act-for", who=turn.mention), OpenBox.call(who=members))


def _is_taken(ctx: Context, turn: Turn) -> bool:
    fight = ctx.running_fight()
    return any(not ctx.game(fight).combat.sits_out(who, fight.round) for who in able(ctx, turn))


def _begin_turn(ctx: Context, turn: Turn, *, taken: bool) -> Blocks:
    fight = ctx.running_fight()
    ctx.docs.put(fight.begin(turn, acts=taken))
    # A turn that was delayed doesn't begin twice.
    if turn.began < fight.round:
        yield from _expire(ctx, Moment(fight.round, turn.id))
        for who in ctx.docs.many(Character, turn.members):
            with ctx.about(who):
                yield from ctx.game(fight).combat.turn_began(ctx, who)


def _end_turn(ctx: Context) -> Blocks:
    fight = ctx.running_fight()
    if turn := fight.current_turn:
        ctx.docs.put(fight.finish(turn))
        for who in ctx.docs.many(Character, turn.members):
            with ctx.about(who):
                yield from ctx.game(fight).combat.turn_ended(ctx, who)
                yield from _deal_ongoing_damage(ctx, who)
        yield from _expire(ctx, Moment(fight.round, turn.id, at_end=True))


def _deal_ongoing_damage(ctx: Context, who: Character) -> Blocks:
    for effect in who.effects:
        if effect.damage and ctx.current(who).state is not State.DEAD:
            yield from in_a_row(_deal_effect_damage(ctx, ctx.current(who), effect), among=1)


def _deal_effect_damage(ctx: Context, who: Character, effect: Effect) -> Blocks:
    yield Line(who.describe(effect))
    try:
        check_harms(ctx, who, effect.damage)
    except Refusal:
        # A sheet that has changed since mustn't hold the whole fight up.
        yield Line(Text("effects.cant-hurt", who=who))
        return
    amounts = yield from roll_amounts(ctx, effect.damage, ctx.game(who).health)
    yield from harm(ctx, who, amounts)


def _next_round(ctx: Context) -> Blocks:
    combat = ctx.game(ctx.running_fight()).combat
    if ctx.running_fight().round:
        yield from combat.round_ended(ctx)
    anchors = {effect.ends.turn for who in sight.everyone(ctx) for effect in who.effects if effect.ends}
    fight = ctx.running_fight().next_round(anchors)
    ctx.docs.put(fight)
    yield from _expire(ctx, Moment(fight.round))
    yield from combat.round_began(ctx)


def _expire(ctx: Context, now: Moment) -> Blocks:
    fight = ctx.running_fight()
    freed = []
    for who in sight.everyone(ctx):
        ended = [effect for effect in who.effects if effect.ends and fight.has_passed(effect.ends, now)]
        if ended:
            yield ExpireEffects(who.key, tuple(effect.ends for effect in ended if effect.ends))
            freed.append((who, commas(effect.title for effect in ended)))
    for bearers, effects in sight.grouped(ctx, freed):
        yield Line(Text("effects.run-out", who=roll_call(bearers), effects=effects))


def without_air(ctx: Context) -> list[tuple[Character, int]]:
    """Count another round for each combatant who can't breathe, and return each with their count."""
    found = []
    for who in sight.everyone(ctx):
        if any(map(who.effect, AIRLESS)) and who.state is not State.DEAD:
            breathless = ctx.docs.apply(LoseBreath(who.key))
            found.append((breathless, breathless.rounds_without_air))
    return found
