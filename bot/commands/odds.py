"""/odds."""

from bot import limits
from bot.commands import access, macros, names, rolling, slow
from bot.commands.context import Context
from bot.commands.games import PLAYS
from bot.errors import Forbidden, Refusal
from bot.notation.plain import Plain, written
from bot.replies import odds as wording
from bot.replies.odds import Odds
from bot.rules.character import Character
from bot.rules.house import Game


def odds(
    ctx: Context, expression: str, who: str | None = None, game: Game | None = None, target: str | None = None
) -> None:
    def work_out() -> list[Odds]:
        with ctx.store.snapshot() as store:
            reading = Context(store, ctx.request, ctx.now)
            reading.draft.private = True
            return _all_odds(reading, expression, who, game, target)

    found = slow.result("odds", work_out)
    ctx.draft.later = lambda: wording.message(found)


def _all_odds(
    ctx: Context, expression: str, who: str | None, game: Game | None, target: str | None
) -> list[Odds]:
    victim = _target(ctx, target) if target else None
    named = names.mine(ctx, who) if who else None
    game = game or (victim.game if victim else None)
    if named or game:
        text = macros.expand(ctx, expression, named or access.chosen(ctx, ctx.user, game))
    else:
        text = macros.expand_for_either_game(ctx, expression)
    if game is None:
        games = macros.games_of(ctx, text)
        likely = named.game if named else access.usual_game(ctx)
        game = likely if likely in games else games[0]
    assert game is not None
    roller = named or access.chosen(ctx, ctx.user, game) or PLAYS[game].nobody
    each = list(dict.fromkeys(rolling.each_roll(ctx, game, text)[0]))
    _refuse_costly([one for one in each if isinstance(one, Plain)])
    found: list[Odds] = []
    for done, one in enumerate(each, 1):
        if isinstance(one, str):
            against = names.of_game(victim, game) if victim else None
            found += PLAYS[game].odds(ctx, one, names.of_game(roller, game), against)
        elif victim:
            raise Refusal("Plain dice don't attack anyone. Leave `target:` out, or name a weapon or a skill.")
        else:
            found += _plain(one)
        # One piece can be many rolls, as `endure hours 30` is.
        if len(found) + len(each) - done > limits.ROLLS:
            raise Forbidden("too_many_rolls")
    return found


def _target(ctx: Context, typed: str) -> Character:
    victim = names.target(ctx, typed)
    if not access.controls(ctx, victim):
        raise Refusal(
            f"Those odds would give away {victim.name}'s figures. Type a guess instead: `defense 3`, or `target-ar 5`."
        )
    return victim


def _refuse_costly(rolls: list[Plain]) -> None:
    if rolls:
        from bot.rules import plain_odds

        cost = 0.0
        for one in rolls:
            if (cost := cost + plain_odds.seconds(one.formula)) > limits.ODDS_SECONDS:
                raise Forbidden("odds_too_costly")


def _plain(one: Plain) -> list[Odds]:
    from bot.rules import plain_odds

    spread = plain_odds.spread(one.formula)
    counts = bool(one.formula.terms) and one.formula.counts
    unit, target = "successes" if counts else "total", 1 if counts and one.target is None else one.target
    return [
        Odds(
            subject=written(one.formula) + ("" if one.target is None else f" against {one.target}"),
            chance=None if target is None else spread.at_least(target),
            mean=spread.mean,
            unit=unit,
            chart=wording.chart(unit, spread.totals.tolist(), spread.chances.tolist(), target),
        )
    ]
