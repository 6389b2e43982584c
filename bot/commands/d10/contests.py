"""Contests. The first side rolls now; the other answers at once, or whoever plays it gets a button."""

from typing import Any

import msgspec
from msgspec import Struct

from bot.commands import access
from bot.commands.context import Context
from bot.commands.d10 import aftermath, holds, opposition
from bot.commands.d10.opposition import Matchup
from bot.commands.d10.showing import count_dice, show, show_attempt, throw
from bot.commands.pending import follow
from bot.commands.telling import headline, name_of, offer, say
from bot.errors import Refusal
from bot.notation.d10.opposed import Opposed
from bot.replies.d10 import checks
from bot.replies.message import Button, Facts, Tone
from bot.rules.d10 import contest
from bot.rules.d10.attempt import Attempt, attempt
from bot.rules.d10.character import NOBODY, D10Character
from bot.rules.d10.check import Roll
from bot.rules.d10.contest import Verdict
from bot.rules.d10.data import TASKS, Task
from bot.rules.d10.order import Order


class Challenge(Struct, frozen=True):
    """A contest whose first side has rolled."""

    key: str
    name: str
    successes: int
    words: str
    opponent: str
    their_words: str | None
    watched: bool


def roll_contest(ctx: Context, opposed: Opposed, who: D10Character) -> Facts:
    match = opposition.matchup(ctx, opposed)
    order, opponent = opposition.order_for(match.own_words, who), match.opponent
    check = opposition.own_check(ctx, order, who, match)
    count_dice(ctx, check)
    aftermath.spend_willpower(ctx, order, check, who)
    first = attempt(order, check, who, ctx.dice)
    sleight = throw(ctx, cover) if (cover := opposition.cover_up(ctx, order, who, match)) else None
    name = name_of(ctx, who)
    challenge = Challenge(
        who.key,
        name,
        (sleight or first.roll).successes,
        match.own_words,
        opponent.key,
        match.their_words,
        match.watched,
    )
    facts = checks.facts(first)
    if opposition.works_on_binding(ctx, order, who, match):
        _show_task(ctx, who, first, None)
        return facts
    if match.watched:
        _show_task(ctx, who, first, sleight)
    elif order.task_name == "conceal":
        follow(ctx, aftermath.consequences(ctx, who, first))
    if _answers_at_once(ctx, order, who, match):
        facts |= _settle(ctx, challenge, order, who, match, None if match.watched else first.roll)
    else:
        _invite(ctx, challenge, who, match, first.roll)
        facts |= {"noticed": None} if match.watched else {"winner": None, "margin": None, "waiting": True}
    return facts


def _show_task(ctx: Context, who: D10Character, first: Attempt, sleight: Roll | None) -> None:
    show_attempt(ctx, who, first)
    if first.roll.throws:
        say(ctx, checks.dc_line(first.roll.check), who)
    if sleight:
        show(ctx, who, sleight, "Covering it up")
    follow(ctx, aftermath.consequences(ctx, who, first))


def _is_secret(ctx: Context, who: D10Character) -> bool:
    return ctx.draft.secret_for is not None or access.is_hidden(ctx, who)


def _answers_at_once(ctx: Context, order: Order, who: D10Character, match: Matchup) -> bool:
    opponent = match.opponent
    if not opponent.key or opposition.kept_result(order, match) is not None:
        return True
    if access.is_npc(ctx, opponent):
        # A pool's size shows, so a player who could choose its ratings could read the whole sheet.
        asked_by_gm = ctx.draft.quiet
        return (
            access.controls(ctx, opponent) or asked_by_gm or opposition.task_chooses_their_roll(order, match)
        )
    # Even a GM leaves a player's roll to the player, unless it has to stay secret.
    return opponent.owner == ctx.user or (_is_secret(ctx, who) and access.controls(ctx, opponent))


def _player_of(ctx: Context, who: D10Character) -> str:
    return "the GM" if access.is_npc(ctx, who) else who.owner_name


