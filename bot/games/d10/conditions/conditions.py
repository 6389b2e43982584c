"""Infinite Horror's side of /effect and /rest."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from bot.engine.approval import report
from bot.engine.context import Context
from bot.engine.games.conditions import Conditions
from bot.engine.replies.blocks import Blocks, Line, SmallPrint
from bot.features.health import score_now
from bot.games.d10.checks.working import no_roll, pool_sum
from bot.games.d10.combat.health import HEALTH
from bot.games.d10.rules.book import has_message, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Check, Roll
from bot.games.d10.rules.conditions.changes import Endure, Inflict, Relieve, is_past_enduring
from bot.games.d10.rules.conditions.recovery import save_against, short_rests
from bot.games.d10.rules.conditions.table import KINDS, STATES, spellings, title
from bot.games.d10.rules.gene_lock import open_tier
from bot.games.d10.scenes import gene_lock
from bot.model.changes import Change
from bot.model.character import MissingRatings, State
from bot.notation.lexicon import Lexicon
from bot.store.buttons import Button, call_for
from bot.text import Figure, Refusal, Text, choices, commas, series


@cache
def kinds_by_name() -> Lexicon[str]:
    return Lexicon((spelling, kind) for kind in KINDS for spelling in spellings(kind))


class D10Conditions(Conditions[D10Character]):
    @property
    def states(self) -> Mapping[str, Sequence[str]]:
        return {name: state.aliases for name, state in STATES.items()}

    @property
    def kinds(self) -> Mapping[str, Text]:
        return {kind: title(kind) for kind in KINDS}

    def find(self, typed: str) -> str | None:
        return kinds_by_name().find(typed)

    def is_immune(self, who: D10Character, state: str) -> bool:
        return who.is_immune(state)

    def borne(self, who: D10Character) -> Iterable[str]:
        return who.points

    def change(self, who: D10Character, kind: str, points: int, *, stacks: bool) -> Change:
        return Relieve(who.key, kind, -points) if points < 0 else Inflict(who.key, kind, points, stacks)

    def clear(self, who: D10Character, kind: str) -> Change:
        return Relieve(who.key, kind)

    def wound_to_rest(self, typed: str) -> str:
        kind = HEALTH.kind(typed)
        if kind not in HEALTH.kinds:
            raise Refusal(Text("notation.choose-one", names=choices(HEALTH.kinds.values())))
        return kind

    def why_no_rest(self, who: D10Character) -> Text | None:
        return Text("d10.rest.dying", who=who) if who.bleeding else None

    def scene_ended(self, ctx: Context, who: D10Character) -> Blocks:
        if open_tier(who):
            with ctx.about(who):
                yield from gene_lock.close(ctx, who)

    def after_rest(self, ctx: Context, who: D10Character, minutes: int) -> Blocks:
        who = ctx.current(who)
        if who.rating("no-recovery"):
            yield Line(Figure(who, Text("d10.rest.no-recovery", who=who)))
            return
        if not who.points or who.state is State.DEAD:
            return
        if "manic" in who.states:
            yield Line(Text("d10.points.restless", who=who))
            return
        saves: dict[str, Check] = {}
        for kind in who.points:
            try:
                saves[kind] = save_against(kind, who, ctx.house_rules)
            except MissingRatings:
                yield SmallPrint(Figure(who, Text("d10.points.no-save", who=who, kind=title(kind))))
        rolls: dict[str, list[Roll]] = {}
        for kind, rolled in short_rests(who, minutes, saves, ctx.dice):
            rolls.setdefault(kind, []).append(rolled)
        for kind, made in rolls.items():
            before = who
            for rolled in made:
                who = ctx.docs.apply(Relieve(who.key, kind, rolled.successes))
            yield from _news(kind, before, who)
            if saves[kind].fails:
                yield SmallPrint(Figure(who, no_roll(saves[kind])))
                continue
            scores = commas(rolled.successes for rolled in made)
            working = Text(
                "d10.points.rest-saves", count=len(made), pool=pool_sum(saves[kind]), scores=scores
            )
            yield SmallPrint(Figure(who, working))


def _news(kind: str, before: D10Character, who: D10Character) -> Blocks:
    if points := who.points.get(kind):
        yield Line(Text("d10.points.now", who=who, kind=title(kind), count=points.in_force))
        if points.endured:
            yield Line(Text("d10.points.enduring", who=who, points=points.endured))
        if points.highest and points.stacked:
            counters = Text("d10.points.counters", highest=points.highest, stacked=points.stacked)
            yield SmallPrint(Figure(who, counters))
    else:
        yield Line(Text("d10.points.none", who=who, kind=title(kind)))
    gained = [title(name) for name in who.states if name not in before.states]
    if gained:
        yield Line(Text("d10.points.enters", who=who, states=series(gained)))
    shed = [title(name) for name in before.states if name not in who.states]
    if shed:
        yield Line(Text("d10.points.leaves", who=who, states=series(shed)))


def _could_endure_more(who: D10Character, kind: str) -> bool:
    enduring = Endure(who.key, kind).apply(who)
    return enduring.points_of(kind) < who.points_of(kind) and not is_past_enduring(enduring, kind)


@report.register
def _report_points(change: Inflict, ctx: Context, before: D10Character, who: D10Character) -> Blocks:
    kind = change.kind
    row = KINDS[kind]
    if change.is_shrugged_off(before):
        yield Line(Text("d10.points.immune", who=who, kind=title(kind)))
        return
    wounds = change.frostbite(before)
    if wounds is not None:
        yield Line(HEALTH.news(who, Text("d10.points.frostbite", who=who, count=wounds.total)))
        return
    if row.cancels in before.points:
        yield from _news(row.cancels, before, who)
        if kind not in who.points:
            return
    was = before.points.get(kind)
    now = who.points.get(kind)
    if was and now and was.endured and not now.endured:
        yield Line(Text("d10.points.gives-way", who=who, points=was.endured))
    yield from _news(kind, who if row.cancels in before.points else before, who)
    drained = [each for each in row.drains if who.rating(each) < before.rating(each)]
    if drained:
        yield Line(Figure(who, Text("d10.points.drains", who=who, attributes=series(map(named, drained)))))
        yield from (score_now(who, each) for each in drained)
    if who.ruin(kind) > before.ruin(kind):
        yield from _ruin_news(kind, before, who)
    if not who.is_npc and _could_endure_more(who, kind):
        call = call_for(who.key, "effect endure", name=kind)
        yield Button(Text("d10.points.endure", who=who), call, once="ever", unless_dead=who.key)
    if (row.severe or row.ruinous) and who.threshold(kind) is None:
        untold = Text("d10.points.no-threshold", who=who, keys=series(map(named, row.keys)))
        yield SmallPrint(Figure(who, untold))


def _ruin_news(kind: str, before: D10Character, who: D10Character) -> Blocks:
    """Say what points past the ruinous threshold do, and the first time, any state that lasts."""
    row = KINDS[kind]
    if row.lasting and row.ruinous and not before.ruin(kind):
        yield Line(Text("d10.points.lasting", who=who, state=title(row.ruinous)))
    key = f"d10.condition.{kind}.ruin"
    if has_message(key):
        yield Line(Figure(who, Text(key, who=who, excess=who.ruin(kind))))


@report.register
def _report_relief(change: Relieve | Endure, ctx: Context, before: D10Character, who: D10Character) -> Blocks:
    return _news(change.kind, before, who)
