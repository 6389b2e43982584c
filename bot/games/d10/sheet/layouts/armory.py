"""The lines under 攻击: turns their weapons into entries, and their other words into traits and notes."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from bot.games.d10.rules.book import BOOK, named
from bot.games.d10.sheet.layouts.attack_lines import DAMAGE, NATURAL_WEAPON, Weapon, attack_line
from bot.games.d10.sheet.layouts.bonuses import any_weapon_grants, attack_grants, bears_on
from bot.games.d10.sheet.layouts.figures import rating_called
from bot.games.d10.sheet.layouts.pieces import CONDITION, Piece, Sum, has_figure, joined, without_asides
from bot.games.d10.sheet.layouts.weapon_keywords import keywords_in
from bot.games.d10.sheet.layouts.weapon_skills import (
    INSTEAD,
    Ratings,
    chinese_name,
    is_natural,
    rolled_with,
    skill_of,
    specialty_of,
)
from bot.games.d10.syntax.vocabulary import names
from bot.notation.lexicon import spelled_like
from bot.sheet_text.passages import Described, Entries, Note, Passage, Remark, Unplaced
from bot.sheet_text.questions import Fix
from bot.sheet_text.spelling import in_quotes
from bot.text import Text
from bot.text.markup import clip

if TYPE_CHECKING:
    from bot.games.d10.sheet.reader import D10Reader

_AREA = re.compile(r"范围|半径|锥形|反射豁免")
_BONUS = re.compile(r"(?:获得|拥有)\+?[0-9]+(?:DP|点)|[-+][0-9]|[0-9]DP")  # 获得2DP, +2 or 2DP
_LONGEST_MADE_UP_NAME = 8


class Armory:
    """Turns weapons into entries, for a character whose Skills have been read."""

    def __init__(self, reader: "D10Reader") -> None:
        self._reader = reader
        self._latest: dict[str, Weapon] = {}
        """The latest weapon of each Skill, which a later sum may be for."""
        self._usual_attribute = ""
        """The Attribute that the block says it uses for all its attacks, if any."""
        self.has_weapons = False

    def read(self, line: Piece, *, natural: bool = False, label: str = "") -> Iterator[Passage]:
        """Read a line of weapons. One with no weapon in it is a trait or a note."""
        own_label, rest = line.labelled()
        if DAMAGE.search(own_label.plain):
            own_label, rest = line.cut(0, 0), line
        listed = attack_line(rest, own_label.typed or label)
        weapons = [weapon for weapon in listed.weapons if weapon.name]
        stated = rolled_with(line)
        if not weapons or _is_an_area_effect(line, weapons[0]):
            if stated.attribute and not own_label:
                self._usual_attribute = stated.attribute
            if len(weapons) < len(listed.weapons):
                yield Unplaced(line.span)
            else:
                yield from _without_weapons(line, own_label, rest)
            return
        for weapon in weapons:
            if natural:
                weapon.about += f" {NATURAL_WEAPON}"
            skill = stated.skill or self._skill_of(weapon)
            if skill is None:
                yield _which_skill(line)
                return
            yield from self._entries(line, weapon, skill, stated.attribute or self._usual_attribute)
        yield from (Unplaced(clause.span) for clause in listed.unplaced)
        yield from _beside_weapons(line, weapons[-1].name, listed.prose)

    def listed(self, title: Piece, weapon: Weapon) -> Iterator[Passage]:
        """Add a weapon whose figures stood on several lines under its title."""
        if skill := skill_of(weapon, self._reader.character):
            yield from self._entries(title, weapon, skill)
        else:
            yield Unplaced(title.span)

    def summed(self, line: Piece, stated: Sum, name: str = "", keywords: str = "") -> Iterator[Passage]:
        """Read `12敏捷+6枪械+8武器+6完美=32(+4)`. The weapon is given whatever makes its pool the total."""
        attribute, skill = Ratings.among([term for term, _ in stated.terms])
        if not skill:
            yield Unplaced(line.span)
            return
        if skill not in BOOK.weapon_skills:
            yield Note(line.typed)
            return
        if skill not in self._latest and len(self._latest) == 1 and not name:
            # The sum can only be for the block's one kind of weapon.
            [skill] = self._latest
        weapon = _summed_weapon(stated, skill, name, self._latest.get(skill), keywords)
        self.has_weapons = True
        words = self._attack_words(weapon, skill, attribute)
        if rolled := self._reader.attack_check(self._reader.character, words):
            if stated.total != rolled.pool:
                words += f" {stated.total - rolled.pool:+}"
                yield Remark(
                    Text("draft.total-wins", name=weapon.name, total=stated.total, parts=rolled.pool)
                )
            extra = (stated.extra or 0) - sum(term.value for term in rolled.extras)
            if extra > 0:
                words += f" 附加成功{extra}"
        self._reader.forget(f"weapon {weapon.name}")
        yield Entries(line.span, f"weapon {weapon.name} = {words}")

    def _skill_of(self, weapon: Weapon) -> str | None:
        return "Brawl" if is_natural(weapon) else skill_of(weapon, self._reader.character)

    def _entries(self, line: Piece, weapon: Weapon, skill: str, attribute: str = "") -> Iterator[Passage]:
        """Yield a weapon's entry, and a reminder or a note of the keywords that no roll takes."""
        words = self._attack_words(weapon, skill, attribute)
        self._latest[skill] = weapon
        self.has_weapons = True
        yield Entries(line.span, f"weapon {weapon.name} = {words}")
        left_over = " ".join(keyword for keyword in weapon.keywords if keyword not in words)
        if has_figure(left_over):
            yield Described(f"{weapon.name}特性", left_over, scopes=("attacks",))
        elif left_over:
            yield Note(f"{weapon.name}：{left_over}")

    def _attack_words(self, weapon: Weapon, skill: str, attribute: str) -> str:
        """Write a weapon's attack, with each of its keywords that a roll can take."""
        words = f"{self._check_of(weapon, skill, attribute)} {weapon.damage}"
        keywords = list(dict.fromkeys(weapon.keywords))
        everything = " ".join([words, *keywords])
        if self._reader.is_attack(everything):
            return everything
        for keyword in keywords:
            if self._reader.is_attack(f"{words} {keyword}"):
                words += f" {keyword}"
        return words

    def _check_of(self, weapon: Weapon, skill: str, attribute: str) -> str:
        """Write the check that a weapon is rolled with. If no Specialty fits, the weapon's name serves as one."""
        name = weapon.kind or weapon.name
        called_after = names("SPECIALTY").find(name)
        who = self._reader.so_far if called_after else self._reader.character
        specialty = specialty_of(weapon, skill, who)
        if specialty is None or specialty not in BOOK.specialties:
            # Only the book's Specialties imply an Attribute.
            attribute = attribute or _usual_attribute(skill)
            bracket = '"' + re.sub(r'[()（）\[\]【】"]', "", specialty or name) + '"'
        elif specialty == called_after:
            bracket = name
        else:
            bracket = spelled_like(name, named(specialty))
        check = f"{spelled_like(name, named(skill))}({bracket})"
        return f"{spelled_like(name, named(attribute))}+{check}" if attribute else check


