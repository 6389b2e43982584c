"""The headlines of checks and contests, in the task's own messages where the task has any."""

from collections.abc import Iterator

from bot.games.d10.checks.working import no_roll, titled
from bot.games.d10.rules.attempt import Attempt
from bot.games.d10.rules.book import Task, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Outcome
from bot.games.d10.rules.contest import Verdict
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.rules.tasks import attitudes
from bot.text import Figure, Phrase, Text


def successes(amount: int) -> Text:
    return Text("count.successes", count=amount)


def headline(who: D10Character, made: Attempt) -> Phrase:
    roll, check = made.roll, made.roll.check
    story = _story(who, made)
    outcome = story or Text(f"d10.outcome.{roll.outcome}", who=who)
    if not roll.throws:
        # "Untrained" would give away a rank of 0.
        veiled = Text("d10.working.no-roll") if check.fails == "untrained" else no_roll(check)
        return titled(outcome, Figure(who, no_roll(check), veiled))
    tally = successes(roll.successes)
    botched = roll.outcome is Outcome.CRITICAL_FAILURE
    if story and botched:
        return titled(story, Text("d10.roll.botch"))
    if check.dc is not None:
        return titled(outcome, Text("d10.roll.against", successes=tally, dc=check.dc))
    if story or botched:
        return titled(outcome, tally)
    task = made.declared.task
    name = (task.specialty or made.declared.task_name) if task else None
    if task and name:
        return Text("d10.roll.open-for", who=who, successes=tally, task=task.message("title") or named(name))
    return Text("d10.roll.open", who=who, successes=tally)


def _story(who: D10Character, made: Attempt) -> Phrase | None:
    task, check, result = made.declared.task, made.roll.check, made.result
    if task is None:
        return None
    if check.dc is None and not (task.open_ended or check.skips_dice):
        return None
    if made.swept_by:
        return Text("d10.story.swept-under" if result is Outcome.BAD_FAILURE else "d10.story.swept", who=who)
    figures: dict[str, Phrase] = {
        "who": who,
        "distance": _distance(made),
        "peak": round(made.leaps.get("long", 0) / 4, 2),
        "count": made.roll.successes,
        "shortfall": made.shortfall,
        "rounds": Text("time.rounds", count=made.roll.successes),
        "days": Text("time.days", count=made.roll.successes),
        "facts": Text("d10.story.facts", count=made.facts_learned),
        "reached": named(made.reached) if made.reached else "",
        "attitude": _attitude(made.declared),
        **made.leaps,
    }
    row = made.purpose or task
    if made.leaps and made.roll.successes and not result.succeeded:
        return Text("d10.story.short", leap=row.message(Outcome.SUCCESS, **figures) or "")
    return row.message(result, **figures) or row.message(result.plain, **figures)


def _attitude(declared: Declaration) -> Phrase:
    step = attitudes(declared)
    return named(step[1]) if step else ""


def _distance(made: Attempt) -> Text:
    if made.metres is None:
        return Text(f"d10.story.pace.{made.pace or 1}")
    return Text("d10.story.metres", metres=made.metres)


def after_effects(who: D10Character, made: Attempt) -> Iterator[Phrase | None]:
    """Yield what follows from an attempt: drifting, its after-effects, time taken and overshoot."""
    if made.swept_by:
        flow = made.declared.measures.get("current")
        carried = Text("d10.story.carried", flow=flow) if flow else Text("d10.story.adrift")
        yield Text(
            "d10.story.in-rapids" if made.swept_by == "rapids" else "d10.story.in-current", carried=carried
        )
    row = made.purpose or made.declared.task
    if row and made.roll.check.dc:
        yield row.message(f"after-{made.result}", who=who)
    if made.time:
        amount, unit = made.time
        yield Text("d10.story.time", time=Text(f"time.{unit}", count=amount))
    if made.overshoot:
        yield Figure(who, Text("d10.story.overshoot-by", metres=made.overshoot), Text("d10.story.overshoot"))


def verdict(
    who: Phrase,
    other: Phrase,
    judged: Verdict,
    scores: tuple[int, int],
    task: Task | None,
    declared: Declaration,
) -> Phrase:
    own, theirs = scores
    if judged.winner is None:
        return Text("d10.contest.tie", who=who, other=other, successes=successes(own))
    end = "won" if judged.winner == "first" else "lost"
    story = task.message(end, who=who, other=other, attitude=_attitude(declared)) if task else None
    if story:
        outcome = story if judged.margin else Text("d10.contest.on-the-tie", story=story)
    elif judged.margin:
        outcome = Text(f"d10.contest.{end}", who=who, other=other, margin=judged.margin)
    else:
        outcome = Text(f"d10.contest.{end}-tie", who=who, other=other)
    return Text("d10.contest.scores", outcome=outcome, own=own, theirs=theirs)
