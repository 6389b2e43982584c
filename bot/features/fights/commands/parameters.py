"""What the options of /fight stand for."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot import dice, limits
from bot.engine import permissions, sight
from bot.engine.context import Context
from bot.engine.parameters.base import Choice, Earlier, Parameter, matching
from bot.engine.parameters.characters import Scope
from bot.engine.parameters.new_names import more_than_a_name, with_options_apart
from bot.engine.parameters.values import Integer
from bot.engine.selectors import names, reach
from bot.features.fights import npcs
from bot.features.fights.phrases import turn_name
from bot.model.character import Character
from bot.model.fight import Turn
from bot.notation.normalize import by_name, fold, name_key, without_number
from bot.notation.selectors import Listed, as_a_name, unquoted
from bot.notation.suggestions import did_you_mean, nearest
from bot.store.shapes import Encounter
from bot.text import Phrase, Reading, Refusal, Text, series
from bot.text.markup import clip

_HIDDEN_FIRST = re.compile(r"(?P<hidden>hidden(?= )|[隐隱][藏蔽](?=[的 ]))的? ?(?P<name>.+)", re.IGNORECASE)
_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNT_WORDS = {word: count for count, word in enumerate(_NUMBER_WORDS, 2)} | {"a pair of": 2, "a dozen": 12}
_COUNT_IN_WORDS = re.compile(f"(?P<count>{'|'.join(_COUNT_WORDS)}) (?P<name>.+(?:s|men))", re.IGNORECASE)
_HEALTH_ANOTHER_WAY = re.compile(
    r"\(?(?:([0-9]+) ?(?:hp\b|[点點]?血量?)|血量? ?:?([0-9]+))\)?", re.IGNORECASE
)
_COUNT_INSIDE = re.compile(r"(?:(?<=[^a-z])x|\*) ?[0-9]+", re.IGNORECASE)


@dataclass(frozen=True)
class NumberOrDice(Parameter):
    lowest: int = -limits.HIGHEST_FIGURE
    highest: int = limits.HIGHEST_FIGURE

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> dice.Formula:
        if "d" not in name_key(typed):
            typed = str(Integer(self.lowest, self.highest).parse(ctx, typed, earlier, name))
        return dice.read_formula(typed)


INITIATIVE = NumberOrDice(help="option.init")


def rolled(ctx: Context, formula: dice.Formula | None) -> tuple[int | None, Phrase | None]:
    """Roll a formula, and return its total and, if any dice were thrown, its working."""
    if formula is None:
        return None, None
    roll = dice.roll(formula, ctx.dice)
    total = max(-limits.HIGHEST_FIGURE, min(roll.total, limits.HIGHEST_FIGURE))
    working = (dice.working(roll), " = ", total) if roll.throws else None
    return total, working


class NpcList(Parameter):
    """A list of NPCs, such as `Bandit x6, Archer x3 hidden, Raphad`."""

    longest = limits.NPC_LIST_LENGTH

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> tuple[Listed, ...]:
        listed = npcs.read_list(ctx, typed)
        ctx.typed_a_secret |= any(each.hidden for each in listed)
        return tuple(_only_a_name(ctx, each, typed, alone=len(listed) == 1) for each in listed)


def _only_a_name(ctx: Context, listed: Listed, typed: str, *, alone: bool) -> Listed:
    """Refuse a new NPC's name if it may hold a count, `hidden` or another option, unless it is in quotes."""
    name = listed.name
    known = (*reach.shared(ctx), *sight.combatants(ctx), *npcs.offstage(ctx, name))
    is_known = any(name_key(name) in (name_key(who.name), without_number(who.name)) for who in known)
    if listed.called or npcs.source_of(ctx, listed) or is_known:
        return listed
    if unquoted(name) != name:
        return listed._replace(name=unquoted(name))

    def retyped(reading: Reading) -> Reading:
        return reading._replace(text=" ".join(fold(typed).split()).replace(name, reading.text, 1))

    apart = with_options_apart(ctx, _HEALTH_ANOTHER_WAY.sub(r" hp \1\2", name))
    spelled = _COUNT_IN_WORDS.fullmatch(name)
    hiding = _HIDDEN_FIRST.fullmatch(name)
    count = _COUNT_INSIDE.search(name)
    if apart:
        # In a longer list, the option would apply to everyone, so it isn't suggested.
        meant = [apart] if alone else []
    elif hiding:
        meant = [Reading(f"{hiding['name']} {hiding['hidden']}")]
    elif count:
        meant = [Reading(name[: count.end()])]
    elif spelled:
        meant = [Reading(f"{spelled['name']} x{_COUNT_WORDS[spelled['count'].lower()]}")]
    else:
        return listed
    raise more_than_a_name(name, [*map(retyped, [*meant, as_a_name(name)])])


def saved_encounter(ctx: Context, name: str) -> Encounter | None:
    return by_name(name, ctx.docs.owned(Encounter, ctx.user))


@dataclass(frozen=True, kw_only=True)
class SavedEncounter(Parameter):
    prefix: bool = False
    """Whether the start of its name is enough."""

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> Encounter:
        if found := saved_encounter(ctx, typed):
            return found
        saved = {each.name: each for each in ctx.docs.owned(Encounter, ctx.user)}
        short = [each for each in saved if names.begins(each, typed) or names.begins_a_word(each, typed)]
        if self.prefix and len(short) == 1:
            return saved[short[0]]
        raise Refusal(
            Text("encounter.unknown", typed=clip(typed, 60)),
            did_you_mean(short[:3] or nearest(typed, saved)) or Text("encounter.how"),
        )

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        saved = {each.name: each.text for each in ctx.docs.owned(Encounter, ctx.user)}
        return (Choice(name, clip(saved[name], 50)) for name, _ in matching(typed, saved))


def _controlled_combatants(ctx: Context) -> list[Character]:
    return [who for who in sight.combatants(ctx) if permissions.controls(ctx, who)]


def _members_of_turn(ctx: Context, typed: str) -> list[Character]:
    groups = [turn for turn in names.turns_called(ctx, typed) if turn.group]
    return ctx.docs.many(Character, groups[0].members) if len(groups) == 1 and ctx.is_gm else []


COMBATANTS = Scope(_controlled_combatants, allows=permissions.controls)
TURN_MEMBERS = Scope(_controlled_combatants, allows=permissions.controls, preferred=_members_of_turn)
"""Like COMBATANTS, but a name that fits both a turn and the group it was split from means the turn."""


def turn_of_their_own(ctx: Context, members: Sequence[Character]) -> Turn:
    """Return the turn of exactly these characters, splitting them off from their group if need be."""
    turn, *others = dict.fromkeys(filter(None, map(ctx.turn_of, members)))
    if others:
        raise Refusal(Text("order.several-turns", turns=series(each.mention for each in (turn, *others))))
    if len(members) < len(turn.members):
        fight, turn = ctx.running_fight().split(turn, tuple(who.key for who in members), turn_name(members))
        ctx.docs.put(fight)
    return turn
