"""Works out who and what is on the other side of `vs` or `watched-by`."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from bot.commands import combat, names
from bot.commands.context import Context
from bot.errors import Refusal
from bot.notation.d10.check import read_check
from bot.notation.d10.opposed import Opposed, names_ratings
from bot.notation.d10.sheet import own_specialties
from bot.rules.character import Character, State
from bot.rules.d10 import contest, maneuvers, pool
from bot.rules.d10.character import NOBODY, D10Character
from bot.rules.d10.check import Check
from bot.rules.d10.data import Side
from bot.rules.d10.order import Order, task_order
from bot.rules.effects import Known
from bot.rules.encounter import Hold
from bot.rules.terms import Terms

_LONGEST_NAME_IN_WORDS = 8
_WATCHABLE = ("escape", "pickpocket")


class Matchup(NamedTuple):
    own_words: str
    opponent: D10Character
    """NOBODY, when the other side is a typed pool."""
    their_words: str | None
    """What the other side rolls, where the task doesn't decide it."""
    watched: bool


def order_for(words: str, who: D10Character) -> Order:
    return read_check(words, own_specialties(who))


def check_for(
    ctx: Context, order: Order, who: D10Character, situation: Terms = (), *, opposed: bool = False
) -> Check:
    """The check, as they can make it in this channel's fight."""
    check = pool.build(order, who, ctx.house, situation, opposed=opposed)
    return pool.while_pinned(order, check) if combat.is_pinned(ctx, who) else check


def matchup(ctx: Context, opposed: Opposed) -> Matchup:
    other = opposed.other or ""
    opponent, rest = _leading_name(ctx, other)
    if opponent is None:
        return _against_pool(opposed.own, other, opposed.watched)
    names.of_game(opponent, "d10")
    assert isinstance(opponent, D10Character)
    if rest and names.opponents(ctx, rest.removeprefix("and ")):
        raise Refusal("A contest has one opponent. For several, put `;` between the rolls.")
    if rest and names_ratings(rest):
        return Matchup(opposed.own, opponent, rest, opposed.watched)
    return Matchup(f"{opposed.own} {rest}".strip(), opponent, None, opposed.watched)


def _against_pool(own: str, other: str, watched: bool) -> Matchup:
    try:
        read_check(other)
    except Refusal:
        # In `sneak vs 5 full-speed`, the last word can only be the first side's.
        size, _, rest = other.partition(" ")
        with suppress(Refusal):
            if size.isdigit() and read_check(f"{own} {rest}").task_name:
                return Matchup(f"{own} {rest}", NOBODY, size, watched)
        raise
    return Matchup(own, NOBODY, other, watched)


def _leading_name(ctx: Context, text: str) -> tuple[Character | None, str]:
    """The longest whole name that the text starts with; failing that, a pool; failing that, a prefix."""
    words = text.split()
    if words[0].isdigit():
        return None, text
    for length in range(min(len(words), _LONGEST_NAME_IN_WORDS), 0, -1):
        typed = " ".join(words[:length]).rstrip(":,")
        if found := names.opponents(ctx, typed):
            return names.pick(ctx, typed, found), " ".join(words[length:])
    if names_ratings(text):
        return None, text
    return names.target(ctx, words[0]), " ".join(words[1:])


def _sizes(ctx: Context, order: Order, escaper: D10Character, holder: D10Character) -> tuple[Terms, Terms]:
    if not hold_at_stake(ctx, order, escaper, holder):
        return (), ()
    return maneuvers.outsized(escaper, holder), maneuvers.outsized(holder, escaper)


