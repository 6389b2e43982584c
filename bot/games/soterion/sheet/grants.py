"""What a Soterion source can grant, in the sheet's own words."""

from functools import cache

from bot.games.soterion.rules.book import BOOK, SKILLS, named_skill
from bot.games.soterion.rules.character import MODIFIER, SoterionCharacter
from bot.games.soterion.sheet.entries import TRAITS, rating_name
from bot.games.soterion.syntax import read_skill
from bot.games.soterion.syntax.vocabulary import names
from bot.model.effects import SCOPES
from bot.model.sources import BONUS, EVERY_ROLL
from bot.notation.phrases import Lexicon, translations
from bot.sheet_text.cursor import SEED, Cursor
from bot.sheet_text.grants import FigureRow, GrantWords, RollRow, Target, words_of
from bot.text import Phrase, Text

_SCOPES = {**SoterionCharacter.scopes, "attacks": SCOPES["attacks"], EVERY_ROLL: Text("soterion.grant.all")}
_ROLLS = {BONUS: RollRow(tuple(SEED["words"]["checks"]), -100, 100)}


def _ratings() -> list[tuple[str, str]]:
    listed = names("ATTRIBUTE", "SKILL")
    return [(spelling, name) for spelling in listed.spellings if (name := listed.find(spelling))]


def _figures() -> dict[str, FigureRow]:
    ratings = _ratings()
    figures = {
        name: FigureRow(
            rating_name(name), "signed", [spelling for spelling, meant in ratings if meant == name]
        )
        for name in (*BOOK.attributes, *SKILLS)
    }
    for name in ("hp", "ar", "initiative"):
        spellings = [*map(str, TRAITS[name].aliases), *translations(Text(f"soterion.sheet.word.{name}"))]
        figures[name] = FigureRow(rating_name(name), "best" if name == "ar" else "signed", spellings)
    for name in ("damage", "speed"):
        figures[name] = FigureRow(SCOPES[name], "signed", translations(SCOPES[name]))
    return figures


class SoterionGrants(GrantWords):
    example = Text("soterion.grant.example")

    def row(self, figure: str) -> FigureRow:
        """A modifier and a kind of Craft have no rows of their own."""
        return self.figures.get(figure) or FigureRow(rating_name(figure), "signed")

    def scope_title(self, scope: str) -> Phrase:
        return _SCOPES.get(scope) or named_skill(scope)

    def narrowed(self, target: Target, cursor: Cursor) -> Target:
        if target.figure in BOOK.attributes and cursor.small_word("modifier"):
            return Target(figure=target.figure + MODIFIER)
        if target.figure in BOOK.skills_with_kinds and (kind := cursor.take("GROUP")):
            skill = read_skill(f"{target.figure} ({kind[1:-1]})")
            return Target(skill, skill)
        return target


@cache
def _grant_words() -> GrantWords:
    titled = ((spelling, scope) for scope, title in _SCOPES.items() for spelling in translations(title))
    scopes = Lexicon([*_ratings(), *titled, (EVERY_ROLL, EVERY_ROLL)])
    return SoterionGrants(_figures(), _ROLLS, scopes, Lexicon([]))


@words_of.register
def _words_of(who: SoterionCharacter) -> GrantWords:
    return _grant_words()
