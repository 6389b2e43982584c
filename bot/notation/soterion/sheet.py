"""Reads and writes Soterion sheets."""

import re
from typing import Any

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.markup import choices
from bot.notation.cursor import Cursor, Lexicon
from bot.notation.sheet import HIGHEST_FIGURE, SheetReader, two_readings, write_sheet
from bot.notation.soterion.roll import read_roll
from bot.notation.soterion.vocabulary import RATINGS, SIZES, VOCABULARY, Kind, Meaning, with_kind
from bot.notation.text import measure, whole_number
from bot.rules.soterion.character import SoterionCharacter
from bot.rules.soterion.data import BOOK

_HIGHEST_RATING = 999
_MOST_SKILLS = 200
_INCHES = ("in", "inch", "inches")
_CLASSES = Lexicon((name, name) for name in BOOK.classes)

# Each sheet word: the field that holds it, and its other spellings.
_WORDS: dict[str, tuple[str, ...]] = {
    "hp": ("pool", "hit points", "health pool"),
    "ar": ("armor", "armor", "armour", "armor rating"),
    "initiative": ("initiative_bonus", "init"),
    "size": ("size",),
    "height": ("height",),
    "race": ("race",),
    "class": ("calling", "guild", "subclass"),
    "level": ("level",),
    "points": ("points", "skill points"),
    "guild-since": ("guild_since",),
    "damage": ("damage",),
    "nonlethal": ("nonlethal",),
    "core": ("core", "core damage"),
}
_TOLL = ("damage", "nonlethal", "core")
_LOWEST = {"hp": 1, "level": 1, "guild-since": 1, "initiative": -_HIGHEST_RATING}


def _attribute_entry(character: SoterionCharacter, name: str) -> str:
    modifier = f"({character.modifiers[name]:+})" if name in character.modifiers else ""
    return " ".join(filter(None, [name, str(character.scores.get(name, "")), modifier]))


def _word_entry(character: SoterionCharacter, word: str) -> str:
    value = getattr(character, _WORDS[word][0])
    return f"{word} {value:g}" if isinstance(value, float) else f"{word} {value}"


def _word_entries(character: SoterionCharacter, words: list[str]) -> list[str]:
    return [_word_entry(character, word) for word in words if getattr(character, _WORDS[word][0])]


def sheet_lines(character: SoterionCharacter) -> list[list[str]]:
    """The attributes, the skills and the other figures."""
    rated = character.scores.keys() | character.modifiers.keys()
    return [
        [_attribute_entry(character, name) for name in BOOK.attributes if name in rated],
        [f"{name} {rank}" for name, rank in sorted(character.skills.items())],
        _word_entries(character, [word for word in _WORDS if word not in _TOLL]),
    ]


def export(character: SoterionCharacter) -> str:
    return write_sheet(character, [*sheet_lines(character), _word_entries(character, list(_TOLL))])


