"""How a check came to its result: the pool, the faces, the score and the DC."""

from msgspec.structs import replace

from bot.dice.printer import ranked
from bot.dice.terms import Term, Terms, added, continued, summed, total
from bot.games.d10.rules.book import NEVER_AGAIN, SIDES, SUCCESS_FROM, legend_of, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Check, Roll, Throw
from bot.games.d10.rules.conditions import table
from bot.text import Figure, Phrase, Text, commas, joined, signed


def titled(title: Phrase, working: Phrase) -> Phrase:
    return Text("d10.working.titled", title=title, working=working) if title else working


def no_roll_reason(check: Check) -> Text:
    if check.fails in table.STATES and check.fails != "helpless":
        return Text("d10.no-roll.state", state=table.title(check.fails))
    return Text(f"d10.no-roll.{check.fails or check.waived}")


def no_roll(check: Check) -> Text:
    return Text("d10.working.no-roll-since", reason=no_roll_reason(check))


def initiative_sum(face: int, terms: Terms) -> Phrase:
    return f"1d{SIDES} ({face})", continued(terms), " = ", face + total(terms)


def pool_size(check: Check) -> Text:
    if check.pool > 0:
        return Text("count.dice", count=check.pool)
    return Text("d10.pool.chance-die", pool=check.pool)


def pool_sum(check: Check) -> Phrase:
    if len(check.terms) == 1 and not check.terms[0].label:
        return pool_size(check)
    return added(check.terms), " = ", pool_size(check)


def _throw(throw: Throw) -> Phrase:
    first = ranked(throw.faces, SUCCESS_FROM)
    if not throw.added:
        return first
    return Text(
        "d10.working.added", faces=first, added=ranked(throw.added, SUCCESS_FROM), count=len(throw.added)
    )


def dice_line(who: D10Character, roll: Roll, *, repeated: bool = False) -> Phrase:
    """Return the pool and its faces. Anyone sees the dice, but the ratings behind them may be secret."""
    check = roll.check
    pool: Phrase = pool_size(check) if repeated else Figure(who, pool_sum(check), pool_size(check))
    if check.adds_from == NEVER_AGAIN:
        pool = Text("d10.working.none-added", pool=pool)
    elif check.adds_from != SIDES:
        pool = Text("d10.working.again", pool=pool, lowest=check.again)
    throws = joined(map(_throw, roll.throws), Text("d10.working.then"))
    if check.pool <= 0 and check.luck:
        throws = throws, Figure(who, continued([Term(legend_of("PRE"), check.luck)]), "")
    if len(roll.throws) > 1:
        throws = Text("d10.working.best" if check.keeps_best else "d10.working.worst", throws=throws)
    return titled(pool, throws)


def set_aside_line(roll: Roll) -> Phrase:
    return Text("d10.working.set-aside", throws=joined(map(_throw, roll.set_aside), Text("d10.working.then")))


def _with_reasons(what: Phrase, *reasons: Phrase) -> Phrase:
    why = commas(filter(None, reasons))
    return Text("d10.working.with-reason", what=what, why=why) if why else what


def score_line(roll: Roll) -> Phrase | None:
    """Return the steps from the successes on the dice to the final score, or None if there are none."""
    check = roll.check
    rolled = check.counting(roll.throws).rolled if roll.throws else 0
    extras = check.extras if check.pool > 0 and check.after_losses(rolled) else ()
    capped = check.cap and replace(check, cap=()).score(rolled) > roll.successes
    changes = (check.halves_first, check.losses, extras, check.halvings, check.trim, capped)
    if not (rolled and any(changes)):
        return None
    steps: Phrase = Text("d10.working.on-the-dice", rolled=rolled)
    if check.halves_first:
        steps = Text("d10.working.rapids", sum=steps)
    steps = (
        steps,
        continued(Term(loss.label or Text("d10.working.lost"), -loss.value) for loss in check.losses),
        continued(Term(_with_reasons(Text("d10.working.extra"), each.label), each.value) for each in extras),
    )
    if check.halvings:
        divided = Text("d10.working.divided", sum=steps, divisor=len(check.halvings) + 1)
        steps = _with_reasons(divided, *check.halvings)
    if check.trim:
        steps = steps, continued([Term(Text("d10.working.trimmed"), -check.trim)])
    if capped:
        return Text("d10.working.capped", sum=steps, cap=summed(check.cap))
    return steps, " = ", roll.successes


def dc_line(check: Check) -> Phrase | None:
    """Return the sum that made the DC, or None for a DC that was simply typed."""
    if not any(term.label for term in check.dc_terms):
        return None
    raised = total(check.dc_terms) < 1
    return Text("d10.dc.working-at-least" if raised else "d10.dc.working", sum=summed(check.dc_terms))


def notes(check: Check) -> list[Phrase]:
    found: list[Phrase] = [
        Text("d10.note.unstacked", type=term.label, amount=signed(term.value)) for term in check.unstacked
    ]
    if halved := check.halved_from:
        found.append(Text("d10.note.halved", specialty=halved.label, rank=halved.value))
    if check.unspecialised:
        found.append(Text("d10.note.unspecialised"))
    return found + [Text("d10.note.idle", word=named(word)) for word in check.idle] + [*check.reminders]
