"""What a holder can do to their victim: pin, drag and throw."""

from collections.abc import Generator
from typing import Annotated

from bot import limits
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.holds import check_can_act, hold_on, parties
from bot.engine.parameters.characters import CONTROLLED, CharacterName
from bot.engine.parameters.values import Boolean, Integer
from bot.engine.replies.blocks import Block, Blocks, Line, Proposal, Result
from bot.features.fights import held_by, what_is_left
from bot.games.d10.checks.throws import show, throw
from bot.games.d10.combat import holds
from bot.games.d10.combat.arms import flexible_ways
from bot.games.d10.combat.health import HEALTH
from bot.games.d10.commands.maneuvers import Mod
from bot.games.d10.rules import grapples, pool
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.conditions import hindrance
from bot.games.d10.rules.declaration import for_task
from bot.model.changes import Change, ChangeGrip
from bot.model.character import Character
from bot.model.fight import Grip, Hold
from bot.text import Figure, Refusal, Text


class Pin(Action, command="grapple pin"):
    who: Annotated[Character | None, CharacterName(CONTROLLED)] = None
    mod: Mod = 0

    def run(self, ctx: Context) -> Blocks:
        hold = held_by(ctx, self.who)
        if hold.grip is Grip.CRUSHED:
            raise Refusal(Text("d10.hold.no-pins-in-a-crush"))
        holder, victim = parties(ctx, hold, D10Character)
        if hold.grip is Grip.PINNED:
            raise Refusal(Text("d10.hold.already-pinned", victim=victim))
        check_can_act(ctx, holder)
        hindrance.check_can(holder, "standard")
        contest = grapples.tussle(holder.modified(self.mod), victim, ctx.house_rules, flexible_ways)
        bout = holds.roll_tussle(ctx, contest)
        told = "d10.hold.pins" if bout.margin else "d10.hold.fails-to-pin"
        yield from holds.show_bout(ctx, bout, Text(told, holder=holder, victim=victim))
        if bout.margin:
            yield Proposal([ChangeGrip(holder.key, victim.key, Grip.PINNED)], victim, holder)
        yield from what_is_left(ctx, hold)


class _Haul(Action):
    who: Annotated[Character | None, CharacterName(CONTROLLED)] = None
    mod: Mod = 0
    contested: Annotated[bool, Boolean(help="option.contested")] = False

    def run(self, ctx: Context) -> Blocks:
        hold = held_by(ctx, self.who)
        if hold.grip is Grip.CRUSHED:
            raise Refusal(Text("d10.hold.not-in-a-crush"))
        holder, victim = parties(ctx, hold, D10Character)
        check_can_act(ctx, holder)
        others = [each for each in ctx.running_fight().holds_on(victim.key) if each != hold]
        if self.contested and not others:
            raise Refusal(Text("d10.hold.uncontested", victim=victim))
        yield Result({"metres": 0.0})
        yield from self.haul(ctx, holder.modified(self.mod), victim, others)
        yield from what_is_left(ctx, hold)

    def haul(self, ctx: Context, holder: D10Character, victim: D10Character, others: list[Hold]) -> Blocks:
        raise NotImplementedError

    def overpowers(
        self, ctx: Context, holder: D10Character, others: list[Hold]
    ) -> Generator[Block, None, bool]:
        """Roll against each other holder, if they object, and return whether the holder beat them all."""
        if not self.contested:
            return True
        for hold in others:
            other = ctx.character(hold.holder, D10Character)
            bout = holds.roll_tussle(ctx, grapples.drag(holder, other, ctx.house_rules, flexible_ways))
            told = "d10.hold.overpowers" if bout.margin else "d10.hold.held-back"
            yield from holds.show_bout(
                ctx, bout, Text(told, who=holder, other=other), headline=not bout.margin
            )
            if not bout.margin:
                return False
        return True


class Drag(_Haul, command="grapple drag"):
    def haul(self, ctx: Context, holder: D10Character, victim: D10Character, others: list[Hold]) -> Blocks:
        hindrance.check_can(holder, "act")
        if hold_on(ctx, holder):
            raise Refusal(Text("d10.hold.held-too", who=holder))
        if holder.speed is None:
            holder.need("STR", "DEX")
        metres = (holder.speed or 0) // 2
        if not metres:
            raise Refusal(Text("d10.hold.too-slow", who=holder))
        contest = grapples.drag(holder, victim, ctx.house_rules, flexible_ways)
        if not (yield from self.overpowers(ctx, holder, others)):
            return
        bout = holds.roll_tussle(ctx, contest)
        told = "d10.hold.drags" if bout.margin else "d10.hold.digs-in"
        yield from holds.show_bout(ctx, bout, Text(told, holder=holder, victim=victim))
        if bout.margin:
            distance = Text("d10.hold.drag-metres", metres=metres)
            yield Line(Figure(holder, distance, veiled=Text("d10.hold.half-speed")))
            yield Result({"metres": float(metres)})


class Throw(_Haul, command="grapple throw"):
    obstacle: Annotated[int | None, Integer(0, limits.HIGHEST_FIGURE)] = None
    soft: Annotated[bool, Boolean()] = False

    def haul(self, ctx: Context, holder: D10Character, victim: D10Character, others: list[Hold]) -> Blocks:
        hindrance.check_can(holder, "standard")
        if self.obstacle is not None:
            victim.need_health()
        elif self.soft:
            raise Refusal(Text("d10.hold.soft-what"))
        contest = grapples.throw(holder, victim, ctx.house_rules)
        if not (yield from self.overpowers(ctx, holder, others)):
            return
        bout = holds.roll_tussle(ctx, contest)
        told = "d10.hold.throws" if bout.margin else "d10.hold.keeps-footing"
        yield from holds.show_bout(ctx, bout, Text(told, holder=holder, victim=victim, metres=bout.margin))
        yield ChangeGrip(holder.key, victim.key, None)
        yield Result({"metres": float(bout.margin)})
        if not bout.margin:
            return
        changes = yield from self._land(ctx, victim, bout.margin)
        if self.contested:
            yield Line(Text("d10.hold.thrown-too", victim=victim))
        else:
            changes += [ChangeGrip(each.holder, victim.key, None) for each in others]
        yield Proposal(changes, victim, holder)

    def _land(self, ctx: Context, victim: D10Character, metres: int) -> Generator[Block, None, list[Change]]:
        if self.obstacle is None or metres <= self.obstacle:
            return []
        left = metres - self.obstacle
        reflex = throw(ctx, pool.resistance([for_task("reflex")], victim, ctx.house_rules))
        damage = grapples.impact(left, reflex.successes)
        yield Line(Text("d10.hold.hits-obstacle", victim=victim, metres=left))
        if self.soft:
            yield Line(Text("d10.hold.obstacle-takes", points=grapples.impact(left, 0)))
        yield from show(ctx, victim, reflex, Text("d10.fall.reflex"))
        yield Result({"damage": damage})
        return [*HEALTH.harm(ctx, victim, {"bashing falling" if self.soft else "falling": damage})]
