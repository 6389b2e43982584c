"""Reads the entries of a d10 sheet."""

from typing import ClassVar

from msgspec.structs import replace

from bot import limits
from bot.games.d10.rules.book import ALL_SPECIALTIES, BOOK, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.wounds import KINDS
from bot.games.d10.sheet import entries
from bot.games.d10.syntax import D10Notation, declare
from bot.games.d10.syntax.brackets import bracketed
from bot.games.d10.syntax.vocabulary import names
from bot.notation.folding import whole_number
from bot.notation.phrases import Lexicon
from bot.notation.postlexer import Meaning
from bot.notation.suggestions import nearest
from bot.sheet_text.cursor import SMALL_WORDS, VALUES, Cursor
from bot.sheet_text.reader import SheetReader
from bot.text import Phrase, Refusal, Text

_HIGHEST_ATTRIBUTE = 999
_GIFTS = ("climb-speed", "spider-climb")


class D10Reader(SheetReader[D10Character]):
    example = Text("d10.sheet.example")
    maximums: ClassVar[dict[str, Text]] = {
        "health": Text("sheet.read.wounds-instead"),
        "willpower": Text("d10.sheet.spend-instead"),
    }

    _last_skill: str | None = None

    @property
    def vocabulary(self) -> Lexicon[Meaning]:
        return entries.vocabulary()

    def named(self, rating: str) -> Phrase:
        return entries.rating_name(rating)

    def has_ratings(self, character: D10Character) -> bool:
        return bool(character.ratings)

    def check_weapon(self, name: str, words: str) -> None:
        if names("ATTRIBUTE", "SKILL", "TASK").find(name):
            raise Refusal(Text("sheet.read.name-begins-roll", name=name))
        attack = D10Notation(self.character.own_specialties).read(words)
        if attack.opponent or declare(attack.check).weapon is None:
            raise Refusal(Text("d10.sheet.weapon-needs"))

    def read_entry(self, meanings: list[Meaning], cursor: Cursor) -> None:
        # 隐藏 and 弓箭 are Skills, and then their own Specialties.
        meaning = meanings[-1] if meanings[0].name == self._last_skill else meanings[0]
        kind, name, _ = meaning
        self._skip_other_name(meaning, cursor)
        if name in entries.shapes():
            entries.shapes()[name].read(self, name, cursor)
        elif name in BOOK.branching_skills and _hyphen_follows(cursor):
            self._read_sub_skill(name, cursor)
        elif kind == "SKILL":
            self._read_skill(name, cursor)
        elif kind == "SPECIALTY":
            self._hold(self._skill_of(name), [name])
        elif kind == "ATTRIBUTE":
            self._read_attribute(name, cursor)
        elif name in _GIFTS and not _figure_follows(cursor):
            self._rate(name, int(cursor.small_word("yes") or not cursor.small_word("no")))
        else:
            self._rate(name, self.figure(name, cursor, self._now(name), lowest=1 if name == "health" else 0))

    def _now(self, name: str) -> int | None:
        who = self.character
        worked_out = {
            **entries.toll(who),
            "health": who.boxes,
            "willpower": who.most_willpower,
            "speed": who.usual_speed,
            "initiative": who.ratings.get("initiative"),
            "size": who.size,
            "specialty-bonus": who.specialty_bonus,
        }
        unknown = name in BOOK.attributes or name == "defense" or (who.partial and name in BOOK.skills)
        return worked_out.get(name, who.ratings.get(name, None if unknown else 0))

    def _skip_other_name(self, meaning: Meaning, cursor: Cursor) -> None:
        """`Strength (STR) 3` and `力量 STR 3` name one rating twice."""
        start = cursor.position
        group = cursor.take("GROUP")
        found = [self.vocabulary.find(group)] if group else cursor.phrase(self.vocabulary)[:1]
        if meaning not in found:
            cursor.position = start

    def _rate(self, name: str, value: int) -> None:
        self.note(name, self.entry(name, value))
        who = self.character
        if name in KINDS:
            self.character = replace(who, wounds=replace(who.wounds, **{name: value}))
        elif name == "willpower-spent":
            self.character = replace(who, willpower_spent=value)
        else:
            self.character = replace(who, ratings=who.ratings | {name: value})

    def _read_attribute(self, name: str, cursor: Cursor) -> None:
        """`STR 4+2` is a base and its bonus. `STR+1` raises the base, and `STR 5` leaves no bonus."""
        who, is_change = self.character, self.revising and cursor.peek("SIGNED") is not None
        kept = who.boosts.get(name, 0) if is_change else 0
        now = self._now(name)
        base = self.figure(name, cursor, None if now is None else now - kept, highest=_HIGHEST_ATTRIBUTE)
        has_boost = (cursor.peek("SIGNED") or "").startswith("+")
        boost = whole_number(cursor.next()) if has_boost else kept
        if base + boost > _HIGHEST_ATTRIBUTE:
            raise Refusal(Text("d10.standing.too-high", name=named(name), most=_HIGHEST_ATTRIBUTE))
        boosts = {each: points for each, points in (who.boosts | {name: boost}).items() if points}
        self.character = replace(who, ratings=who.ratings | {name: base + boost}, boosts=boosts)
        self.note(name, self.entry(name, entries.score(self.character, name)))

    def _read_sub_skill(self, skill: str, cursor: Cursor) -> None:
        """A rank of 0 removes it."""
        who, start = self.character, cursor.position
        cursor.skip("WORD")
        typed = self._specialty(skill, cursor.typed(start, cursor.position))
        ranks = who.sub_skills(skill)
        held = {name.casefold(): name for name in ranks}
        name = names("SPECIALTY").find(typed) or held.get(typed.casefold(), typed)
        rank = self.figure(skill, cursor, ranks.get(name, 0), highest=BOOK.highest_rank)
        if rank and len(ranks | {name: rank}) > limits.SPECIALTIES:
            raise Refusal(Text("d10.sheet.many-specialties", most=limits.SPECIALTIES))
        self.note(key := f"{skill}-{name}", entries.sub_skill(skill, name, rank))
        ratings = {each: value for each, value in (who.ratings | {key: rank}).items() if value or each != key}
        self.character = replace(who, ratings=ratings)

    def _read_skill(self, skill: str, cursor: Cursor) -> None:
        self._last_skill = skill
        group = cursor.take("GROUP")
        if not (group and skill in self.character.ratings) or _figure_follows(cursor):
            self._rate(skill, self.figure(skill, cursor, self._now(skill), highest=BOOK.highest_rank))
        cursor.skip("CELL")
        if group := group or cursor.take("GROUP"):
            self._hold(skill, [name for name, _ in bracketed(group)])

    def _skill_of(self, specialty: str) -> str:
        skills = tuple(BOOK.skills) if specialty == ALL_SPECIALTIES else BOOK.specialties[specialty].skills
        if self._last_skill in skills:
            return self._last_skill
        if len(skills) > 1:
            raise Refusal(Text("d10.sheet.which-skill", specialty=named(specialty), skill=named(skills[0])))
        return skills[0]

    def _hold(self, skill: str, typed: list[str]) -> None:
        """Add Specialties. `none` first clears the Skill's old ones."""
        held = {name.casefold(): name for name in self.character.specialties.get(skill, ())}
        for name in typed:
            if SMALL_WORDS["none"].find(name):
                held.clear()
            else:
                specialty = self._specialty(skill, name)
                held.setdefault(specialty.casefold(), specialty)
        specialties = self.character.specialties | {skill: tuple(held.values())}
        if sum(map(len, specialties.values())) > limits.SPECIALTIES:
            raise Refusal(Text("d10.sheet.many-specialties", most=limits.SPECIALTIES))
        self.character = replace(self.character, specialties={k: v for k, v in specialties.items() if v})
        self.understood[skill] = self.entry(skill, entries.rank(self.character, skill))

    def _specialty(self, skill: str, name: str) -> str:
        if len(name) > limits.NAME_LENGTH or name.strip("+- ").isdigit() or set(name) & set("()[]"):
            raise Refusal(Text("d10.sheet.brackets", skill=named(skill)))
        if SMALL_WORDS["all"].find(name) or self.vocabulary.find(name) == entries.EVERY_SPECIALTY:
            return ALL_SPECIALTIES
        listed = names("SPECIALTY")
        if not listed.find(name) and (near := nearest(name, listed.spellings, 80)):
            self.doubts.append(Text("d10.sheet.own-specialty", name=name, listed=near[0]))
        return name


def _hyphen_follows(cursor: Cursor) -> bool:
    word = cursor.peek("WORD")
    return (
        word is not None and cursor.text[cursor.tokens[cursor.position - 1].end_pos : word.start_pos] == "-"
    )


def _figure_follows(cursor: Cursor) -> bool:
    cursor.skip("CELL")
    return cursor.peek(*VALUES) is not None
