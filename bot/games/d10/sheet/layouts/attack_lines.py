"""Finds the weapons in a line such as `爪子18L,牙齿21L,[8加骰]`, whose figures and keywords come in any order."""

import re
from dataclasses import dataclass, field, replace

from bot.games.d10.sheet.layouts.pieces import HAN, Piece, has_figure
from bot.games.d10.sheet.layouts.weapon_keywords import RATED_KEYWORD, keywords_in
from bot.notation.lexicon import simplified

NATURAL_WEAPON = "天生武器"
# `7L`, but not the end of `1d10B` or the start of `2B级`.
DAMAGE = re.compile(r"(?<![0-9+dD])(?P<figure>[0-9]{1,4}) ?(?P<kind>[BLA])(?![A-Za-z0-9级])")

_BEFORE_DAMAGE = re.compile(
    r"(?:(?P<label>[^:]{1,20}):)? ?"  # Any label
    r"(?:[^:0-9]{0,12}拥有)?"  # Any "it has"
    r"(?P<name>[^:]*?)(?: ?\*[0-9])? ?"  # The name, and any count: 爪子*2
    r"(?:[均都各]|攻击(?=.)|的|武器|基础|伤害|视为|视作|为|是|造成|[ :(])*"  # "each has a damage of"
)
# The words of an effect, such as "the target takes".
_NOT_A_NAME = re.compile(
    r"受到|承受|提[升高]|增加|额外|附[带加]|目标|获得|进行|降低|减少|改为|变为|以及|[0-9]{2}(?![A-Za-z])米"
)
_AND = re.compile("(?<=.)[和与與及/](?=.)")
_CHANGES_THE_ROLL = re.compile(f"{RATED_KEYWORD}|加骰")
_LONGEST_KIND = 8
_LONGEST_NAME = 20

# A follower's block describes a weapon first and names it last: `一把体积2,武器伤害4L的长剑(分类为剑)`.
_DESCRIBED_FIRST = re.compile(r"(?:和?.[把门柄根支])?(?:(?:体积|重量)[^,]{1,8},)*武器伤害为?[0-9]")
_NAMED_LAST = re.compile(
    r"的(?:(?:天生|人造|近战|远程)武器(?=.))?"
    rf"(?P<name>(?:{HAN}|/){{1,14}})"
    r"(?:\"[^\"]*\")?(?:\([^()]*\))?$"  # Any nickname or aside
)
_LISTED_AS = re.compile(rf"\(?分类为(?P<kind>{HAN}{{1,6}})\)?$")
_COUNT_OR_WEIGHT = re.compile(r"^和?.[把门柄根支]|重量[0-9.]+(?:公斤|千克|kg)")


@dataclass
class Weapon:
    name: str
    damage: str
    about: str = ""
    """The words around the weapon, which may tell its Skill."""
    keywords: list[str] = field(default_factory=list)
    kind: str = ""
    """What the shop lists the weapon as, such as 步枪. That tells more than its name."""


@dataclass
class AttackLine:
    """The clauses of one line, sorted."""

    weapons: list[Weapon] = field(default_factory=list)
    unplaced: list[Piece] = field(default_factory=list)
    """The clauses with a figure that belongs to a weapon and wasn't understood."""
    prose: list[Piece] = field(default_factory=list)


def damage_of(found: re.Match[str]) -> str:
    """Return a match of DAMAGE as a roll spells it."""
    return found["figure"] + found["kind"]


def attack_line(text: Piece, label: str = "") -> AttackLine:
    """Sort a line's clauses. `label` stood before the text, and names its first weapon."""
    if not label and _DESCRIBED_FIRST.match(text.plain):
        return _weapons_described_first(text)
    line = AttackLine()
    latest: list[Weapon] = []
    previous = None
    for clause, is_conditional in text.clauses():
        opened = []
        if not is_conditional:
            opened = _weapons_opened_by(clause, "" if line.weapons else label)
        if opened and previous and line.prose[-1:] == [previous]:
            _name_from_last_prose(line, opened[0])
        if opened and (opened[0].name or not line.weapons):
            _add_weapons(line, opened, clause)
            latest = opened
        elif latest:
            latest = _add_detail(line, latest, clause, is_conditional=is_conditional)
        else:
            line.prose.append(clause)
        previous = clause
    if line.weapons:
        _add_leading_keywords(line, text)
    return line


def _weapons_opened_by(clause: Piece, label: str) -> list[Weapon]:
    """Return the weapons of `爪子视为7L`, `牙:36L` or `3L的爪子`. A name may be left empty."""
    damage = DAMAGE.search(clause.plain)
    if damage is None:
        return []
    before = _BEFORE_DAMAGE.fullmatch(clause.plain[: damage.start()])
    if before is None or _NOT_A_NAME.search(before["name"]) or len(before["name"]) > _LONGEST_NAME:
        return []
    after = clause.cut(damage.end())
    leading, trailing = keywords_in(before["name"]), keywords_in(after.plain)
    if before["label"]:
        name = clause.typed[slice(*before.span("label"))]
    elif before["name"].startswith("天生") and not leading.left_over:
        following = re.fullmatch(f"的({HAN}{{1,12}})", after.plain)
        name = following[1] if following else NATURAL_WEAPON
    elif leading.found:
        name = leading.left_over
    else:
        name = clause.typed[slice(*before.span("name"))].strip()
    name = name or label or _name_after(after, trailing.left_over)
    listed = _AND.split(name)
    about = clause.plain
    if len(listed) > 1:
        # One weapon's name says nothing of another's Specialty.
        about = about.replace(simplified(name), "")
    return [Weapon(each, damage_of(damage), about, leading.found + trailing.found) for each in listed]


