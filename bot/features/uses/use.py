"""/use, which pays for a use and then runs the command that the use stands for."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import repeat
from typing import Annotated, Any

from bot.dice import Cost, leading_name, lift_costs
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.games.uses import GameUse, offered_game_uses, use_menus
from bot.engine.parameters.base import Choice, Parameter, matching
from bot.engine.parameters.characters import (
    CONTROLLED,
    VISIBLE,
    CharacterName,
    UnreadName,
    actor,
    whoever_fights,
)
from bot.engine.replies.blocks import Blocks, Headline, Line, Private, SmallPrint
from bot.engine.selectors import reach
from bot.features.effects.add import Add
from bot.features.fights.attack import Attack
from bot.features.fights.card import targets
from bot.features.health.wounds import Damage, Heal
from bot.features.rolls.costs import pay, use_up
from bot.features.rolls.results import make_rolls
from bot.features.rolls.roll_reader import RollReader
from bot.features.uses.validation import arguments_of
from bot.model.changes import check_is_ready
from bot.model.character import Character
from bot.model.sources import Source, Use, UseKind
from bot.notation.lexicon import translations
from bot.notation.normalize import by_name, fold
from bot.notation.suggestions import nearest
from bot.store.buttons import Button, Call, menus
from bot.text import Figure, Phrase, Reading, Refusal, Text, choices, word
from bot.text.markup import clip

_USER = actor(whoever_fights)
_MOST_LISTED = 10
_COMMANDS: dict[UseKind, type[Action]] = {UseKind.HEAL: Heal, UseKind.DAMAGE: Damage, UseKind.EFFECT: Add}


class _UseName(Parameter):
    takes_readings = True

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        with suppress(Refusal):
            who = _USER.value(ctx, ctx.request.options.get("who"), {}, "")
            return matching(typed, _ready_names(ctx, who))
        return ()


class UseCommand(Action, command="use", outlasts_fight=True):
    what: Annotated[str, _UseName()]
    target: Annotated[Any, UnreadName(CharacterName(VISIBLE, several=True), help="command.use.target")] = None
    """The target as typed. The command that the use stands for looks it up, with that command's rights."""
    who: Annotated[Character, _USER]
    tapped: bool = False
    """Whether the use was picked from a menu, which gives no target, so that one may have to be asked for."""
    step: Call | None = None
    """The command that the use stands for, as corrected after a refusal."""

    def run(self, ctx: Context) -> Blocks:
        source = by_name(self.what, self.who.named_sources)
        if source and source.use:
            yield from self._use(ctx, source, source.use)
            return
        found = _game_use_named(ctx, self.who, self.what)
        if found is None:
            raise self._unknown(ctx, source)
        game_use, more = found
        self._refuse_a_target(game_use.title)
        yield from game_use.run(ctx, self.who, more)

    def _unknown(self, ctx: Context, held: Source | None) -> Refusal:
        if held:
            return Refusal(Text("use.has-none", name=held.name), Text("use.write-one"))
        ready = _ready_names(ctx, self.who)
        advice = Text("use.can-use", names=choices(ready[:_MOST_LISTED])) if ready else Text("use.write-one")
        begun = [choice.value for choice in matching(self.what, ready)]
        readings = map(Reading, (begun or nearest(self.what, ready, 65))[:_MOST_LISTED])
        return Refusal(Text("use.unknown", who=self.who, name=clip(self.what, 40)), advice, readings=readings)

    def _refuse_a_target(self, name: Phrase) -> None:
        if self.target:
            raise Refusal(Text("use.takes-no-target", name=name))

    def _use(self, ctx: Context, source: Source, use: Use) -> Blocks:
        who = self.who
        check_is_ready(who, source)
        is_only_rolled = use.kind is UseKind.ATTACK and not (self.target or ctx.turn_of(who))
        if use.kind is UseKind.ROLL or is_only_rolled:
            self._refuse_a_target(source.name)
            parsed = RollReader.for_stored_text(ctx, who).in_game(use.words, who.game)
            yield from use_up(who, source)
            yield from make_rolls(ctx, parsed, who, named=True)
            yield _announcement(who, source)
        elif not self.target and self._needs_a_target(ctx, source, use):
            yield from self._ask_whom(ctx, source, use)
        elif use.kind is UseKind.ATTACK:
            # A weapon's name brings its costs with it, however the attack is made.
            yield Attack.call(target=self.target, with_=fold(source.name), who=[who])
        else:
            words, costs = lift_costs(use.words)
            yield from use_up(who, source)
            yield from _pay(ctx, costs, who)
            again = self.call(what=source.name, who=who, target=self.target or [who])
            ctx.wrap_step = lambda step: again.given(step=step)
            yield self.step or _command(use.kind, words, who, self.target or [who])
            announcement = _announcement(who, source)
            # A lone target's result is the headline. Several targets get a line each, under the announcement.
            is_for_several = isinstance(self.target, list) and len(self.target) > 1
            yield Headline(announcement.phrase or "", first=True) if is_for_several else announcement
            yield from (SmallPrint(Figure(who, each)) for each in source.reminders)

    def _needs_a_target(self, ctx: Context, source: Source, use: Use) -> bool:
        if use.kind in (UseKind.ATTACK, UseKind.DAMAGE):
            return True
        is_a_potion = use.kind is UseKind.HEAL and source.is_consumable
        return self.tapped and not is_a_potion and len(reach.affected(ctx)) > 1

    def _ask_whom(self, ctx: Context, source: Source, use: Use) -> Blocks:
        who = self.who
        within_reach = reach.present(ctx) if use.kind is UseKind.ATTACK else reach.affected(ctx)
        foes = {foe.key for foe in targets.foes(ctx, [who])} if ctx.turn_of(who) else set()
        is_hostile = use.kind in (UseKind.ATTACK, UseKind.DAMAGE)
        if is_hostile:
            likeliest = sorted(within_reach, key=lambda each: (each.key not in foes, each.key == who.key))
        else:
            likeliest = sorted(within_reach, key=lambda each: (each.key in foes, each.key != who.key))
        yield Private()
        yield Headline(Text("use.on-whom", name=source.name))
        menu = Button(
            Text("card.targets"),
            self.call(what=source.name, who=who),
            fills="target",
            many=use.kind is not UseKind.ATTACK,
            once="ever",
            stamp=ctx.pressed.stamp if ctx.pressed else None,
        )
        yield next(menus(menu, targets.entries(likeliest)))


