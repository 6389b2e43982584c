"""The Soterion notation, as the dice and the commands see it."""

from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import pairwise

from bot.games.soterion.syntax.declarations import declare
from bot.games.soterion.syntax.lexer import scan
from bot.games.soterion.syntax.parser import parse
from bot.games.soterion.syntax.tree import Roll, Versus
from bot.notation.normalize import fold_expression
from bot.notation.postlexer import meanings, span
from bot.notation.slips import with_working_readings


@dataclass(frozen=True)
class SoterionNotation:
    own_skills: tuple[str, ...] = ()
    """The custom skills on the roller's sheet."""

    def read(self, text: str) -> Roll:
        return _read_with_readings(text, self.own_skills)

    def continued(self, check: Roll, more: str) -> Roll:
        # The comma keeps the +2 of `knife +2` on the roll, and off the end of the knife's `dmg 1d8`.
        own = Roll(tuple(part for part in check.parts if not isinstance(part, Versus)))
        rest = Roll(check.parts[len(own.parts) :], check.label)
        return self.read(f"{own}, {more.removeprefix(',').lstrip()} {rest}".strip())

    def disclosed(self, check: Roll) -> str:
        return str(check.disclosed()) or "3d8"

    def claims(self, text: str) -> bool:
        """Return whether the text starts with 3d8, or with other d8s followed by Soterion's words."""
        tokens = scan(text, self.own_skills)
        if not tokens or tokens[0].type != "DIE" or not tokens[0].lower().endswith("d8"):
            return False
        return tokens[0].lower() == "3d8" or any(meanings(each) and each.type != "SMALL" for each in tokens)

    def pool(self, count: int, sides: int) -> str | None:
        return None

    def keyword_in(self, label: str) -> str | None:
        tokens = scan(label)
        for token, following in pairwise(tokens):
            if token.type in ("FIGURE", "SIGNED_FIGURE", "DAMAGE") and following.type == "NUMBER":
                return label[slice(*span(token, following))]
        return None

    def rating(self, name: str) -> str | None:
        """Return None, as Soterion lends no rating to plain dice.

        An attribute could stand for its score or its modifier, and a rank lowers the target.
        """
        return None


@lru_cache(maxsize=4096)
def _read_with_readings(text: str, own_skills: tuple[str, ...]) -> Roll:
    return with_working_readings(partial(_read, own_skills=own_skills), text)


def _read(text: str, own_skills: tuple[str, ...]) -> Roll:
    roll = parse(fold_expression(text), own_skills)
    declare(roll)
    return roll
