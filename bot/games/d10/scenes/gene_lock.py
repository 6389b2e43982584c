"""Plays gene lock: the offer on a wound, the roll, the rounds that it stays open, and its closing."""

from collections.abc import Generator, Iterator

from msgspec.structs import replace

from bot.dice import chances
from bot.dice.terms import continued, total
from bot.engine import sight
from bot.engine.approval import report
from bot.engine.context import Context
from bot.engine.games.rolls import Odds
from bot.engine.games.uses import GameUse
from bot.engine.replies.blocks import Block, Blocks, Headline, Line, Result, RollBlocks, SmallPrint, Working
from bot.games.d10.checks.aftermath import roll_button, typed_task
from bot.games.d10.checks.rerolls import offer_reroll
from bot.games.d10.checks.throws import show, throw
from bot.games.d10.rules import gene_lock
from bot.games.d10.rules.book import SIDES, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Outcome
from bot.games.d10.rules.conditions.changes import Inflict
from bot.games.d10.rules.conditions.recovery import save_against
from bot.games.d10.rules.consequences import SpendWillpower
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.rules.gene_lock import (
    BoostAttribute,
    CloseLock,
    ForfeitStake,
    HoldOpen,
    Opening,
    OpenLock,
    open_tier,
)
from bot.games.d10.rules.gene_lock_tiers import GENE_LOCK, TIERS
from bot.games.d10.syntax.vocabulary import names
from bot.model.changes import DamageAttribute, Spend
from bot.model.character import State
from bot.store.buttons import Button, call_for
from bot.store.records import Tone
from bot.text import DEFAULT_LANGUAGE, Figure, Phrase, Reading, Refusal, Text, commas, joined, word

_FORCE = Text("d10.gene-lock.use.force")
_CLOSE = Text("d10.gene-lock.use.close")


def offer_on_wound(ctx: Context, before: D10Character, who: D10Character) -> Iterator[Button]:
    if who.is_npc or before.state is State.DEAD or not gene_lock.is_triggered(before, who):
        return
    if open_tier(who) < gene_lock.tier_in_reach(who):
        button = roll_button(Text("d10.gene-lock.button", who=who), who, typed_task(ctx, GENE_LOCK))
        yield replace(button, style="plain")


def _opening(declared: Declaration, who: D10Character) -> Opening:
    return gene_lock.opening(who, declared.figures.get("tier"), forced="forced" in declared.flags)


def _sum(opening: Opening) -> Phrase:
    return f"{opening.tier.dice}d{SIDES}", continued(opening.terms)


def gene_lock_odds(subject: Phrase, declared: Declaration, who: D10Character) -> Odds:
    opening = _opening(declared, who)
    totals = opening.total_chances()
    target = opening.tier.target
    return Odds(
        subject=subject,
        chances=chances.columns(totals),
        unit="total",
        needed=target,
        chance=chances.at_least(totals, target),
        working=[Text("d10.gene-lock.odds", tier=opening.number, sum=_sum(opening))],
    )


def roll_gene_lock(ctx: Context, declared: Declaration, who: D10Character) -> RollBlocks:
    if declared.figures.get("tier") == 3 and gene_lock.has_mastered(who, 2):
        yield Headline(Text("d10.gene-lock.reminder.3"))
        return {}
    return (yield from _try_to_open(ctx, _opening(declared, who), who))


def _try_to_open(ctx: Context, opening: Opening, who: D10Character) -> RollBlocks:
    if opening.is_forced:
        _check_can_force(opening, who)
    if opening.costs_willpower:
        yield SpendWillpower(who.key)
    if opening.is_mastered:
        yield Headline(Text("d10.gene-lock.opens", who=who, tier=opening.number), Tone.GOOD)
        opens = True
    else:
        opens = yield from _roll(ctx, opening, who)
    if opens and who.key:
        yield OpenLock(who.key, opening.number)
    elif opening.is_forced:
        yield from _backfire(opening, who)
    return {"outcome": Outcome.SUCCESS if opens else Outcome.FAILURE, "tier": opening.number}


def _check_can_force(opening: Opening, who: D10Character) -> None:
    """Refuse before the dice are thrown, so that no refusal depends on them."""
    if who.state is not State.UP:
        raise Refusal(Text("d10.willpower.down", who=who, state=who.state.phrase))
    if not opening.is_mastered:
        who.need("STA")
        Spend(who.key, "xp", opening.tier.stake).apply(who)  # Refuses if the stake can't be paid.


def _roll(ctx: Context, opening: Opening, who: D10Character) -> Generator[Block, None, bool]:
    tier = opening.tier
    throws, tries = ctx.dice.tries(lambda: ctx.dice.throw(tier.dice, SIDES))
    rolled = max(map(sum, throws)) + total(opening.terms)
    opens = rolled >= tier.target
    headline = Text("d10.gene-lock.opens" if opens else "d10.gene-lock.fails", who=who, tier=opening.number)
    yield Headline(headline, Tone.GREAT if opens else Tone.POOR)
    faces = joined((("(", commas(each), ")") for each in throws), Text("d10.working.then"))
    if tries.rerolls:
        faces = Text("d10.working.best", throws=faces)
    thrown = f"{tier.dice}d{SIDES} ", faces
    working = Text(
        "d10.gene-lock.working", sum=(thrown, continued(opening.terms)), total=rolled, target=tier.target
    )
    yield Working(Figure(who, working, thrown))
    yield from offer_reroll(ctx, who, tries, f"{GENE_LOCK} {opening.number}", of_fate=True)
    return opens


