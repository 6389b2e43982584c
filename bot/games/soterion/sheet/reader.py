"""Reads the entries of a Soterion sheet."""

import re
from collections.abc import Callable, Hashable
from typing import Any, ClassVar

from lark import Token

from bot import limits
from bot.features.health import read_kinds
from bot.games.soterion.combat.health import HEALTH
from bot.games.soterion.rules.book import BOOK, named, named_class, named_size
from bot.games.soterion.rules.character import MODIFIER, SoterionCharacter
from bot.games.soterion.rules.progression import failed_lessons
from bot.games.soterion.sheet import entries, own_skills
from bot.games.soterion.sheet.changes import (
    DropSkill,
    RateAttribute,
    RateSkill,
    SetCareer,
    SetTrait,
    own_skills_in,
    rank_of,
)
from bot.games.soterion.sheet.entries import TRAITS
from bot.games.soterion.syntax import SoterionNotation, declare, read_skill
from bot.games.soterion.syntax.vocabulary import classes, names, own_vocabulary, races, vocabulary
from bot.model.changes import CharacterChange
from bot.model.sources import Use
from bot.notation.lexicon import Lexicon
from bot.notation.normalize import fold, measure, whole_number
from bot.notation.postlexer import Meaning, span
from bot.sheet_text.amounts import is_bracketed_figure, take_amount, take_most
from bot.sheet_text.changes import Amount
from bot.sheet_text.cursor import VALUES, Cursor, cursor_over
from bot.sheet_text.questions import two_readings
from bot.sheet_text.reader import SheetReader
from bot.sheet_text.spelling import QUOTED
from bot.text import Phrase, Refusal, Text, choices

_TALLEST = 999
# `Armor: chain shirt (AR 4)`. Quoted text is matched only to pass over it.
_NAMED_ARMOR = re.compile(
    rf"{QUOTED}|(?:\barmou?r|[护護]甲|盔甲) ?[:：] ?"
    r"(?P<name>[^\W\d][\w ]{0,30}?) ?"
    r"[(（](?:ar|[护護]甲值?) ?(?P<rating>[0-9]{1,3})[)）]",
    re.IGNORECASE,
)
# `longsword: One-Handed Sword dmg 1d8`, at the start of a line or after a comma.
_NAMED_WEAPON = re.compile(
    rf"{QUOTED}|(?:^|(?<=[;；,，]))[-* ]*"
    r"(?!weapon|武器)(?P<name>[^\W\d][\w ]{0,30}) ?[:：] ?"
    r'(?P<words>[^;；,，:："]{1,60}(?:dmg|damage|伤害) ?[0-9]*d[0-9][^;；,，"]{0,60})',
    re.IGNORECASE,
)
_METRES_IN_A_FOOT = 0.3048


