"""Every word that a d10 check may hold."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from bot.notation.cursor import Cursor, Lexicon, bracketed_names
from bot.notation.effects import OTHER_NAMES
from bot.rules.d10.data import ALL_SPECIALTIES, BOOK, TASKS
from bot.rules.d10.wounds import KINDS
from bot.rules.effects import Known


class Kind(Enum):
    """In order of preference, for a word with several meanings."""

    CONDITION = auto()
    TASK = auto()
    ATTRIBUTE = auto()
    SKILL = auto()
    SPECIALTY = auto()
    RATING = auto()
    FIGURE = auto()
    FLAG = auto()
    ATTACK_FIGURE = auto()
    ATTACK_FLAG = auto()


class Meaning(NamedTuple):
    kind: Kind
    name: str
    task: str | None = None


RATING_WORDS = {
    "armor-penalty": ("ap", "armour-penalty", "盔甲减值"),
    "size": ("体积", "体型"),
    "speed": ("速度",),
    "specialty-bonus": (),
}
_WORDS: dict[Kind, dict[str, tuple[str, ...]]] = {
    Kind.ATTRIBUTE: BOOK.attributes,
    Kind.SKILL: {name: skill.aliases for name, skill in BOOK.skills.items()},
    Kind.SPECIALTY: {name: specialty.aliases for name, specialty in BOOK.specialties.items()},
    Kind.TASK: {name: task.aliases for name, task in TASKS.items()},
    Kind.RATING: RATING_WORDS,
    Kind.FIGURE: {"dc": ("难度",), "harder": (), "easier": (), "lose": (), "extra": ("附加成功",)},
    Kind.FLAG: {"wp": ("willpower", "意志力"), "nospec": (), "noagain": (), "halve": (), "ww": ()},
    Kind.ATTACK_FIGURE: {
        "defense": ("defence", "防御"),
        "weapon": ("武器",),
        **dict.fromkeys(("increments", "negate", "dr", "cap", "draw", "cover"), ()),
    },
    Kind.ATTACK_FLAG: {
        "touch": ("接触", "接觸"),
        "flat-footed": OTHER_NAMES[Known.FLAT_FOOTED],
        "close": ("近距离", "近距離"),
        **{name: shot.aliases for name, shot in BOOK.called_shots.items()},
        **dict.fromkeys(KINDS, ()),
    },
}


def spelled(kind: Kind) -> Iterator[tuple[str, Meaning]]:
    for name, aliases in _WORDS[kind].items():
        for spelling in (name, *aliases):
            yield spelling, Meaning(kind, name)


def _conditions() -> Iterator[tuple[str, Meaning]]:
    for task_name, task in TASKS.items():
        for name, condition in task.conditions.items():
            for spelling in (name, *condition.aliases):
                yield spelling, Meaning(Kind.CONDITION, name, task_name)


_GENERAL = [entry for kind in _WORDS for entry in spelled(kind)]
GENERAL_SPELLINGS = Lexicon(_GENERAL).spellings
VOCABULARY = Lexicon([*_GENERAL, *_conditions()])
SPECIALTIES = Lexicon((spelling, meaning.name) for spelling, meaning in spelled(Kind.SPECIALTY))
BONUS_TYPES = Lexicon((name, name) for name in BOOK.bonus_types)
EVERY_SPECIALTY = (ALL_SPECIALTIES, "全专业", "全部专业", "全專業", "全部專業")

_SPECIALTY_CAPTION = re.compile(r"^(专业|專業|specialty|specialties) ?:", re.IGNORECASE)
_SPECIALTY_GAP = re.compile(r"/|(?<=[\u3400-\u9fff]) | (?=[\u3400-\u9fff])")
_THEFT = [Meaning(Kind.SKILL, "Larceny"), Meaning(Kind.SPECIALTY, "Pickpocketing")]


def next_meanings(cursor: Cursor) -> list[Meaning]:
    """Take the next phrase of a check. 盗窃 is the Skill only when a rank or brackets follow."""
    meanings = cursor.phrase(VOCABULARY)
    return meanings[1:] if meanings == _THEFT and not cursor.peek("NUMBER", "GROUP") else meanings


def _listed_run(text: str) -> list[str]:
    """`Climbing Jumping` as two names. Any other word in it makes the whole one name, as in `Hand Axes`."""
    words, found = text.split(), []
    while words:
        lengths = range(min(len(words), SPECIALTIES.longest), 0, -1)
        if not (length := next((n for n in lengths if SPECIALTIES.find(" ".join(words[:n]))), 0)):
            return [text]
        found.append(" ".join(words[:length]))
        del words[:length]
    return found


def specialty_names(group: str) -> Iterator[tuple[str, bool]]:
    """The Specialties inside brackets as they were typed, and whether each was quoted."""
    for text, quoted in bracketed_names(group):
        if quoted:
            yield text, True
            continue
        for part in _SPECIALTY_GAP.split(_SPECIALTY_CAPTION.sub("", text)):
            yield from ((name, False) for name in _listed_run(part.strip()))
