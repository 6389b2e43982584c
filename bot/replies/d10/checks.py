"""A d10 check in words: what happened, then the working."""

from collections.abc import Sequence

from bot.markup import bold, count
from bot.replies import working
from bot.replies.message import Facts, Tone
from bot.replies.working import MOST_FACES, added, continued, number, signed, summed
from bot.rules.d10.attempt import Attempt
from bot.rules.d10.check import NEVER_AGAIN, SIDES, SUCCESS_FROM, Check, Outcome, Roll, Throw
from bot.rules.d10.contest import Verdict
from bot.rules.d10.data import Task
from bot.rules.terms import Term

TONES = {
    Outcome.GREAT_SUCCESS: Tone.GREAT,
    Outcome.SUCCESS: Tone.GOOD,
    Outcome.FAILURE: Tone.POOR,
    Outcome.BAD_FAILURE: Tone.BAD,
    Outcome.CRITICAL_FAILURE: Tone.BAD,
}
_VERBS = {
    Outcome.GREAT_SUCCESS: "has a great success",
    Outcome.SUCCESS: "succeeds",
    Outcome.FAILURE: "fails",
    Outcome.BAD_FAILURE: "fails badly",
    Outcome.CRITICAL_FAILURE: "fails critically",
}
_PLAINER = {Outcome.GREAT_SUCCESS: Outcome.SUCCESS, Outcome.BAD_FAILURE: Outcome.FAILURE}
_PACES = {1: "at full Speed", 2: "at half Speed", 4: "at a quarter of Speed"}
_NO_ROLL = {
    "untrained": "a mental Skill can't be used untrained",
    "helpless": "they are down",
    "pinned": "they are pinned",
    "too-large": "the item is too large",
    "climb-speed": "they have a climb speed",
    "spider-climb": "they have spider climb",
}


def successes(amount: int) -> str:
    return count(amount, "success", "successes")


def capitalised(line: str) -> str:
    return line[:1].upper() + line[1:]


def no_roll(check: Check, *, hidden: bool = False) -> str:
    reason = check.fails or check.waived or ""
    # To be untrained is to have a rank of 0.
    return "no roll" if hidden and reason == "untrained" else f"no roll, since {_NO_ROLL.get(reason, reason)}"


def headline(name: str, attempt: Attempt, *, hidden: bool = False) -> str:
    """For an NPC, `hidden` leaves out whatever would tell a rating."""
    roll, check = attempt.roll, attempt.roll.check
    story = _story(attempt)
    if not roll.throws:
        return f"{name} {story or _VERBS[roll.outcome]}: {no_roll(check, hidden=hidden)}"
    tally = successes(roll.successes) + ("" if check.dc is None else f" against DC {check.dc}")
    if roll.outcome is Outcome.CRITICAL_FAILURE:
        return f"{name} {story}: a critical failure" if story else f"{name} fails critically: {tally}"
    if story or check.dc is not None:
        return f"{name} {story or _VERBS[roll.outcome]}: {tally}"
    task = attempt.order.task
    return f"{name} rolls {tally}" + (f" for {task.title or task.specialty}" if task else "")


def _story(attempt: Attempt) -> str | None:
    task, check = attempt.order.task, attempt.roll.check
    if task is None or (check.dc is None and not (task.open_ended or check.fails or check.waived)):
        return None
    stories = next(
        (each.stories for each in attempt.order.circumstances.values() if each.stories), task.stories
    )
    story = stories.get(attempt.result) or stories[_PLAINER[attempt.result]]
    if attempt.swept_by:
        story = "is swept away and sinks" if attempt.result is Outcome.BAD_FAILURE else "is swept away"
    elif attempt.leaps and attempt.roll.successes and not attempt.result.succeeded:
        story = f"{stories[Outcome.SUCCESS]}, and comes up short"
    if "{" not in story:
        return story
    made, metres = attempt.roll.successes, attempt.metres
    return story.format(
        distance=_PACES[attempt.pace or 1] if metres is None else f"{number(metres)} m",
        peak=number(round(attempt.leaps.get("long", 0) / 4, 2)),
        successes=made,
        shortfall=attempt.shortfall,
        portions=count(made, "portion"),
        people=count(made, "person", "people"),
        **{way: number(length) for way, length in attempt.leaps.items()},
    )


def aftermath(attempt: Attempt, *, hidden: bool = False) -> list[str]:
    """What else follows in the story."""
    task, lines = attempt.order.task, []
    if attempt.swept_by:
        flow = attempt.order.conditions.get("current")
        carried = f"The current carries them {flow} m a round" if flow else "They go at the current's speed"
        steady = ", and next turn they must roll `swim steady`" if attempt.swept_by == "rapids" else ""
        lines.append(f"{carried}{steady}.")
    if task and attempt.roll.check.dc and not attempt.special and attempt.result in task.sequels:
        lines.append(task.sequels[attempt.result])
    if attempt.time:
        lines.append(f"It takes {count(*attempt.time)}.")
    if attempt.overshoot:
        by = "" if hidden else f" by {number(attempt.overshoot)} m"
        lines.append(f"The run-up and jump pass Speed{by}, so finishing the jump takes their next action.")
    return lines


