"""What a d10 source can grant, in the sheet's own words."""

from copy import copy
from functools import cache

from bot import limits
from bot.games.d10.rules.book import BOOK, Seed, named, specialty_name
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.combat.combat_book import COMBAT
from bot.games.d10.rules.scopes import BROAD, SCOPES, own_scope, scope_name
from bot.games.d10.sheet import protections
from bot.games.d10.sheet.ratings import GIFTS, TRAITS, rating_name
from bot.games.d10.syntax.vocabulary import names
from bot.model.sources import BEST, Grant
from bot.notation.lexicon import Lexicon, translations
from bot.notation.suggestions import did_you_mean, nearest
from bot.resources import load_seed
from bot.sheet_text.cursor import Cursor
from bot.sheet_text.grants import FigureRow, GrantWords, RollRow, Target, words_of
from bot.text import Phrase, Refusal, Text


class _Seed(Seed, frozen=True):
    signed: tuple[str, ...]
    summed: tuple[str, ...]
    spent: tuple[str, ...]
    stacking_parts: tuple[str, ...]
    all_attributes: tuple[str, ...]
    of_attacks: dict[str, tuple[str, ...]]
    of_defense: dict[str, tuple[str, ...]]
    scopes: dict[str, tuple[str, ...]]
    rolls: dict[str, RollRow]


_SEED = load_seed("d10/grants", _Seed)
_PARTS_BY_TYPE = {part.removesuffix("-bonus").removesuffix("-defense"): part for part in COMBAT.on_sheets}
_ALL_ATTRIBUTES = "all attributes"
_SURELY_A_TYPO = 80


@cache
def scopes() -> Lexicon[str]:
    """Return the scopes of rolls by their spellings. Where two share a spelling, the earlier is preferred."""
    spelled = [(scope, scope) for scope in BROAD]
    for words in (names("TASK"), names("ATTRIBUTE", "SKILL", "SPECIALTY", "TASK", "FLAG")):
        spelled += ((spelling, words.find(spelling) or "") for spelling in words.spellings)
    for scope in SCOPES:
        spelled += ((spelling, scope) for spelling in translations(scope_name(scope)))
    for scope, aliases in _SEED.scopes.items():
        spelled += ((alias, scope) for alias in aliases)
    return Lexicon((spelling, scope) for spelling, scope in spelled if scope in SCOPES)


def _sheet_word(name: str) -> FigureRow:
    row = FigureRow(rating_name(name), "best", [*translations(rating_name(name)), *TRAITS[name]])
    if name in ("speed", "climb-speed"):
        row = row._replace(unit="metres")
    if name in GIFTS and name != "climb-speed":
        return row._replace(form="flag")
    if name in _SEED.signed:
        return row._replace(form="signed")
    if name in _SEED.summed:
        return row._replace(form="sum")
    if name in COMBAT.on_sheets and name not in _SEED.stacking_parts:
        return row._replace(usual_type=name.removesuffix("-defense"))
    return row._replace(pair="armor-ranged") if name == "armor" else row


def _figures() -> dict[str, FigureRow]:
    ratings = names("ATTRIBUTE", "SKILL")
    figures = {}
    for name in (*BOOK.attributes, *BOOK.skills):
        spellings = [each for each in ratings.spellings if ratings.find(each) == name]
        figures[name] = FigureRow(named(name), "signed", spellings)
    figures |= {name: _sheet_word(name) for name in TRAITS if name not in _SEED.spent}
    for name, spellings in protections.spellings().items():
        if name.startswith("immune/"):
            figures[name] = FigureRow(rating_name(name), "flag", spellings)
        elif name.startswith("resist/"):
            figures[name] = FigureRow(rating_name(name), "best", spellings)
    for name, aliases in (_SEED.of_attacks | _SEED.of_defense).items():
        title = Text(f"d10.grant.{name}")
        figures[name] = FigureRow(title, "signed", [*translations(title), *aliases])
    return figures


