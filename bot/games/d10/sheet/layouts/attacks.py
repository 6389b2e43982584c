"""The lines under 攻击: weapons, with their figures and keywords in any order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from bot.games.d10.rules.book import ALL_SPECIALTIES, BOOK, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.damage_types import DAMAGE_TYPES
from bot.games.d10.sheet.layouts.bonuses import any_weapon_grants, attack_grants, bears_on
from bot.games.d10.sheet.layouts.figures import rating_called
from bot.games.d10.sheet.layouts.pieces import (
    CONDITION,
    HAN,
    SEED,
    Piece,
    Sum,
    has_figure,
    joined,
    without_asides,
)
from bot.games.d10.syntax.vocabulary import names
from bot.notation.phrases import simplified, spelled_like, translations
from bot.sheet_text.passages import Described, Entries, Note, Passage, Remark, Unplaced
from bot.sheet_text.questions import Fix
from bot.sheet_text.writing import in_quotes
from bot.text import Text
from bot.text.markup import clip

if TYPE_CHECKING:
    from bot.games.d10.sheet.reader import D10Reader

DAMAGE = re.compile(r"(?<![0-9+dD])(?P<figure>[0-9]{1,4}) ?(?P<kind>[BLA])(?![A-Za-z0-9级])")

_BEFORE_DAMAGE = re.compile(
    r"(?:(?P<label>[^:]{1,20}):)? ?(?:[^:0-9]{0,12}拥有)?(?P<name>[^:]*?)(?: ?\*[0-9])? ?"
    r"(?:[均都各]|攻击(?=.)|的|武器|基础|伤害|视为|视作|为|是|造成|[ :(])*"
)
_NOT_A_NAME = re.compile(
    r"受到|承受|提[升高]|增加|额外|附[带加]|目标|获得|进行|降低|减少|改为|变为|以及|[0-9]{2}(?![A-Za-z])米"
)
_AREA = re.compile(r"范围|半径|锥形|反射豁免")
_FIGURE_WORD = r"破甲|破魔|高速|(?:armou?r[- ]|magic[- ])?pierce|high[- ]speed"
_KEYWORD = re.compile(
    rf"\[? ?(?:(?P<word>{_FIGURE_WORD})(?:优势)?[值:为 ]*(?P<figure>[0-9]+)点?|(?P<leading>[0-9]+)点?的? ?(?P<trailing>{_FIGURE_WORD})(?:(?:高速)?优势)*"
    r"|(?P<again>[0-9]+)加骰|(?:基[础本])?射程[:为 ]?(?P<range>[0-9]+)米?|体积[:为 ]?(?P<size>[0-9]+)) ?\]?"
    r"|(?:[装载]弹量?|弹数|弹容量?)[:为]?(?P<rounds>[0-9]+(?:\+1)?)发?|需[求要]力量:?(?P<strength>[0-9]+)|\[(?P<tag>[^\[\]]{1,12})\]",
    re.IGNORECASE,
)
_FILLER = re.compile(
    r"拥有|具有|具备|带有|以及|并且|特性|特效|如常使用|远程|近战|人造|天生|白刃|肉搏|枪械|弓箭|武器|伤害|视为|[的和与且有其 ()]"
)
_DEALS = re.compile(rf"(?:只能?|可以)?(?:造成|伤害类型为)?((?:{HAN}{{2}}[/和或]?){{1,3}}?)(?:伤害|武器)?")
_BONUS = re.compile(r"(?:获得|拥有)\+?[0-9]+(?:DP|点)|[-+][0-9]|[0-9]DP")
_TAGS_IN_AN_ASIDE = re.compile(rf"\(({HAN}{{2,5}}(?:[, ]{HAN}{{2,5}})*)\)")
_INSTEAD = re.compile(
    rf"(?:使用|以|用)(?P<first>{HAN}{{2}})(?:\+(?P<second>{HAN}{{2}}))?(?:作为|代替|替代|进行)[^,;]{{0,12}}(?:检定|判定|攻击)"
)
_ROLLED_WITH = re.compile(rf"({HAN}{{2}})\+(肉搏|白刃|枪械|弓箭|运动)")
_AND = re.compile("(?<=.)[和与與及/](?=.)")
_DESCRIBED_FIRST = re.compile(r"(?:和?.[把门柄根支])?(?:(?:体积|重量)[^,]{1,8},)*武器伤害为?[0-9]")
_NAMED_LAST = re.compile(
    rf"的(?:(?:天生|人造|近战|远程)武器(?=.))?(?P<name>(?:{HAN}|/){{1,14}})(?:\"[^\"]*\")?(?:\([^()]*\))?$"
)
_LISTED_AS = re.compile(rf"\(?分类为(?P<kind>{HAN}{{1,6}})\)?$")
_WEIGHT = re.compile(r"^和?.[把门柄根支]|重量[0-9.]+(?:公斤|千克|kg)")
_LONGEST_KIND = 8
_LONGEST_NAME = 20
_NATURAL_WEAPON = "天生武器"


@dataclass
class Weapon:
    name: str
    damage: str
    about: str = ""
    """The words that may tell its Skill."""
    keywords: list[str] = field(default_factory=list)
    kind: str = ""
    """What the shop lists it as, such as 步枪, which tells more than its name."""


@dataclass
class AttackLine:
    """What one line lists."""

    weapons: list[Weapon] = field(default_factory=list)
    unplaced: list[Piece] = field(default_factory=list)
    prose: list[Piece] = field(default_factory=list)


def _as_tags(aside: re.Match[str]) -> str:
    """`(魔法、幽冥)` is `[魔法][幽冥]`."""
    words = re.split("[, ]", aside[1])
    return "".join(f"[{word}]" for word in words) if all(map(names("FLAG").find, words)) else aside[0]


def keywords_in(text: str) -> tuple[list[str], str]:
    """The keywords of a text as a roll would have them, and the words that are left."""
    keywords = []
    text = _TAGS_IN_AN_ASIDE.sub(_as_tags, text)
    for found in _KEYWORD.finditer(text):
        word, figure = found["word"] or found["trailing"], found["figure"] or found["leading"]
        if word and int(figure):
            keywords.append(f"{word} {figure}" if word.isascii() else f"{word}{figure}")
        elif found["again"] and found["again"] != "10":
            keywords.append(f"{found['again']}加骰")
        elif found["range"] or found["size"]:
            keywords.append(f"射程{found['range']}" if found["range"] else f"武器体积{found['size']}")
        elif found["rounds"] or found["strength"]:
            keywords.append(f"装弹量{found['rounds']}" if found["rounds"] else f"需求力量{found['strength']}")
        elif found["tag"]:
            keywords.append(f"[{found['tag'].removesuffix('特性')}]")
    left = _KEYWORD.sub("", text)
    if dealt := _DEALS.fullmatch(left):
        types = re.findall(f"{HAN}{{2}}", re.sub("[/和或]", "", dealt[1]))
        if all(names("FLAG").find(each) in DAMAGE_TYPES for each in types):
            return [*keywords, *types], ""
    return keywords, _FILLER.sub("", left)


def _weapons_opened_by(clause: Piece, label: str) -> list[Weapon]:
    """`爪子视为7L`, `牙:36L` or `3L的爪子`. One with no name has the label's, or else takes the next clause."""
    damage = DAMAGE.search(clause.plain)
    before = damage and _BEFORE_DAMAGE.fullmatch(clause.plain[: damage.start()])
    if not (damage and before) or _NOT_A_NAME.search(before["name"]) or len(before["name"]) > _LONGEST_NAME:
        return []
    keywords, after = keywords_in(clause.plain[damage.end() :])
    leading, name = keywords_in(before["name"])
    if before["name"].startswith("天生") and not name:
        following = re.fullmatch(f"的({HAN}{{1,12}})", clause.plain[damage.end() :])
        name = following[1] if following else _NATURAL_WEAPON
    elif not leading:
        name = clause.typed[slice(*before.span("name"))].strip()
    if before["label"]:
        name = clause.typed[slice(*before.span("label"))]
    name = name or label or _name_after(clause.cut(damage.end()), after)
    written = damage["figure"] + damage["kind"]
    listed = _AND.split(name)
    # One weapon's name says nothing of another's Specialty.
    about = clause.plain.replace(simplified(name), "") if listed[1:] else clause.plain
    return [Weapon(each, written, about, [*leading, *keywords]) for each in listed]


