"""/damage, /heal and /rest."""

from bot.commands import combat, crowds
from bot.commands.amounts import roll_amounts
from bot.commands.context import Context
from bot.commands.games import PLAYS
from bot.commands.play import Amounts
from bot.commands.telling import say
from bot.errors import Refusal
from bot.markup import bold
from bot.notation.lists import read_duration
from bot.replies.message import Tone
from bot.replies.working import duration
from bot.rules.character import Character, State
from bot.rules.encounter import Fight


def _targets_and_amounts(ctx: Context, who: str, amount: str) -> tuple[list[Character], Amounts]:
    targets = crowds.several(ctx, who)
    if len({each.game for each in targets}) > 1:
        raise Refusal(
            "Those characters play different games, which count wounds differently. Take one game at a time."
        )
    return targets, roll_amounts(ctx, amount, PLAYS[targets[0].game].kinds)


def _emphasise(ctx: Context, tone: Tone, targets: list[Character]) -> None:
    ctx.draft.tone = tone
    if len(targets) == 1 and ctx.draft.lines:
        ctx.draft.lines[0] = bold(ctx.draft.lines[0])


def damage(ctx: Context, who: str, amount: str) -> None:
    targets, amounts = _targets_and_amounts(ctx, who, amount)
    for each in targets:
        PLAYS[each.game].harm(ctx, each, amounts)
    ctx.draft.result = {"damage": sum(amounts.values())}
    _emphasise(ctx, Tone.POOR, targets)


def heal(ctx: Context, who: str, amount: str) -> None:
    targets, amounts = _targets_and_amounts(ctx, who, amount)
    for each in targets:
        PLAYS[each.game].heal(ctx, each, amounts)
    ctx.draft.result = {"amount": sum(amounts.values())}
    _emphasise(ctx, Tone.GOOD, targets)


def _rest(ctx: Context, who: Character, minutes: int) -> None:
    play = PLAYS[who.game]
    fight = ctx.docs.get(Fight, who.fight) if who.fight else None
    rested = play.rested(who, minutes).outlasted_by(minutes, fight.round if fight else 0)
    combat.report_health(ctx, rested, f"rests for {duration(minutes)}", play.health(rested))
    if ended := [effect.name for effect in who.effects if not rested.effect(effect.name)]:
        say(ctx, f"Ends for {who.name}: {', '.join(ended)}.", who)


def rest(ctx: Context, length: str, who: str | None = None) -> None:
    minutes = read_duration(length)
    targets = crowds.several_or_own(ctx, who)
    for each in targets:
        if each.state is State.DEAD:
            say(ctx, f"{each.name} is dead, and rest does nothing.", each)
        else:
            _rest(ctx, each, minutes)
    _emphasise(ctx, Tone.GOOD, targets)
