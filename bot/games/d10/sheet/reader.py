"""Reads the entries of a d10 sheet."""

import re
from collections.abc import Hashable
from typing import Any, ClassVar

from msgspec.structs import replace

from bot.dice import Plain, read_rolls
from bot.dice.terms import Term, nonzero
from bot.features.health import read_kinds
from bot.games.d10.combat.health import HEALTH
from bot.games.d10.rules import pool
from bot.games.d10.rules.book import BOOK, WORDS, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Check
from bot.games.d10.rules.combat.attack import raised_damage
from bot.games.d10.rules.combat.combat_book import COMBAT
from bot.games.d10.rules.figures import TOTALS, by_the_rules
from bot.games.d10.rules.keywords import ARMOR_KEYWORDS
from bot.games.d10.rules.wounds import KINDS
from bot.games.d10.sheet import entries, ratings, skills
from bot.games.d10.sheet.changes import (
    NullAttribute,
    Rate,
    RateAttribute,
    Settle,
    figure_of,
)
from bot.games.d10.sheet.layouts import fragments, sections, titles
from bot.games.d10.syntax import D10Notation, declare, ways_to_attack
from bot.games.d10.syntax.lexer import ends_in_prerequisites, further_prerequisites
from bot.games.d10.syntax.vocabulary import names
from bot.model.changes import CharacterChange
from bot.model.sources import Use, UseKind
from bot.notation.lexicon import Lexicon, is_chinese, spelled_like, translations
from bot.notation.normalize import whole_number
from bot.notation.postlexer import Meaning, span
from bot.sheet_text.amounts import is_bracketed_figure, take_amount, take_most, take_outright
from bot.sheet_text.changes import Amount
from bot.sheet_text.cursor import SMALL_WORDS, Cursor
from bot.sheet_text.passages import Layout
from bot.sheet_text.questions import Fix, Question
from bot.sheet_text.reader import SheetReader, named_in
from bot.text import Phrase, Refusal, Text, choices

_WOUND_LETTERS = Lexicon(zip("BLA", KINDS, strict=True))
# `[封闭2]`
_KEYWORD_WITH_FIGURE = re.compile(r"\[ ?(?P<name>[^0-9]+?) ?[0-9]{1,6} ?\]")
_PLAINLY_DEFENSE = ("armor", "natural", "shield", "dodge", "cover", "deflection", "speed-defense")