def _name_after(text: Piece, unread: str) -> str:
    """The name in what follows a weapon's damage, of which `unread` is no keyword."""
    if 0 < len(unread) <= _LONGEST_KIND and not has_figure(unread) and "伤害" not in text.plain:
        return unread
    return _NATURAL_WEAPON if text.plain.endswith(_NATURAL_WEAPON) else ""


def _says_more(after_damage: Piece, name: str) -> bool:
    return bool(keywords_in(after_damage.plain)[1].replace(simplified(name), ""))


def _is_a_name(clause: Piece) -> bool:
    return re.fullmatch(f"{HAN}{{1,6}}", clause.plain) is not None


def attack_line(rest: Piece, label: str = "") -> AttackLine:
    if not label and _DESCRIBED_FIRST.match(rest.plain):
        return _weapons_described_first(rest)
    line, current = AttackLine(), list[Weapon]()
    previous = rest.cut(0, 0)
    for clause, is_conditional in rest.clauses():
        opened = [] if is_conditional else _weapons_opened_by(clause, "" if line.weapons else label)
        keywords, left = keywords_in(clause.plain)
        is_after_a_name = line.prose[-1:] == [previous] and _is_a_name(previous)
        if opened and is_after_a_name and opened[0].name in ("", _NATURAL_WEAPON):
            opened[0].name = line.prose.pop().typed
        previous = clause
        if opened and (opened[0].name or not line.weapons):
            _add_weapons(line, opened, clause)
            current = opened
        elif current and not current[0].name and not (is_conditional or keywords) and _is_a_name(clause):
            current[0].name = clause.typed
        elif current and not left and (not is_conditional or clause.plain.startswith("[")):
            current = _qualified_by(clause, line, current)
            for weapon in current:
                weapon.keywords += keywords
                weapon.about += clause.plain
        elif not is_conditional and current and re.search(f"{_FIGURE_WORD}|加骰", "".join(keywords)):
            line.unplaced.append(clause)
        else:
            line.prose.append(clause)
    if line.weapons:
        _take_leading_keywords(line, rest)
    return line


