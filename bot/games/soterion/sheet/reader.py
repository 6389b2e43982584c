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
from bot.notation.folding import fold, measure, whole_number
from bot.notation.phrases import Lexicon
from bot.notation.postlexer import Meaning, span
from bot.sheet_text.amounts import is_bracketed_figure
from bot.sheet_text.changes import Amount
from bot.sheet_text.cursor import VALUES, Cursor, cursor_over
from bot.sheet_text.questions import two_readings
from bot.sheet_text.reader import SheetReader
from bot.sheet_text.writing import QUOTED
from bot.text import Phrase, Refusal, Text, choices

_TALLEST = 999
_NAMED_ARMOR = re.compile(
    rf"{QUOTED}|(?:\barmou?r|[护護]甲|盔甲) ?[:：] ?(?P<name>[^\W\d][\w ]{{0,30}}?) ?[(（](?:ar|[护護]甲值?) ?(?P<rating>[0-9]{{1,3}})[)）]",
    re.IGNORECASE,
)
_NAMED_WEAPON = re.compile(
    rf"{QUOTED}|(?:^|(?<=[;；,，]))[-* ]*(?!weapon|武器)(?P<name>[^\W\d][\w ]{{0,30}}) ?[:：] ?"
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
        scout = cursor.scout()
        own = own_skills.take_name(scout, self.so_far.own_skills)
        meanings = super().begin_entry(cursor)
        if own and scout.position > cursor.position:
            cursor.position = scout.position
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
        """At rank 0 the giver's own skill is known by name, and can be learned."""
        who = self.so_far
        lacking = [
            name for name in own_skills_in(use, giver) if not own_vocabulary(who.own_skills).find(name)
        ]
        return use, [RateSkill(who.key, name, Amount(0)) for name in lacking]

    def restated(self, line: str) -> str:
        line = _NAMED_ARMOR.sub(
            lambda found: f"item {found['name']} = ar {found['rating']};" if found["name"] else found[0], line
        )
        return _NAMED_WEAPON.sub(self._as_weapon, line)

    def _as_weapon(self, found: re.Match[str]) -> str:
        """`longsword: One-Handed Sword dmg 1d8`, if it begins with a skill."""
        cursor = cursor_over(fold(found["words"] or ""))
        return f"weapon {found['name']} = {found['words']}" if cursor.is_at(names("SKILL")) else found[0]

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
        key, value = self.original.key, self._value(name, cursor)
        if name == "hp" and isinstance(value, Amount):
            most = self.most(name, value, cursor)
            if most:
                self.write(SetTrait(key, "damage", Amount(most - value.figure)))
                value = Amount(most)
        self.write(SetTrait(key, name, value))

    def _read_career(self, word: str, cursor: Cursor) -> None:
        """`frozen Sneak` and `failed-lessons Spot 2`."""
        own = cursor.phrase(own_vocabulary(self.so_far.own_skills))
        found = [each.name for each in own] or cursor.phrase(names("SKILL"))
        if not found:
            raise Refusal(Text("sheet.read.needs-skill", word=self.named(word)))
        skill, failures = _with_kind(found[0], cursor), None
        if word == "failed-lessons":
            failures = self.amount(word, cursor, lambda who: failed_lessons(who).get(skill))
        self.write(SetCareer(self.original.key, skill, failures))

    def _read_skill(self, skill: str, cursor: Cursor) -> None:
        skill = _with_kind(skill, cursor)
        amount = self.amount(skill, cursor, lambda who: rank_of(who, skill))
        if amount.is_relative and skill in BOOK.skills_with_kinds:
            skill = self.character.skill_named(skill)
        self.write(RateSkill(self.original.key, skill, amount))

    def _read_own_skill(self, skill: str, cursor: Cursor) -> None:
        if skill not in self.so_far.skills:
            own_skills.check_name(skill)
            self.doubts += filter(None, [own_skills.doubt_about(skill)])
        elif cursor.small_word("none"):
            self.write(DropSkill(self.original.key, skill))
            return
        self._read_skill(skill, cursor)

    def _read_attribute(self, name: str, cursor: Cursor) -> None:
        key = self.original.key
        group = cursor.peek("GROUP")
        if group and names("ATTRIBUTE").find(group) == name:
            cursor.next()
        if cursor.small_word("modifier"):
            modifier = self._modifier_figure(name, cursor, lambda who: who.modifiers.get(name))
            self.write(RateAttribute(key, name, modifier=modifier))
            return
        score, core = None, None
        gap = cursor.skip("CELL")
        signed = cursor.peek("SIGNED")
        if signed and not gap:
            self._check_is_only_a_modifier(name, signed)
        # `Strength (12)` is a score, since a modifier has a sign.
        if not cursor.peek("GROUP", "SIGNED") or (is_bracketed_figure(cursor) and not self.revising):
            score = self.amount(name, cursor, lambda who: who.scores.get(name))
            most = self.most(name, score, cursor) if name == "Health" else None
            if most:
                score, core = Amount(most), most - score.figure
        change = RateAttribute(key, name, score, self._modifier(name, cursor, in_cells=gap > 0), core)
        if gap > 1 and change.modifier is None:
            raise Refusal(Text("soterion.sheet.empty-cell", name=named(name)))
        self.write(change)

    def _check_is_only_a_modifier(self, name: str, token: Token) -> None:
        who, signed = self.character, whole_number(token)
        typed, where = f"{signed:+}", span(token)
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
        return self.amount(attribute + MODIFIER, cursor, now, signed=True).figure

    def _value(self, trait: str, cursor: Cursor) -> Amount | str | float:
        match trait:
            case "size":
                return self._one_of(trait, cursor.phrase(names("SIZE")), [*map(named_size, BOOK.sizes)])
            case "class":
                return self._one_of(trait, cursor.phrase(classes()), [*map(named_class, BOOK.classes)])
            case "race":
                return _race(cursor)
            case "height":
                return _height(cursor)
        row = TRAITS[trait]
        return self.amount(trait, cursor, lambda who: getattr(who, row.field), signed=row.lowest < 0)

    def _one_of(self, trait: str, found: list[str], known: list[Text]) -> str:
        if not found:
            raise Refusal(Text("soterion.sheet.one-of", name=self.named(trait), choices=choices(known)))
        return found[0]


def _with_kind(skill: str, cursor: Cursor) -> str:
    if skill in BOOK.skills_with_kinds and cursor.peek("GROUP") and not is_bracketed_figure(cursor):
        return read_skill(f"{skill} ({cursor.next()[1:-1]})")
    return skill


def _race(cursor: Cursor) -> str:
    """Takes a race, whose words run up to the next entry."""
    words = [cursor.word()]
    while not cursor.is_at(entries.vocabulary()) and cursor.gap in (" ", "-"):
        scout = cursor.scout()
        if not scout.word() or scout.peek(*VALUES, "GROUP") or ":" in scout.gap or len(words) > 2:
            break
        words.append(cursor.word())
    race = " ".join(words)
    if not 0 < len(race) <= limits.NAME_LENGTH:
        raise Refusal(Text("soterion.sheet.race"))
    return races().find(race) or race.title()


def _height(cursor: Cursor) -> float:
    if token := cursor.take("FEET_INCHES"):
        feet, inches = map(whole_number, re.findall("[0-9]+", token))
        height = feet + inches / 12
    else:
        height = measure(cursor.next()) if cursor.peek("NUMBER") else 0
        if cursor.small_word("feet") and cursor.peek("NUMBER"):
            height += measure(cursor.next()) / 12
            cursor.small_word("inches")
        elif cursor.small_word("inches"):
            height /= 12
        elif cursor.small_word("centimetres"):
            height /= 100 * _METRES_IN_A_FOOT
        elif cursor.small_word("metres"):
            height /= _METRES_IN_A_FOOT
    if not 0.01 <= height <= _TALLEST:
        raise Refusal(Text("soterion.sheet.height"))
    return round(height, 2)
