"""/grapple: d10 grapples and Soterion crushes, on one set of commands."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.commands import access, boards, cards, combat, names, notices, seating, turns
from bot.commands.context import Context
from bot.commands.d10 import holds
from bot.commands.games import PLAYS
from bot.commands.pending import Consequence, strike
from bot.commands.request import Person
from bot.commands.soterion import crush
from bot.commands.telling import headline, say
from bot.errors import Refusal
from bot.markup import choices
from bot.replies.message import Message
from bot.rules.character import Character
from bot.rules.encounter import Grip, Hold, Turn


class BeginFight(Consequence, frozen=True):
    """A fight of two, already on the grappler's turn."""

    holder: str
    victim: str
    starter: Person
    """Who becomes GM of a channel that has none, whoever taps [Apply]."""

    def apply(self, ctx: Context) -> None:
        pair = [ctx.character(key, Character) for key in (self.holder, self.victim)]
        # Settled first, so that a player who becomes GM by this keeps their character.
        npcs = {who.key for who in pair if access.is_npc(ctx, who)}
        if not ctx.gms:
            access.become_gm(ctx, self.starter)
        seating.open_fight(ctx, pair[0].game)
        for who, initiative in zip(pair, (2, 1), strict=True):
            seating.check_free(ctx, who)
            seating.give_turn(ctx, [who], Turn(0, who.name, 0, (), npc=who.key in npcs), initiative)
        turns.pass_turn(ctx)
        say(ctx, f"A fight begins, on {pair[0].name}'s turn. `/fight init` changes the order.")
        ctx.draft.notices.append(Message([], board=boards.tracker_board(ctx.docs, ctx.running_fight())))


class TakeHold(Consequence, frozen=True):
    holder: str
    victim: str
    margin: int

    def apply(self, ctx: Context) -> None:
        fight = ctx.running_fight()
        _check_hands_free(ctx, ctx.character(self.holder, Character), ctx.character(self.victim, Character))
        hold = Hold(self.holder, self.victim, PLAYS[fight.game].grip, self.margin, since=max(1, fight.round))
        for key in (self.holder, self.victim):
            # Whoever is held has to be able to see what holds them.
            if (turn := fight.turn_of(key)) and turn.hidden:
                if len(turn.members) > 1:
                    fight, turn = fight.split(turn, (key,), ctx.character(key, Character).name)
                fight = fight.with_turn(replace(turn, hidden=False))
                say(ctx, f"{turn.name} appears.")
        ctx.docs.put(fight.with_hold(hold))
        cards.show(ctx, hold)
        ctx.draft.result["hold"] = hold.grip


def _check_hands_free(ctx: Context, holder: Character, victim: Character) -> None:
    combat.check_can_strike(ctx, holder, victim)
    fight = ctx.fight
    for who in (holder, victim):
        if fight is None:
            seating.check_free(ctx, who)
        elif not access.turn_here(ctx, who):
            raise Refusal(f"{who.name} isn't in this fight. They come in with `/fight join` or `/fight add`.")
    if fight and fight.hold_on(victim.key):
        raise Refusal(f"{victim.name} is already held.")
    if fight and (fight.hold_by(holder.key) or fight.hold_on(holder.key)):
        raise Refusal(
            f"{holder.name} is already in a hold. End it with `/grapple release` or `/grapple struggle`."
        )


def start(ctx: Context, target: str, who: str | None = None, margin: int | None = None, mod: int = 0) -> None:
    victim = names.target(ctx, target)
    holder = names.fighter(ctx, who, victim.game) or names.subject(ctx, who, victim.game)
    _check_hands_free(ctx, holder, victim)
    if not ctx.fight and not ctx.gms and access.controls(ctx, victim):
        access.become_gm(ctx)
    if margin is not None and mod:
        raise Refusal(
            "`margin:` is a grab that was already rolled, so `mod:` would do nothing. Give one of them."
        )
    if margin is not None:
        access.require_gm(ctx, "give a grab's `margin:`")
    claim, ctx.draft.lines = ctx.draft.lines, []
    grab = PLAYS[victim.game].grab(ctx, holder.modified(mod), victim, margin)
    ctx.draft.lines += claim
    if not ctx.fight and not ctx.gms:
        say(
            ctx,
            f"This would begin a fight with {ctx.person.name} as its GM, who could then see and change both sheets, until `/sheet leave`.",
        )
    ctx.draft.result["hold"] = "none"
    opening = [] if ctx.fight else [BeginFight(holder.key, victim.key, ctx.person)]
    held = [] if grab.margin is None else [TakeHold(holder.key, victim.key, grab.margin)]
    strike(ctx, holder, victim, [*opening, *grab.consequences, *held])


