"""What a Soterion source can grant, in the sheet's own words."""

from functools import lru_cache

from bot.games.soterion.rules.book import BOOK, SKILLS
from bot.games.soterion.rules.character import MODIFIER, SoterionCharacter
from bot.games.soterion.sheet.entries import TRAITS, rating_name, rating_words, skill_entry_name
from bot.games.soterion.sheet.own_skills import check_name, take_new_name
from bot.games.soterion.syntax import read_skill
from bot.model.effects import SCOPES
from bot.model.sources import BONUS, EVERY_ROLL
from bot.notation.lexicon import Lexicon, translations
from bot.sheet_text.cursor import SEED, Cursor
from bot.sheet_text.grants import FigureRow, GrantWords, RollRow, Target, words_of
from bot.text import Phrase, Text

_SCOPES = {**SoterionCharacter.scopes, "attacks": SCOPES["attacks"], EVERY_ROLL: Text("soterion.grant.all")}
_ROLLS = {BONUS: RollRow(tuple(SEED["words"]["checks"]), -100, 100)}


def _ratings(own_skills: tuple[str, ...]) -> list[tuple[str, str]]:
    """Return each spelling of an attribute or a skill, with its name."""
    book = [(spelling, meaning.name) for spelling, meaning in rating_words()]
    return book + [(skill, skill) for skill in own_skills]


def _figures(own_skills: tuple[str, ...]) -> dict[str, FigureRow]:
    ratings = _ratings(own_skills)
    figures = {}
    for name in (*BOOK.attributes, *SKILLS, *own_skills):
        spellings = [spelling for spelling, meant in ratings if meant == name]
        figures[name] = FigureRow(rating_name(name), "signed", spellings)
    for name in ("hp", "ar", "initiative"):
        spellings = [*map(str, TRAITS[name].aliases), *translations(Text(f"soterion.sheet.word.{name}"))]
        figures[name] = FigureRow(rating_name(name), "best" if name == "ar" else "signed", spellings)
    # Plain `defense` is the skill.
    titles = {"defense": Text("soterion.grant.defense"), "damage": SCOPES["damage"], "speed": SCOPES["speed"]}
    for name, title in titles.items():
        figures[name] = FigureRow(title, "signed", translations(title))
    figures["speed"] = figures["speed"]._replace(unit="feet")
    return figures


class SoterionGrants(GrantWords):
    example = Text("soterion.grant.example")

    def row(self, figure: str) -> FigureRow:
        """Return a figure's row, making one for a modifier, a kind of Craft or a skill that the sheet lacks."""
        if figure in self.figures:
            return self.figures[figure]
        title = rating_name(figure) if figure.endswith(MODIFIER) else skill_entry_name(figure)
        return FigureRow(title, "signed")

    def scope_title(self, scope: str) -> Phrase:
        return _SCOPES.get(scope) or self.row(scope).title

    def narrowed(self, target: Target, cursor: Cursor) -> list[Target]:
        if target.figure in BOOK.attributes and cursor.take_small_word("modifier"):
            return [Target(figure=target.figure + MODIFIER)]
        if target.figure in BOOK.skills_with_kinds and cursor.peek("GROUP"):
            skill = read_skill(f"{target.figure} ({cursor.next()[1:-1]})")
            return [Target(skill, skill)]
        if any(target):
            return [target]
        if typed := take_new_name(cursor):
            check_name(typed)
            skill = self.figure_names.find(typed) or typed
            return [Target(skill, skill)]
        return [target]


@lru_cache(maxsize=64)
def _grant_words(own_skills: tuple[str, ...]) -> GrantWords:
    titled = ((spelling, scope) for scope, title in _SCOPES.items() for spelling in translations(title))
    scopes = Lexicon([*_ratings(own_skills), *titled, (EVERY_ROLL, EVERY_ROLL)])
    return SoterionGrants(_figures(own_skills), _ROLLS, scopes, Lexicon([]))


@words_of.register
def _words_of(who: SoterionCharacter) -> GrantWords:
    return _grant_words(who.own_skills)
