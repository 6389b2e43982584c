"""What the maneuvers against someone have in common."""

from typing import Annotated, ClassVar

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.holds import as_held, check_can_strike
from bot.engine.parameters.characters import VISIBLE, CharacterName, actor, whoever_fights
from bot.engine.replies.blocks import Blocks
from bot.features.fights import MOD
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.conditions import hindrance
from bot.games.d10.rules.conditions.table import Deed
from bot.games.d10.rules.fighting.exertions import SpendAim

Fighter = Annotated[D10Character, actor(whoever_fights, game="d10")]
Target = Annotated[D10Character, CharacterName(VISIBLE, game="d10")]
Mod = Annotated[int, MOD]


class Maneuver(Action):
    takes: ClassVar[Deed] = "standard"

    target: Target
    who: Fighter
    mod: Mod = 0

    def run(self, ctx: Context) -> Blocks:
        check_can_strike(ctx, self.who, self.target)
        hindrance.check_can(self.who, self.takes)
        yield from self.attempt(ctx, self.who.modified(self.mod), as_held(ctx, self.target))
        if ctx.current(self.who).aim:
            yield SpendAim(self.who.key)

    def attempt(self, ctx: Context, who: D10Character, target: D10Character) -> Blocks:
        raise NotImplementedError