class OpenUses(Action, command="card uses", audience="caller", listed=False, in_fight=True):
    """Lists an NPC's uses in private, since the public card mustn't show them."""

    who: Annotated[Character, CharacterName(CONTROLLED)]

    def run(self, ctx: Context) -> Blocks:
        yield Headline(Text("use.of", who=self.who))
        yield from use_menus(ctx, self.who)


def _pay(ctx: Context, costs: Iterable[Cost], who: Character) -> Blocks:
    for cost in costs:
        a_point = ctx.game(who).rolling.own_cost(who, cost.counter)
        if a_point:
            yield from repeat(a_point, cost.amount)
        else:
            yield from pay([cost], who)


def _command(kind: UseKind, words: str, user: Character, target: Any) -> Call:
    command = _COMMANDS[kind]
    call = command.call(who=target) if command is Add else command.call(who=target, user=user.key)
    return call.given(**arguments_of(command, words))


def _announcement(who: Character, source: Source) -> Line:
    """Return the line that announces a use. What an NPC carries is as secret as its sheet."""
    return Line(Figure(who, Text("use.uses", who=who, name=source.name)))


def _ready_names(ctx: Context, who: Character) -> list[str]:
    held = [each.name for each in who.sources if each.use and each.is_ready]
    return [*held, *(word(each.title, ctx.language) for each in offered_game_uses(ctx, who))]


def _game_use_named(ctx: Context, who: Character, typed: str) -> tuple[GameUse[Any], str] | None:
    """Return the game's own use that the text starts with, and the words after its title."""
    uses = {title: each for each in ctx.game(who).uses for title in translations(each.title)}
    folded = fold(typed)
    found = leading_name(folded, uses)
    return (uses[found[0]], folded[len(found[0]) :].strip()) if found else None
