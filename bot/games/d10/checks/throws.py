"""Rolls checks, and shows them in a reply with their working."""

from typing import Any

from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Headline, Line, SmallPrint, Working
from bot.games.d10.checks import headlines, working
from bot.games.d10.checks.headlines import successes
from bot.games.d10.checks.rerolls import offer_reroll
from bot.games.d10.checks.working import titled
from bot.games.d10.rules.attempt import Attempt
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Check, Outcome, Roll, roll
from bot.model.character import Character
from bot.store.records import Tone
from bot.text import Figure, Phrase, Text

TONES = {
    Outcome.GREAT_SUCCESS: Tone.GREAT,
    Outcome.SUCCESS: Tone.GOOD,
    Outcome.FAILURE: Tone.POOR,
    Outcome.BAD_FAILURE: Tone.BAD,
    Outcome.CRITICAL_FAILURE: Tone.BAD,
}


def reserve_dice(ctx: Context, *planned: Check) -> None:
    ctx.reserve_dice(sum([max(1, check.pool) * check.rolls for check in planned]))


def throw(ctx: Context, check: Check) -> Roll:
    reserve_dice(ctx, check)
    return roll(check, ctx.dice)


def show(
    ctx: Context,
    who: D10Character,
    rolled: Roll,
    title: Phrase = "",
    *about: Character,
    repeated: bool = False,
) -> Blocks:
    """Show a roll's working under `title`. A `repeated` check leaves out its pool and notes."""
    made = successes(rolled.successes)
    with ctx.about(who, *about):
        if not rolled.throws:
            yield Line(Figure(who, titled(title or who, working.no_roll(rolled.check)), titled(title, made)))
            return
        score = working.score_line(rolled)
        tally = (" → ", made) if title else ""
        dice = working.dice_line(who, rolled, repeated=repeated)
        yield Working((titled(title, dice), Figure(who, "", tally) if score else tally))
        yield Working(score and Figure(who, score))
        if rolled.set_aside:
            yield Working(working.set_aside_line(rolled))
        check = rolled.check
        figures = f"{check.pool} {check.again} {check.rolls} {check.dc}"
        yield from offer_reroll(ctx, who, rolled.tries, figures, of_fate=check.pool <= 0)
        if not repeated:
            for note in working.notes(check):
                yield SmallPrint(Figure(who, note))


def show_attempt(ctx: Context, who: D10Character, made: Attempt, title: Phrase = "") -> Blocks:
    with ctx.about(who):
        yield Headline(titled(title, headlines.headline(who, made)), TONES[made.roll.outcome])
        yield from map(Line, headlines.after_effects(who, made))
    if made.roll.throws:
        yield from show(ctx, who, made.roll)


def show_contest(ctx: Context, outcome: Phrase, *sides: tuple[D10Character, Roll]) -> Blocks:
    """Show both sides of a contest. The first side began the contest, and loses a tie."""
    (first, own), (second, theirs) = sides
    scores = Text("d10.contest.scores", outcome=outcome, own=own.successes, theirs=theirs.successes)
    with ctx.about(first, second):
        yield Headline(scores, Tone.GOOD if own.successes > theirs.successes else Tone.POOR)
        yield from show(ctx, first, own, first)
        yield from show(ctx, second, theirs, second)


def roll_facts(rolled: Roll) -> dict[str, Any]:
    check = rolled.check
    figures = {"pool": check.pool, "successes": rolled.successes, "dc": check.dc, "outcome": rolled.outcome}
    if check.is_immune:
        return figures | {"immune": True}
    return figures


def facts(made: Attempt) -> dict[str, Any]:
    figures = roll_facts(made.roll)
    task = made.declared.task
    if task and (task.pace or task.leaps):
        figures["metres"] = made.metres
    return figures