class D10Reader(SheetReader[D10Character]):
    example = Text("d10.sheet.example")
    maximums: ClassVar[dict[str, Text]] = {
        "health": Text("sheet.read.wounds-instead"),
    }
    summable = BOOK.attributes
    weapon_words = tuple(
        spelling
        for name, row in WORDS.items()
        if row.attack
        for spelling in (*translations(named(name)), *row.aliases)
    )

    def __init__(self, character: D10Character) -> None:
        super().__init__(character)
        self._last_skill: str | None = None
        """The Skill that a bare Specialty belongs to."""
        self._worked_out: set[str] = set()
        """The totals that a card derives from its other figures."""
        self._boxes_lost: int | None = None
        """The 3 of `health 5/8`."""
        self._blank_skills: list[str] = []
        self._base_defense: int | None = None
        self._size_word = ""
        self._is_laid_out = False

    def situation(self, text: str) -> Hashable:
        return super().situation(text), named_in(text, self.original.own_specialties)

    @property
    def vocabulary(self) -> Lexicon[Meaning]:
        return entries.vocabulary()

    @property
    def notation(self) -> D10Notation:
        return D10Notation(self.so_far.own_specialties)

    def named(self, rating: str) -> Phrase:
        return ratings.rating_name(rating)

    def has_ratings(self, character: D10Character) -> bool:
        return bool(character.ratings or character.stated)

    def check_weapon(self, name: str, words: str) -> None:
        if names("ATTRIBUTE", "SKILL", "TASK").find(name):
            raise Refusal(Text("sheet.read.name-begins-roll", name=name))
        attack = self.notation.read(words)
        declared = declare(attack.check)
        if attack.opponent or not (declared.weapon or "power" in declared.figures):
            ways = ways_to_attack(declared.skill) if declared.skill else []
            raise Refusal(
                Text("d10.attack.needs-specialty", ways=choices(ways or [Text("d10.attack.example")]))
            )
        if declared.task_name or declared.figures.keys() & {"dc", "harder", "easier"}:
            raise Refusal(Text("d10.attack.takes-no-dc", example=Text("d10.attack.example")))

    def check_fits(self, use: Use) -> None:
        if use.kind not in (UseKind.ATTACK, UseKind.ROLL):
            return
        who = self.so_far
        for roll in read_rolls(use.words, self.notation).each:
            declared = None if isinstance(roll, Plain) else declare(roll.check)
            # A sheet that lacks the Skill as yet will be asked for it, and for its Specialties.
            if declared and declared.skill and who.knows(declared.skill):
                pool.check_own_specialties(declared, declared.skill, who)

    def adopted(self, use: Use, giver: D10Character) -> tuple[Use, list[CharacterChange[Any]]]:
        """Put the giver's own Specialties in quotes, so that this sheet needn't have them."""
        if use.kind not in (UseKind.ATTACK, UseKind.ROLL):
            return use, []
        held = {name.casefold() for name in self.so_far.own_specialties}
        words = use.words
        for name in giver.own_specialties:
            if name.casefold() not in held:
                in_brackets = rf"(?<=[(,]) ?({re.escape(name)}) ?(?=[,)])"
                words = re.sub(in_brackets, r'"\1"', words, flags=re.IGNORECASE)
        return replace(use, words=words), []

    def check_damage(self, amount: str) -> None:
        read_kinds(amount, HEALTH)

    def is_attack(self, words: str) -> bool:
        try:
            return declare(self.notation.read(words).check).weapon is not None
        except Refusal:
            return False

    def attack_check(self, who: D10Character, words: str) -> Check | None:
        """Return an attack's check before any Defense, or None if the sheet lacks a rating for it."""
        try:
            declared = declare(D10Notation(who.own_specialties).read(words).check)
            weapon = Term(named("weapon"), declared.figures.get("weapon", 0))
            return pool.build(declared, who, {}, nonzero(weapon, *raised_damage(declared, who)))
        except Refusal:
            return None

    def attack_dice(self, who: D10Character, words: str) -> int | None:
        check = self.attack_check(who, words)
        return check.pool if check else None

    @classmethod
    def is_laid_out(cls, text: str) -> bool:
        return sections.is_laid_out(text)

    @classmethod
    def blocks_in(cls, text: str) -> list[tuple[str, int]]:
        return titles.blocks_in(text)

    def layout(self, text: str) -> Layout | None:
        layout = sections.layout_of(self, text)
        self._is_laid_out = layout is not None
        return layout

    def restated(self, line: str) -> str:
        return fragments.with_fragments_restated(self, line)

    def slips(self, typed: str) -> list[str]:
        return ["health"] if typed.casefold() in ("hp", "hit points") else []

    def read_blank(self, meaning: Meaning) -> None:
        kind, skill, _ = meaning
        if kind == "SKILL":
            self._last_skill = skill
            self._blank_skills.append(skill)

    def finish(self) -> None:
        for skill in self._blank_skills:
            needs_a_zero = self._character.partial or self._character.ratings.get(skill)
            if needs_a_zero and skill not in self.understood:
                self._rate(skill, 0)
        is_another_size = self._size_word and not SMALL_WORDS["medium"].find(self._size_word)
        if is_another_size and "size" not in self.understood:
            self.doubts.append(Text("d10.layout.size-word", word=self._size_word))
        super().finish()
        self._settle()

    def _settle(self) -> None:
        """Fit the totals, wounds and Willpower to the finished sheet, and report any toll that this changes."""
        unsettled = self._character
        settle = Settle(
            unsettled.key, tuple(sorted(self._worked_out)), self._boxes_lost, self._stated_totals()
        )
        gained = self._willpower_gained(settle.apply(unsettled))
        settled = self.close_with(replace(settle, willpower_gained=gained))
        if self._boxes_lost and self._boxes_lost != unsettled.wounds.total:
            self.doubts.append(Text("d10.sheet.taken-as-lethal", count=self._boxes_lost))
        before = ratings.toll(unsettled)
        for name, figure in ratings.toll(settled).items():
            if figure != before[name]:
                self.understood[name] = self.named(name), " ", figure

    def _stated_totals(self) -> dict[str, int]:
        """Return the totals that the text gave outright. A base Defense gives that total too."""
        totals = {}
        for entry in self._entries:
            if isinstance(entry, Rate) and entry.name in TOTALS and not entry.amount.is_relative:
                totals[entry.name] = entry.amount.figure
        if "defense" in totals:
            self._check_defense(totals["defense"])
        elif self._base_defense is not None:
            other_parts = self._defense_by_its_parts() - (self._usual_base() or 0)
            totals["defense"] = self._base_defense + other_parts
        return totals

    def _usual_base(self) -> int | None:
        return by_the_rules("defense", self._character.lasting.figures.ratings)

    def _defense_by_its_parts(self) -> int:
        who = self._character
        return replace(who, stated=who.stated | {"defense": 0}).usual_total("defense") or 0

    def _check_defense(self, stated: int) -> None:
        has_parts = self._is_laid_out or not self.understood.keys().isdisjoint(COMBAT.on_sheets)
        parts = self._defense_by_its_parts()
        if has_parts and self._usual_base() is not None and parts != stated and not self.is_export:
            self.doubts.append(
                Text("draft.total-wins", name=self.named("defense"), total=stated, parts=parts)
            )

    def _check_sum(self, name: str, cursor: Cursor) -> None:
        """Warn if the working of `先攻=敏捷(4)+沉着(2)=6`, which stands in the gap, doesn't give its total."""
        if name not in TOTALS or cursor.gap.count("=") < 2:
            return
        stated = cursor.peek("NUMBER")
        parts = sum(map(int, re.findall("[0-9]{1,6}", cursor.gap)))
        if stated and str(parts) != stated and not re.search("[-*/]", cursor.gap):
            self.doubts.append(
                Text("draft.total-wins", name=self.named(name), total=str(stated), parts=parts)
            )

    def _check_is_defense(self, name: str, cursor: Cursor) -> None:
        """Ask about a pasted `Performance 2` or `Luck 3`, which on another game's sheet is no part of Defense."""
        word = cursor.last
        # An export writes these parts in lower case.
        is_bare = word.isascii() and not word.islower() and word.casefold() == name.partition("-")[0]
        is_a_paste = not (self.revising or self.is_export or self._is_laid_out)
        if name in COMBAT.on_sheets and name not in _PLAINLY_DEFENSE and is_bare and is_a_paste:
            fix = Fix(span(word), f"{word} defense")
            raise Question(Text("draft.part-of-defense", word=str(word)), [fix], is_slip=True)

    def _willpower_gained(self, who: D10Character) -> int:
        """Return the points of a raised maximum that start empty. A retyped maximum corrects a slip, so is full."""
        if "willpower-spent" in self.understood:
            return 0
        gained = who.willpower_gained_since(self.original)
        is_retyped = not self.understood.keys().isdisjoint(["willpower", *TOTALS["willpower"]])
        return min(0, gained) if is_retyped else gained

    def runs_on(self, words: str) -> bool:
        return ends_in_prerequisites(words)

    def review_weapon(self, name: str, words: str) -> None:
        """Report a rating that went into a weapon's prerequisites, since it may have been the sheet's own."""
        if self.is_export or self._is_laid_out:
            return
        taken = [
            typed for rating, typed in further_prerequisites(words).items() if rating not in self.understood
        ]
        if taken:
            self.doubts.append(Text("d10.sheet.taken-as-prerequisite", typed=" ".join(taken), weapon=name))

    def begin_entry(self, cursor: Cursor) -> list[Meaning]:
        """Also take an armor keyword with its figure inside its brackets, as the book has it: `【封闭2】`."""
        found = _KEYWORD_WITH_FIGURE.fullmatch(cursor.peek("GROUP") or "")
        meaning = self.vocabulary.find(found["name"]) if found else None
        if meaning is None or meaning.name not in ARMOR_KEYWORDS:
            return super().begin_entry(cursor)
        cursor.next()
        return [Meaning("KEYWORD_WITH_FIGURE", meaning.name)]

    def read_entry(self, meanings: list[Meaning], cursor: Cursor) -> None:
        if meanings[0].terminal == "KEYWORD_WITH_FIGURE":
            figure = re.sub("[^0-9]", "", cursor.last)
            self._rate(meanings[0].name, int(figure))
            return
        # 隐藏 and 弓箭 are Skills, and then their own Specialties.
        meaning = meanings[-1] if meanings[0].name == self._last_skill else meanings[0]
        kind, name, _ = meaning
        self._check_is_defense(name, cursor)
        self._skip_other_name(meaning, cursor)
        self._check_sum(name, cursor)
        if cursor.gap.count("=") > 1 or cursor.lookahead().take_small_word("base"):
            self._worked_out.add(name)
        if name in entries.shapes():
            entries.shapes()[name].read(self, name, cursor)
        elif name in BOOK.branching_skills and cursor.peek("WORD") and cursor.gap == "-":
            skills.read_sub_skill(self, name, cursor)
        elif kind == "SKILL":
            self._last_skill = name
            skills.read_skill(self, name, cursor)
        elif kind == "SPECIALTY":
            skills.read_specialty(self, name, self._last_skill)
        elif kind == "ATTRIBUTE":
            self._read_attribute(name, cursor)
        elif kind == "BASE_DEFENSE":
            title = Text("d10.layout.base-defense")
            self._base_defense = take_outright(self, name, cursor, title=title)
            self._worked_out.add(name)
            self.understood["base defense"] = title, " ", self._base_defense
        else:
            self._read_other(name, cursor)

    def _read_other(self, name: str, cursor: Cursor) -> None:
        word = _take_size_word(cursor) if name == "size" else ""
        bonus = _take_initiative_roll(cursor) if name == "initiative" else None
        if word:
            self._size_word = word
            self.keep(word)
        elif name in ("health", "willpower"):
            self._read_track(name, cursor)
        elif bonus is not None:
            self._worked_out.add(name)
            self._rate(name, bonus)
        elif name in ratings.GIFTS and not cursor.at_figure:
            cursor.skip("CELL")
            self._rate(name, int(cursor.take_yes_or_no()))
        else:
            self._read_rating(name, cursor)
            if name == "speed" and cursor.take_small_word("feet"):
                raise Refusal(Text("d10.sheet.speed-in-metres"))

    def _amount(self, name: str, cursor: Cursor) -> Amount:
        return take_amount(self, name, cursor, lambda who: figure_of(who, name))

    def _read_rating(self, name: str, cursor: Cursor) -> None:
        self.write(Rate(self.original.key, name, self._amount(name, cursor)))

    def _read_attribute(self, name: str, cursor: Cursor) -> None:
        if ratings.NULL in cursor.gap and not cursor.at_figure:
            self.write(NullAttribute(self.original.key, name))
            return
        amount = self._amount(name, cursor)
        self.write(RateAttribute(self.original.key, name, amount, _take_bonuses(cursor)))
        # A card notes the legend beside the score, from which it follows.
        if cursor.take_small_word("legend"):
            cursor.take("GROUP", "NUMBER")

    def _read_track(self, name: str, cursor: Cursor) -> None:
        """Read Health or Willpower: a maximum, or with what is left, `5/8` or `5 intact +1B +2L`."""
        start = cursor.position
        amount = self._amount(name, cursor)
        wounds = {}
        if name == "willpower" and amount.operator == "+":
            self._ask_point_or_maximum(amount.figure, cursor, start)
        most = take_most(self, name, amount, cursor)
        if most is not None:
            self._worked_out.add(name)
            if name == "health":
                self._boxes_lost = most - amount.figure
            else:
                self._rate("willpower-spent", most - amount.figure)
            amount = Amount(most)
        elif name == "health" and not amount.is_relative and cursor.take_small_word("intact"):
            self._worked_out.add(name)
            wounds = self._read_wounds(cursor)
            amount = Amount(amount.onto(None, self.named(name)) + sum(wounds.values()))
        self.write(Rate(self.original.key, name, amount))
        for kind, boxes in wounds.items():
            self._rate(kind, boxes)

    def _ask_point_or_maximum(self, points: int, cursor: Cursor, figure_at: int) -> None:
        """Ask whether `willpower-1` spends a point or lowers the maximum."""
        most = self.character.usual_total("willpower")
        if most is None:
            return
        where = cursor.since(self._start_of_name(cursor, figure_at))
        maximum_word = spelled_like(cursor.text, ratings.rating_name("willpower"))
        new_most = most + points
        of_maximum = Fix(
            where, f"{maximum_word} {new_most}", Text("d10.sheet.willpower-maximum", most=new_most)
        )
        spent = self.character.willpower_spent
        if not 0 <= spent - points <= most:
            raise Question(Text("d10.sheet.only-maximum", left=most - spent, most=most), [of_maximum])
        spent_word = spelled_like(cursor.text, ratings.rating_name("willpower-spent"))
        label = "d10.sheet.willpower-regain" if points > 0 else "d10.sheet.willpower-spend"
        of_points = Fix(where, f"{spent_word}{-points:+}", Text(label, points=abs(points)))
        raise Question(Text("d10.sheet.point-or-maximum"), [of_points, of_maximum])

    def _start_of_name(self, cursor: Cursor, end: int) -> int:
        """Return the position of the first token of the sheet word that ends at `end`."""
        starts = range(max(0, end - self.vocabulary.longest), end)
        return next((start for start in starts if self.vocabulary.find(cursor.typed(start, end))), end - 1)

    def _read_wounds(self, cursor: Cursor) -> dict[str, int]:
        wounds = dict.fromkeys(KINDS, 0)
        ahead = cursor.lookahead()
        while boxes := ahead.take("SIGNED"):
            kinds = ahead.take_phrase(_WOUND_LETTERS)
            if not kinds:
                break
            wounds[kinds[0]] = abs(whole_number(boxes))
            cursor.advance_to(ahead)
        return wounds

    def _skip_other_name(self, meaning: Meaning, cursor: Cursor) -> None:
        """Take the second name in `Strength (STR) 3` and `力量 STR 3`."""
        ahead = cursor.lookahead()
        group = ahead.take("GROUP")
        if group is None:
            is_other_name = ahead.take_phrase(self.vocabulary)[:1] == [meaning]
        elif ahead.at_figure:
            is_other_name = self.vocabulary.find(group) == meaning or _is_gloss(meaning, cursor.last, group)
        else:
            # With no rank after it, `隐藏 (隐藏)` is the Skill and its Specialty.
            is_other_name = self.vocabulary.find(group) == meaning and not names("SPECIALTY").find(group)
        if is_other_name:
            cursor.advance_to(ahead)

    def _rate(self, name: str, value: int) -> None:
        self.write(Rate(self.original.key, name, Amount(value)))


