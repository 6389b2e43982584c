"""/attack, for either game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle
from typing import Annotated, Any, NamedTuple

from bot.dice import Plain, Rolls, leading_name
from bot.engine import approval, holds
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.games.combat import Struck
from bot.engine.parameters.characters import (
    CONTROLLED,
    VISIBLE,
    CharacterName,
    whoever_fights,
)
from bot.engine.replies.blocks import Block, Blocks, Label, Rolled
from bot.engine.selectors import names, playing
from bot.features.fights import attack_card
from bot.features.fights.attack_card import Blow
from bot.features.rolls.costs import pay
from bot.features.rolls.line_each import a_line_each, facts, sifted
from bot.features.rolls.parameters import Expression
from bot.features.rolls.reading import macros, read
from bot.model.changes import Change, SetLastAttack
from bot.model.character import Character, LastAttack, State
from bot.notation.folding import fold
from bot.text import Refusal, Text, choices


def _attackers(ctx: Context, game: str | None) -> list[Character]:
    """A group whose turn it is attacks as one. With no character, the game's `nobody` is asked for each rating."""
    up = [names.guarded(ctx, who) for who in playing.up_now(ctx, game)]
    found = up or whoever_fights(ctx, game)
    return [ctx.game(game).nobody] if game and not found else found


class _Assault(NamedTuple):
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
            CONTROLLED, several=True, unnamed=_attackers, acts=True, any_left=True, game_of="target"
        ),
    ]

    def run(self, ctx: Context) -> Blocks:
        assaults = [self._read(ctx, who, targets) for who, targets in self._paired(ctx)]
        for each in assaults:
            yield from pay(each.rolls.costs, each.who)
        pairs = [(each.who, target) for each in assaults for target in each.targets]
        made: list[Blow] = []
        attack = a_line_each(ctx, len(pairs), (blow for each in assaults for blow in _blows(ctx, each, made)))
        if attack_card.can_be_summed_up(ctx, pairs):
            attack = attack_card.summed_up(ctx, attack, made)
        results = yield from attack
        yield from attack_card.corrections(ctx, made)
        with ctx.about(*pairs[0]):
            yield Label(assaults[0].rolls.label)
        yield facts(results, ({"who": who.name, "target": target.name} for who, target in pairs))

    def _paired(self, ctx: Context) -> list[tuple[Character, Sequence[Character]]]:
        """Among several, those who can't act are passed over, and so are dead targets."""
        attackers = [who for who in self.who if holds.can_act(ctx, who)] or self.who[:1]
        targets = [each for each in self.target if each.state is not State.DEAD] or self.target
        for target in targets:
            names.of_game(ctx, target, attackers[0].game)
        if len(self.who) == 1:
            return [(attackers[0], targets)]
        return [(who, [target]) for who, target in zip(attackers, cycle(targets))]

    def _read(self, ctx: Context, who: Character, targets: Sequence[Character]) -> _Assault:
        for target in targets:
            holds.check_can_strike(ctx, who, target)
        example = ctx.game(who).combat.attack_example
        if not self.with_ and len(who.weapons) != 1:
            raise Refusal(Text("attack.no-weapon", examples=choices(who.weapons or [example])))
        words = self.with_ or fold(next(iter(who.weapons)))
        check, *more = (rolls := read(ctx, words, who)).each
        if more:
            raise Refusal(Text("attack.one-roll"))
        if isinstance(check, Plain):
            raise Refusal(Text("attack.plain-dice", example=example))
        return _Assault(who, targets, words, rolls)


def _blows(ctx: Context, assault: _Assault, made: list[Blow]) -> Iterator[Rolled]:
    """Each is added to `made` once it has been run."""
    who, paid = ctx.current(assault.who), list[Change]()

    def is_due(block: Block) -> bool:
        if isinstance(block, Change) and block.is_cost:
            if block in paid:
                return False
            paid.append(block)
        return True

    def blow(struck: Struck, target: Character) -> Rolled:
        with ctx.about(who, target):
            strike = yield from sifted(struck, lambda block: block if is_due(block) else None)
        if len(targets) == 1 and ctx.turn_of(who) and approval.applies_itself(ctx, who, target):
            last = LastAttack(target.key, _repeatable(ctx, assault))
            ctx.docs.apply(SetLastAttack(who.key, last))
        strike = strike._replace(changes=[*filter(is_due, strike.changes)])
        made.append(Blow(who, target, strike))
        yield from attack_card.landed(ctx, strike.proposal(who, target), who, target)
        return strike.result

    # An earlier attacker's blow may have worn a target's defense down.
    targets = [*map(ctx.current, assault.targets)]
    return map(blow, ctx.game(who).combat.attack(ctx, assault.rolls.each[0], who, targets), targets)


def _repeatable(ctx: Context, assault: _Assault) -> str:
    """What [Attack Orc] repeats. A saved weapon or macro keeps its name, and so follows later edits."""
    who, combat = assault.who, ctx.game(assault.who).combat

    def weapon(rolls: Rolls[Any]) -> str:
        return " ".join([combat.repeatable(rolls.each[0]), *map(str, rolls.costs)])

    if found := leading_name(assault.words, [*who.saved_attacks, *macros(ctx)]):
        name, rest = found
        with suppress(Refusal):
            alone = read(ctx, name, who)
            if not rest or (not isinstance(alone.each[0], Plain) and weapon(alone) == weapon(assault.rolls)):
                return name
    return weapon(assault.rolls)
