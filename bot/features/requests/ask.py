"""/ask: a GM asks players for a roll."""

from contextlib import suppress
from typing import Annotated

from bot import limits
from bot.dice import Rolls
from bot.engine import permissions, secrets
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import CharacterName, Scope
from bot.engine.parameters.values import GameName, OneOf
from bot.engine.replies.blocks import Blocks, Ping
from bot.engine.selectors import defaults, groups, names, reach
from bot.features.requests.board import board
from bot.features.rolls.parameters import Expression
from bot.features.rolls.results import with_bare_dice
from bot.features.rolls.roll_reader import ParsedRolls, RollReader, is_played, macros
from bot.model.character import Character
from bot.store.shapes import RollRequest
from bot.text import Refusal, Text


def _players(ctx: Context) -> list[Character]:
    """Return the players' characters here. A GM may ask any of them, even one whose sheet they can't read."""
    return [who for who in reach.present(ctx) if not who.is_npc]


_PLAYERS = Scope(_players, allows=permissions.controls)


class Ask(Action, command="ask", claims=True):
    expression: Annotated[str, Expression(help="option.any-roll")]
    who: Annotated[tuple[Character, ...], CharacterName(_PLAYERS, several=True)] = ()
    secret: Annotated[str | None, OneOf(secrets.KINDS, help="option.secret", gives_away="secret")] = None
    game: Annotated[str | None, GameName()] = None

    def run(self, ctx: Context) -> Blocks:
        reader, skilled = self._reader(ctx)
        text = reader.expand_macros(self.expression, self.game)
        parsed_by_game = reader.in_any_game(self.expression, self.game)
        for parsed in parsed_by_game.values():
            # Only the GM ever reads a blind request's label.
            shown = str(Rolls(parsed.rolls.repeats)) if self.secret == "blind" else text
            reach.refuse_hidden(ctx, shown)
        game = self._game(ctx, text, self._askable(ctx, parsed_by_game))
        asked = self.who or skilled or _everyone(ctx, game)
        if len(asked) > limits.REQUEST_ANSWERS:
            raise Refusal(Text("request.too-many", most=limits.REQUEST_ANSWERS))
        request = RollRequest(
            key=str(ctx.entry_id),
            channel=ctx.place.channel,
            asker=ctx.person.name,
            expression=text,
            game=game,
            secret=self.secret,
            expected={who.key: label for label, who in names.labelled(asked).items()},
            open_to_all=not self.who,
            pools=is_played(ctx, ctx.app.default_game),
            campaign=ctx.campaign.key,
        )
        ctx.docs.put(request)
        yield board(ctx, request)
        yield Ping([who.owner for who in asked if who.owner != ctx.user])

    def _reader(self, ctx: Context) -> tuple[RollReader, list[Character]]:
        """Return a reader for the roll, and if it names a custom skill, the characters who have that skill."""
        reader = RollReader(ctx, lambda game: None, macros(ctx))
        try:
            reader.in_any_game(self.expression, self.game)
        except Refusal:
            asked = self.who or _everyone(ctx, self.game)
            skilled = [who for who in asked if permissions.controls(ctx, who) and self._can_read(ctx, who)]
            if not skilled:
                raise
            return _reader_for(ctx, skilled[0]), skilled
        return reader, []

    def _can_read(self, ctx: Context, who: Character) -> bool:
        with suppress(Refusal):
            return bool(_reader_for(ctx, who).in_game(self.expression, who.game))
        return False

    def _tables_game(self, ctx: Context) -> str | None:
        return self.game or defaults.tables_game(ctx)

    def _askable(self, ctx: Context, parsed_by_game: dict[str, ParsedRolls]) -> dict[str, ParsedRolls]:
        """Drop the games that can't ask for this roll. Refuse if that is the table's game, or the last."""
        askable = dict(parsed_by_game)
        for game, parsed in parsed_by_game.items():
            try:
                for check in parsed.checks:
                    parsed.game.rolling.check_request(ctx, check)
            except Refusal:
                del askable[game]
                if game == self._tables_game(ctx) or not askable:
                    raise
        return askable

    def _game(self, ctx: Context, text: str, parsed_by_game: dict[str, ParsedRolls]) -> str | None:
        """Return the game to roll in: the only one that fits, or the table's. None leaves it to each sheet."""
        only, *others = (with_bare_dice(ctx, parsed)[0] for parsed in parsed_by_game.values())
        if others or not (only.checks or only.reads_sheet):
            return self._tables_game(ctx)
        if self.game not in (None, only.game.name):
            raise Refusal(Text("request.other-game", expression=text))
        return only.game.name


def _reader_for(ctx: Context, who: Character) -> RollReader:
    return RollReader(ctx, lambda game: who, macros(ctx), with_weapons=False)


def _everyone(ctx: Context, game: str | None) -> list[Character]:
    present = groups.party(ctx)
    players = [who for who in present if who.owner not in ctx.gms and game in (None, who.game)]
    return players[: limits.REQUEST_ANSWERS]
