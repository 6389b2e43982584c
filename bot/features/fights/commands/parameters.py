"""Naming combatants, and the turns that they share."""

from collections.abc import Sequence
from typing import Any

from bot.engine import permissions
from bot.engine.context import Context
from bot.engine.parameters.base import Earlier
from bot.engine.parameters.characters import Several
from bot.engine.parameters.values import Integer
from bot.engine.selectors import names
from bot.features.fights.wording import turn_name
from bot.model.character import Character
from bot.model.fight import Turn
from bot.notation.folding import name_key
from bot.text import Phrase, Refusal, Text, series

INITIATIVE = Integer(help="option.init")


class Combatants(Several):
    def among(self, ctx: Context) -> list[Character]:
        return [who for who in ctx.combatants() if permissions.controls(ctx, who)]


class TurnMembers(Combatants):
    """A turn's own name comes before the whole group that it was split from."""

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> Any:
        order = ctx.running_fight().order
        groups = [turn for turn in order if turn.group and name_key(turn.name) == name_key(typed)]
        if len(groups) == 1 and ctx.is_gm:
            return [names.guarded(ctx, who) for who in ctx.docs.many(Character, groups[0].members)]
        return super().parse(ctx, typed, earlier, name)


def turn_of_their_own(ctx: Context, members: Sequence[Character]) -> Turn:
    """Some of a group, named without the rest, are split off from it."""
    turn, *others = dict.fromkeys(filter(None, map(ctx.turn_of, members)))
    if others:
        raise Refusal(Text("order.several-turns", turns=series(each.mention for each in (turn, *others))))
    if len(members) < len(turn.members):
        fight, turn = ctx.running_fight().split(turn, tuple(who.key for who in members), turn_name(members))
        ctx.docs.put(fight)
    return turn