def _hold(ctx: Context, typed: str | None, party: Callable[[Hold], str], otherwise: str) -> Hold:
    """The hold in which the named character, or the only one that the caller can speak for, has this part."""
    every = fight.holds if (fight := ctx.fight) else ()
    if typed:
        who = names.mine(ctx, typed)
        found = [hold for hold in every if party(hold) == who.key]
    else:
        found = [hold for hold in every if access.controls(ctx, ctx.character(party(hold), Character))]
    if not found:
        raise Refusal(
            f"{who.name if typed else 'Your character'} {otherwise} here. A hold begins with `/grapple start`."
        )
    if len(found) > 1:
        raise Refusal(
            f"Which one? Name {choices(ctx.character(party(hold), Character).name for hold in found)}."
        )
    return found[0]


def _held_by(ctx: Context, typed: str | None) -> Hold:
    return _hold(ctx, typed, lambda hold: hold.holder, "isn't holding anyone")


def _show_what_is_left(ctx: Context, was: Hold) -> None:
    hold = ctx.running_fight().hold_on(was.victim)
    ctx.draft.result["hold"] = hold.grip if hold else "none"
    if hold:
        cards.show(ctx, hold)


def struggle(ctx: Context, who: str | None = None, mod: int = 0) -> None:
    hold = _hold(ctx, who, lambda hold: hold.victim, "isn't being held")
    PLAYS[ctx.running_fight().game].struggle(ctx, hold, mod)
    _show_what_is_left(ctx, hold)


def pin(ctx: Context, who: str | None = None, mod: int = 0) -> None:
    if (hold := _held_by(ctx, who)).grip is Grip.CRUSHED:
        raise Refusal("Soterion has no pins: a crush already leaves its victim nothing but struggling.")
    holds.pin(ctx, hold, mod)
    _show_what_is_left(ctx, hold)


def distract(ctx: Context, who: str | None = None) -> None:
    if (hold := _held_by(ctx, who)).grip is not Grip.CRUSHED:
        raise Refusal(
            "Only a Soterion crush takes concentration. A d10 grapple ends with `struggle` or `release`."
        )
    crush.distract(ctx, hold)
    _show_what_is_left(ctx, hold)


def release(ctx: Context, who: str | None = None) -> None:
    hold = _held_by(ctx, who)
    holder, victim = combat.parties(ctx, hold, Character)
    ctx.docs.put(ctx.running_fight().freeing(victim.key))
    headline(ctx, f"{holder.name} lets go of {victim.name}", holder, victim)
    _show_what_is_left(ctx, hold)


def next_round(ctx: Context) -> None:
    """The crush card's one tap a round: the struggle, the rest of the round, and the damage."""
    fight = ctx.running_fight()
    if not any(cards.only_the_crush_is_left(ctx, hold) for hold in fight.holds):
        raise Refusal("The crush is over, or someone else is still to act. Use `/fight next`.")
    crush.roll_owed_struggles(ctx, grab_round_too=True)
    while ctx.running_fight().round == fight.round and turns.anyone_able(ctx):
        turns.pass_turn(ctx)
    ctx.docs.put(replace(ctx.running_fight(), stamp=ctx.entry))
    notices.announce(ctx)
    notices.note_facts(ctx)
    ctx.draft.result["hold"] = Grip.CRUSHED if ctx.running_fight().holds else "none"