class SoterionSheetReader(SheetReader[SoterionCharacter, Meaning]):
    example = "Strength 12 (+1), Health 14, hp 20, Brawling 4"
    vocabulary = Lexicon(
        [
            *RATINGS,
            *(
                (each, Meaning(Kind.FIGURE, word))
                for word, (_, *also) in _WORDS.items()
                for each in (word, *also)
            ),
        ]
    )

    def has_ratings(self, character: SoterionCharacter) -> bool:
        rated = character.scores or character.modifiers or character.skills
        return bool(rated or character.pool or character.level or character.points or character.armor)

    def check_weapon(self, name: str, words: str) -> None:
        if (skill := read_roll(words).skill) is None:
            raise Refusal("It needs a skill to attack with, as in `Short Blade dmg 1d8`.")
        if (meaning := VOCABULARY.find(name)) and meaning.name != skill:
            raise Refusal(f"`{name}` already begins a roll, so choose another name.")

    def read_entry(self, meaning: Meaning, cursor: Cursor) -> None:
        name, who = meaning.name, self.character
        if meaning.kind is Kind.ATTRIBUTE:
            self._read_attribute(name, cursor)
        elif meaning.kind is Kind.SKILL:
            skill = with_kind(name, cursor)
            if cursor.peek("SIGNED"):
                skill = who.skill_named(skill)
            now = who.skills.get(skill, None if who.partial else who.rank(skill) or 0)
            rank = self.figure(skill, cursor, now, highest=_HIGHEST_RATING)
            self.character = replace(who, skills=who.skills | {skill: rank})
            self.note(skill, f"{skill} {rank}")
            if len(self.character.skills) > _MOST_SKILLS:
                raise Refusal(f"A sheet holds {_MOST_SKILLS} skills.")
        else:
            cursor.skip("CELL")
            self.character = replace(who, **{_WORDS[name][0]: self._value(name, cursor)})
            self.note(name, _word_entry(self.character, name))

    def _read_attribute(self, name: str, cursor: Cursor) -> None:
        who = self.character
        if (group := cursor.peek("GROUP")) and self.vocabulary.find(group) == Meaning(Kind.ATTRIBUTE, name):
            cursor.next()
        if cursor.word("modifier", "mod"):
            now = who.modifiers.get(name, 0)
            modifier: int | None = self.figure(
                f"{name} modifier", cursor, now, -_HIGHEST_RATING, _HIGHEST_RATING
            )
            self.understood.pop(name, None)
        else:
            gap = 0
            while cursor.take("CELL"):
                gap += 1
            if (signed := cursor.peek("SIGNED")) and not gap:
                self._check_is_only_a_modifier(name, whole_number(signed))
            if not cursor.peek("GROUP", "SIGNED"):
                score = self.figure(name, cursor, who.scores.get(name), highest=_HIGHEST_RATING)
                who = replace(who, scores=who.scores | {name: score})
            modifier = self._modifier(name, cursor, in_cells=gap > 0)
            if gap > 1 and modifier is None:
                raise Refusal(
                    f"{name} has an empty cell, so its figure could be the score or the modifier. Nothing was saved."
                )
        self.character = who if modifier is None else replace(who, modifiers=who.modifiers | {name: modifier})
        self.note(name, _attribute_entry(self.character, name))

    def _check_is_only_a_modifier(self, name: str, signed: int) -> None:
        who, typed, as_value = self.character, f"{name} {signed:+}", f"{name} ({signed:+})"
        if self.revising and name in who.scores:
            raise two_readings(typed, f"{name} {who.scores[name] + signed}", as_value)
        if self.revising and who.modifiers.get(name):
            raise two_readings(typed, f"{name} ({who.modifiers[name] + signed:+})", as_value)

    def _modifier(self, name: str, cursor: Cursor, *, in_cells: bool) -> int | None:
        in_next_cell = in_cells and cursor.peek("CELL") is not None
        cursor.skip("CELL")
        if group := cursor.take("GROUP"):
            if not re.fullmatch(r"[-+]? ?[0-9]{1,3}", inside := group[1:-1].strip()):
                raise Refusal(
                    f"{name}'s brackets hold its modifier, as in `{name} 14 (+2)`. Nothing was saved."
                )
            # A spreadsheet may write −1 as (1).
            if in_next_cell and inside.isdigit() and int(inside):
                raise Refusal(
                    f"Is {name}'s modifier +{inside} or -{inside}? Give it a sign. Nothing was saved."
                )
            return whole_number(inside)
        # A spreadsheet drops the plus sign.
        if cursor.peek("SIGNED") or (in_next_cell and cursor.peek("NUMBER")):
            return self.figure(f"{name}'s modifier", cursor, 0, -_HIGHEST_RATING, _HIGHEST_RATING)
        return None

    def _value(self, word: str, cursor: Cursor) -> Any:
        if word in ("size", "class"):
            known = SIZES if word == "size" else _CLASSES
            if not (found := cursor.phrase(known)):
                raise Refusal(f"{word} is one of {choices(known.spellings)}. Nothing was saved.")
            return found[0]
        if word == "race":
            if (race := cursor.take("WORD")) is None or len(race) > limits.NAME_LENGTH:
                raise Refusal("race needs a name, as in `race Adam`. Nothing was saved.")
            return race.capitalize()
        if word == "height":
            return self._height(cursor)
        now = getattr(self.character, _WORDS[word][0])
        return self.figure(word, cursor, now, _LOWEST.get(word, 0), HIGHEST_FIGURE)

    @staticmethod
    def _height(cursor: Cursor) -> float:
        if token := cursor.take("FEET_INCHES"):
            feet, inches = map(whole_number, re.findall("[0-9]+", token))
            height = feet + inches / 12
        else:
            height = measure(token) if (token := cursor.take("NUMBER")) else 0
            if cursor.word("ft", "feet", "foot") and (token := cursor.take("NUMBER")):
                height += measure(token) / 12
                cursor.word(*_INCHES)
            elif cursor.word(*_INCHES):
                height /= 12
        if not 0.01 <= height <= _HIGHEST_RATING:
            raise Refusal("height is in feet, as in `height 5.5` or `height 5'6\"`. Nothing was saved.")
        return round(height, 2)