class SoterionReader(SheetReader[SoterionCharacter]):
    example = Text("soterion.sheet.example")
    maximums: ClassVar[dict[str, Text]] = {"hp": Text("sheet.read.wounds-instead")}

    @property
    def vocabulary(self) -> Lexicon[Meaning]:
        return entries.vocabulary()

    @property
    def notation(self) -> SoterionNotation:
        return SoterionNotation(self.so_far.own_skills)

    def situation(self, text: str) -> Hashable:
        return super().situation(text), self.original.own_skills

    def begin_entry(self, cursor: Cursor) -> list[Meaning]:
        ahead = cursor.lookahead()
        own = own_skills.take_name(ahead, self.so_far.own_skills)
        meanings = super().begin_entry(cursor)
        if own and ahead.position > cursor.position:
            cursor.advance_to(ahead)
            return [Meaning("OWN_SKILL", own)]
        return meanings or own_skills.take_listed_name(cursor)

    def named(self, rating: str) -> Phrase:
        return entries.rating_name(rating)

    def has_ratings(self, character: SoterionCharacter) -> bool:
        rated = character.scores or character.modifiers or character.skills
        return bool(rated or character.pool or character.level or character.points or character.armor)

    def check_weapon(self, name: str, words: str) -> None:
        skill = declare(self.notation.read(words)).skill
        if skill is None:
            raise Refusal(Text("soterion.sheet.weapon-needs"))
        meaning = vocabulary().find(name)
        if meaning and meaning.terminal not in ("SMALL", "SIZE") and meaning.name != skill:
            raise Refusal(Text("sheet.read.name-begins-roll", name=name))

    def adopted(self, use: Use, giver: SoterionCharacter) -> tuple[Use, list[CharacterChange[Any]]]:
        """Add the giver's made-up skills at rank 0, so that this sheet knows their names and can learn them."""
        who = self.so_far
        lacking = [
            name for name in own_skills_in(use, giver) if not own_vocabulary(who.own_skills).find(name)
        ]
        return use, [RateSkill(who.key, name, Amount(0)) for name in lacking]

    def restated(self, line: str) -> str:
        line = _NAMED_ARMOR.sub(_as_armor, line)
        return _NAMED_WEAPON.sub(_as_weapon, line)

    def check_damage(self, amount: str) -> None:
        read_kinds(amount, HEALTH)

    def read_entry(self, meanings: list[Meaning], cursor: Cursor) -> None:
        kind, name, _ = meanings[0]
        if kind == "ATTRIBUTE":
            self._read_attribute(name, cursor)
        elif kind == "SKILL":
            self._read_skill(name, cursor)
        elif kind == "OWN_SKILL":
            self._read_own_skill(name, cursor)
        elif kind == "CAREER":
            self._read_career(name, cursor)
        else:
            self._read_trait(name, cursor)

    def _read_trait(self, name: str, cursor: Cursor) -> None:
        cursor.skip("CELL")
        key = self.original.key
        value = self._value(name, cursor)
        if name == "hp" and isinstance(value, Amount):
            most = take_most(self, name, value, cursor)
            if most:
                self.write(SetTrait(key, "damage", Amount(most - value.figure)))
                value = Amount(most)
        self.write(SetTrait(key, name, value))

    def _read_career(self, word: str, cursor: Cursor) -> None:
        """Read `frozen Sneak` or `failed-lessons Spot 2`."""
        own = cursor.take_phrase(own_vocabulary(self.so_far.own_skills))
        found = [each.name for each in own] or cursor.take_phrase(names("SKILL"))
        if not found:
            raise Refusal(Text("sheet.read.needs-skill", word=self.named(word)))
        skill = _with_kind(found[0], cursor)
        failures = None
        if word == "failed-lessons":
            failures = take_amount(self, word, cursor, lambda who: failed_lessons(who).get(skill))
        self.write(SetCareer(self.original.key, skill, failures))

    def _read_skill(self, skill: str, cursor: Cursor) -> None:
        skill = _with_kind(skill, cursor)
        amount = take_amount(self, skill, cursor, lambda who: rank_of(who, skill))
        if amount.is_relative and skill in BOOK.skills_with_kinds:
            skill = self.character.skill_named(skill)
        self.write(RateSkill(self.original.key, skill, amount))

    def _read_own_skill(self, skill: str, cursor: Cursor) -> None:
        if skill not in self.so_far.skills:
            own_skills.check_name(skill)
            if doubt := own_skills.doubt_about(skill):
                self.doubts.append(doubt)
        elif cursor.take_small_word("none"):
            self.write(DropSkill(self.original.key, skill))
            return
        self._read_skill(skill, cursor)

    def _read_attribute(self, name: str, cursor: Cursor) -> None:
        """Read a score, a modifier or both, as in `Strength 12 (+1)` or `Strength modifier 1`."""
        key = self.original.key
        group = cursor.peek("GROUP")
        if group and names("ATTRIBUTE").find(group) == name:
            cursor.next()
        if cursor.take_small_word("modifier"):
            figure = self._modifier_figure(name, cursor, lambda who: who.modifiers.get(name))
            self.write(RateAttribute(key, name, modifier=figure))
            return
        cells = cursor.skip("CELL")
        signed = cursor.peek("SIGNED")
        if signed and not cells:
            self._check_is_only_a_modifier(name, signed)
        score, core = self._score(name, cursor)
        modifier = self._modifier(name, cursor, in_cells=cells > 0)
        if cells > 1 and modifier is None:
            raise Refusal(Text("soterion.sheet.empty-cell", name=named(name)))
        self.write(RateAttribute(key, name, score, modifier, core))

    def _score(self, name: str, cursor: Cursor) -> tuple[Amount | None, int | None]:
        """Take any score, and return it with the core damage that `Health 9/12` implies."""
        # `Strength (12)` is a score, since a modifier has a sign.
        is_bracketed_score = is_bracketed_figure(cursor) and not self.revising
        if cursor.peek("GROUP", "SIGNED") and not is_bracketed_score:
            return None, None
        score = take_amount(self, name, cursor, lambda who: who.scores.get(name))
        most = take_most(self, name, score, cursor) if name == "Health" else None
        if most:
            return Amount(most), most - score.figure
        return score, None

    def _check_is_only_a_modifier(self, name: str, token: Token) -> None:
        """Ask about `Strength+1` on a sheet that has a figure which it could be adding to."""
        who = self.character
        signed = whole_number(token)
        typed = f"{signed:+}"
        where = span(token)
        if self.revising and name in who.scores:
            raise two_readings(named(name), typed, where, str(who.scores[name] + signed), f"({typed})")
        if self.revising and who.modifiers.get(name):
            raise two_readings(named(name), typed, where, f"({who.modifiers[name] + signed:+})", f"({typed})")

    def _modifier(self, name: str, cursor: Cursor, *, in_cells: bool) -> int | None:
        in_next_cell = cursor.skip("CELL") > 0 and in_cells
        if group := cursor.take("GROUP"):
            inside = group[1:-1].strip()
            if not re.fullmatch(r"[-+]? ?[0-9]{1,3}", inside):
                raise Refusal(Text("soterion.sheet.brackets", name=named(name)))
            # A spreadsheet may write −1 as (1).
            if in_next_cell and inside.isdigit() and int(inside):
                raise Refusal(Text("soterion.sheet.unsigned", name=named(name), figure=inside))
            return whole_number(inside)
        # A spreadsheet drops the plus sign.
        if cursor.peek("SIGNED") or (in_next_cell and cursor.peek("NUMBER")):
            return self._modifier_figure(name, cursor, lambda who: None)
        return None

    def _modifier_figure(
        self, attribute: str, cursor: Cursor, now: Callable[[SoterionCharacter], int | None]
    ) -> int:
        return take_amount(self, attribute + MODIFIER, cursor, now, signed=True).figure

    def _value(self, trait: str, cursor: Cursor) -> Amount | str | float:
        match trait:
            case "size":
                return self._one_of(trait, cursor.take_phrase(names("SIZE")), [*map(named_size, BOOK.sizes)])
            case "class":
                return self._one_of(trait, cursor.take_phrase(classes()), [*map(named_class, BOOK.classes)])
            case "race":
                return _race(cursor)
            case "height":
                return _height(cursor)
        row = TRAITS[trait]
        return take_amount(self, trait, cursor, lambda who: getattr(who, row.field), signed=row.lowest < 0)

    def _one_of(self, trait: str, found: list[str], known: list[Text]) -> str:
        if not found:
            raise Refusal(Text("soterion.sheet.one-of", name=self.named(trait), choices=choices(known)))
        return found[0]