def _add_weapons(line: AttackLine, weapons: list[Weapon], clause: Piece) -> None:
    line.weapons += weapons
    first, *others = DAMAGE.finditer(clause.plain)
    after_damage = clause.cut(first.end())
    if others:
        line.unplaced.append(after_damage)
    elif _says_more(after_damage, "".join(each.name for each in weapons)):
        line.prose.append(clause)


def _qualified_by(clause: Piece, line: AttackLine, latest: list[Weapon]) -> list[Weapon]:
    """The weapons that a clause of keywords is for. In `爪子18L,牙齿21L,[8加骰]` it is for both."""
    if "[" in clause.plain and not latest[0].keywords:
        return [each for each in line.weapons if not each.keywords]
    return latest


def _take_leading_keywords(line: AttackLine, text: Piece) -> None:
    """Gives the first weapon any keywords that stood before it."""
    first = line.weapons[0]
    damage_at = text.start + text.plain.index(first.damage[:-1])
    for clause in line.prose:
        keywords, left = keywords_in(clause.plain)
        if clause.start < damage_at and not left:
            first.keywords += keywords


def _weapons_described_first(text: Piece) -> AttackLine:
    """A follower's `武器伤害4L,拥有破甲6的天生武器牙齿和爪子`, with a sentence for each kind of weapon."""
    line = AttackLine()
    for sentence in text.sentences():
        if _DESCRIBED_FIRST.match(sentence.plain):
            _read_described(sentence, line)
        else:
            line.prose += (clause for clause, _ in sentence.clauses())
    return line


def _read_described(sentence: Piece, line: AttackLine) -> None:
    shared, listed = Weapon("", ""), list[str]()
    for clause, is_conditional in sentence.clauses():
        words = _WEIGHT.sub("", clause.plain)
        if listed_as := _LISTED_AS.search(words):
            shared.kind, words = listed_as["kind"], words[: listed_as.start()]
        damage = DAMAGE.search(words)
        if damage and not shared.damage:
            shared.damage = damage["figure"] + damage["kind"]
            words = DAMAGE.sub("", words, count=1)
        named_last = _NAMED_LAST.search(words)
        if named_last and shared.damage and not listed:
            listed = _AND.split(named_last["name"])
            shared.about += words[: named_last.start("name")]
            words = words[: named_last.start()]
        elif listed and _goes_on_listing(sentence, clause):
            listed += _AND.split(clause.typed)
            continue
        keywords, left = keywords_in(words)
        if not (left or is_conditional):
            shared.keywords += keywords
        elif listed:
            line.prose.append(clause)
        else:
            line.unplaced.append(clause)
    line.weapons += (replace(shared, name=name, keywords=[*shared.keywords]) for name in listed or [""])


