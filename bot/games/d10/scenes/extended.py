"""Rolls an extended check, and works out its odds."""

from dataclasses import replace
from functools import partial

from bot.dice.chances import columns
from bot.dice.terms import Term, nonzero, summed
from bot.engine.context import Context
from bot.engine.games.rolls import Odds
from bot.engine.replies.blocks import Headline, Line, RollBlocks, SmallPrint, Working
from bot.games.d10.checks import aftermath, odds, working
from bot.games.d10.checks.pools import check_for
from bot.games.d10.checks.throws import reserve_dice, show
from bot.games.d10.checks.unopposed import roll_check
from bot.games.d10.rules.book import named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.rules.scenes.extended import End, Job, Tally, job_chances, work
from bot.games.d10.syntax import Contest
from bot.games.d10.syntax.tree import Setting
from bot.store.buttons import Button
from bot.store.records import Tone
from bot.text import Figure, Phrase, Refusal, Text, word

_PERIODS_SHOWN = 6
_OVER = Text("d10.extended.already-over")
_TONES = {"success": Tone.GOOD, "unfinished": Tone.NEUTRAL, "ruined": Tone.BAD}


def _time(declared: Declaration, periods: int) -> Text:
    unit = declared.task.period if declared.task else None
    return Text(f"time.{unit}", count=periods) if unit else Text("d10.extended.count", count=periods)


def _story(declared: Declaration, who: D10Character, end: End) -> Text:
    if end != "success":
        return Text(f"d10.extended.{end}", who=who)
    task = declared.task
    story = task.message("success", who=who) if task and task.period else None
    return story or Text("d10.extended.done", who=who)


def roll_extended(ctx: Context, typed: Contest, declared: Declaration, who: D10Character) -> RollBlocks:
    check = check_for(ctx, declared, who)
    if check.skips_dice:
        result = yield from roll_check(ctx, declared, check, who)
        return result | {"periods": 0}
    job = Job.of(declared, check, ctx.house_rules)
    earlier = declared.figures.get("elapsed", 0)
    if job.is_over:
        if not _is_blind(ctx):
            raise Refusal(_OVER)
        yield Headline(_OVER)
        yield _carry_on(ctx, typed, who, job.start, earlier, blind=True)
        return {"outcome": None, "periods": earlier}
    rolls, tally = work(job, ctx.dice)
    reserve_dice(ctx, *[check] * len(rolls))
    end = job.end(tally)
    told = _story(declared, who, end)
    elapsed = earlier + len(rolls)
    score = Text("d10.extended.tally", total=tally.successes, dc=job.dc, time=_time(declared, elapsed))
    with ctx.about(who):
        yield Headline(working.titled(told, score), _TONES[end])
        if len(rolls) <= _PERIODS_SHOWN:
            for number, rolled in enumerate(rolls, 1):
                title = Text("d10.extended.period", number=earlier + number)
                yield from show(ctx, who, rolled, title, repeated=number > 1)
        else:
            yield Working(Figure(who, working.pool_sum(check), working.pool_size(check)))
        before = nonzero(Term(named("progress"), job.start.successes))
        terms = (*before, *(Term("", rolled.successes) for rolled in rolls))
        if len(terms) > 1:
            yield Working(summed(terms))
        yield Line(working.dc_line(check))
        if job.ruined_at and tally.ones and end != "success":
            yield SmallPrint(Text("d10.extended.ones", ones=tally.ones, limit=job.ruined_at))
    if end == "unfinished":
        yield _carry_on(ctx, typed, who, tally, elapsed)
    if _is_blind(ctx) and "periods" in declared.figures:
        yield _carry_on(ctx, typed, who, tally, elapsed, blind=True)
    return {
        "pool": check.pool,
        "successes": tally.successes,
        "dc": job.dc,
        "outcome": "success" if end == "success" else "failure",
        "periods": elapsed,
        "ones": tally.ones,
        "ruined": end == "ruined",
    }


def _is_blind(ctx: Context) -> bool:
    return ctx.secrecy == "blind" and not ctx.is_gm


def _carry_on(
    ctx: Context, typed: Contest, who: D10Character, tally: Tally, elapsed: int, *, blind: bool = False
) -> Button:
    """Return a button that rolls on from this tally. The GM's and a blind roller's are used up together."""
    kept = {"progress": tally.successes, "ones": tally.ones, "elapsed": elapsed}
    parts = [part for part in typed.check.parts if not (isinstance(part, Setting) and part.name in kept)]
    for name, figure in kept.items():
        parts.append(Setting(name, figure, typed=word((" ", named(name), " ", figure), ctx.channel_language)))
    words = str(replace(typed, check=replace(typed.check, parts=tuple(parts))))
    button = aftermath.roll_button(Text("d10.extended.carry-on"), who, words, secret=ctx.secrecy)
    button.blind = blind
    # The dice thrown so far tell this roll from the command's others.
    button.token = f"carry-on-{len(ctx.dice.faces)}"
    return button


def _odds(subject: Phrase, declared: Declaration, job: Job) -> Odds:
    totals, ends = job_chances(job)
    return replace(
        odds.of_check(subject, job.check),
        chances=columns(totals),
        chance=min(1.0, ends["success"]),
        goal=Text("d10.extended.within", time=_time(declared, job.periods)),
        outcomes={str(end): chance for end, chance in ends.items()},
    )


def weigh_extended(ctx: Context, typed: Contest, declared: Declaration, who: D10Character) -> odds.Pending:
    check = check_for(ctx, declared, who)
    if check.skips_dice:
        return partial(odds.of_check, str(typed), check)
    job = Job.of(declared, check, ctx.house_rules)
    if job.is_over:
        raise Refusal(_OVER)
    return partial(_odds, str(typed), declared, job)