def own_check(ctx: Context, order: Order, who: D10Character, match: Matchup) -> Check:
    if order.attack_words:
        raise Refusal("That is an attack, not a contest. Use `/attack`, or `/odds` with `target:`.")
    if "hours" in order.conditions:
        raise Refusal("A contest is one roll on each side, so it can't take `hours`.")
    if match.watched and order.task_name not in _WATCHABLE:
        raise Refusal("`watched-by` goes with `escape` or `pickpocket`. For any other contest, use `vs`.")
    if who.key and who.key == match.opponent.key:
        raise Refusal(f"{who.name} can't be their own opponent. Say who rolls with `who:`.")
    if match.their_words is None and order.dice is not None and not order.task_name:
        raise Refusal(
            f"What does {match.opponent.name} roll? Add it, as in `vs {match.opponent.name} DEX+Athletics`."
        )
    # Read now, so that a slip in the other side's words doesn't wait for a player's answer.
    typed = _typed_order(match)
    if match.watched:
        return check_for(ctx, order, who)
    if _has_typed_dc(order) or (typed and _has_typed_dc(typed)):
        instead = ", or use `watched-by`" if order.task_name in _WATCHABLE else ""
        raise Refusal(
            f"In a contest the other side's successes are the DC. Leave out what sets one{instead}."
        )
    return check_for(ctx, order, who, _sizes(ctx, order, who, match.opponent)[0], opposed=True)


def _has_typed_dc(order: Order) -> bool:
    return bool(order.words.keys() & {"dc", "harder", "easier"}) or any(
        each.dc or each.adjust or each.bands for each in order.circumstances.values()
    )


def _typed_order(match: Matchup) -> Order | None:
    """What the other side was told to roll."""
    if match.their_words is None:
        return None
    order = order_for(match.their_words, match.opponent)
    if order.attack_words or "wp" in order.words or "hours" in order.conditions:
        raise Refusal("The other side of a contest is one plain check, with no `wp` and no attack words.")
    ratings = ("RES", "COM") if order.task_name == "will" and order.dice is None else order.attributes
    if not match.opponent.key and {*ratings, order.skill} - {*order.inline, None}:
        raise Refusal(
            "Whose ratings are those? Name them, as in `vs Guard PER+Investigation`, or type a pool: `vs 5`."
        )
    return order


def hold_at_stake(ctx: Context, order: Order, who: D10Character, opponent: D10Character) -> Hold | None:
    """The grapple that an `escape vs` its holder would loosen."""
    hold = combat.hold_on(ctx, who) if order.task_name == "escape" else None
    return hold if hold and hold.holder == opponent.key else None


def works_on_binding(ctx: Context, order: Order, who: D10Character, match: Matchup) -> bool:
    """A binder rolls nothing more: their roll was made when they tied the knots."""
    bound = order.task_name == "escape" and who.effect(Known.BOUND) is not None
    named = bool(match.opponent.key) and match.their_words is None and not match.watched
    return bound and named and not hold_at_stake(ctx, order, who, match.opponent)


def task_chooses_their_roll(order: Order, match: Matchup) -> bool:
    task = contest.governing_task(order)
    return match.their_words is None and (match.watched or bool(task and task.opposed_by))


def kept_result(order: Order, match: Matchup) -> int | None:
    """A search meets the Concealment roll that was already made."""
    searching = contest.is_search(order) and match.their_words is None
    return match.opponent.concealed if searching else None


def ties(order: Order, match: Matchup) -> Side | None:
    """A watched escape has to be won outright."""
    if match.watched and order.task_name == "escape":
        return "second"
    return contest.tie_goes_to(order, _typed_order(match))


def cover_up(ctx: Context, order: Order, who: D10Character, match: Matchup) -> Check | None:
    """The extra roll that hides a watched escape."""
    if not match.watched or order.task_name != "escape":
        return None
    return pool.build(replace(contest.SLEIGHT, inline=order.inline), who, ctx.house)


def their_checks(ctx: Context, order: Order, who: D10Character, match: Matchup) -> list[tuple[Order, Check]]:
    """What the other side rolls, which is nothing if they have a kept result."""
    opponent = match.opponent
    if kept_result(order, match) is not None:
        return []
    if typed := _typed_order(match):
        orders = [typed]
    else:
        orders = [task_order("spot")] if match.watched else contest.opposing_orders(order)
        if opponent.state is not State.UP:
            return [(orders[0], pool.HELPLESS)]
    situation = () if match.watched else _sizes(ctx, order, who, opponent)[1]
    return [(each, check_for(ctx, each, opponent, situation, opposed=True)) for each in orders]
