"""Reads the entries of a d10 sheet."""

import re
from typing import ClassVar

from lark import Token
from msgspec.structs import asdict, replace

from bot import limits
from bot.dice.terms import total
from bot.features.health.amounts import read_kinds
from bot.games.d10.combat.health import HEALTH
from bot.games.d10.rules.book import ALL_SPECIALTIES, BOOK, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.wounds import KINDS, Wounds
from bot.games.d10.sheet import entries
from bot.games.d10.sheet.natural_weapons import as_weapon_entries
from bot.games.d10.syntax import D10Notation, declare, ways_to_attack
from bot.games.d10.syntax.brackets import bracketed
from bot.games.d10.syntax.vocabulary import names
from bot.notation.folding import whole_number
from bot.notation.phrases import Lexicon
from bot.notation.postlexer import Meaning, span
from bot.sheet_text.cursor import SMALL_WORDS, Cursor
from bot.sheet_text.questions import Fix, Question
from bot.sheet_text.reader import SheetReader, is_bracketed_figure, out_of_range
from bot.text import Phrase, Refusal, Text, choices

_HIGHEST_ATTRIBUTE = 999
_WOUND_LETTERS = Lexicon(zip("BLA", KINDS, strict=True))


class D10Reader(SheetReader[D10Character]):
    example = Text("d10.sheet.example")
    maximums: ClassVar[dict[str, Text]] = {
        "health": Text("sheet.read.wounds-instead"),
        "willpower": Text("d10.sheet.spend-instead"),
    }
    summable = BOOK.attributes

    def __init__(self, character: D10Character) -> None:
        super().__init__(character)
        self._last_skill: str | None = None
        self._worked_out: set[str] = set()
        """Figures that a card derives. They are kept only where they differ from the rules' own."""
        self._boxes_lost: int | None = None
        self._old_wounds = character.wounds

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
        declared = declare(attack.check)
        if attack.opponent or not (declared.weapon or "power" in declared.figures):
            ways = (declared.skill and ways_to_attack(declared.skill)) or [Text("d10.attack.example")]
            raise Refusal(Text("d10.attack.needs-specialty", ways=choices(ways)))

    def check_damage(self, amount: str) -> None:
        read_kinds(amount, HEALTH)

    def restated(self, line: str, folded: str) -> str:
        return as_weapon_entries(line, folded)

    def slips(self, typed: str) -> list[str]:
        return ["health"] if typed.casefold() in ("hp", "hit points") else []

    def read_blank(self, meaning: Meaning) -> None:
        who, (kind, skill, _) = self.character, meaning
        if kind == "SKILL":
            self._last_skill = skill
            if skill not in self.understood and (who.partial or who.rating(skill)):
                self._rate(skill, 0)

    def finish(self) -> None:
        who = self.character
        for name in self._worked_out & who.ratings.keys():
            derived = replace(who, ratings={k: v for k, v in who.ratings.items() if k != name})
            if _derived(derived).get(name) == who.ratings[name]:
                who = derived
        if (lost := self._boxes_lost) is not None and lost != who.wounds.total:
            who = replace(who, wounds=Wounds(lethal=lost))
            self.doubts += [Text("d10.sheet.taken-as-lethal", count=lost)] if lost else []
        for kind, boxes in asdict(who.wounds).items():
            if boxes != getattr(self._old_wounds, kind):
                self.understood.setdefault(kind, self.entry(kind, boxes))
        self.character = who
        super().finish()

    def read_entry(self, meanings: list[Meaning], cursor: Cursor) -> None:
        # 隐藏 and 弓箭 are Skills, and then their own Specialties.
        meaning = meanings[-1] if meanings[0].name == self._last_skill else meanings[0]
        kind, name, _ = meaning
        self._skip_other_name(meaning, cursor)
        if cursor.gap.count("=") > 1 or cursor.scout().small_word("base"):
            self._worked_out.add(name)
        if name in entries.shapes():
            entries.shapes()[name].read(self, name, cursor)
        elif name in BOOK.branching_skills and cursor.peek("WORD") and cursor.gap == "-":
            self._read_sub_skill(name, cursor)
        elif kind == "SKILL":
            self._read_skill(name, cursor)
        elif kind == "SPECIALTY":
            self._hold(self._skill_of(name), [(name, True)])
        elif kind == "ATTRIBUTE":
            self._read_attribute(name, cursor)
        elif name in ("health", "willpower"):
            self._read_track(name, cursor)
        elif name == "initiative" and (bonus := _after_initiative_die(cursor)) is not None:
            self._worked_out.add(name)
            self._rate(name, bonus)
        elif name in entries.GIFTS and not cursor.at_figure:
            cursor.skip("CELL")
            self._rate(name, int(cursor.small_word("yes") or not cursor.small_word("no")))
        else:
            self._rate(name, self.figure(name, cursor, self._now(name)))
            if name == "speed" and cursor.small_word("feet"):
                raise Refusal(Text("d10.sheet.speed-in-metres"))

    def _now(self, name: str) -> int | None:
        who = self.character
        worked_out = entries.toll(who) | _derived(who)
        unknown = name in BOOK.attributes or name == "defense" or (who.partial and name in BOOK.skills)
        return worked_out.get(name, who.ratings.get(name, None if unknown else 0))

    def _read_attribute(self, name: str, cursor: Cursor) -> None:
        """`STR 4+2` is a base and a bonus, and `STR+1` changes the base."""
        who, scout = self.character, cursor.scout()
        scout.skip("CELL")
        bonus = who.boosts.get(name, 0) if scout.peek("SIGNED") and self.revising else 0
        score = self.figure(name, cursor, self._now(name), lowest=0, highest=_HIGHEST_ATTRIBUTE)
        if token := cursor.take("SIGNED"):
            score += (added := whole_number(token))
            bonus += added
        if not max(0, bonus) <= score <= _HIGHEST_ATTRIBUTE:
            raise out_of_range(named(name), score, max(0, bonus), _HIGHEST_ATTRIBUTE)
        # A card notes the legend beside the score, from which it follows.
        if cursor.small_word("legend"):
            cursor.take("GROUP", "NUMBER")
        boosts = {each: boost for each, boost in (who.boosts | {name: bonus}).items() if boost}
        self.character = replace(who, ratings=who.ratings | {name: score}, boosts=boosts)
        self.note(name, self.entry(name, score if not token else entries.score(self.character, name)))

    def _read_track(self, name: str, cursor: Cursor) -> None:
        """The most that they can have, or with what is left: `5/8`, or `5 intact +1B +2L`."""
        left = self.figure(name, cursor, self._now(name))
        if (most := self.most(name, left, cursor)) is not None:
            self._worked_out.add(name)
            if name == "health":
                self._boxes_lost = most - left
            else:
                self._rate("willpower-spent", most - left)
        elif name == "health" and cursor.small_word("intact"):
            self._worked_out.add(name)
            most = left + self._read_wounds(cursor)
        if name == "health" and not (most or left):
            raise out_of_range(self.named(name), 0, 1, limits.HIGHEST_FIGURE)
        self._rate(name, most or left)

    def _read_wounds(self, cursor: Cursor) -> int:
        scout, wounds = cursor.scout(), dict.fromkeys(KINDS, 0)
        while (boxes := scout.take("SIGNED")) and (kind := scout.phrase(_WOUND_LETTERS)):
            wounds[kind[0]], cursor.position = abs(whole_number(boxes)), scout.position
        self.character = replace(self.character, wounds=Wounds(**wounds))
        return sum(wounds.values())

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
        cursor.skip("CELL")
        group = None if is_bracketed_figure(cursor) else cursor.take("GROUP")
        if not group or cursor.at_figure:
            self._rate(skill, self.figure(skill, cursor, self._now(skill), highest=BOOK.highest_rank))
        elif skill not in self.character.ratings:
            if self.revising and self.character.partial:
                raise Refusal(Text("sheet.read.needs-number", name=named(skill)))
            if any(bracketed(group)):
                self._rate(skill, 0)
        scout = cursor.scout()
        scout.skip("CELL")
        if not group and (group := scout.take("GROUP")):
            cursor.position = scout.position
        if group and (held := [*bracketed(group)]):
            self._hold(skill, held, group)

    def _skill_of(self, specialty: str) -> str:
        skills = tuple(BOOK.skills) if specialty == ALL_SPECIALTIES else BOOK.specialties[specialty].skills
        if self._last_skill in skills:
            return self._last_skill
        if len(skills) > 1:
            raise Refusal(Text("d10.sheet.which-skill", specialty=named(specialty), skill=named(skills[0])))
        return skills[0]

    def _hold(self, skill: str, typed: list[tuple[str, bool]], group: Token | None = None) -> None:
        """Add Specialties. `none` first clears the Skill's old ones."""
        held = {name.casefold(): name for name in self.character.specialties.get(skill, ())}
        for name, is_quoted in typed:
            if SMALL_WORDS["none"].find(name) and not is_quoted:
                held.clear()
            else:
                specialty = self._specialty(skill, name)
                if group and not is_quoted and specialty.casefold() not in held:
                    self._check_spelling(skill, specialty, group)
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
        return name

    def _check_spelling(self, skill: str, name: str, group: Token) -> None:
        """A wrong name would halve the rank. Quotes mark a Specialty of their own."""
        if near := entries.listed_near(skill, name):
            at = span(group)[0] + group.find(name)
            where = at, at + len(name)
            own = Fix(where, f'"{name}"', Text("d10.sheet.keep-own", name=name))
            fixes = [*(Fix(where, each) for each in near), own] if name in group else []
            sentence = Text("d10.sheet.near-specialty", name=name, listed=choices(near))
            self.problems.append((Question(sentence, fixes, is_slip=bool(fixes)), None))


def _after_initiative_die(cursor: Cursor) -> int | None:
    """Takes a card's `1d10+6`, and gives the 6."""
    scout = cursor.scout()
    scout.skip("CELL")
    if not (found := re.fullmatch(r"1?[dD]10 ?\+ ?([0-9]{1,3})", scout.take("DICE") or "")):
        return None
    cursor.position = scout.position
    return int(found[1])


def _derived(who: D10Character) -> dict[str, int | None]:
    return {
        "health": who.boxes,
        "willpower": who.most_willpower,
        "speed": who.usual_speed,
        "size": who.size,
        "specialty-bonus": who.specialty_bonus,
        "initiative": total(who.initiative),
    }
