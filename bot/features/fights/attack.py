"""/attack, for either game."""

from contextlib import suppress
from typing import Annotated, Any

from msgspec.structs import replace

from bot.dice import Plain, leading_name
from bot.engine import approval
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import Actor, Visible
from bot.engine.replies.blocks import Blocks, Label, Result
from bot.features.fights import holds
from bot.features.rolls.reading import Expression, macros, read
from bot.model.character import Character, LastAttack
from bot.text import Refusal, Text, choices


class Attack(Action, command="attack", rolls=True):
    target: Annotated[Character, Visible()]
    with_: Annotated[str, Expression(attacking=True)] = ""
    who: Annotated[Character, Actor(game_of="target", fighting=True, sheetless=True)]

    def run(self, ctx: Context) -> Blocks:
        who, target = self.who, self.target
        holds.check_can_strike(ctx, who, target)
        words = self.with_ or self._only_weapon(ctx)
        rolls = read(ctx, words, who)
        check, *more = rolls.each
        if more:
            raise Refusal(Text("attack.one-roll"))
        combat = ctx.game(target).combat
        if isinstance(check, Plain):
            raise Refusal(Text("attack.plain-dice", example=combat.attack_example))
        with ctx.about(who, target):
            strike = yield from next(iter(combat.attack(ctx, check, who, [target])))
            yield Label(rolls.label)
        yield Result(strike.result)
        if ctx.turn_of(who) and approval.applies_itself(ctx, who, target):
            last = LastAttack(target.key, self._repeatable(ctx, words, check))
            ctx.docs.put(replace(ctx.current(who), last_attack=last))
        yield strike.proposal(who, target)

    def _only_weapon(self, ctx: Context) -> str:
        weapons = [*self.who.weapons]
        if len(weapons) != 1:
            examples = choices(weapons or [ctx.game(self.who).combat.attack_example])
            raise Refusal(Text("attack.no-weapon", examples=examples))
        return weapons[0]

    def _repeatable(self, ctx: Context, words: str, check: Any) -> str:
        """What [Attack Orc] repeats. A saved weapon or macro keeps its name, and so follows later edits."""
        combat = ctx.game(self.who).combat
        weapon = combat.repeatable(check)
        saved = [*self.who.weapons, *macros(ctx)]
        if found := leading_name(words, saved):
            name, rest = found
            with suppress(Refusal):
                alone = read(ctx, name, self.who).each[0]
                if not rest or (not isinstance(alone, Plain) and combat.repeatable(alone) == weapon):
                    return name
        return weapon
