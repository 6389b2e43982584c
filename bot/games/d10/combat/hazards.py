"""What the passing of time does to the burning, the dying, the drowning and those who regenerate."""

from bot.engine.approval import report
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Line
from bot.features.fights import without_air
from bot.games.d10.checks.throws import show
from bot.games.d10.combat.health import HEALTH
from bot.games.d10.combat.turn_card import stay_up_buttons
from bot.games.d10.rules import pool
from bot.games.d10.rules.book import named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import roll
from bot.games.d10.rules.combat.exertions import AgeFeint, BeginTurn
from bot.games.d10.rules.combat.harm import Bleed, PassOut, Regenerate, Suffocate, regenerated
from bot.games.d10.rules.conditions import hindrance
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.rules.scenes.assistance import DropHelp
from bot.model.changes import AddEffect
from bot.model.character import State
from bot.model.effects import AIRLESS, Effect, Known
from bot.text import Figure, Phrase, Text

_ROUNDS_TO_DEATH = 2
"""How many rounds a character without air lives after the one in which they pass out."""


def begin_turn(ctx: Context, who: D10Character) -> Blocks:
    beginning = BeginTurn(who.key)
    fresh = beginning.apply(who)
    if fresh != who:
        ctx.docs.apply(beginning)
    if fresh.state is not State.DEAD and regenerated(fresh):
        yield Line(Figure(who, Text("d10.health.regenerates", who=who)))
        yield Regenerate(who.key)
    if who.combat.stays_up:
        now = ctx.current(who)
        if now.state is not State.UP:
            yield Line(Text("d10.health.sinks", who=who))
            yield from stay_up_buttons(now)


def end_turn(ctx: Context, who: D10Character) -> Blocks:
    if who.assisted:
        yield DropHelp(who.key)
    if who.combat.feinted:
        yield AgeFeint(who.key)
    if who.bleeding:
        yield Bleed(who.key)
    for condition, points, damage_type in hindrance.ongoing(who):
        if who.boxes is not None and ctx.current(who).state is not State.DEAD:
            yield Line(Text("d10.health.suffers", who=who, condition=condition))
            yield from HEALTH.harm(ctx, ctx.current(who), {damage_type: points})


@report.register
def _report_bleeding(change: Bleed, ctx: Context, before: D10Character, who: D10Character) -> Blocks:
    yield _while_down(who, HEALTH.news(who, Text("d10.health.bleeds", who=who)))


def _while_down(who: D10Character, news: Phrase) -> Line:
    """Return news of someone who is down. An NPC's is for the GM only, as players can't tell dying from dead."""
    return Line(Figure(who, news) if who.is_npc else news)


def suffocate(ctx: Context) -> Blocks:
    for who, rounds in without_air(ctx):
        assert isinstance(who, D10Character)
        if who.rating("breathless"):
            continue
        if who.breath_rounds is None and rounds == 1:
            yield Line(Text("d10.air.untimed", who=who))
        passed_out = max(effect.progress for effect in who.effects if effect.name in AIRLESS)
        with ctx.about(who):
            if passed_out and who.state is not State.UP:
                yield from _drown(who, rounds - passed_out)
            elif dc := who.suffocation_dc:
                yield from _hold_out(ctx, who, dc)


def _hold_out(ctx: Context, who: D10Character, dc: int) -> Blocks:
    if who.state is State.UP:
        check = pool.build(Declaration(attributes=("STA",), figures={"dc": dc}), who, ctx.house_rules)
        held = roll(check, ctx.dice)
        holds = held.outcome.succeeded
        yield Line(Text("d10.air.holds-out" if holds else "d10.air.passes-out", who=who, dc=dc))
        yield from show(ctx, who, held, named("STA"))
        if holds:
            return
    yield PassOut(who.key)
    yield AddEffect(who.key, Effect(Known.UNCONSCIOUS))
    yield Line(HEALTH.news(ctx.current(who), Text("d10.air.out-cold", who=who)))
    yield Line(Text("d10.air.save-them", count=_ROUNDS_TO_DEATH))


def _drown(who: D10Character, rounds_out: int) -> Blocks:
    dies = rounds_out >= _ROUNDS_TO_DEATH
    if dies:
        yield Suffocate(who.key)
    yield _while_down(who, Text("d10.air.dead" if dies else "d10.air.dying", who=who))
