"""Reads and writes d10 sheets."""

from msgspec.structs import asdict, replace

from bot import limits
from bot.errors import Refusal
from bot.notation.cells import VALUES
from bot.notation.cursor import Cursor, Lexicon
from bot.notation.d10.check import read_check
from bot.notation.d10.vocabulary import (
    EVERY_SPECIALTY,
    RATING_WORDS,
    SPECIALTIES,
    VOCABULARY,
    Kind,
    Meaning,
    specialty_names,
    spelled,
)
from bot.notation.sheet import SheetReader, write_sheet
from bot.notation.text import nearest
from bot.rules.d10.character import D10Character
from bot.rules.d10.data import ALL_SPECIALTIES, BOOK
from bot.rules.d10.wounds import KINDS

_HIGHEST_ATTRIBUTE = 999
_GIFTS = ("climb-speed", "spider-climb")
_SHEET_WORDS = {
    **RATING_WORDS,
    "health": ("生命值", "生命", "生命值上限"),
    "willpower": ("意志力", "意志", "意志值"),
    "armor": ("armour",),
    "natural": ("natural-armor",),
    "defense": ("defence", "防御"),
    **dict.fromkeys(("shield", "dodge", "cover", "dr", "fatigue", *_GIFTS, *KINDS, "willpower-spent"), ()),
}
_EVERY = Lexicon((spelling, ALL_SPECIALTIES) for spelling in ("all", *EVERY_SPECIALTY))


def own_specialties(character: D10Character) -> tuple[str, ...]:
    """The ones on this sheet that the book doesn't list."""
    held = (name for names in character.specialties.values() for name in names)
    return tuple([name for name in held if name not in BOOK.specialties and name != ALL_SPECIALTIES])


def skill_entry(character: D10Character, skill: str) -> str:
    held = character.specialties.get(skill)
    return f"{skill} {character.rating(skill)}" + (f" ({', '.join(held)})" if held else "")


def sheet_lines(character: D10Character) -> list[list[str]]:
    """The Attributes, the Skills and the other ratings, each in the book's order."""
    ratings = character.ratings
    return [
        [f"{name} {ratings[name]}" for name in BOOK.attributes if name in ratings],
        [
            skill_entry(character, name)
            for name in BOOK.skills
            if name in ratings or character.specialties.get(name)
        ],
        [f"{name} {ratings[name]}" for name in _SHEET_WORDS if name in ratings],
    ]


def export(character: D10Character) -> str:
    toll = asdict(character.wounds) | {"willpower-spent": character.willpower_spent}
    return write_sheet(character, [*sheet_lines(character), [f"{word} {n}" for word, n in toll.items() if n]])


