"""Grapples: the grab, the struggle, and the contest that every move in a hold rolls."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.context import Context
from bot.engine.games.combat import Strike, StrikeBlocks
from bot.engine.holds import check_is_up
from bot.engine.replies.blocks import Blocks, Headline, Line, Proposal
from bot.games.d10.checks.aftermath import spend_willpower, typed_task
from bot.games.d10.checks.pools import notation_for
from bot.games.d10.checks.throws import reserve_dice, show, show_contest
from bot.games.d10.combat.arms import flexible_ways
from bot.games.d10.combat.attack_lines import show_defense
from bot.games.d10.combat.attacks import plan_attack
from bot.games.d10.rules import grapples, maneuvers
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Roll, roll
from bot.games.d10.rules.combat.blows import AttackPlan
from bot.games.d10.rules.conditions import hindrance
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.rules.grapples import Tussle
from bot.games.d10.rules.scenes.assistance import DropHelp
from bot.games.d10.syntax import declare
from bot.model.changes import ChangeGrip
from bot.model.fight import Hold
from bot.store.records import Tone
from bot.text import Phrase, Refusal, Text


class Bout(NamedTuple):
    """A grapple contest, once it is rolled."""

    tussle: Tussle
    own: Roll
    theirs: Roll

    @property
    def margin(self) -> int:
        """The successes by which the side that began the contest won, or 0 if it didn't win."""
        return max(0, self.own.successes - self.theirs.successes)


def roll_tussle(ctx: Context, tussle: Tussle) -> Bout:
    reserve_dice(ctx, tussle.first.check, tussle.second.check)
    return _roll_both_sides(ctx, tussle)


def _roll_both_sides(ctx: Context, tussle: Tussle) -> Bout:
    return Bout(tussle, roll(tussle.first.check, ctx.dice), roll(tussle.second.check, ctx.dice))


def show_bout(ctx: Context, bout: Bout, outcome: Phrase, *, headline: bool = True) -> Blocks:
    """Show a grapple contest, and use up any help that either side had."""
    first, second = bout.tussle.first, bout.tussle.second
    for block in show_contest(ctx, outcome, (first.who, bout.own), (second.who, bout.theirs)):
        if isinstance(block, Headline) and not headline:
            yield Line(block.phrase)
        else:
            yield block
    for side in (first, second):
        if side.helped_with:
            yield DropHelp(side.who.key, side.helped_with)


def plan_grab(
    ctx: Context, declared: Declaration, holder: D10Character, victim: D10Character
) -> tuple[AttackPlan, Tussle]:
    """Return a grab's touch attack, and the contest that follows a hit."""
    maneuvers.check_can_seize(holder, victim)
    if holder.rating("swarm"):
        raise Refusal(Text("d10.hold.no-purchase", who=holder, target=victim))
    contest = grapples.tussle(holder, victim, ctx.house_rules, flexible_ways)
    touch = replace(declared, flags=declared.flags | {"touch"})
    return plan_attack(ctx, touch, holder, victim, grabs=True), contest


def grab(
    ctx: Context, holder: D10Character, victim: D10Character, margin: int | None, words: str
) -> StrikeBlocks:
    seizes = Text("d10.hold.grapples", holder=holder, victim=victim)
    if margin is not None:
        yield Headline(seizes)
        return Strike({}, margin=margin)
    declared = _read_grab(ctx, holder, words)
    plan, contest = plan_grab(ctx, declared, holder, victim)
    reserve_dice(ctx, plan.check, contest.first.check, contest.second.check)
    touch = roll(plan.check, ctx.dice)
    if touch.successes:
        bout = _roll_both_sides(ctx, contest)
        margin = bout.margin or None
        slips = Text("d10.hold.slips", holder=holder, victim=victim)
        yield from show_bout(ctx, bout, seizes if margin else slips)
    else:
        yield Headline(Text("d10.hold.misses", holder=holder, victim=victim), Tone.POOR)
    yield from show(ctx, holder, touch, Text("d10.hold.touch-attack"), victim)
    yield from show_defense(ctx, plan, holder, victim)
    yield from plan.costs
    yield from spend_willpower(declared, plan.check, holder)
    return Strike({}, plan.wear, margin=margin)


def _read_grab(ctx: Context, holder: D10Character, words: str) -> Declaration:
    """Return a grab's touch attack, with whatever was typed for it, such as `DEX` or `wp`."""
    read = notation_for(holder).read(f"{typed_task(ctx, 'Grappling', 'touch')} {words}".strip())
    declared = declare(read.check)
    if read.opponent or declared.called_shot or declared.flags & {"area", "coup"}:
        raise Refusal(Text("d10.hold.only-a-grab"))
    return declared


def struggle(ctx: Context, victim: D10Character, mod: int) -> Blocks:
    """Spend one action on a contest against each of the victim's holders."""
    check_is_up(victim)
    hindrance.check_can(victim, "standard")
    holds = ctx.running_fight().holds_on(victim.key)
    holders = [ctx.character(hold.holder, D10Character) for hold in holds]
    contests = [
        grapples.tussle(victim.modified(mod), each, ctx.house_rules, flexible_ways, is_held=True)
        for each in holders
    ]
    for hold, holder, contest in zip(holds, holders, contests, strict=True):
        bout = roll_tussle(ctx, contest)
        still = Text("d10.hold.still", victim=victim, grip=hold.grip.phrase)
        outcome: Phrase = breakout(victim, hold) if bout.margin else still
        if len(holds) > 1:
            outcome = Text("d10.hold.against", outcome=outcome, holder=holder)
        yield from show_bout(ctx, bout, outcome, headline=hold is holds[0])
        if bout.margin:
            yield loosen(ctx, hold)


def breakout(victim: D10Character, hold: Hold) -> Phrase:
    still_held = grapples.after_winning_struggle(hold)
    return Text("d10.hold.out-of-pin" if still_held else "d10.hold.breaks-free", victim=victim)


def loosen(ctx: Context, hold: Hold) -> Proposal:
    """Propose what a won struggle does. It lands at once on the victim's turn, and else waits for the holder."""
    looser = [ChangeGrip(hold.holder, hold.victim, grapples.after_winning_struggle(hold))]
    if ctx.running_fight().is_turn_of(hold.victim):
        return Proposal(looser)
    return Proposal(looser, ctx.character(hold.holder, D10Character))
