"""/attack, for either game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, cycle
from typing import Annotated, Any, NamedTuple

from bot.dice import Plain, Rolls, leading_name
from bot.engine import approval, holds
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.games.combat import StrikeBlocks
from bot.engine.parameters.characters import (
    CONTROLLED,
    VISIBLE,
    CharacterName,
    whoever_fights,
)
from bot.engine.replies.blocks import Block, Blocks, Label, RollBlocks, SmallPrint
from bot.engine.selectors import defaults, names
from bot.features.fights import attack_card
from bot.features.fights.attack_card import FinishedAttack
from bot.features.rolls.costs import pay
from bot.features.rolls.line_each import a_line_each, facts, map_blocks
from bot.features.rolls.parameters import Expression
from bot.features.rolls.roll_reader import macros, read
from bot.model.changes import Change, SetLastAttack
from bot.model.character import Character, LastAttack, State
from bot.notation.normalize import fold
from bot.text import Figure, Refusal, Text, choices


def _default_attackers(ctx: Context, game: str | None) -> list[Character]:
    """Return who attacks when nobody is named: the whole group that is up, or else the caller's fighter."""
    up = [names.guarded(ctx, who) for who in defaults.up_now(ctx, game)]
    found = up or whoever_fights(ctx, game)
    if game and not found:
        # The game's blank character makes the command ask for each rating that it needs.
        return [ctx.game(game).nobody]
    return found


class _Attacker(NamedTuple):
    """One attacker's part of the command."""

    who: Character
    targets: Sequence[Character]
    words: str
    rolls: Rolls[Any]


class Attack(Action, command="attack", rolls=True):
    target: Annotated[tuple[Character, ...], CharacterName(VISIBLE, several=True)]
    with_: Annotated[str, Expression(attacking=True)] = ""
    who: Annotated[
        tuple[Character, ...],
        CharacterName(
            CONTROLLED, several=True, unnamed=_default_attackers, acts=True, any_left=True, game_of="target"
        ),
    ]

    def run(self, ctx: Context) -> Blocks:
        attackers = [self._read(ctx, who, targets) for who, targets in self._paired(ctx)]
        for each in attackers:
            yield from pay(each.rolls.costs, each.who)
        pairs = [(each.who, target) for each in attackers for target in each.targets]
        # These are generators: no die is thrown, and `made` stays empty, until `yield from attack`.
        made: list[FinishedAttack] = []
        blows = chain.from_iterable(_blows(ctx, each, made) for each in attackers)
        attack = a_line_each(ctx, len(pairs), blows)
        if attack_card.can_be_summed_up(ctx, pairs):
            attack = attack_card.summed_up(ctx, attack, made)
        results = yield from attack
        yield from _weapon_reminders(attackers)
        yield from attack_card.corrections(ctx, made)
        yield Label(attackers[0].rolls.label)
        yield facts(results, ({"who": who.name, "target": target.name} for who, target in pairs))

    def _paired(self, ctx: Context) -> list[tuple[Character, Sequence[Character]]]:
        """Deal the targets out among the attackers, passing over the dead and those who can't act."""
        attackers = [who for who in self.who if holds.can_act(ctx, who)] or self.who[:1]
        targets = [each for each in self.target if each.state is not State.DEAD] or self.target
        for target in targets:
            names.of_game(ctx, target, attackers[0].game)
        if len(self.who) == 1:
            return [(attackers[0], targets)]
        return [(who, [target]) for who, target in zip(attackers, cycle(targets))]

    def _read(self, ctx: Context, who: Character, targets: Sequence[Character]) -> _Attacker:
        for target in targets:
            holds.check_can_strike(ctx, who, target)
        example = ctx.game(who).combat.attack_example
        if not self.with_ and len(who.weapons) != 1:
            raise Refusal(Text("attack.no-weapon", examples=choices(who.weapons or [example])))
        words = self.with_ or fold(next(iter(who.weapons)))
        rolls = read(ctx, words, who)
        check, *more = rolls.each
        if more:
            raise Refusal(Text("attack.one-roll"))
        if isinstance(check, Plain):
            raise Refusal(Text("attack.plain-dice", example=example))
        return _Attacker(who, targets, words, rolls)


def _blows(ctx: Context, attacker: _Attacker, made: list[FinishedAttack]) -> Iterator[RollBlocks]:
    """Return an attacker's blows, not yet run. Each adds itself to `made` as it runs."""
    who = ctx.current(attacker.who)
    # An earlier attacker's blow may have worn a target's defense down.
    targets = [ctx.current(target) for target in attacker.targets]
    paid: list[Change] = []

    def pay_once(block: Block) -> Block | None:
        """Note a cost, or drop it if a blow at an earlier target has paid it."""
        if isinstance(block, Change) and block.is_cost:
            if block in paid:
                return None
            paid.append(block)
        return block

    def blow(blocks: StrikeBlocks, target: Character) -> RollBlocks:
        with ctx.about(who, target):
            strike = yield from map_blocks(blocks, pay_once)
        if len(targets) == 1 and ctx.turn_of(who) and approval.applies_itself(ctx, who, target):
            last = LastAttack(target.key, _repeatable(ctx, attacker))
            ctx.docs.apply(SetLastAttack(who.key, last))
        strike = strike._replace(changes=[each for each in strike.changes if pay_once(each) is not None])
        made.append(FinishedAttack(who, target, strike))
        yield from attack_card.apply_blow(ctx, strike.proposal(who, target), who, target)
        return strike.result

    attacks = ctx.game(who).combat.attack(ctx, attacker.rolls.each[0], who, targets)
    return map(blow, attacks, targets)


def _weapon_reminders(attackers: Sequence[_Attacker]) -> Blocks:
    """Show each reminder on the weapons that were named, once however many attack with it."""
    shown: list[Text] = []
    for who, _, words, _ in attackers:
        weapons = {fold(source.name): source for source in who.sources if source.attack}
        found = leading_name(words, weapons)
        if found is None:
            continue
        weapon = weapons[found[0]]
        if weapon.changes_rolls:
            # The working of the rolls that it changes has its reminders.
            continue
        for reminder in weapon.reminders:
            if reminder not in shown:
                shown.append(reminder)
                yield SmallPrint(Figure(who, reminder))


def _repeatable(ctx: Context, attacker: _Attacker) -> str:
    """Return the words that [Attack Orc] repeats. A weapon or macro keeps its name, to follow later edits."""
    who = attacker.who
    combat = ctx.game(who).combat

    def weapon(rolls: Rolls[Any]) -> str:
        return " ".join([combat.repeatable(rolls.each[0]), *map(str, rolls.costs)])

    if found := leading_name(attacker.words, [*who.saved_attacks, *macros(ctx)]):
        name, rest = found
        with suppress(Refusal):
            alone = read(ctx, name, who)
            if not rest:
                return name
            if not isinstance(alone.each[0], Plain) and weapon(alone) == weapon(attacker.rolls):
                return name
    return weapon(attacker.rolls)
