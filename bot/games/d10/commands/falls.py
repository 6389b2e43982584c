"""Falling, and catching someone who falls."""

from typing import Annotated

from msgspec.structs import replace

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.holds import check_can_strike
from bot.engine.parameters.base import Parameter
from bot.engine.parameters.values import Number
from bot.engine.replies.blocks import Blocks, Headline, Label, Line, Result
from bot.games.d10.checks.aftermath import typed_task
from bot.games.d10.checks.pools import notation_for
from bot.games.d10.checks.throws import reserve_dice, roll_facts, show, throw
from bot.games.d10.checks.unopposed import roll_check
from bot.games.d10.combat.attack_lines import show_defense
from bot.games.d10.combat.health import HEALTH
from bot.games.d10.commands.maneuvers import Fighter, Target
from bot.games.d10.rules import maneuvers, pool
from bot.games.d10.rules.check import roll
from bot.games.d10.rules.declaration import Declaration, for_task
from bot.games.d10.syntax import declare
from bot.model.changes import RemoveEffects
from bot.model.character import State
from bot.model.effects import Known
from bot.notation.normalize import label_of
from bot.store.records import Tone
from bot.text import Refusal, Text


class Fall(Action, command="maneuver fall"):
    metres: Annotated[float, Number(lowest=0)]
    who: Fighter

    def run(self, ctx: Context) -> Blocks:
        who = self.who
        metres = self.metres
        who.need_health()
        reflex = None
        if who.state is State.UP:
            reflex = throw(ctx, pool.build(for_task("reflex"), who, ctx.house_rules))
        saved = reflex.successes if reflex else 0
        damage = maneuvers.falling_damage(metres, saved)
        landing = "d10.fall.lands-hard" if damage else "d10.fall.lands-unhurt"
        yield Headline(Text(landing, who=who, metres=metres), Tone.BAD if damage else Tone.GOOD)
        yield RemoveEffects(who.key, (Known.CLIMBING, Known.OFF_BALANCE))
        yield from HEALTH.harm(ctx, who, {"falling": damage})
        with ctx.about(who):
            if reflex:
                yield from show(ctx, who, reflex, Text("d10.fall.reflex"))
            yield Line(Text("d10.fall.counts-as", metres=round(maneuvers.cushioned(metres, saved), 2)))
        yield Result((roll_facts(reflex) if reflex else {}) | {"damage": damage})


class Catch(Action, command="maneuver catch"):
    target: Target
    surface: Annotated[str, Parameter()] = ""
    who: Fighter

    def run(self, ctx: Context) -> Blocks:
        who = self.who
        faller = self.target
        check_can_strike(ctx, who, faller)
        climb = self._climb(ctx)
        hold = pool.build(climb, who, ctx.house_rules)
        plan = maneuvers.catch(who, faller, ctx.fight, ctx.house_rules)
        # Whatever could refuse the second roll has to do so before the first.
        reserve_dice(ctx, plan.check, hold)
        if climb.spends_willpower:
            who.spending_willpower()
        touch = roll(plan.check, ctx.dice)
        if touch.successes:
            with ctx.about(who):
                result = yield from roll_check(ctx, climb, hold, who)
        else:
            yield Headline(Text("d10.fall.not-caught", who=who, target=faller), Tone.BAD)
            result = roll_facts(touch)
        yield from show(ctx, who, touch, Text("d10.fall.touch-attack", target=faller), faller)
        yield from show_defense(ctx, plan, who, faller)
        yield Label(label_of(self.surface))
        yield Result(result)

    def _climb(self, ctx: Context) -> Declaration:
        """Declare the catcher's Climb check, on the surface typed or else the one that they are climbing."""
        read = notation_for(self.who).read(f"{typed_task(ctx, 'climb', 'catch')} {self.surface}".strip())
        if read.opponent:
            raise Refusal(Text("d10.fall.not-a-surface"))
        climb = declare(read.check)
        if climb.attack_words:
            raise Refusal(Text("d10.fall.not-a-surface"))
        if climb.dc is not None or any(each.dc for each in climb.circumstances.values()):
            return climb
        climbing = self.who.effect(Known.CLIMBING)
        if climbing is None or not climbing.level:
            raise Refusal(Text("d10.fall.no-surface", who=self.who))
        return replace(climb, figures=climb.figures | {"dc": climbing.level})
