"""A Soterion roll in words: what happened, then the working."""

from typing import Any

from bot.dice import Rolled, faces, working
from bot.dice.terms import Term, Terms, continued, summed, total
from bot.engine.replies.blocks import Blocks, Headline, SmallPrint, Working
from bot.games.soterion.rules.book import BOOK, named, named_skill
from bot.games.soterion.rules.character import SoterionCharacter
from bot.games.soterion.rules.check import Check, Effort, RolledCheck
from bot.store.records import Tone
from bot.text import Figure, Phrase, Text, signed


def tone(rolled: RolledCheck) -> Tone:
    if rolled.fumbled:
        return Tone.BAD
    if rolled.lucky:
        return Tone.GREAT
    return {True: Tone.GOOD, False: Tone.POOR, None: Tone.NEUTRAL}[rolled.succeeded]


def tally(rolled: RolledCheck) -> Phrase:
    target = rolled.check.target
    score = (
        rolled.total if target is None else Text("soterion.check.against", total=rolled.total, target=target)
    )
    if rolled.fumbled:
        return Text("soterion.check.fumbled", tally=score)
    return Text("soterion.check.lucky", tally=score) if rolled.lucky else score


def headline(who: SoterionCharacter, rolled: RolledCheck, subject: str | None) -> Headline:
    """Return a check's headline.

    There is a message for each verdict, with and without the skill and the margin.
    """
    verdict = {True: "succeeds", False: "fails", None: "rolls"}[rolled.succeeded]
    key = f"soterion.check.{verdict}"
    arguments: dict[str, Phrase] = {"who": who, "tally": tally(rolled)}
    if subject:
        key += "-at"
        arguments["skill"] = named(subject) if subject in BOOK.attributes else named_skill(subject)
    if rolled.margin and not (rolled.fumbled or rolled.lucky):
        key += "-by"
        arguments["margin"] = abs(rolled.margin)
    return Headline(Text(key, **arguments), tone(rolled))


def difficulty(name: str) -> Phrase:
    return Text("soterion.check.difficulty", name=named(name), figure=BOOK.difficulties[name])


def highest_beaten(rolled: RolledCheck) -> Phrase | None:
    """Name the highest difficulty beaten by a check with no target, so that the GM can judge it."""
    if rolled.succeeded is not None:
        return None
    beaten = [name for name, figure in BOOK.difficulties.items() if rolled.beats(figure)]
    if beaten:
        return Text("soterion.check.beats", difficulty=difficulty(beaten[-1]))
    return Text("soterion.check.beats-none", difficulty=difficulty(next(iter(BOOK.difficulties))))


def shown_working(
    who: SoterionCharacter, rolled: RolledCheck, defender: SoterionCharacter | None = None
) -> Blocks:
    """Show the dice, the target term by term, and the small print."""
    yield Working(Figure(who, dice_line(rolled)))
    yield from (SmallPrint(Figure(who, note)) for note in notes(rolled.check))
    if target := target_line(rolled.check, defender):
        yield Working(Figure(who, target))


def dice_line(rolled: RolledCheck) -> Phrase:
    again = rolled.rerolled
    rerolls = (" + ", Text("soterion.check.rerolls", count=len(again), faces=faces(again))) if again else ""
    return "3d8 (", faces(rolled.first), ")", rerolls, continued(rolled.check.bonuses), " = ", rolled.total


def effort_line(made: Effort) -> Phrase:
    return "3d8 (", faces(made.faces), ")", continued(made.bonuses), " = ", made.total


def target_line(check: Check, defender: SoterionCharacter | None = None) -> Phrase | None:
    """Return the sum that made the target, or None if the target was simply typed."""
    if not check.obstacles:
        return None
    terms = (*check.obstacles, *check.defenses, *check.ability)
    if terms == (Term(named("tn"), total(terms)),):
        return None
    as_one = (*check.obstacles, Term(Text("soterion.term.defenses"), total(check.defenses)), *check.ability)
    shown = Figure(defender, summed(terms), summed(as_one)) if defender else summed(terms)
    return Text("soterion.check.target", sum=shown)


def notes(check: Check) -> list[Phrase]:
    remarks = [
        (check.unlearned, Text("soterion.note.unlearned", skill=named_skill(check.skill or ""))),
        (check.health_is_lowered, Text("soterion.note.health-lowered")),
        (check.off_the_ladder, Text("soterion.note.off-ladder")),
        (check.from_behind, Text("soterion.note.behind")),
        (check.size_unknown, Text("soterion.note.size-unknown")),
        (check.must_exceed and check.target is not None, Text("soterion.note.ties")),
    ]
    unused = check.ability if check.target is None else ()
    return [
        *(remark for applies, remark in remarks if applies),
        *(Text("soterion.note.unused", rating=term.label, figure=-term.value) for term in unused),
        *check.reminders,
    ]


def resistance(effect: int, left: int) -> Phrase:
    if left < effect:
        return Text("soterion.check.halved", effect=effect, left=left)
    return Text("soterion.check.in-full", effect=effect)


def quality(points: int) -> Phrase:
    if not points:
        return Text("soterion.check.ordinary")
    return Text("soterion.check.quality", points=signed(points), value=signed(2 * points))


def damage_line(who: SoterionCharacter, rolled: Rolled, bonuses: Terms, points: int, kind: str) -> Phrase:
    """Return the damage dealt. The weapon's dice are as secret as its wielder's sheet."""
    dealt = (points, " ", named(kind)) if kind else points
    shown: Phrase = dealt
    if rolled.throws or bonuses:
        shown = Figure(who, (working(rolled), continued(bonuses), " = ", dealt), dealt)
    return Text("soterion.check.damage", amount=shown)


def facts(rolled: RolledCheck) -> dict[str, Any]:
    outcome = {True: "success", False: "failure", None: None}[rolled.succeeded]
    return {"total": rolled.total, "target": rolled.check.target, "margin": rolled.margin, "outcome": outcome}