def _goes_on_listing(sentence: Piece, clause: Piece) -> bool:
    """Whether a clause is another name after the comma of a list, and not a kind of damage."""
    comma = sentence.typed[clause.start - sentence.start - 1]
    return comma == "、" and _is_a_name(clause) and not keywords_in(clause.plain)[0]


def _listed_specialty(name: str, skill: str | None = None) -> str | None:
    """The way of attacking that the name, or its ending, stands for."""
    endings = (names("SPECIALTY").find(name[start:]) for start in range(max(1, len(name) - 1)))
    hinted = (specialty for word, specialty in SEED.specialty_hints.items() if word in name)
    for specialty in (*endings, *hinted):
        row = BOOK.specialties.get(specialty or "")
        if row and row.attack and (skill is None or skill in row.skills):
            return specialty
    return None


def _skill_of(weapon: Weapon, who: D10Character) -> str | None:
    name = simplified(weapon.kind or weapon.name)
    for text in (" ".join(re.findall("白刃|肉搏|枪械|弓箭", weapon.about)), name, weapon.about):
        for hint in SEED.weapon_hints:
            if any(word in text for word in hint.words):
                return hint.skill
    if listed := _listed_specialty(name):
        return BOOK.specialties[listed].skills[0]
    is_ranged = bool(re.search("射程|远程", weapon.about))
    fitting = (skill for skill, row in BOOK.weapon_skills.items() if (row.attack != "melee") == is_ranged)
    trained = [skill for skill in fitting if who.rating(skill)]
    return trained[0] if len(trained) == 1 else None


def _rolled_with(line: Piece) -> tuple[str, str]:
    """The Attribute and the Skill that a line names for its attack, or "" for each that it doesn't."""
    before_a_hit = re.split("命中|若|如果", line.plain)[0]
    found = _INSTEAD.search(before_a_hit) or _ROLLED_WITH.search(before_a_hit.partition(";")[0])
    rated = [rating_called(label) or "" for label in found.groups() if label] if found else []
    attribute = next((each for each in rated if each in BOOK.attributes), "")
    return attribute, next((each for each in rated if each in BOOK.skills), "")


def _held_specialty(weapon: Weapon, skill: str, who: D10Character, *, loosely: bool) -> str | None:
    """The character's Specialty that the weapon's words name, or `loosely`, that shares a character with its name."""
    name = simplified(weapon.kind or weapon.name)
    held = [each for each in who.specialties.get(skill, ()) if each != ALL_SPECIALTIES]
    spelled = {
        translations(named(each))[-1] if each in BOOK.specialties else each: each
        for each in held
        if each not in BOOK.specialties or BOOK.specialties[each].attack
    }
    for spelling, specialty in spelled.items():
        if simplified(spelling).removesuffix("击") in name + weapon.about or name in spelling:
            return specialty
    alike = (each for spelling, each in spelled.items() if set(spelling) & set(name))
    return next(alike, None) if loosely and skill != "Brawl" else None


