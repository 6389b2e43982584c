"""/roll and /soterion."""

from contextlib import suppress
from functools import lru_cache

from bot.commands import access, macros, names, secrets
from bot.commands.context import Context
from bot.commands.games import PLAYS
from bot.commands.telling import headline, label, name_of, say
from bot.errors import Forbidden, Refusal
from bot.notation.plain import Plain
from bot.notation.rolls import read_outline, read_rolls
from bot.replies import plain
from bot.replies.labels import quoted
from bot.replies.message import Button, Facts, Tone
from bot.replies.working import percent
from bot.rules.character import Character
from bot.rules.d10.order import Order as D10Order
from bot.rules.house import Game
from bot.rules.plain import Formula, Throw
from bot.rules.soterion.order import Order as SoterionOrder

_SMALL_PRINT_SECONDS = 0.002


def roll(ctx: Context, expression: str, who: str | None = None, secret: str | None = None) -> None:
    _roll_as_typed(ctx, "d10", expression, who, secret)


def soterion(ctx: Context, expression: str, who: str | None = None, secret: str | None = None) -> None:
    _roll_as_typed(ctx, "soterion", expression, who, secret)


def _roll_as_typed(ctx: Context, game: Game, expression: str, typed: str | None, secret: str | None) -> None:
    secrets.refuse_misplaced(expression)
    candidates = [names.mine(ctx, typed)] if typed else names.unnamed(ctx, game)
    secrets.keep(ctx, secret)
    text = macros.expand(ctx, expression, next(iter(candidates), None))
    try:
        who = candidates[0] if typed else _roller(ctx, game, text, candidates)
        _roll_and_offer_again(ctx, game, text, who, named=typed is not None)
    except Refusal as refusal:
        raise _pointing_to_other_game(ctx, game, text, refusal) from None


def _roller(ctx: Context, game: Game, text: str, candidates: list[Character]) -> Character | None:
    """With no `who:`, a roll that reads nothing from a sheet names nobody but the caller's own player character."""
    if all(who.owner == ctx.user and not access.is_npc(ctx, who) for who in candidates):
        return names.only(ctx, candidates)
    rolls = read_outline(text).each if game == "soterion" else read_rolls(text).each
    reads = any(isinstance(one, str) and _reads_a_sheet(ctx, game, one) for one in rolls)
    return names.only(ctx, candidates) if reads else None


def _reads_a_sheet(ctx: Context, game: Game, words: str) -> bool:
    try:
        order = PLAYS[game].check_words(ctx, words)
    except (Refusal, Forbidden):
        # The sheet may hold the word that isn't known.
        return True
    if isinstance(order, SoterionOrder):
        return bool(order.skill or order.attribute or order.plus)
    assert isinstance(order, D10Order)
    return order.dice is None or bool(order.task_name) or "wp" in order.words


def again(ctx: Context, game: Game, text: str, who: str | None, named: bool, roller: str) -> None:
    """Someone else who taps it makes the same roll from their own sheet."""
    if who and ctx.user == roller:
        _roll_and_offer_again(ctx, game, text, names.mine(ctx, who), named=named)
    else:
        own = [*filter(None, [access.chosen(ctx, ctx.user, game)])]
        _roll_and_offer_again(ctx, game, text, _roller(ctx, game, text, own), named=False)


def _roll_and_offer_again(ctx: Context, game: Game, text: str, who: Character | None, *, named: bool) -> None:
    make_rolls(ctx, game, text, who, named=named)
    if ctx.draft.secret_for is None:
        options = {
            "game": game,
            "text": text,
            "who": names.ref(who) if who else None,
            "named": named,
            "roller": ctx.user,
        }
        # An NPC's inline figures would show if a player could roll the same words.
        users = (ctx.user,) if ctx.draft.discreet else None
        fight = ctx.running_fight().id if who and not who.owner else None
        ctx.draft.buttons.append(Button("Again", "again", options, users=users, once="each", fight=fight))


