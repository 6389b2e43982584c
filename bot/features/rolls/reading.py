"""What was typed into rolls, and which game they are of."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.dice import Plain, Rolls, ratings, read_rolls, starts_with_dice
from bot.engine import permissions
from bot.engine.context import Context
from bot.engine.games.game import Game
from bot.engine.selectors import names, playing
from bot.model.character import Character
from bot.notation.folding import fold
from bot.store.shapes import Macro
from bot.text import Refusal

SheetFor = Callable[[str], Character | None]
"""Given a game, the character whose weapons and Specialties may be named."""


def macros(ctx: Context) -> dict[str, str]:
    return {macro.name: macro.text for macro in ctx.docs.owned(Macro, ctx.user)}


def read(ctx: Context, text: str, who: Character) -> Rolls[Any]:
    """In their game, with the caller's macros, and with their weapons if the caller may see those."""
    weapons = who.weapons if permissions.controls(ctx, who) else {}
    return read_rolls(text, ctx.game(who).rolling.notation(ctx, who), macros(ctx), weapons)


def default_game(ctx: Context) -> str:
    """The first game reads plain dice for all, so that they mean the same in every channel."""
    return next(iter(ctx.app.games))


def is_played(ctx: Context, game: str) -> bool:
    who = playing.chosen(ctx, ctx.user)
    return playing.usual_game(ctx) == game or (who is not None and who.game == game)


class Meaning(NamedTuple):
    """A text as one game reads it."""

    game: Game[Any]
    rolls: Rolls[Any]

    @property
    def checks(self) -> list[Any]:
        return [repeat.roll for repeat in self.rolls.repeats if not isinstance(repeat.roll, Plain)]

    @property
    def played_by(self) -> str | None:
        """The game whose character rolls it. Anyone's can pay for dice that name no rating."""
        is_anyones = (
            self.rolls.costs
            and not self.checks
            and not any(ratings(each.formula) for each in self.rolls.each)
        )
        return None if is_anyones else self.game.name

    @property
    def reads_sheet(self) -> bool:
        return bool(self.rolls.costs) or any(
            bool(ratings(roll.formula)) if isinstance(roll, Plain) else self.game.rolling.reads_sheet(roll)
            for roll in self.rolls.each
        )


def unnamed_roller(
    ctx: Context, meaning: Meaning, candidates: list[Character] | None = None
) -> Character | None:
    """Whose roll it is when `who:` is left out, for the roll and its odds alike.

    A roll that reads nothing from a sheet names nobody but the caller's own player character.
    """
    if candidates is None:
        candidates = playing.unnamed(ctx, meaning.played_by)
    are_own = all(who.owner == ctx.user and not who.is_npc for who in candidates)
    return names.only(ctx, candidates) if are_own or meaning.reads_sheet else None


@dataclass(frozen=True)
class Reader:
    ctx: Context
    sheet_for: SheetFor
    macros: Mapping[str, str]
    with_weapons: bool = True

    @classmethod
    def for_roller(cls, ctx: Context, who: Character | None, saved: Mapping[str, str]) -> "Reader":
        """With the sheet of whoever was named, or else of whoever would roll in each game."""
        return cls(ctx, lambda game: who or next(iter(playing.unnamed(ctx, game)), None), saved)

    @classmethod
    def of_written_out(cls, ctx: Context, who: Character | None) -> "Reader":
        """For a roll that was kept for others, whose macros and weapons have no say in it."""
        return cls(ctx, lambda game: who, {}, with_weapons=False)

    def in_game(self, text: str, game: str) -> Meaning:
        meaning = self._read(text, game)
        return meaning if self._is_its_own(meaning) else self._read(text, default_game(self.ctx))

    def if_of_game(self, text: str, game: str | None) -> Meaning | None:
        with suppress(Refusal):
            if game and self._is_its_own(meaning := self._read(text, game)):
                return meaning
        return None

    def in_first_game(self, text: str) -> Meaning:
        return next(self._meanings(text))

    def in_any_game(self, text: str) -> dict[str, Meaning]:
        return {meaning.game.name: meaning for meaning in self._meanings(text)}

    def _meanings(self, text: str) -> Iterator[Meaning]:
        """In each game in which it is a roll. If there is none, the likeliest game's refusal is raised."""
        refusals: dict[str, Refusal] = {}
        is_a_roll = False
        for game in self.ctx.app.games:
            try:
                meaning = self._read(text, game)
            except Refusal as refusal:
                refusals[game] = refusal
                continue
            if self._is_its_own(meaning):
                if not is_a_roll:
                    self._let_earlier_games_ask(text, meaning, refusals)
                is_a_roll = True
                yield meaning
        if not is_a_roll:
            raise refusals[max(refusals, key=lambda game: self._likelihood(text, game))]

    def _let_earlier_games_ask(self, text: str, meaning: Meaning, refusals: Mapping[str, Refusal]) -> None:
        """A question from the game in play comes before a roll that needs another game's sheet."""
        name = meaning.game.name
        for game, refusal in refusals.items():
            # `7#climb` is a roll of the earlier game as it stands.
            is_a_reading = any(_unspaced(text).endswith(_unspaced(each.text)) for each in refusal.readings)
            if is_a_reading and playing.usual_game(self.ctx) != name:
                raise refusal
            if (
                refusal.readings
                and meaning.reads_sheet
                and self._is_in_play(game)
                and not self._is_in_play(name)
            ):
                raise refusal

    def _is_in_play(self, game: str) -> bool:
        who = self.sheet_for(game)
        return (who is not None and who.game == game) or playing.tables_game(self.ctx) == game

    def written_out(self, text: str) -> str:
        """As it was typed, unless it names a macro."""
        found = self.in_any_game(text)
        with suppress(Refusal):
            if Reader(self.ctx, self.sheet_for, {}).in_any_game(text) == found:
                return text
        # A check keeps the words that were typed, so every game can still read it.
        return str(max(found.values(), key=lambda meaning: len(meaning.checks)).rolls)

    def _read(self, text: str, name: str) -> Meaning:
        game, who = self.ctx.game(name), self.sheet_for(name)
        notation = game.rolling.notation(self.ctx, who if who and who.game == name else game.nobody)
        weapons = who.weapons if who and self.with_weapons else {}
        return Meaning(game, read_rolls(text, notation, self.macros, weapons))

    def _is_its_own(self, meaning: Meaning) -> bool:
        return meaning.game.name == default_game(self.ctx) or bool(meaning.checks)

    def _likelihood(self, text: str, name: str) -> tuple[bool, bool]:
        """A word such as `rank15` says more than the channel does."""
        game, has_keyword = self.ctx.game(name), False
        with suppress(Refusal):
            notation = game.rolling.notation(self.ctx, game.nobody)
            has_keyword = not starts_with_dice(text) and notation.keyword_in(text) is not None
        return has_keyword, name == playing.usual_game(self.ctx)


def _unspaced(text: str) -> str:
    return fold(text).replace(" ", "")


def callers_reader(ctx: Context) -> Reader:
    """With the caller's own sheet in each game."""
    return Reader(ctx, lambda game: playing.chosen(ctx, ctx.user, game), macros(ctx))