class Armoury:
    """Turns weapons into entries, for a character whose Skills have been read."""

    def __init__(self, reader: "D10Reader") -> None:
        self._reader = reader
        self._latest: dict[str, Weapon] = {}
        """By Skill, for a sum that follows."""
        self._attribute = ""
        """One that the block uses for all its attacks."""
        self.has_weapons = False

    def _check_of(self, weapon: Weapon, skill: str, attribute: str = "") -> str:
        """The check that a weapon is rolled with. Where no Specialty fits, it gets one of its own name."""
        name = weapon.kind or weapon.name
        title = spelled_like(name, named(skill))
        listed = _listed_specialty(simplified(name), skill)
        who = self._reader.so_far if names("SPECIALTY").find(name) else self._reader.character
        is_held = listed is not None and who.holds(skill, listed)
        specialty = listed if is_held else _held_specialty(weapon, skill, who, loosely=not listed) or listed
        opening = f"{spelled_like(name, named(attribute))}+" if attribute else ""
        if specialty and specialty in BOOK.specialties:
            spelled = spelled_like(name, named(specialty))
            is_its_name = names("SPECIALTY").find(name) == specialty
            return f"{opening}{title}({name if is_its_name else spelled})"
        usual = (skill in BOOK.weapon_skills and BOOK.weapon_skills[skill].attribute) or "DEX"
        own = re.sub(r'[()（）\[\]【】"]', "", specialty or name)
        return f'{opening or spelled_like(name, named(usual)) + "+"}{title}("{own}")'

    def _entries(self, line: Piece, weapon: Weapon, skill: str, attribute: str = "") -> Iterator[Passage]:
        words = self._with_keywords(weapon, f"{self._check_of(weapon, skill, attribute)} {weapon.damage}")
        self._latest[skill], self.has_weapons = weapon, True
        yield Entries(line.span, f"weapon {weapon.name} = {words}")
        left = " ".join(keyword for keyword in weapon.keywords if keyword not in words)
        if has_figure(left):
            yield Described(f"{weapon.name}特性", left, scopes=("attacks",))
        elif left:
            yield Note(f"{weapon.name}：{left}")

    def _with_keywords(self, weapon: Weapon, words: str) -> str:
        """The words of an attack, with each of the weapon's keywords that a roll can take."""
        keywords = [*dict.fromkeys(weapon.keywords)]
        everything = " ".join([words, *keywords])
        if self._reader.is_attack(everything):
            return everything
        for keyword in keywords:
            if self._reader.is_attack(f"{words} {keyword}"):
                words += f" {keyword}"
        return words

    def read(self, line: Piece, *, natural: bool = False, label: str = "") -> Iterator[Passage]:
        """A line with no weapon in it is a named trait, or a note."""
        own_label, rest = line.labelled()
        if DAMAGE.search(own_label.plain):
            own_label, rest = line.cut(0, 0), line
        listed = attack_line(rest, own_label.typed or label)
        weapons = [weapon for weapon in listed.weapons if weapon.name]
        if not weapons or (_AREA.search(line.plain.partition(";")[0]) and "造成" in weapons[0].about):
            self._attribute = self._attribute if own_label else _rolled_with(line)[0] or self._attribute
            yield from _without_weapons(line, own_label, rest, is_unnamed=len(weapons) < len(listed.weapons))
            return
        attribute, named_skill = _rolled_with(line)
        for weapon in weapons:
            if natural:
                weapon.about += f" {_NATURAL_WEAPON}"
            is_natural = "天生武器" in weapon.about and not re.search("白刃|枪械|射程", weapon.about)
            skill = named_skill or ("Brawl" if is_natural else _skill_of(weapon, self._reader.character))
            if skill is None:
                yield _which_skill(line)
                return
            yield from self._entries(line, weapon, skill, attribute or self._attribute)
        yield from (Unplaced(clause.span) for clause in listed.unplaced)
        yield from _beside_weapons(line, weapons[-1].name, listed.prose)

    def listed(self, title: Piece, weapon: Weapon) -> Iterator[Passage]:
        """A weapon whose figures stood on several lines under its title."""
        if skill := _skill_of(weapon, self._reader.character):
            yield from self._entries(title, weapon, skill)
        else:
            yield Unplaced(title.span)

    def summed(self, line: Piece, stated: Sum, name: str = "", keywords: str = "") -> Iterator[Passage]:
        """`12敏捷+6枪械+8武器+6完美=32(+4)`. The weapon is given whatever makes its pool the total."""
        rated = [rating_called(term) for term, _ in stated.terms]
        attribute = next((each for each in rated if each in BOOK.attributes), "")
        skill = next((each for each in rated if each in BOOK.skills), None)
        others = [term for term, rating in zip(stated.terms, rated, strict=True) if rating is None]
        if skill not in BOOK.weapon_skills:
            yield Note(line.typed) if skill else Unplaced(line.span)
            return
        known = self._latest.get(skill)
        if known is None and len(self._latest) == 1 and not name:
            [(skill, known)] = self._latest.items()
        weapon, bonuses = _summed_weapon(skill, others, name, known)
        self.has_weapons = True
        weapon.keywords += [*keywords_in(keywords)[0], *bonuses]
        check = self._check_of(weapon, skill, attribute or "")
        words = self._with_keywords(weapon, f"{check} {weapon.damage}")
        if rolled := self._reader.attack_check(self._reader.character, words):
            words += f" {stated.total - rolled.pool:+}" if stated.total != rolled.pool else ""
            extra = (stated.extra or 0) - sum(term.value for term in rolled.extras)
            words += f" 附加成功{extra}" if extra > 0 else ""
            if stated.total != rolled.pool:
                yield Remark(
                    Text("draft.total-wins", name=weapon.name, total=stated.total, parts=rolled.pool)
                )
        self._reader.forget(f"weapon {weapon.name}")
        yield Entries(line.span, f"weapon {weapon.name} = {words}")