def _pointing_to_other_game(ctx: Context, game: Game, text: str, refusal: Refusal) -> Refusal:
    with suppress(Refusal, Forbidden):
        if game not in macros.games_of(ctx, text):
            if game == "d10":
                return Refusal(f"That is a Soterion roll. Type `/soterion {text}`.")
            return Refusal(f"{refusal} If you meant the other game or plain dice, type `/roll {text}`.")
    return refusal


def each_roll(
    ctx: Context, game: Game, text: str, pools: bool | None = None
) -> tuple[list[Plain | str], str]:
    """The command's rolls and its label, with a bare 7d10 settled as a pool or a sum, by `pools` if given."""
    if game == "soterion":
        outline = read_outline(text)
        return [*outline.each], outline.label
    rolls = read_rolls(text)
    each, labels = list(rolls.each), [rolls.label]
    for place, one in enumerate(each):
        if isinstance(one, Plain) and one.as_pool:
            if plays_d10(ctx) if pools is None else pools:
                each[place] = one.as_pool
                labels.insert(0, one.label)
                remark = f"Read as a pool of {one.as_pool}. To add the dice up, type {one.as_pool}d10+0"
            else:
                remark = f"Read as a sum. To count successes, type {one.as_pool}"
            ctx.draft.notes += [remark] if remark not in ctx.draft.notes else []
    return each, ", ".join(dict.fromkeys(filter(None, labels)))


def plays_d10(ctx: Context) -> bool:
    who = access.chosen(ctx, ctx.user)
    return access.usual_game(ctx) == "d10" or (who is not None and who.game == "d10")


def make_rolls(
    ctx: Context, game: Game, text: str, who: Character | None, *, named: bool, pools: bool | None = None
) -> None:
    each, title = each_roll(ctx, game, text, pools)
    ctx.draft.dice_asked = sum([one.formula.dice for one in each if isinstance(one, Plain)])
    results: list[Facts] = []
    tones = set()
    for one in each:
        if isinstance(one, Plain):
            results.append(_roll_plain(ctx, one, who if named else None, alone=len(each) == 1))
        else:
            # Read afresh, since an earlier roll may have spent Willpower or cost Health.
            roller = names.of_game(ctx.character(who.key, Character), game) if who else PLAYS[game].nobody
            results.append(PLAYS[game].roll(ctx, one, roller))
        tones.add(ctx.draft.tone)
    if who and (named or any(isinstance(one, str) for one in each)) and access.is_npc(ctx, who):
        ctx.draft.discreet = True
    if len(tones) > 1:
        ctx.draft.tone = Tone.NEUTRAL
    label(ctx, title)
    ctx.draft.is_roll = True
    ctx.draft.result = results[0] if len(results) == 1 else {"rolls": results}


def _roll_plain(ctx: Context, one: Plain, who: Character | None, *, alone: bool) -> Facts:
    throws: list[Throw] = []
    total = one.formula.roll(ctx.dice, throws)
    about = [who] if who else []
    purpose = f" {quoted(one.label)}" if one.label else ""
    headline(ctx, plain.headline(name_of(ctx, who), one.formula, total, one.target) + purpose, *about)
    say(ctx, plain.working(one.formula, throws), *about)
    if one.target is None:
        ctx.draft.tone = Tone.NEUTRAL
        return {"total": total}
    ctx.draft.tone = Tone.GOOD if total >= one.target else Tone.POOR
    if alone and (chance := _quick_chance(one.formula, one.target)) is not None:
        ctx.draft.notes.append(f"Chance of success: {percent(chance)}")
    return {"total": total, "outcome": "success" if total >= one.target else "failure"}


@lru_cache(maxsize=1024)
def _quick_chance(formula: Formula, target: int) -> float | None:
    """Left out if it would hold up the roll."""
    from bot.rules import plain_odds

    with suppress(Forbidden):
        if plain_odds.seconds(formula) < _SMALL_PRINT_SECONDS:
            return plain_odds.spread(formula).at_least(target)
    return None
