"""The maneuvers against someone: trip, bull rush, feint, lock-on, tumble and bind."""

from collections.abc import Generator
from typing import Annotated, ClassVar

from bot.engine.actions import Action
from bot.engine.approval import report
from bot.engine.context import Context
from bot.engine.holds import as_held, can_act, check_can_strike
from bot.engine.parameters.characters import VISIBLE, CharacterName, actor, whoever_fights
from bot.engine.parameters.values import Boolean
from bot.engine.replies.blocks import Block, Blocks, Headline, Line, Proposal, Result
from bot.features.fights import MOD, whose
from bot.games.d10.checks.headlines import successes
from bot.games.d10.checks.throws import roll_facts, show, show_contest, throw
from bot.games.d10.combat import arms
from bot.games.d10.combat.attack_lines import show_resisted
from bot.games.d10.combat.attacks import resolve, verdict_facts
from bot.games.d10.rules import maneuvers, pool
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Check
from bot.games.d10.rules.combat.blows import Blow
from bot.games.d10.rules.combat.exertions import Feint, LockOn, SpendAim
from bot.games.d10.rules.conditions import hindrance
from bot.games.d10.rules.conditions.table import Deed
from bot.games.d10.rules.contest import judge
from bot.games.d10.rules.maneuvers import Tie
from bot.model.changes import AddEffect
from bot.model.effects import Effect, Known
from bot.store.buttons import Button
from bot.text import Refusal, Text

Fighter = Annotated[D10Character, actor(whoever_fights, game="d10")]
Target = Annotated[D10Character, CharacterName(VISIBLE, game="d10")]
Mod = Annotated[int, MOD]


class Maneuver(Action):
    takes: ClassVar[Deed] = "standard"

    target: Target
    who: Fighter
    mod: Mod = 0

    def run(self, ctx: Context) -> Blocks:
        check_can_strike(ctx, self.who, self.target)
        hindrance.check_can(self.who, self.takes)
        yield from self.attempt(ctx, self.who.modified(self.mod), as_held(ctx, self.target))
        if ctx.current(self.who).aim:
            yield SpendAim(self.who.key)

    def attempt(self, ctx: Context, who: D10Character, target: D10Character) -> Blocks:
        raise NotImplementedError


_OFF_STRIDE = 2
"""The dice that someone whose rush was stopped loses against a rush back."""


class Trip(Maneuver, command="maneuver trip"):
    def attempt(self, ctx: Context, who: D10Character, target: D10Character) -> Blocks:
        blow = resolve(ctx, maneuvers.trip(arms.flexible_ways(who), who, target, ctx.fight, ctx.house_rules))
        won = Text("d10.maneuver.trips", who=who, target=target)
        lost = Text("d10.maneuver.stands-firm", who=who, target=target)
        missed = Text("d10.maneuver.trip-misses", who=who, target=target)
        yield from show_resisted(ctx, blow, who, target, won=won, lost=lost, missed=missed)
        yield Result(roll_facts(blow.roll) | verdict_facts(blow.verdict))
        yield _aftermath(blow, who, target, fells=True)


class Rush(Maneuver, command="maneuver rush"):
    knock_down: Annotated[bool, Boolean()] = False
    counter: Annotated[bool, Boolean()] = False

    def attempt(self, ctx: Context, who: D10Character, target: D10Character) -> Blocks:
        rushed = target.modified(-_OFF_STRIDE) if self.counter else target
        blow = resolve(ctx, maneuvers.shove(maneuvers.BULL_RUSH, who, rushed, ctx.fight, ctx.house_rules))
        metres = blow.verdict.margin if blow.verdict.winner == "first" and not self.knock_down else 0
        told = "d10.maneuver.knocks-down" if self.knock_down else "d10.maneuver.pushes"
        won = Text(told, who=who, target=target, metres=metres)
        lost = Text("d10.maneuver.stands-firm", who=who, target=target)
        missed = Text("d10.maneuver.rush-misses", who=who, target=target)
        yield from show_resisted(ctx, blow, who, target, won=won, lost=lost, missed=missed)
        yield Result(roll_facts(blow.roll) | verdict_facts(blow.verdict) | {"metres": float(metres)})
        yield _aftermath(blow, who, target, fells=self.knock_down)
        if blow.resisted and blow.verdict.winner != "first" and not self.counter and can_act(ctx, target):
            back = Rush.call(target=who, who=target, counter=True)
            yield Button(whose(Text("d10.maneuver.rush-back"), target), back, once="ever")