def _backfire(opening: Opening, who: D10Character) -> Blocks:
    yield Line(Text("d10.gene-lock.backfires", xp=opening.tier.stake))
    yield ForfeitStake(who.key, "xp", opening.tier.stake)
    yield DamageAttribute(who.key, "STA", opening.tier.stamina_damage)
    yield Inflict(who.key, "pain", who.rating("STA"), stacking=True)


def _use_button(label: Phrase, who: D10Character, words: Phrase) -> Button:
    return Button(label, call_for(who.key, "use", what=word(words, DEFAULT_LANGUAGE)))


def close_button(who: D10Character) -> Button:
    return _use_button(Text("d10.gene-lock.close-button", who=who), who, _CLOSE)


@report.register
def _report_open_lock(change: OpenLock, ctx: Context, before: D10Character, who: D10Character) -> Blocks:
    with ctx.about(who):
        if not gene_lock.has_opened(before, change.tier) and change.tier <= 2:
            yield Line(Text("d10.gene-lock.first-time"))
        yield Line(Text(f"d10.gene-lock.reminder.{change.tier}"))
    proficiency = who.rating(TIERS[change.tier].proficiency)
    standing = Text("d10.gene-lock.standing", proficiency=proficiency, rounds=gene_lock.safe_rounds(who))
    yield SmallPrint(Figure(who, standing))
    if change.tier == 2:
        for attribute in gene_lock.PHYSICAL_ATTRIBUTES:
            label = Text("d10.gene-lock.boost-button", attribute=named(attribute))
            yield _use_button(label, who, (named(GENE_LOCK), " ", named(attribute)))
    yield close_button(who)


def hold_open(ctx: Context) -> Blocks:
    """Carry each open lock into the next round, as a round ends."""
    for who in sight.everyone(ctx):
        if not (isinstance(who, D10Character) and open_tier(who)) or who.state is State.DEAD:
            continue
        held = ctx.docs.apply(HoldOpen(who.key))
        lock = held.effect(GENE_LOCK)
        due = gene_lock.price(held)
        with ctx.about(who):
            if gene_lock.is_overwhelmed(held):
                yield Line(Text("d10.gene-lock.overwhelmed", who=who))
                yield from close(ctx, held)
            elif due.pain:
                strain = Text("d10.gene-lock.strain", who=who, pain=due.pain, damage=due.stamina_damage)
                yield Line(Figure(who, strain))
            elif lock and lock.count == gene_lock.safe_rounds(held):
                yield Line(Figure(who, Text("d10.gene-lock.last-safe-round", who=who)))


def close(ctx: Context, who: D10Character) -> Blocks:
    due = gene_lock.price(who)
    yield CloseLock(who.key)
    if who.state is State.DEAD:
        return
    pain = due.pain + due.pain_to_save_against
    closed = who.without(GENE_LOCK)
    if due.pain_to_save_against and closed.knows("STA", "RES"):
        saved = throw(ctx, save_against("pain", closed, ctx.house_rules))
        yield from show(ctx, closed, saved, Text("d10.gene-lock.save", pain=due.pain_to_save_against))
        pain -= min(saved.successes, due.pain_to_save_against)
    if due.stamina_damage and who.knows("STA"):
        yield DamageAttribute(who.key, "STA", due.stamina_damage)
    if pain:
        yield Inflict(who.key, "pain", pain, stacking=True)


@report.register
def _report_closed_lock(change: CloseLock, ctx: Context, before: D10Character, who: D10Character) -> Blocks:
    yield Line(Text("d10.gene-lock.closes", who=who))


def _force(ctx: Context, who: D10Character, more: str) -> Blocks:
    if more:
        raise Refusal(Text("d10.use.no-more-words", name=_FORCE, words=more))
    with ctx.about(who):
        facts = yield from _try_to_open(ctx, gene_lock.opening(who, None, forced=True), who)
        yield Result(facts)


def _close(ctx: Context, who: D10Character, more: str) -> Blocks:
    if more:
        raise Refusal(Text("d10.use.no-more-words", name=_CLOSE, words=more))
    with ctx.about(who):
        yield from close(ctx, who)


def _boost(ctx: Context, who: D10Character, more: str) -> Blocks:
    attribute = names("ATTRIBUTE").find(more)
    if attribute is None or attribute not in gene_lock.PHYSICAL_ATTRIBUTES:
        ways = [Reading(word(each, ctx.language)) for each in _ways_to_use(who)]
        raise Refusal(Text("d10.gene-lock.which-use"), readings=ways)
    yield BoostAttribute(who.key, attribute)
    yield Headline(Text("d10.gene-lock.boosts", who=who, attribute=named(attribute)))


def _ways_to_use(who: D10Character) -> Iterator[Phrase]:
    yield from (use.title for use in GENE_LOCK_USES[:2] if use.is_offered(who))
    if open_tier(who) >= 2:
        yield from ((named(GENE_LOCK), " ", named(each)) for each in gene_lock.PHYSICAL_ATTRIBUTES)


def _may_force(who: D10Character) -> bool:
    tier = gene_lock.tier_to_force(who)
    return gene_lock.has_opened(who, tier) and open_tier(who) < tier


GENE_LOCK_USES = (
    GameUse[D10Character](_FORCE, _force, _may_force),
    GameUse[D10Character](_CLOSE, _close, lambda who: open_tier(who) > 0),
    GameUse[D10Character](named(GENE_LOCK), _boost, lambda who: open_tier(who) >= 2),
)
