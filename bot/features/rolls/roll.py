"""/roll and [Again]."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, ClassVar

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.base import Earlier
from bot.engine.parameters.characters import CONTROLLED, CharacterName
from bot.engine.replies.blocks import Blocks
from bot.engine.secrets import Secrecy
from bot.engine.selectors import defaults
from bot.features.rolls.parameters import Expression
from bot.features.rolls.results import make_rolls, make_rolls_for_each
from bot.features.rolls.roll_reader import ParsedRolls, RollReader, macros, unnamed_roller
from bot.model.character import Character, State
from bot.store.buttons import Button
from bot.text import Phrase, Refusal, Text


class RollCommand(Action):
    game: ClassVar[str] = ""
    """The game of a command such as /soterion. If empty, the roll's words decide the game."""

    expression: Annotated[str, Expression()]
    who: Annotated[tuple[Character, ...], CharacterName(CONTROLLED, several=True, any_left=True)] = ()
    secret: Annotated[str | None, Secrecy()] = None

    def run(self, ctx: Context) -> Blocks:
        saved = macros(ctx)
        if len(self.who) > 1:
            up = [who for who in self.who if who.state is State.UP] or self.who
            yield from make_rolls_for_each(ctx, [(who, self._parse(ctx, who, saved)) for who in up])
            if _may_be_repeated(ctx):
                again = self.call(expression=self.expression, who=self.who)
                yield Button(Text("roll.again"), again, users=(ctx.user,), once="each")
            return
        named = next(iter(self.who), None)
        parsed = self._parse(ctx, named, saved)
        who = named or unnamed_roller(ctx, parsed)
        yield from _roll_and_offer_again(ctx, parsed, who, named=named is not None)

    def _parse(self, ctx: Context, who: Character | None, saved: Mapping[str, str]) -> ParsedRolls:
        reader = RollReader.for_roller(ctx, who, saved)
        game = self.game_for(who)
        if game:
            return self._in_own_game(reader, game)
        return reader.in_usual_game(self.expression, who.game if who else None)

    def game_for(self, who: Character | None) -> str:
        """Return the one game to read the roll in, or nothing to let its words decide."""
        return self.game

    def _in_own_game(self, reader: RollReader, game: str) -> ParsedRolls:
        """Read the roll in this game alone. If only /roll could read it, the refusal says so."""
        try:
            return reader.in_game(self.expression, game)
        except Refusal as refusal:
            advice = None
            with suppress(Refusal):
                reader.in_game(self.expression, reader.ctx.app.default_game)
                advice = Text("roll.other-game", expression=self.expression) if self.game else None
            raise Refusal(*refusal.sentences, advice, readings=refusal.readings) from None


class Roll(RollCommand, command="roll", rolls=True):
    pass


class RollersCharacter(CharacterName):
    """The character who first rolled, or None if another user tapped the button."""

    def value(self, ctx: Context, given: Any, earlier: Earlier, name: Phrase) -> Any:
        return super().value(ctx, given, earlier, name) if earlier["roller"] == ctx.user else None


class Again(Action, command="again", listed=False, outlasts_fight=True, rolls=True):
    """[Again]. Another user who taps the button makes the same roll from their own sheet."""

    game: str
    text: str
    roller: str
    who: Annotated[Character | None, RollersCharacter(CONTROLLED)] = None
    named: bool = False

    def run(self, ctx: Context) -> Blocks:
        own = defaults.chosen(ctx, ctx.user, self.game)
        parsed = RollReader.for_stored_text(ctx, self.who or own).in_game(self.text, self.game)
        # The roll may turn out to be plain dice, which a character of any game can pay for.
        own = defaults.chosen(ctx, ctx.user, parsed.played_by)
        who = self.who or unnamed_roller(ctx, parsed, [own] if own else [])
        yield from _roll_and_offer_again(ctx, parsed, who, named=self.named and self.who is not None)


def _may_be_repeated(ctx: Context) -> bool:
    """Return whether to offer the roll again. Secret rolls and one-time offers get no second try."""
    return not ctx.secrecy and not (ctx.pressed and ctx.pressed.once == "ever")


def _roll_and_offer_again(ctx: Context, parsed: ParsedRolls, who: Character | None, *, named: bool) -> Blocks:
    yield from make_rolls(ctx, parsed, who, named=named)
    if _may_be_repeated(ctx):
        call = Again.call(
            game=parsed.game.name, text=str(parsed.rolls), roller=ctx.user, who=who, named=named
        )
        # An NPC's typed figures would show if a player could roll the same words.
        is_private = ctx.typed_a_secret or (who is not None and who.is_npc)
        fight = ctx.running_fight().id if who and not who.owner else None
        yield Button(
            Text("roll.again"), call, users=(ctx.user,) if is_private else None, once="each", fight=fight
        )
