"""Grapples: the grab and the struggle."""

from bot.engine.context import Context
from bot.engine.games.combat import Strike, Struck
from bot.engine.replies.blocks import Blocks, Headline, Proposal
from bot.features.fights.holds import check_is_up, parties
from bot.games.d10.checks.aftermath import spend_willpower, typed_task
from bot.games.d10.checks.building import notation_for
from bot.games.d10.checks.showing import count_dice, show, show_contest, throw
from bot.games.d10.combat.attacks import plan_attack
from bot.games.d10.combat.telling import show_defense
from bot.games.d10.rules import maneuvers
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import roll
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.syntax import declare
from bot.model.changes import ChangeGrip
from bot.model.fight import Hold
from bot.store.records import Tone
from bot.text import Phrase, Refusal, Text


def grab(ctx: Context, holder: D10Character, victim: D10Character, margin: int | None, words: str) -> Struck:
    grapples = Text("d10.hold.grapples", holder=holder, victim=victim)
    if margin is not None:
        yield Headline(grapples)
        return Strike({}, margin=margin)
    grip, wriggle = maneuvers.grapple_pools(holder, victim, ctx.house)
    plan = plan_attack(ctx, declared := _grabbing(ctx, holder, words), holder, victim, grabs=True)
    count_dice(ctx, plan.check, grip, wriggle)
    touch = roll(plan.check, ctx.dice)
    if touch.successes:
        own, theirs = roll(grip, ctx.dice), roll(wriggle, ctx.dice)
        margin = own.successes - theirs.successes if own.successes > theirs.successes else None
        outcome = grapples if margin else Text("d10.hold.slips", holder=holder, victim=victim)
        yield from show_contest(ctx, outcome, (holder, own), (victim, theirs))
    else:
        yield Headline(Text("d10.hold.misses", holder=holder, victim=victim), Tone.POOR)
    yield from show(ctx, holder, touch, Text("d10.hold.touch-attack"), victim)
    yield from show_defense(ctx, plan, holder, victim)
    yield from plan.costs
    yield from spend_willpower(declared, plan.check, holder)
    return Strike({}, plan.wear, margin=margin)


def _grabbing(ctx: Context, holder: D10Character, words: str) -> Declaration:
    """The touch attack, with whatever was typed for it, such as `DEX` or `wp`."""
    read = notation_for(holder).read(f"{typed_task(ctx, 'Grappling', 'touch')} {words}".strip())
    declared = declare(read.check)
    if read.opponent or declared.called_shot or declared.flags & {"area", "coup"}:
        raise Refusal(Text("d10.hold.only-a-grab"))
    return declared


def struggle(ctx: Context, hold: Hold, mod: int) -> Blocks:
    holder, victim = parties(ctx, hold, D10Character)
    check_is_up(victim)
    grip, wriggle = maneuvers.grapple_pools(holder, victim.modified(mod), ctx.house)
    own, theirs = throw(ctx, wriggle), throw(ctx, grip)
    won = own.successes > theirs.successes
    outcome = breakout(victim, hold) if won else Text("d10.hold.still", victim=victim, grip=hold.grip.phrase)
    yield from show_contest(ctx, outcome, (victim, own), (holder, theirs))
    if won:
        yield loosen(ctx, hold)


def breakout(victim: D10Character, hold: Hold) -> Phrase:
    still_held = maneuvers.after_winning_struggle(hold)
    return Text("d10.hold.out-of-pin" if still_held else "d10.hold.breaks-free", victim=victim)


def loosen(ctx: Context, hold: Hold) -> Proposal:
    """A won struggle counts at once on the victim's own turn. Out of turn, the holder's side decides."""
    looser = [ChangeGrip(hold.holder, hold.victim, maneuvers.after_winning_struggle(hold))]
    if ctx.running_fight().is_turn_of(hold.victim):
        return Proposal(looser)
    return Proposal(looser, ctx.character(hold.holder, D10Character))