def pool_size(check: Check) -> str:
    return count(check.pool, "die", "dice") if check.pool > 0 else f"{number(check.pool)}, so a chance die"


def pool_sum(check: Check, *, hidden: bool = False) -> str:
    if hidden or (len(check.terms) == 1 and not check.terms[0].label):
        return pool_size(check)
    return f"{added(check.terms)} = {pool_size(check)}"


def _faces(thrown: Sequence[int]) -> str:
    if len(thrown) > MOST_FACES:
        return working.faces(thrown)
    ranked = sorted(thrown, reverse=True)
    hits = len([face for face in ranked if face >= SUCCESS_FROM])
    return " ".join(
        filter(None, [bold(working.faces(ranked[:hits])) if hits else "", working.faces(ranked[hits:])])
    )


def _throw(throw: Throw) -> str:
    more = (
        f", added {'die' if len(throw.added) == 1 else 'dice'} {_faces(throw.added)}" if throw.added else ""
    )
    return _faces(throw.faces) + more


def dice_line(roll: Roll, *, hidden: bool = False) -> str:
    """The pool and its faces. For an NPC, `hidden` leaves out the ratings that made the pool."""
    check = roll.check
    again = {SIDES: "", NEVER_AGAIN: ", none added"}.get(check.adds_from, f", {check.again}-again")
    luck = f" + PRE legend {check.luck}" if check.pool <= 0 and check.luck and not hidden else ""
    thrown = "; then ".join(map(_throw, roll.throws)) + luck
    worse = " (the worse counts)" if len(roll.throws) > 1 else ""
    return f"{pool_sum(check, hidden=hidden)}{again}: {thrown}{worse}"


def score_line(roll: Roll) -> str | None:
    """How the successes on the dice became the ones that count, if they differ."""
    check = roll.check
    rolled = min((throw.rolled for throw in roll.throws), default=0)
    if not rolled:
        return None
    steps = ", halved by the rapids," if check.halves_first else ""
    steps += continued(Term(loss.label or "lost", -loss.value) for loss in check.losses)
    if check.pool > 0 and check.after_losses(rolled):
        steps += continued(
            Term("extra" + (f" ({e.label})" if e.label else ""), e.value) for e in check.extras
        )
    if check.halvings:
        why = ", ".join(filter(None, check.halvings))
        steps += f", divided by {len(check.halvings) + 1}" + (f" ({why})" if why else "")
    if check.trim:
        steps += f" − trimmed {check.trim}"
    return f"{rolled} on the dice{steps} = {roll.successes}" if steps else None


def dc_line(check: Check) -> str | None:
    terms = check.dc_terms
    if not terms or (len(terms) == 1 and terms[0].label == "DC"):
        return None
    floor = ", and a DC is at least 1" if sum(term.value for term in terms) < 1 else ""
    return f"DC: {summed([Term('', t.value) if t.label == 'DC' else t for t in terms])}{floor}"


def notes(check: Check) -> list[str]:
    found = [f"{term.label} {signed(term.value)} doesn't stack" for term in check.unstacked]
    if check.halved_from:
        found.append(f"No {check.halved_from.label} Specialty, so rank {check.halved_from.value} is halved")
    if check.unspecialised:
        found.append("No Specialty was named")
    return found + [f"{word} changes nothing in this roll" for word in check.idle]


def facts(attempt: Attempt) -> Facts:
    task = attempt.order.task
    return roll_facts(attempt.roll) | (
        {"metres": attempt.metres} if task and (task.pace or task.leaps) else {}
    )


def roll_facts(roll: Roll) -> Facts:
    return {
        "pool": roll.check.pool,
        "successes": roll.successes,
        "dc": roll.check.dc,
        "outcome": roll.outcome,
    }


def verdict(first: str, second: str, judged: Verdict, scores: tuple[int, int], task: Task | None) -> str:
    """In the task's own words, where it has any."""
    mine, theirs = scores
    if judged.winner is None:
        return f"{first} and {second} tie at {successes(mine)}"
    if task and task.verdicts:
        story = task.verdicts[judged.winner].format(other=second)
        return f"{first} {story}{'' if judged.margin else ', on the tie'}: {mine} against {theirs}"
    how = f"by {judged.margin}" if judged.margin else "on the tie"
    return f"{first} {'beats' if judged.winner == 'first' else 'loses to'} {second} {how}: {mine} against {theirs}"