def _is_gloss(meaning: Meaning, name: str, group: str) -> bool:
    """Whether a bracket translates a name, as in `生命值(HP)`, or gives an Attribute another: `力量(出力)`."""
    inside = group[1:-1]
    if meaning.terminal != "SKILL" and is_chinese(name) and re.fullmatch("[A-Za-z ]+", inside):
        return True
    return meaning.terminal == "ATTRIBUTE" and re.fullmatch(r"[^\W0-9a-zA-Z]{2}", inside) is not None


def _take_bonuses(cursor: Cursor) -> int:
    """Take the +2 of `STR 4+2` and a card's `内在(2)修行(1)`, and return their sum."""
    bonus = 0
    if signed := cursor.take("SIGNED"):
        bonus = whole_number(signed)
    ahead = cursor.lookahead()
    while ahead.take_phrase(names("BONUS_TYPE")) and is_bracketed_figure(ahead):
        bonus += whole_number(ahead.next()[1:-1])
        cursor.advance_to(ahead)
    return bonus


def _take_size_word(cursor: Cursor) -> str:
    """Take a word such as 中型, which a sheet may have beside its Size."""
    ahead = cursor.lookahead()
    ahead.skip("CELL")
    start = ahead.position
    if not (ahead.take_small_word("medium") or ahead.take_small_word("sizes")):
        return ""
    cursor.advance_to(ahead)
    return cursor.typed(start, cursor.position)


def _take_initiative_roll(cursor: Cursor) -> int | None:
    """Take a card's `1d10+6`, and return the 6."""
    ahead = cursor.lookahead()
    ahead.skip("CELL")
    found = re.fullmatch(r"1?[dD]10 ?\+ ?([0-9]{1,3})", ahead.take("DICE") or "")
    if found is None:
        return None
    cursor.advance_to(ahead)
    return int(found[1])