def _usual_attribute(skill: str) -> str:
    row = BOOK.weapon_skills.get(skill)
    return row.attribute if row and row.attribute else "DEX"


def _is_an_area_effect(line: Piece, weapon: Weapon) -> bool:
    first_sentence = line.plain.partition(";")[0]
    return "造成" in weapon.about and _AREA.search(first_sentence) is not None


def _summed_weapon(stated: Sum, skill: str, name: str, above: Weapon | None, keywords: str) -> Weapon:
    """Return the weapon of a sum. A sum with no name of its own is for the weapon `above` it."""
    bonuses = []
    damage, damage_term = 0, ""
    for term, figure in stated.terms:
        if rating_called(term):
            continue
        bonus_type = term.removesuffix("加值")
        if names("BONUS_TYPE").find(bonus_type) and "天生" not in term:
            # The rules add a Specialty's die themselves.
            if "专业" not in term:
                bonuses.append(f"{figure:+}{bonus_type}")
        elif not damage and term and not term.startswith(("其他", "传奇")):
            damage, damage_term = figure, term
    added = keywords_in(keywords).found + bonuses
    if above and not name:
        written = f"{damage}{above.damage[-1]}" if damage else above.damage
        return Weapon(above.name, written, above.about, above.keywords + added)
    called = NATURAL_WEAPON if "天生" in damage_term else re.sub("武器|伤害", "", damage_term)
    return Weapon(name or called or f"{chinese_name(skill)}攻击", f"武器{damage}", keywords=added)