def _summed_weapon(
    skill: str, terms: list[tuple[str, int]], name: str, known: Weapon | None
) -> tuple[Weapon, list[str]]:
    """A sum with no name of its own is that of the weapon above it."""
    bonuses, damage, called = [], 0, ""
    for term, figure in terms:
        if names("BONUS_TYPE").find(term.removesuffix("加值")) and "天生" not in term:
            bonuses += [f"{figure:+}{term.removesuffix('加值')}"] if "专业" not in term else []
        elif not damage and term and not term.startswith(("其他", "传奇")):
            damage, called = figure, _NATURAL_WEAPON if "天生" in term else re.sub("武器|伤害", "", term)
    if known and not name:
        figure_and_kind = f"{damage}{known.damage[-1]}" if damage else known.damage
        return Weapon(known.name, figure_and_kind, known.about, [*known.keywords]), bonuses
    title = name or called or f"{translations(named(skill))[-1]}攻击"
    return Weapon(title, f"武器{damage}"), bonuses


def _beside_weapons(line: Piece, name: str, prose: list[Piece]) -> Iterator[Passage]:
    """The rest of a weapon's line. What the GM has to apply is shown under its attacks."""
    riders = []
    for clause in prose:
        label, rest = clause.labelled()
        is_added_on = clause.plain.startswith("并且") and not CONDITION.search(line.plain)
        grants = attack_grants(rest.plain.removeprefix("并且")) if label or is_added_on else []
        if grants:
            yield Entries(clause.span, f"trait {in_quotes(label.typed or '攻击调整')} = {', '.join(grants)}")
        elif not (DAMAGE.match(clause.plain) or _INSTEAD.search(clause.plain)):
            riders.append(clause)
    if any(has_figure(each.plain) or "无视" in each.plain for each in riders):
        yield Described(f"{name}说明", joined(riders), scopes=("attacks",))
    elif riders:
        yield Note(line.typed)


def _without_weapons(line: Piece, label: Piece, rest: Piece, *, is_unnamed: bool) -> Iterator[Passage]:
    """Bonuses to every attack, a named way of attacking, or a note."""
    if is_unnamed:
        yield Unplaced(line.span)
        return
    grants, unplaced, has_text = any_weapon_grants(rest.plain), [], False
    if grants:
        grants.append(f"{in_quotes(rest.typed)} on attacks")
    for clause, is_conditional in () if grants else rest.clauses():
        found = [] if is_conditional else attack_grants(clause.plain)
        grants += found
        has_rule = _BONUS.search(without_asides(clause.plain)) or any(
            map(has_figure, keywords_in(clause.plain)[0])
        )
        if has_rule and not (found or label):
            unplaced.append(clause)
        has_text |= not found and clause not in unplaced
    if grants:
        name = label.typed or f"{rest.typed[:2] if attack_grants(rest.plain) else '攻击'}调整"
        yield Entries(line.span, f"trait {in_quotes(name)} = {', '.join(grants)}")
    yield from (Unplaced(clause.span) for clause in unplaced)
    if not has_text:
        return
    if label and not grants:
        yield Described(label.typed, rest.typed, scopes=bears_on(rest.plain))
    elif has_figure(line.plain) and not (grants or unplaced or DAMAGE.search(line.plain)):
        yield Described(clip(line.typed, _LONGEST_KIND), line.typed, scopes=("attacks",))
    else:
        yield Note(line.typed)


def _which_skill(line: Piece) -> Unplaced:
    titles = (translations(named(skill))[-1] for skill in BOOK.weapon_skills)
    fixes = (
        Fix(line.span, f"{line.typed}; {title}武器", named(skill))
        for title, skill in zip(titles, BOOK.weapon_skills, strict=True)
    )
    return Unplaced(line.span, tuple(fixes))
