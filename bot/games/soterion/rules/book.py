"""Soterion's names and tables, as seeds/ gives them."""

from collections.abc import Mapping

from msgspec import Struct

from bot.resources import load_seed
from bot.text import Phrase, Text


class Race(Struct, frozen=True, forbid_unknown_fields=True):
    points_a_level: int | None = None
    levels_between_guilds: int | None = None


class Band(Struct, frozen=True, forbid_unknown_fields=True):
    modifier: int
    percent: int


class SkillList(Struct, frozen=True, forbid_unknown_fields=True):
    open: tuple[str, ...]
    specific: tuple[str, ...]

    @property
    def skills(self) -> tuple[str, ...]:
        return self.open + self.specific


class Book(Struct, frozen=True, forbid_unknown_fields=True):
    sizes: tuple[str, ...]
    surprise_target: int
    seconds_a_round: int
    breath_seconds: int
    most_maneuvers: int
    general_skills: tuple[str, ...]
    general_weapons: tuple[str, ...]
    innate_skills: tuple[str, ...]
    bow_skills: tuple[str, ...]
    fighting_skills: tuple[str, ...]
    skills_with_kinds: tuple[str, ...]
    subclasses: tuple[str, ...]
    guild_level: int
    points_a_level: int
    levels_between_guilds: int
    races: dict[str, Race]
    attributes: dict[str, tuple[str, ...]]
    aliases: dict[str, tuple[str, ...]]
    opposed_by: dict[str, tuple[str, ...]]
    damage_kinds: dict[str, tuple[str, ...]]
    difficulties: dict[str, int]
    called_shots: dict[str, int]
    shots: dict[str, dict[str, int]]
    ranges: dict[str, Band]
    throw_feet_per_strength: dict[str, int]
    bow_range_scale: dict[str, float]
    strides: dict[str, int]
    classes: dict[str, SkillList]


class Word(Struct, frozen=True, forbid_unknown_fields=True):
    aliases: tuple[str, ...] = ()
    mistaken_for: tuple[str, ...] = ()
    attack: bool = False
    among: str = ""


BOOK = load_seed("soterion/book", Book)
WORDS_BY_TERMINAL = load_seed("soterion/words", dict[str, dict[str, Word]])
WORDS = {name: word for words in WORDS_BY_TERMINAL.values() for name, word in words.items()}

OPEN_TO_ALL = (*BOOK.general_skills, *BOOK.general_weapons, *BOOK.innate_skills)
WEAPON_SKILLS = (*BOOK.general_weapons, *BOOK.bow_skills, *BOOK.fighting_skills)
_CLASS_SKILLS = [name for each in BOOK.classes.values() for name in each.skills]
SKILLS = tuple(dict.fromkeys([*OPEN_TO_ALL, *_CLASS_SKILLS]))
GUILDS = tuple(name for name in BOOK.classes if name not in BOOK.subclasses)
WINDS = tuple(BOOK.shots["still"])

HOUSE_RULES = {"ties": ("meet", "exceed"), "crush": ("score", "modifier")}
"""The choices of each house rule, which settles something that the book says in two ways."""
HouseRules = Mapping[str, str]


def family(skill: str) -> str:
    """Strip a skill's kind: `Craft (Smithing)` gives `Craft`."""
    return skill.partition(" (")[0]


def is_own(skill: str) -> bool:
    """Whether a skill was made up on a sheet, rather than being one of the book's."""
    return family(skill) not in SKILLS


def can_attack(skill: str) -> bool:
    return skill in WEAPON_SKILLS or is_own(skill)


def named(word: str) -> Text:
    """What an attribute, skill, difficulty or any other word of the seeds is called."""
    return Text(f"soterion.word.{word}")


def named_size(size: str) -> Text:
    """Name a size. Sizes have their own messages, since `medium` is a range too."""
    return Text(f"soterion.size.{size}")


def named_skill(skill: str) -> Phrase:
    """Name a skill, followed by its kind as that was typed."""
    if is_own(skill):
        return skill
    return named(family(skill)), skill.removeprefix(family(skill))


def named_class(calling: str) -> Text:
    return Text(f"name.{calling}")


def named_race(race: str) -> Phrase:
    """Name a race. Only those with rules of their own are translated, since a sheet may give any."""
    return Text(f"soterion.race.{race}") if race in BOOK.races else race


def named_pace(pace: str) -> Text:
    return Text(f"soterion.pace.{pace}")
