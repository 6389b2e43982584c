"""Reads typed text into rolls, and decides which game the rolls belong to."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.dice import Plain, Rolls, ratings, read_rolls
from bot.engine import permissions
from bot.engine.context import Context
from bot.engine.games.game import Game
from bot.engine.selectors import defaults, names
from bot.model.character import Character
from bot.notation.normalize import fold
from bot.store.shapes import Macro
from bot.text import Refusal

SheetFor = Callable[[str], Character | None]
"""A look-up from a game's name to the character whose weapons and Specialties may be named."""


def macros(ctx: Context) -> dict[str, str]:
    return {macro.name: macro.text for macro in ctx.docs.owned(Macro, ctx.user)}


def read(ctx: Context, text: str, who: Character) -> Rolls[Any]:
    """Read rolls in a character's game, with the caller's macros and any weapons the caller may see."""
    weapons = who.saved_attacks if permissions.controls(ctx, who) else {}
    return read_rolls(text, ctx.game(who).rolling.notation(ctx, who), macros(ctx), weapons)


def is_played(ctx: Context, game: str) -> bool:
    """Whether a game is the usual one here, or that of the caller's character."""
    if defaults.tables_game(ctx) == game:
        return True
    who = defaults.chosen(ctx, ctx.user)
    return who is not None and who.game == game


class ParsedRolls(NamedTuple):
    """The rolls that a text parses to in one game."""

    game: Game[Any]
    rolls: Rolls[Any]

    @property
    def checks(self) -> list[Any]:
        """The rolls in the game's own notation, as opposed to plain dice."""
        return [repeat.roll for repeat in self.rolls.repeats if not isinstance(repeat.roll, Plain)]

    @property
    def played_by(self) -> str | None:
        """The game whose character makes the roll, or None if any character could pay for the dice."""
        if self.checks or not self.rolls.costs:
            return self.game.name
        if any(ratings(each.formula) for each in self.rolls.each):
            return self.game.name
        return None

    @property
    def needs_own_sheet(self) -> bool:
        return self.reads_sheet and self.played_by is not None

    @property
    def reads_sheet(self) -> bool:
        return bool(self.rolls.costs) or any(map(self._reads_sheet, self.rolls.each))

    def _reads_sheet(self, roll: Any) -> bool:
        if isinstance(roll, Plain):
            return bool(ratings(roll.formula))
        return self.game.rolling.reads_sheet(roll)


def unnamed_roller(
    ctx: Context, parsed: ParsedRolls, candidates: list[Character] | None = None
) -> Character | None:
    """Return the character who rolls when `who:` is left out, for /roll and /odds alike.

    A roll that reads nothing from a sheet names nobody but the caller's own player character.
    """
    if not parsed.reads_sheet and parsed.checks and ctx.campaign.game not in (None, parsed.game.name):
        # In another game's campaign, only a character who is in this channel's fight is assumed.
        candidates = [who for who in defaults.unnamed(ctx, parsed.game.name) if ctx.turn_of(who)]
    elif candidates is None:
        candidates = defaults.unnamed(ctx, parsed.played_by)
    are_own = all(who.owner == ctx.user and not who.is_npc for who in candidates)
    return names.only(ctx, candidates) if are_own or parsed.reads_sheet else None


@dataclass(frozen=True)
class RollReader:
    """Parses rolls with a user's macros and a character's weapons, trying each game's notation."""

    ctx: Context
    sheet_for: SheetFor
    macros: Mapping[str, str]
    with_weapons: bool = True

    @classmethod
    def for_roller(cls, ctx: Context, who: Character | None, saved: Mapping[str, str]) -> "RollReader":
        """Return a reader with the named character's sheet, or else each game's default roller's."""
        return cls(ctx, lambda game: who or next(iter(defaults.unnamed(ctx, game)), None), saved)

    @classmethod
    def for_stored_text(cls, ctx: Context, who: Character | None) -> "RollReader":
        """Return a reader for the text in a button, request or use. It ignores macros and weapons."""
        return cls(ctx, lambda game: who, {}, with_weapons=False)

    def in_game(self, text: str, game: str) -> ParsedRolls:
        """Read the text in one game. Plain dice go to the default game, to mean the same everywhere."""
        parsed = self._read(text, game)
        if self._belongs_to_its_game(parsed):
            return parsed
        return self._read(text, self.ctx.app.default_game)

    def in_usual_game(self, text: str, game: str | None = None) -> ParsedRolls:
        """Read the text in `game`, or else the usual one. If it is no roll there, try the other games."""
        usual = game or defaults.usual_game(self.ctx) or self.ctx.app.default_game
        try:
            return self.in_game(text, usual)
        except Refusal as refusal:
            for parsed in self._in_other_games(text, usual):
                if not parsed.needs_own_sheet or (not game and self._may_stand_in(parsed, text, refusal)):
                    return parsed
            raise

    def _may_stand_in(self, parsed: ParsedRolls, text: str, refusal: Refusal) -> bool:
        """Return whether a roll that needs another game's sheet is better than the usual game's refusal."""
        game = parsed.game.name
        if game not in defaults.games_on_offer(self.ctx):
            return False
        if self.sheet_for(game) or not refusal.readings:
            return True
        # The refusal is a question, such as whether `7#climb` has a label, or one about the roller's own sheet.
        return "#" not in fold(text) and not any(map(self.sheet_for, self.ctx.app.games))

    def in_any_game(self, text: str, game: str | None = None) -> dict[str, ParsedRolls]:
        """Read the text in the usual game, and then in each other game that could be played here."""
        first = self.in_usual_game(text, game)
        on_offer = [game] if game else defaults.games_on_offer(self.ctx)
        others = [each for each in self._in_other_games(text, first.game.name) if each.game.name in on_offer]
        return {parsed.game.name: parsed for parsed in (first, *others)}

    def _in_other_games(self, text: str, usual: str) -> Iterator[ParsedRolls]:
        for game in self.ctx.app.games:
            if game == usual:
                continue
            with suppress(Refusal):
                parsed = self._read(text, game)
                if self._belongs_to_its_game(parsed):
                    yield parsed

    def expand_macros(self, text: str, game: str | None = None) -> str:
        """Return the text as typed, or written out in full if it names a macro."""
        found = self.in_any_game(text, game)
        with suppress(Refusal):
            if RollReader(self.ctx, self.sheet_for, {}).in_any_game(text, game) == found:
                return text
        # A check keeps the words that were typed, so every game can still read it.
        return str(max(found.values(), key=lambda parsed: len(parsed.checks)).rolls)

    def _read(self, text: str, name: str) -> ParsedRolls:
        game = self.ctx.game(name)
        who = self.sheet_for(name)
        notation = game.rolling.notation(self.ctx, who if who and who.game == name else game.nobody)
        weapons = who.saved_attacks if who and self.with_weapons else {}
        return ParsedRolls(game, read_rolls(text, notation, self.macros, weapons))

    def _belongs_to_its_game(self, parsed: ParsedRolls) -> bool:
        """Return whether a reading counts as its game's. Plain dice belong only to the default game."""
        return parsed.game.name == self.ctx.app.default_game or bool(parsed.checks)


def callers_reader(ctx: Context) -> RollReader:
    """Return a reader that uses the caller's own sheet in each game."""
    return RollReader(ctx, lambda game: defaults.chosen(ctx, ctx.user, game), macros(ctx))