def _invite(ctx: Context, challenge: Challenge, who: D10Character, match: Matchup, first: Roll) -> None:
    opponent = match.opponent
    if _is_secret(ctx, who) or ctx.draft.quiet:
        raise Refusal(
            f"{opponent.name}'s {'GM' if access.is_npc(ctx, opponent) else 'player'} has to answer that in the open. "
            "Roll it openly with `/roll`, or type a pool in place of the name: `vs 5`."
        )
    if not match.watched:
        headline(
            ctx, f"{challenge.name} challenges {opponent.name} with {checks.successes(first.successes)}", who
        )
        show(ctx, who, first)
    say(ctx, f"{checks.capitalised(_player_of(ctx, opponent))} taps Roll to answer for {opponent.name}.", who)
    options = {"challenge": msgspec.to_builtins(challenge)}
    offer(ctx, Button("Roll", "answer contest", options, style="primary", once="ever"))


def answer(ctx: Context, challenge: dict[str, Any]) -> None:
    waiting = msgspec.convert(challenge, Challenge)
    opponent = ctx.character(waiting.opponent, D10Character)
    if not access.controls(ctx, opponent):
        raise Refusal(f"That roll is for {opponent.name}, whom {_player_of(ctx, opponent)} plays.")
    who = ctx.character(waiting.key, D10Character) if waiting.key else NOBODY
    match = Matchup(waiting.words, opponent, waiting.their_words, waiting.watched)
    ctx.draft.is_roll = True
    ctx.draft.result = _settle(ctx, waiting, opposition.order_for(waiting.words, who), who, match, None)


def _settle(
    ctx: Context, challenge: Challenge, order: Order, who: D10Character, match: Matchup, first: Roll | None
) -> Facts:
    opponent = match.opponent
    other = opponent.name or ("the watcher" if match.watched else "the other side")
    kept = opposition.kept_result(order, match)
    theirs = opposition.their_checks(ctx, order, who, match)
    rolls = [(each, throw(ctx, check)) for each, check in theirs]
    best = max((rolled.successes for _, rolled in rolls), default=kept or 0)
    verdict = contest.judge(challenge.successes, best, opposition.ties(order, match))
    scores = (challenge.successes, best)
    headline(
        ctx, checks.verdict(challenge.name, other, verdict, scores, _telling(order, match)), who, opponent
    )
    if first:
        show(ctx, who, first, challenge.name, opponent)
    for each, rolled in rolls:
        what = f", {each.specialties[0]}" if each.specialties and (len(rolls) > 1 or match.watched) else ""
        show(ctx, opponent, rolled, (opponent.name or checks.capitalised(other)) + what, who)
    if kept is not None:
        say(ctx, f"{other} hid the item earlier, with {checks.successes(kept)}.", who, opponent)
    if match.watched:
        return {"noticed": verdict.winner == "second"}
    ctx.draft.tone = {"first": Tone.GOOD, "second": Tone.POOR, None: Tone.NEUTRAL}[verdict.winner]
    _after_win(ctx, verdict, order, who, opponent)
    return {"winner": verdict.winner, "margin": verdict.margin}


def _telling(order: Order, match: Matchup) -> Task | None:
    """The task whose words tell the verdict. They only fit its usual opposition."""
    if match.watched:
        return TASKS["pickpocket"]
    return contest.governing_task(order) if match.their_words is None else None


def _after_win(
    ctx: Context, verdict: Verdict, order: Order, who: D10Character, opponent: D10Character
) -> None:
    if verdict.winner != "first" or not (who.key and opponent.key):
        return
    if order.task_name == "sneak":
        options = {"sneak": who.key, "who": opponent.key}
        under_way = (fight := ctx.fight) is not None and fight.round > 0
        label = "Catch flat-footed" if under_way else "Surprise round"
        offer(ctx, Button(label, "ambush", options, users=(), or_gm=True, once="ever"), who, opponent)
    if hold := opposition.hold_at_stake(ctx, order, who, opponent):
        say(ctx, f"{holds.breakout(who, hold)}.", who, opponent)
        holds.loosen(ctx, hold)