class D10Grants(GrantWords):
    example = Text("d10.grant.example")
    own_specialties: tuple[str, ...] = ()

    def row(self, figure: str) -> FigureRow:
        if figure in self.figures:
            return self.figures[figure]
        if figure.startswith("dr/"):
            return self.figures["dr"]
        skill, _, branch = figure.partition("-")
        return FigureRow((named(skill), "-", specialty_name(branch)), "signed")

    def scope_title(self, scope: str) -> Phrase:
        if scope == "defense":
            return rating_name(scope)
        if scope not in SCOPES:
            skill, bracket, specialty = scope.partition("(")
            return named(skill), bracket, specialty
        # 隐藏 is a Skill and also its Specialty, which brackets tell apart.
        is_plain = all(self.scopes.find(each) == scope for each in translations(scope_name(scope)))
        return scope_name(scope) if is_plain else ("(", scope_name(scope), ")")

    def type_title(self, bonus_type: str) -> Phrase:
        return named(bonus_type)

    def narrowed(self, target: Target, cursor: Cursor) -> list[Target]:
        """Take the end of `Athletics(Climbing)`, which is a scope, or of `Crafts-Cooking`, a sub-skill."""
        if target.figure in BOOK.branching_skills and cursor.peek("WORD") and cursor.gap == "-":
            start = cursor.position
            cursor.skip("WORD")
            typed = cursor.typed(start, cursor.position)[: limits.NAME_LENGTH]
            return [Target(figure=f"{target.figure}-{names('SPECIALTY').find(typed) or typed}")]
        if target.figure == _ALL_ATTRIBUTES:
            return [Target(name, name) for name in BOOK.attributes]
        group = cursor.peek("GROUP")
        if not group or (any(target) and target.scope not in BOOK.skills):
            return [target]
        scopes = [self._specialty(target.scope, each.strip()) for each in group[1:-1].split(",")]
        if not all(scopes):
            return [target]
        cursor.next()
        return [Target(scope=scope) for scope in scopes]

    def _specialty(self, skill: str, typed: str) -> str:
        """Return a Specialty's scope, or "" if it can't be this Skill's. With no Skill, it has to be the book's."""
        listed = names("SPECIALTY").find(typed)
        if listed:
            return listed if not skill or skill in BOOK.specialties[listed].skills else ""
        if not (skill and any(map(str.isalpha, typed)) and len(typed) <= limits.NAME_LENGTH):
            return ""
        if typed.casefold() not in map(str.casefold, self.own_specialties):
            book = (each for name in BOOK.specialties_of(skill) for each in translations(named(name)))
            near = nearest(typed, dict.fromkeys([*self.own_specialties, *book]), _SURELY_A_TYPO)
            if near:
                raise Refusal(
                    Text("d10.specialty.unknown", name=typed, skill=named(skill)), did_you_mean(near)
                )
        return own_scope(skill, typed)

    def like_flag(self, flag: str, cursor: Cursor) -> str:
        found = cursor.take_phrase(protections.immunities()) if flag.startswith("immune/") else []
        return f"immune/{found[0]}" if found else ""

    def qualified(self, figure: str, cursor: Cursor) -> str:
        if figure != "dr" or "/" not in cursor.gap:
            return figure
        return next((f"dr/{bypass}" for bypass in cursor.take_phrase(protections.bypasses())), figure)

    def typed_figure(self, figure: str, bonus_type: str) -> str:
        """Send `defense+2 dodge` to that part of Defense, so that it is lost with the part."""
        return _PARTS_BY_TYPE.get(bonus_type, figure) if figure == "defense" else figure

    def figure_entry(self, grant: Grant, paired: Grant | None = None) -> Phrase:
        if not grant.on.startswith("dr/"):
            return super().figure_entry(grant, paired)
        amount = f" {grant.amount}" if grant.kind == BEST else f"{grant.amount:+}"
        bonus_type = (" ", named(grant.type)) if grant.type else ""
        return rating_name("dr"), amount, "/", named(grant.on.removeprefix("dr/")), bonus_type


@cache
def _grant_words() -> D10Grants:
    rolls = _SEED.rolls | {name: RollRow() for name in _SEED.of_attacks}
    together = {_ALL_ATTRIBUTES: _SEED.all_attributes}
    return D10Grants(_figures(), rolls, scopes(), names("BONUS_TYPE"), together)


@words_of.register
def _words_of(who: D10Character) -> GrantWords:
    words = copy(_grant_words())
    words.own_specialties = who.own_specialties
    return words