def _as_armor(found: re.Match[str]) -> str:
    if not found["name"]:
        return found[0]
    return f"item {found['name']} = ar {found['rating']};"


def _as_weapon(found: re.Match[str]) -> str:
    """Rewrite a named attack as a `weapon` entry, if its words begin with a skill."""
    if not found["words"] or not cursor_over(fold(found["words"])).is_at(names("SKILL")):
        return found[0]
    return f"weapon {found['name']} = {found['words']}"


def _with_kind(skill: str, cursor: Cursor) -> str:
    if skill in BOOK.skills_with_kinds and cursor.peek("GROUP") and not is_bracketed_figure(cursor):
        return read_skill(f"{skill} ({cursor.next()[1:-1]})")
    return skill


def _race(cursor: Cursor) -> str:
    """Take a race, whose words run up to the next entry."""
    words = [cursor.take_word()]
    while not cursor.is_at(entries.vocabulary()) and cursor.gap in (" ", "-"):
        ahead = cursor.lookahead()
        if not ahead.take_word() or ahead.peek(*VALUES, "GROUP") or ":" in ahead.gap or len(words) > 2:
            break
        words.append(cursor.take_word())
    race = " ".join(words)
    if not 0 < len(race) <= limits.NAME_LENGTH:
        raise Refusal(Text("soterion.sheet.race"))
    return races().find(race) or race.title()


def _height(cursor: Cursor) -> float:
    """Take a height in any usual unit, and return it in feet."""
    if token := cursor.take("FEET_INCHES"):
        feet, inches = map(whole_number, re.findall("[0-9]+", token))
        height = feet + inches / 12
    else:
        height = measure(cursor.next()) if cursor.peek("NUMBER") else 0
        if cursor.take_small_word("feet") and cursor.peek("NUMBER"):
            height += measure(cursor.next()) / 12
            cursor.take_small_word("inches")
        elif cursor.take_small_word("inches"):
            height /= 12
        elif cursor.take_small_word("centimetres"):
            height /= 100 * _METRES_IN_A_FOOT
        elif cursor.take_small_word("metres"):
            height /= _METRES_IN_A_FOOT
    if not 0.01 <= height <= _TALLEST:
        raise Refusal(Text("soterion.sheet.height"))
    return round(height, 2)
