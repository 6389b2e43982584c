"""What the passing of time does to the dying and the drowning."""

from msgspec.structs import replace

from bot.engine import permissions
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Line
from bot.features.fights.air import without_air
from bot.games.d10.checks.showing import show
from bot.games.d10.combat.health import HEALTH
from bot.games.d10.rules import maneuvers, pool
from bot.games.d10.rules.book import named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import roll
from bot.games.d10.rules.declaration import Declaration
from bot.model.changes import AddEffect, RemoveEffects
from bot.model.character import State
from bot.model.effects import AIRLESS, Effect, Known
from bot.text import Figure, Text


def bleed(ctx: Context, who: D10Character) -> Blocks:
    if who.bleeding:
        ctx.docs.put(bled := replace(who, wounds=who.wounds.bled()))
        news = HEALTH.news(bled, Text("d10.health.bleeds", who=who))
        # To the players an NPC is down, dying or dead alike, so this is news only to the GM.
        yield Line(Figure(who, news) if permissions.is_npc(ctx, who) else news)


def suffocate(ctx: Context) -> Blocks:
    for who, rounds in without_air(ctx):
        assert isinstance(who, D10Character)
        if who.breath_rounds is None and rounds == 1:
            yield Line(Text("d10.air.untimed", who=who))
        if who.state is State.UP and (dc := maneuvers.suffocation_dc(who, rounds)):
            with ctx.about(who):
                yield from _hold_out(ctx, who, dc)


def _hold_out(ctx: Context, who: D10Character, dc: int) -> Blocks:
    held = roll(pool.build(Declaration(attributes=("STA",), figures={"dc": dc}), who, ctx.house), ctx.dice)
    yield Line(Text("d10.air.holds-out" if held.outcome.succeeded else "d10.air.passes-out", who=who, dc=dc))
    yield from show(ctx, who, held, named("STA"))
    if not held.outcome.succeeded:
        yield RemoveEffects(who.key, AIRLESS)
        yield AddEffect(who.key, Effect(Known.UNCONSCIOUS))
        yield Line(HEALTH.news(ctx.current(who), Text("d10.air.out-cold", who=who)))
        yield Line(Text("d10.air.wake-them"))