def _aftermath(blow: Blow, who: D10Character, target: D10Character, *, fells: bool) -> Proposal:
    changes = [*blow.attack.costs, *blow.attack.wear]
    if fells and blow.verdict.winner == "first":
        changes.append(AddEffect(target.key, Effect(Known.PRONE)))
    return Proposal(changes, target, who)


def _contest(
    ctx: Context, who: D10Character, target: D10Character, checks: tuple[Check, Check], *, won: str, lost: str
) -> Generator[Block, None, bool]:
    """Roll both sides' checks, and show the message `won` or `lost`. Return whether `who` won."""
    own, theirs = (throw(ctx, check) for check in checks)
    verdict = judge(own.successes, theirs.successes)
    succeeded = verdict.winner == "first"
    outcome = Text(won if succeeded else lost, who=who, target=target)
    yield from show_contest(ctx, outcome, (who, own), (target, theirs))
    yield Result(roll_facts(own) | verdict_facts(verdict))
    return succeeded


class MakeFeint(Maneuver, command="maneuver feint"):
    def attempt(self, ctx: Context, who: D10Character, target: D10Character) -> Blocks:
        checks = maneuvers.feint_pools(who, target, ctx.house_rules)
        succeeded = yield from _contest(
            ctx, who, target, checks, won="d10.maneuver.feints", lost="d10.maneuver.sees-through"
        )
        if succeeded:
            # The opening lasts to the end of the feinter's next turn, and this turn may be theirs too.
            is_own_turn = ctx.fight and ctx.fight.is_turn_of(who.key)
            yield Feint(who.key, target.key, turns=2 if is_own_turn else 1)
            yield Line(Text("d10.maneuver.opening", who=who, target=target))


class TakeLock(Maneuver, command="maneuver lock-on"):
    takes: ClassVar[Deed] = "full-round"

    def attempt(self, ctx: Context, who: D10Character, target: D10Character) -> Blocks:
        plans = [
            maneuvers.lock_on(each, who, target, ctx.fight, ctx.house_rules) for each in arms.guided(who)
        ]
        if not plans:
            raise Refusal(Text("d10.lock.no-weapon", who=who))
        blow = resolve(ctx, max(plans, key=lambda plan: plan.check.pool))
        won = Text("d10.lock.won", who=who, target=target)
        lost = Text("d10.lock.lost", who=who, target=target)
        yield from show_resisted(ctx, blow, who, target, won=won, lost=lost, missed=lost)
        yield Result(roll_facts(blow.roll) | verdict_facts(blow.verdict))
        yield from blow.attack.costs
        if blow.verdict.winner == "first":
            yield LockOn(who.key, target.key, blow.verdict.margin)
            with ctx.about(who):
                yield Line(Text("d10.lock.gives", target=target, margin=blow.verdict.margin))
        if blow.attack.wear:
            yield Proposal([*blow.attack.wear], target, who)


class Tumble(Maneuver, command="maneuver tumble"):
    takes = "act"

    def attempt(self, ctx: Context, who: D10Character, target: D10Character) -> Blocks:
        checks = maneuvers.tumble_pools(who, target, ctx.house_rules)
        yield from _contest(
            ctx, who, target, checks, won="d10.maneuver.tumbles", lost="d10.maneuver.is-blocked"
        )


class Bind(Maneuver, command="maneuver bind"):
    def attempt(self, ctx: Context, who: D10Character, target: D10Character) -> Blocks:
        knots = throw(ctx, pool.build(maneuvers.BIND, who, ctx.house_rules))
        binding = target.effect(Known.BOUND)
        told = "d10.maneuver.reinforces" if binding else "d10.maneuver.binds"
        yield Headline(Text(told, who=who, target=target, successes=successes(knots.successes)))
        yield from show(ctx, who, knots, "", target)
        yield Result(roll_facts(knots) | {"dc": maneuvers.tied(binding, knots.successes).level})
        yield Proposal([Tie(target.key, knots.successes)], target, who)


@report.register
def _report_binding(tie: Tie, ctx: Context, before: D10Character, who: D10Character) -> Blocks:
    if binding := who.effect(Known.BOUND):
        yield Line(Text("d10.maneuver.is-bound", who=who, dc=binding.level))
