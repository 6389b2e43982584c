"""Contests. The first side rolls now, and the other side rolls at once or gets a button to answer with."""

from msgspec import Struct

from bot.dice.terms import Term, Terms, summed, total
from bot.engine import contests
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Headline, Line, Proposal, Result, RollBlocks, Working
from bot.features.fights import Ambush
from bot.games.d10.checks import aftermath, headlines
from bot.games.d10.checks.headlines import successes
from bot.games.d10.checks.opposition import Matchup, check_words_fit, matchup
from bot.games.d10.checks.pools import notation_for
from bot.games.d10.checks.throws import facts, reserve_dice, show, show_attempt, throw
from bot.games.d10.checks.working import dc_line
from bot.games.d10.combat import holds
from bot.games.d10.rules import contest
from bot.games.d10.rules.attempt import Attempt, attempt
from bot.games.d10.rules.book import TASKS, Task, specialty_name
from bot.games.d10.rules.character import NOBODY, D10Character
from bot.games.d10.rules.check import Roll
from bot.games.d10.rules.conditions.changes import Inflict
from bot.games.d10.syntax import Contest, Opponent
from bot.store.buttons import Button
from bot.store.records import Tone
from bot.text import Figure, Phrase, Text, clauses

_TONES = {"first": Tone.GOOD, "second": Tone.POOR, None: Tone.NEUTRAL}


class Challenge(Struct, frozen=True):
    """A contest whose first side has rolled, as stored in the button that answers it."""

    key: str
    name: str
    successes: int
    words: str
    opponent: str
    their_words: str | None
    watched: bool


def roll_contest(ctx: Context, typed: Contest, who: D10Character) -> RollBlocks:
    match = matchup(ctx, typed, who)
    check_words_fit(match)
    check = match.own_check(ctx)
    reserve_dice(ctx, check)
    yield from aftermath.spend_willpower(match.own, check, who)
    first = attempt(match.own, check, who, ctx.dice, timed=False)
    yield from aftermath.use_help(ctx, match.own, check, who)
    if match.works_on_binding(ctx):
        yield from _show_task(ctx, who, first, None)
        return facts(first)
    cover = match.cover_up(ctx)
    sleight = throw(ctx, cover) if cover else None
    if match.watched:
        yield from _show_task(ctx, who, first, sleight)
    elif first.consequence.successes in ("conceal", "impersonate"):
        yield from aftermath.apply_consequences(ctx, who, first)
    score = (sleight or first.roll).successes
    roll_to_show = None if match.watched else first.roll
    if _answers_at_once(ctx, match):
        return facts(first) | (yield from _settle(ctx, match, who, score, roll_to_show))
    answer = Answer.call(challenge=_challenge(ctx, match, score))
    lines = _show_challenge(ctx, match, score, roll_to_show)
    yield from contests.invite(ctx, who, match.opponent, lines, answer, Text("d10.contest.roll-openly"))
    waiting = {"noticed": None} if match.watched else {"winner": None, "margin": None, "waiting": True}
    return facts(first) | waiting


def _show_task(ctx: Context, who: D10Character, first: Attempt, sleight: Roll | None) -> Blocks:
    with ctx.about(who):
        yield from show_attempt(ctx, who, first)
        yield Line(dc_line(first.roll.check) if first.roll.throws else None)
        if sleight:
            yield from show(ctx, who, sleight, Text("d10.contest.cover-up"))
    yield from aftermath.apply_consequences(ctx, who, first)


def _answers_at_once(ctx: Context, match: Matchup) -> bool:
    # Everyone sees a pool's size, so a player who could choose an NPC's roll could work out its sheet.
    needs_no_gm = match.opponent.is_npc and match.task_chooses_their_roll
    return (
        needs_no_gm
        or match.kept_result is not None
        or contests.answers_at_once(ctx, match.who, match.opponent)
    )


def _show_challenge(ctx: Context, match: Matchup, score: int, roll_to_show: Roll | None) -> Blocks:
    who, other = match.who, match.opponent
    if roll_to_show:
        yield Headline(Text("d10.contest.challenges", who=who, other=other, successes=successes(score)))
        yield from show(ctx, who, roll_to_show)
    if other.is_npc:
        yield Line(Text("d10.contest.gm-answers", other=other))
    else:
        yield Line(Text("d10.contest.player-answers", player=other.owner_name, other=other))


def _challenge(ctx: Context, match: Matchup, score: int) -> Challenge:
    their_check = match.other_side.check
    return Challenge(
        key=match.who.key,
        name=match.who.name or ctx.person.name,
        successes=score,
        words=str(match.typed.check),
        opponent=match.opponent.key,
        their_words=str(their_check) if their_check else None,
        watched=match.watched,
    )


