"""/grapple: d10 grapples and Soterion crushes, on one set of commands."""

from collections.abc import Callable
from typing import Annotated

from msgspec.structs import replace

from bot import limits
from bot.engine import campaigns, holds, permissions
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.base import Parameter
from bot.engine.parameters.characters import (
    CONTROLLED,
    REFERRED,
    VISIBLE,
    CharacterName,
    actor,
    whoever_fights,
)
from bot.engine.parameters.values import Integer
from bot.engine.replies.blocks import Blocks, Headline, Label, Line, Notice, Proposal, Result
from bot.engine.request import Person
from bot.features.fights import hidden_npcs, hold_card, rounds, seats, tracker, turn_card
from bot.features.fights.commands.parameters import turn_of_their_own
from bot.model.changes import ChangeGrip
from bot.model.character import Character
from bot.model.fight import Grip, Hold
from bot.notation.normalize import label_of
from bot.text import Refusal, Text, choices

MOD = Integer(-100, 100, help="option.side-mod")


class Start(Action, command="grapple start"):
    target: Annotated[Character, CharacterName(VISIBLE)]
    who: Annotated[Character, actor(whoever_fights, game_of="target")]
    margin: Annotated[int | None, Integer(0, limits.HIGHEST_FIGURE)] = None
    mod: Annotated[int, MOD] = 0
    with_: Annotated[str, Parameter(gives_away="figures")] = ""

    def run(self, ctx: Context) -> Blocks:
        holder, victim = self.who, self.target
        _check_hands_free(ctx, holder, victim)
        if not ctx.fight:
            _check_fight_can_begin(ctx, holder, victim)
        claim = []
        if not (ctx.fight or ctx.gms) and permissions.controls(ctx, victim):
            claim = list(campaigns.begin(ctx, ctx.person))
        if self.margin is not None:
            if self.mod or self.with_:
                raise Refusal(Text("grapple.margin-and-mod"))
            permissions.require_gm(ctx, Text("grapple.gms-margin"))
        with ctx.about(holder, victim):
            grab = yield from ctx.game(victim).combat.grab(
                ctx, holder.modified(self.mod), victim, self.margin, self.with_
            )
            yield Label(label_of(self.with_))
        yield from claim
        if not (ctx.fight or ctx.gms):
            yield Line(Text("grapple.would-begin-a-fight", name=ctx.person.name))
        yield Result(grab.result | {"hold": "none"})
        then = [*grab.then]
        if not ctx.fight:
            was_member = permissions.in_party(ctx, holder)
            begin = BeginFight.call(holder=holder, victim=victim, starter=ctx.person, was_member=was_member)
            then.insert(0, begin)
        if grab.margin is not None:
            then.append(TakeHold.call(holder=holder, victim=victim, margin=grab.margin))
        yield Proposal(grab.changes, victim, holder, then)


def _check_fight_can_begin(ctx: Context, *both: Character) -> None:
    """Refuse a grab that couldn't begin a fight, before any dice are thrown."""
    if not ctx.gms:
        campaigns.ask_before_beginning(ctx)
    for who in both:
        if not who.is_npc:
            campaigns.refuse_if_elsewhere(ctx, who)


class BeginFight(Action, command="begin fight", follows=True):
    """Begins a fight of two, already on the grappler's turn."""

    holder: Annotated[Character, CharacterName(REFERRED)]
    victim: Annotated[Character, CharacterName(REFERRED)]
    starter: Person
    """The user who grabbed. They become GM if the channel has none, no matter who taps [Apply]."""
    was_member: bool = False
    """Whether the holder was in the party. Seating one who has since left would share their sheet again."""

    def run(self, ctx: Context) -> Blocks:
        if self.was_member and not permissions.in_party(ctx, self.holder):
            raise Refusal(Text("grapple.left-the-party", who=self.holder))
        if not ctx.gms:
            yield from campaigns.begin(ctx, self.starter)
        fight = seats.open_fight(ctx, self.holder.game)
        for who, initiative in ((self.holder, 2), (self.victim, 1)):
            seats.seat(ctx, who, initiative, npc=who.is_npc)
        yield from rounds.pass_turn(ctx)
        yield Line(Text("grapple.fight-begins", who=self.holder))
        yield Notice([tracker.board(ctx, fight)])