class D10SheetReader(SheetReader[D10Character, Meaning]):
    example = "STR 3, DEX 4, Athletics 3 (Climbing)"
    vocabulary = Lexicon(
        [
            *spelled(Kind.ATTRIBUTE),
            *spelled(Kind.SKILL),
            *spelled(Kind.SPECIALTY),
            *((each, Meaning(Kind.SPECIALTY, ALL_SPECIALTIES)) for each in EVERY_SPECIALTY),
            *(
                (each, Meaning(Kind.RATING, name))
                for name, also in _SHEET_WORDS.items()
                for each in (name, *also)
            ),
        ]
    )

    _last_skill: str | None = None

    def has_ratings(self, character: D10Character) -> bool:
        return bool(character.ratings)

    def choose(self, meanings: list[Meaning], cursor: Cursor) -> Meaning:
        # 隐藏 and 弓箭 are Skills, and then their own Specialties.
        return meanings[-1] if meanings[0].name == self._last_skill else meanings[0]

    def check_weapon(self, name: str, words: str) -> None:
        meaning = VOCABULARY.find(name)
        if meaning and meaning.kind in (Kind.ATTRIBUTE, Kind.SKILL, Kind.TASK):
            raise Refusal(f"`{name}` already begins a roll, so choose another name.")
        if read_check(words, own_specialties(self.character)).weapon is None:
            raise Refusal("It needs a Specialty to attack with, as in `Blade(Longswords) weapon 2`.")

    def read_entry(self, meaning: Meaning, cursor: Cursor) -> None:
        name = meaning.name
        self._skip_other_name(meaning, cursor)
        if meaning.kind is Kind.SKILL:
            self._read_skill(name, cursor)
        elif meaning.kind is Kind.SPECIALTY:
            self._hold(self._skill_of(name), [name])
        elif meaning.kind is Kind.ATTRIBUTE:
            self._rate(name, self.figure(name, cursor, self._now(name), highest=_HIGHEST_ATTRIBUTE))
        elif name in _GIFTS and not self._figure_follows(cursor):
            self._rate(name, 0 if cursor.word("no", "false") else int(cursor.word("yes", "true") or True))
        else:
            self._rate(name, self.figure(name, cursor, self._now(name), lowest=1 if name == "health" else 0))

    def _now(self, name: str) -> int | None:
        who = self.character
        worked_out = {
            **asdict(who.wounds),
            "willpower-spent": who.willpower_spent,
            "health": who.boxes,
            "willpower": who.most_willpower,
            "speed": who.speed,
            "size": who.size,
            "specialty-bonus": who.specialty_bonus,
        }
        unknown = name in BOOK.attributes or name == "defense" or (who.partial and name in BOOK.skills)
        return worked_out.get(name, who.ratings.get(name, None if unknown else 0))

    def _skip_other_name(self, meaning: Meaning, cursor: Cursor) -> None:
        """`Strength (STR) 3` and `力量 STR 3` name one rating twice."""
        start = cursor.position
        group = cursor.take("GROUP")
        if (
            self.vocabulary.find(group) if group else next(iter(cursor.phrase(self.vocabulary)), None)
        ) != meaning:
            cursor.position = start

    @staticmethod
    def _figure_follows(cursor: Cursor) -> bool:
        cursor.skip("CELL")
        return cursor.peek(*VALUES) is not None

    def _rate(self, name: str, value: int) -> None:
        self.note(name, f"{name} {value}")
        who = self.character
        if name in KINDS:
            self.character = replace(who, wounds=replace(who.wounds, **{name: value}))
        elif name == "willpower-spent":
            self.character = replace(who, willpower_spent=value)
        else:
            self.character = replace(who, ratings=who.ratings | {name: value})

    def _read_skill(self, skill: str, cursor: Cursor) -> None:
        self._last_skill = skill
        group = cursor.take("GROUP")
        if not (group and skill in self.character.ratings) or self._figure_follows(cursor):
            self._rate(skill, self.figure(skill, cursor, self._now(skill), highest=BOOK.highest_rank))
        cursor.skip("CELL")
        if group := group or cursor.take("GROUP"):
            self._hold(skill, [name for name, _ in specialty_names(group)])

    def _skill_of(self, specialty: str) -> str:
        skills = tuple(BOOK.skills) if specialty == ALL_SPECIALTIES else BOOK.specialties[specialty].skills
        if self._last_skill in skills:
            return self._last_skill
        if len(skills) > 1:
            raise Refusal(f"Say which Skill {specialty} is for, as in `{skills[0]} 3 ({specialty})`.")
        return skills[0]

    def _hold(self, skill: str, typed: list[str]) -> None:
        """Add Specialties. `none` first clears the Skill's old ones."""
        held = {name.casefold(): name for name in self.character.specialties.get(skill, ())}
        for name in typed:
            if name.casefold() == "none":
                held.clear()
                continue
            if len(name) > limits.NAME_LENGTH or name.strip("+- ").isdigit() or set(name) & set("()[]"):
                raise Refusal(f"{skill}'s brackets hold Specialties with short names, such as `(Climbing)`.")
            listed = SPECIALTIES.find(name) or _EVERY.find(name)
            if not listed and (near := nearest(name, SPECIALTIES.spellings, 80)):
                self.doubts.append(f"{name} is saved as a Specialty of your own. The book's is {near[0]}.")
            held.setdefault((listed or name).casefold(), listed or name)
        specialties = self.character.specialties | {skill: tuple(held.values())}
        if sum(map(len, specialties.values())) > limits.SPECIALTIES:
            raise Refusal(f"A sheet holds {limits.SPECIALTIES} Specialties.")
        self.character = replace(self.character, specialties={k: v for k, v in specialties.items() if v})
        self.understood[skill] = self.with_old_figure(skill, skill_entry(self.character, skill))