def _beside_weapons(line: Piece, name: str, prose: list[Piece]) -> Iterator[Passage]:
    """Read the rest of a weapon's line. Whatever the GM has to apply is shown under attacks."""
    riders = []
    for clause in prose:
        label, rest = clause.labelled()
        is_added_on = clause.plain.startswith("并且") and not CONDITION.search(line.plain)
        grants = attack_grants(rest.plain.removeprefix("并且")) if label or is_added_on else []
        if grants:
            yield Entries(clause.span, f"trait {in_quotes(label.typed or '攻击调整')} = {', '.join(grants)}")
        elif not (DAMAGE.match(clause.plain) or INSTEAD.search(clause.plain)):
            riders.append(clause)
    if any(has_figure(each.plain) or "无视" in each.plain for each in riders):
        yield Described(f"{name}说明", joined(riders), scopes=("attacks",))
    elif riders:
        yield Note(line.typed)


def _without_weapons(line: Piece, label: Piece, rest: Piece) -> Iterator[Passage]:
    """Read a line that has no weapon: bonuses to every attack, a named way of attacking, or a note."""
    if grants := any_weapon_grants(rest.plain):
        yield _attack_trait(line, label, rest, [*grants, f"{in_quotes(rest.typed)} on attacks"])
        return
    unplaced = []
    has_text = False
    for clause, is_conditional in rest.clauses():
        granted = [] if is_conditional else attack_grants(clause.plain)
        if granted:
            grants += granted
        elif not label and _states_a_rule(clause):
            unplaced.append(clause)
        else:
            has_text = True
    if grants:
        yield _attack_trait(line, label, rest, grants)
    yield from (Unplaced(clause.span) for clause in unplaced)
    if not has_text:
        return
    if label and not grants:
        yield Described(label.typed, rest.typed, scopes=bears_on(rest.plain))
    elif has_figure(line.plain) and not (grants or unplaced or DAMAGE.search(line.plain)):
        yield Described(clip(line.typed, _LONGEST_MADE_UP_NAME), line.typed, scopes=("attacks",))
    else:
        yield Note(line.typed)


def _states_a_rule(clause: Piece) -> bool:
    """Whether a clause has a bonus, or a keyword with a figure."""
    if _BONUS.search(without_asides(clause.plain)):
        return True
    return any(map(has_figure, keywords_in(clause.plain).found))


def _attack_trait(line: Piece, label: Piece, rest: Piece, grants: list[str]) -> Entries:
    """Return a trait with these grants. One with no label is named for its subject, as in 近战调整."""
    subject = rest.typed[:2] if attack_grants(rest.plain) else "攻击"
    name = label.typed or f"{subject}调整"
    return Entries(line.span, f"trait {in_quotes(name)} = {', '.join(grants)}")


def _which_skill(line: Piece) -> Unplaced:
    """Ask which Skill a line's weapon is rolled with."""
    fixes = (
        Fix(line.span, f"{line.typed}; {chinese_name(skill)}武器", named(skill))
        for skill in BOOK.weapon_skills
    )
    return Unplaced(line.span, tuple(fixes))