class TakeHold(Action, command="take hold", follows=True, in_fight=True):
    holder: Annotated[Character, CharacterName(REFERRED)]
    victim: Annotated[Character, CharacterName(REFERRED)]
    margin: int

    def run(self, ctx: Context) -> Blocks:
        _check_hands_free(ctx, self.holder, self.victim)
        # Whoever is held has to be able to see what holds them.
        for who in (self.holder, self.victim):
            yield from _bring_into_view(ctx, who)
        fight = ctx.running_fight()
        grip = ctx.game(fight).combat.grip
        hold = Hold(self.holder.key, self.victim.key, grip, self.margin, since=max(1, fight.round))
        ctx.docs.put(fight.with_hold(hold))
        yield from what_is_left(ctx, hold)


class Struggle(Action, command="grapple struggle"):
    who: Annotated[Character | None, CharacterName(CONTROLLED)] = None
    mod: Annotated[int, MOD] = 0

    def run(self, ctx: Context) -> Blocks:
        hold = _find_hold(ctx, self.who, lambda hold: hold.victim, otherwise="grapple.not-held")
        yield from ctx.game(ctx.running_fight()).combat.struggle(ctx, hold, self.mod)
        yield from what_is_left(ctx, hold)


class Release(Action, command="grapple release"):
    who: Annotated[Character | None, CharacterName(CONTROLLED)] = None

    def run(self, ctx: Context) -> Blocks:
        hold = held_by(ctx, self.who)
        holder, victim = holds.parties(ctx, hold, Character)
        yield Headline(Text("grapple.lets-go", holder=holder, victim=victim))
        yield ChangeGrip(hold.holder, hold.victim, None)
        yield from what_is_left(ctx, hold)


class NextRound(Action, command="next round", listed=False, in_fight=True):
    """[Next round] on a crush's card: rolls the struggle, skips the rest of the round and deals the damage."""

    def run(self, ctx: Context) -> Blocks:
        fight = ctx.running_fight()
        if not any(hold_card.only_the_crush_is_left(ctx, hold) for hold in fight.holds):
            raise Refusal(Text("grapple.others-to-act"))
        yield from ctx.game(fight).combat.before_skipping_round(ctx)
        while ctx.running_fight().round == fight.round and rounds.anyone_able(ctx):
            yield from rounds.pass_turn(ctx)
        ctx.docs.put(replace(ctx.running_fight(), stamp=ctx.entry_id))
        yield from turn_card.announce(ctx)
        yield turn_card.facts(ctx)
        yield Result({"hold": Grip.CRUSHED if ctx.running_fight().holds else "none"})


def held_by(ctx: Context, who: Character | None) -> Hold:
    return _find_hold(ctx, who, lambda hold: hold.holder, otherwise="grapple.not-holding")


def what_is_left(ctx: Context, was: Hold) -> Blocks:
    """Show the holds that remain on a hold's victim, now that the hold has changed or ended."""
    left = ctx.running_fight().holds_on(was.victim)
    yield Result({"hold": left[0].grip if left else "none"})
    for hold in left:
        yield from hold_card.show_card(ctx, hold)


def _find_hold(ctx: Context, who: Character | None, party: Callable[[Hold], str], otherwise: str) -> Hold:
    """Return the hold whose `party` is `who`, or if nobody is named, the only one that the caller controls."""
    every_hold = ctx.fight.holds if ctx.fight else ()
    by_party = {party(hold): hold for hold in every_hold}
    candidates = ctx.docs.many(Character, by_party)
    if who:
        found = [each for each in candidates if each.key == who.key]
    else:
        found = [each for each in candidates if permissions.controls(ctx, each)]
    if not found:
        raise Refusal(Text(otherwise, who=who or Text("grapple.your-character")))
    if len(found) > 1:
        raise Refusal(Text("grapple.which-one", names=choices(found)))
    return by_party[found[0].key]


def _check_hands_free(ctx: Context, holder: Character, victim: Character) -> None:
    holds.check_can_strike(ctx, holder, victim)
    fight = ctx.fight
    for who in (holder, victim):
        if fight is None:
            seats.check_free(ctx, who)
        elif not fight.turn_of(who.key):
            raise Refusal(Text("grapple.not-in-the-fight", who=who))
    if fight and fight.hold_on(victim.key) and not ctx.game(fight).combat.shares_holds:
        raise Refusal(Text("grapple.already-held", who=victim))
    if fight and (fight.hold_by(holder.key) or fight.hold_on(holder.key)):
        raise Refusal(Text("grapple.already-in-a-hold", who=holder))


def _bring_into_view(ctx: Context, who: Character) -> Blocks:
    if hidden_npcs.is_hidden(ctx, who):
        yield from hidden_npcs.reveal(ctx, turn_of_their_own(ctx, [ctx.current(who)]))
        yield Line(Text("grapple.appears", who=ctx.current(who)))