def _name_after(text: Piece, left_over: str) -> str:
    """Return the name in the text after a weapon's damage. `left_over` is that text without its keywords."""
    if 0 < len(left_over) <= _LONGEST_KIND and not has_figure(left_over) and "伤害" not in text.plain:
        return left_over
    return NATURAL_WEAPON if text.plain.endswith(NATURAL_WEAPON) else ""


def _is_a_name(clause: Piece) -> bool:
    return re.fullmatch(f"{HAN}{{1,6}}", clause.plain) is not None


def _name_from_last_prose(line: AttackLine, weapon: Weapon) -> None:
    """Name a weapon after the clause just before it, as in `爪子,7L`."""
    if weapon.name in ("", NATURAL_WEAPON) and _is_a_name(line.prose[-1]):
        weapon.name = line.prose.pop().typed


def _add_weapons(line: AttackLine, weapons: list[Weapon], clause: Piece) -> None:
    line.weapons += weapons
    first, *others = DAMAGE.finditer(clause.plain)
    after_damage = clause.cut(first.end())
    name = simplified("".join(weapon.name for weapon in weapons))
    if others:
        line.unplaced.append(after_damage)
    elif keywords_in(after_damage.plain).left_over.replace(name, ""):
        line.prose.append(clause)


def _add_detail(
    line: AttackLine, latest: list[Weapon], clause: Piece, *, is_conditional: bool
) -> list[Weapon]:
    """Read a clause that follows the `latest` weapons, and return the weapons that the next clause is about."""
    keywords, left_over = keywords_in(clause.plain)
    if not latest[0].name and not (is_conditional or keywords) and _is_a_name(clause):
        latest[0].name = clause.typed
    elif not left_over and (not is_conditional or clause.plain.startswith("[")):
        if "[" in clause.plain and not latest[0].keywords:
            # In `爪子18L,牙齿21L,[8加骰]` the keyword is for both.
            latest = [weapon for weapon in line.weapons if not weapon.keywords]
        for weapon in latest:
            weapon.keywords += keywords
            weapon.about += clause.plain
    elif not is_conditional and any(map(_CHANGES_THE_ROLL.search, keywords)):
        line.unplaced.append(clause)
    else:
        line.prose.append(clause)
    return latest


def _add_leading_keywords(line: AttackLine, text: Piece) -> None:
    """Give the first weapon any keywords that stood before it."""
    first = line.weapons[0]
    damage_at = text.start + text.plain.index(first.damage[:-1])
    for clause in line.prose:
        keywords, left_over = keywords_in(clause.plain)
        if clause.start < damage_at and not left_over:
            first.keywords += keywords


def _weapons_described_first(text: Piece) -> AttackLine:
    """Read `武器伤害4L,拥有破甲6的天生武器牙齿和爪子`, with a sentence for each kind of weapon."""
    line = AttackLine()
    for sentence in text.sentences():
        if _DESCRIBED_FIRST.match(sentence.plain):
            _read_description(sentence, line)
        else:
            line.prose += (clause for clause, _ in sentence.clauses())
    return line


def _read_description(sentence: Piece, line: AttackLine) -> None:
    """Add a weapon for each name in a sentence. They share its damage and keywords."""
    shared = Weapon(name="", damage="")
    names: list[str] = []
    for clause, is_conditional in sentence.clauses():
        words = _take_kind_and_damage(clause, shared)
        named_last = _NAMED_LAST.search(words)
        if named_last and shared.damage and not names:
            names = _AND.split(named_last["name"])
            shared.about += words[: named_last.start("name")]
            words = words[: named_last.start()]
        elif names and _goes_on_listing(sentence, clause):
            names += _AND.split(clause.typed)
            continue
        keywords, left_over = keywords_in(words)
        if not (left_over or is_conditional):
            shared.keywords += keywords
        elif names:
            line.prose.append(clause)
        else:
            line.unplaced.append(clause)
    for name in names or [""]:
        line.weapons.append(replace(shared, name=name, keywords=list(shared.keywords)))


def _take_kind_and_damage(clause: Piece, weapon: Weapon) -> str:
    """Give a weapon any kind and damage that a clause states, and return the clause's other words."""
    words = _COUNT_OR_WEIGHT.sub("", clause.plain)
    if listed_as := _LISTED_AS.search(words):
        weapon.kind = listed_as["kind"]
        words = words[: listed_as.start()]
    damage = DAMAGE.search(words)
    if damage and not weapon.damage:
        weapon.damage = damage_of(damage)
        words = DAMAGE.sub("", words, count=1)
    return words


def _goes_on_listing(sentence: Piece, clause: Piece) -> bool:
    """Whether a clause is another name after the comma of a list, and not a type of damage."""
    comma = sentence.typed[clause.start - sentence.start - 1]
    return comma == "、" and _is_a_name(clause) and not keywords_in(clause.plain).found