class Answer(Action, command="answer contest", listed=False, rolls=True):
    challenge: Challenge

    def run(self, ctx: Context) -> Blocks:
        waiting = self.challenge
        other = ctx.character(waiting.opponent, D10Character)
        contests.check_may_answer(ctx, other)
        who = ctx.character(waiting.key, D10Character) if waiting.key else NOBODY
        own = notation_for(who).read(waiting.words).check
        theirs = notation_for(other).read(waiting.their_words).check if waiting.their_words else None
        match = Matchup(who, other, Contest(own, Opponent(other.name, theirs, waiting.watched)))
        result = yield from _settle(ctx, match, who if who.key else waiting.name, waiting.successes, None)
        yield Result(result)


def _settle(ctx: Context, match: Matchup, name: Phrase, score: int, roll_to_show: Roll | None) -> RollBlocks:
    """Roll the other side's checks against the first side's score, and show the verdict."""
    who, opponent = match.who, match.opponent
    unnamed = "watcher" if match.watched else "other-side"
    other: Phrase = opponent if opponent.key else Text(f"d10.contest.{unnamed}")
    title: Phrase = opponent if opponent.key else Text(f"d10.contest.{unnamed}-title")
    rolls = [(each, throw(ctx, check)) for each, check in match.their_checks(ctx)]
    best = max((rolled.successes for _, rolled in rolls), default=match.kept_result or 0)
    weights = match.weights(ctx)
    bar = best if match.watched else contest.score_to_beat(match.own, total(weights), best)
    verdict = contest.judge(score, bar, match.ties)
    task = _narrating_task(match)
    with ctx.about(who, opponent):
        tone = None if match.watched else _TONES[verdict.winner]
        yield Headline(headlines.verdict(name, other, verdict, (score, bar), task, match.own), tone)
        if roll_to_show:
            yield from show(ctx, who, roll_to_show, name)
        for each, rolled in rolls:
            by = each.specialties[:1] if len(rolls) > 1 or match.watched else ()
            yield from show(ctx, opponent, rolled, clauses([title, *map(specialty_name, by)]))
            yield from aftermath.use_help(ctx, each, rolled.check, opponent)
        yield from _show_kept_result(match, other)
        yield from _show_stakes(match, title, weights, score, best)
        if match.watched:
            return {"noticed": verdict.winner == "second"}
        if verdict.winner == "first" and who.key and opponent.key:
            yield from _after_win(ctx, match, verdict.margin)
    return {"winner": verdict.winner, "margin": verdict.margin}


def _narrating_task(match: Matchup) -> Task | None:
    """Return the task whose messages describe the verdict. They only fit the task's usual opposition."""
    if match.watched:
        return TASKS["pickpocket"]
    if match.theirs:
        return None
    return contest.governing_task(match.own)


def _show_kept_result(match: Matchup, other: Phrase) -> Blocks:
    kept = match.kept_result
    if kept is None:
        return
    if match.own.meets_passive_spot:
        yield Line(Text("d10.passive.bar", other=other, dc=kept))
    elif match.own.task_name == "unmask":
        yield Line(Text("d10.contest.kept-likeness", other=other, successes=successes(kept)))
    else:
        yield Line(Text("d10.contest.kept", other=other, successes=successes(kept)))


def _show_stakes(match: Matchup, other: Phrase, weights: Terms, score: int, theirs: int) -> Blocks:
    """Show what the task adds to the other side's score, and what that side finds out."""
    task, opponent = match.own.task_name, match.opponent
    if task == "hack":
        yield Working(Text("d10.hack.firewall", sum=summed(weights)) if weights else None)
        unseen = score >= contest.unnoticed_from(theirs)
        yield Line(Text("d10.hack.unnoticed" if unseen else "d10.hack.noticed", other=other))
    elif weights:
        terms = (Term(Text("d10.contest.rolled"), theirs), *weights)
        bar = contest.score_to_beat(match.own, total(weights), theirs)
        working = Text("d10.contest.weighted", sum=summed(terms))
        yield Working(working if bar == total(terms) else Text("d10.contest.at-least", sum=working, bar=bar))
    if task == "bluff" and score < theirs + total(weights) and opponent.holds("Empathy", "Sense Motive"):
        yield Line(Figure(opponent, Text("d10.contest.knows-the-lie", other=other)))


def _after_win(ctx: Context, match: Matchup, margin: int) -> Blocks:
    if match.own.task_name == "roar":
        yield Line(Text("d10.contest.fear", count=margin))
        yield Proposal([Inflict(match.opponent.key, "fear", margin)], match.opponent, match.who)
    if match.own.task_name == "sneak":
        under_way = ctx.fight is not None and ctx.fight.round > 0
        label = Text("d10.contest.catch-flat-footed" if under_way else "d10.contest.surprise-round")
        ambush = Ambush.call(sneak=match.who, who=match.opponent)
        yield Button(label, ambush, users=(), or_gm=True, once="ever")
    if hold := match.hold_at_stake(ctx):
        yield Line(Text("d10.contest.breakout", breakout=holds.breakout(match.who, hold)))
        yield holds.loosen(ctx, hold)
