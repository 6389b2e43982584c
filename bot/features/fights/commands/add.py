"""/fight add: NPCs, one at a time or in groups."""

import re
from collections.abc import Iterable
from itertools import count, islice
from typing import Annotated

from msgspec.structs import replace

from bot import limits
from bot.engine import permissions
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.base import Choice, Earlier, Parameter
from bot.engine.parameters.characters import Owned
from bot.engine.parameters.values import Boolean, Integer, Paragraphs
from bot.engine.replies.blocks import Blocks, ForGms, Headline, Line
from bot.engine.selectors import names, reach
from bot.features.fights import seating, turns
from bot.features.fights.commands.parameters import INITIATIVE
from bot.features.fights.wording import arrival, roll_call, turn_name
from bot.model.character import Character
from bot.model.fight import Turn
from bot.notation.folding import name_key, without_number
from bot.text import Figure, Phrase, Refusal, Text, dotted


class _NpcName(Parameter):
    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> str:
        return names.checked_name(typed)

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        return Owned().choices(ctx, typed)


class Add(Action, command="fight add", gm=True, in_fight=True):
    name: Annotated[str, _NpcName()]
    count: Annotated[int | None, Integer(1, limits.COMBATANTS)] = None
    init: Annotated[int | None, INITIATIVE] = None
    hp: Annotated[int | None, Integer(1, limits.HIGHEST_FIGURE, gives_away="figures")] = None
    stats: Annotated[str, Paragraphs(gives_away="figures")] = ""
    hidden: Annotated[bool, Boolean(gives_away="secret")] = False

    def run(self, ctx: Context) -> Blocks:
        seating.check_room(ctx, self.count or 1)
        sheet = ctx.docs.get(Character, reach.character_key(ctx.user, self.name))
        kin = _kin(ctx, self.name)
        alone = not (self.count or kin or name_key(self.name) in ctx.running_fight().numbering)
        if alone and sheet:
            seating.check_free(ctx, sheet)
        name = sheet.name if sheet else _spelled_like(kin[0].name, self.name) if kin else self.name
        # More of the same are like the first of them, unless they are given stats of their own.
        model = self._model(ctx, sheet or (kin[0] if kin and not self.stats else None), alone=alone)
        members = [model] if alone else _copies(ctx, model, name, self.count or 1)
        theirs = list(filter(None, map(ctx.turn_of, kin)))
        if shared := next(filter(self._can_share, theirs), None):
            turn, working = _reinforce(ctx, shared, members, name), None
        else:
            title = turn_name(members) if theirs else name
            turn, working = seating.give_turn(
                ctx, members, title, self.init, npc=True, hidden=self.hidden, group=not alone
            )
        yield from _introduce(ctx, [*map(ctx.current, members)], turn, working)
        if alone and sheet and (self.stats or self.hp):
            yield ForGms(Text("npcs.sheet-changed", who=sheet))
        yield turns.facts(ctx)

    def _model(self, ctx: Context, like: Character | None, *, alone: bool) -> Character:
        game = ctx.game(ctx.running_fight())
        model = like or game.character(key=_key(ctx, self.name), name=self.name)
        names.of_game(ctx, model, game.name)
        if not alone:
            model = replace(model.unhurt(), effects=(), last_attack=None)
        health = f"{game.sheets.health_word} {self.hp}" if self.hp else ""
        if given := "\n".join(filter(None, [self.stats, health])):
            model = game.sheets.read(ctx, model, given).character
        return model

    def _can_share(self, turn: Turn) -> bool:
        return turn.group and turn.hidden == self.hidden and self.init in (None, turn.initiative)


def _key(ctx: Context, name: str) -> str:
    return reach.character_key(f"#{ctx.place.channel}", name)


def _spelled_like(member: str, typed: str) -> str:
    """The group's name, as its members have it."""
    return member if name_key(member) == name_key(typed) else re.sub(r"\s*\d+$", "", member)


def _kin(ctx: Context, name: str) -> list[Character]:
    """The NPCs in the fight who go by this name, with or without a number."""
    wanted = name_key(name)
    namesakes = [who for who in ctx.combatants() if wanted in (name_key(who.name), without_number(who.name))]
    for who in namesakes:
        if name_key(who.name) == wanted and not permissions.is_npc(ctx, who):
            raise Refusal(Text("npcs.players-name", who=who))
    if namesakes and (stem := without_number(name)) != wanted:
        raise Refusal(Text("npcs.number-taken", who=namesakes[0], stem=stem))
    return [who for who in namesakes if permissions.is_npc(ctx, who)]


def _copies(ctx: Context, model: Character, name: str, wanted: int) -> list[Character]:
    """Numbers carry on from the last one given out, so nobody is ever renumbered."""
    fight, stem = ctx.running_fight(), name_key(name)
    taken = {name_key(who.name) for who in ctx.combatants()}
    # One who came alone, and so has no number, was the first.
    last = fight.numbering.get(stem, 1 if stem in taken else 0)
    numbers = list(islice((n for n in count(last + 1) if name_key(f"{name} {n}") not in taken), wanted))
    ctx.docs.put(replace(fight, numbering=fight.numbering | {stem: numbers[-1]}))
    copy = replace(model, owner="", owner_name="", partial=False)
    return [replace(copy, key=_key(ctx, f"{name} {n}"), name=f"{name} {n}") for n in numbers]


def _reinforce(ctx: Context, turn: Turn, newcomers: list[Character], group: str) -> Turn:
    everyone = [*ctx.docs.many(Character, turn.members), *newcomers]
    name = turn.name if name_key(turn.name) == name_key(group) else turn_name(everyone)
    turn = replace(turn, name=name, members=tuple(who.key for who in everyone))
    ctx.docs.put(ctx.running_fight().with_turn(turn))
    seating.enter(ctx, newcomers, npc=True)
    return turn


def _introduce(ctx: Context, members: list[Character], turn: Turn, working: Phrase | None) -> Blocks:
    first, game = members[0], ctx.game(members[0])
    yield Headline(arrival(roll_call(members), len(members), turn, ctx.running_fight()))
    yield Line(Figure(first, dotted(filter(None, [game.health.figures(first), game.sheets.ratings(first)]))))
    if working:
        yield Line(Figure(first, Text("npcs.initiative", working=working)))
