"""The d10 game's names and tables, as seeds/ gives them."""

from collections.abc import Iterable
from string import Formatter
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from bot.resources import load_seed
from bot.text import Text

AttackKind = Literal["melee", "thrown", "gun", "bow", "energy"]
Side = Literal["first", "second"]
Pace = Literal[1, 2, 4]

SIDES = 10
SUCCESS_FROM = 8
NEVER_AGAIN = SIDES + 1
ALL_SPECIALTIES = "All Specialties"
_RESULTS = ("success", "failure", "great_success", "bad_failure")
_STORY_FIGURES = ("distance", "peak", "successes", "shortfall", "portions", "people")


class _Seed(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Skill(_Seed, frozen=True):
    group: Literal["physical", "mental", "social"]
    aliases: tuple[str, ...] = ()


class Specialty(_Seed, frozen=True):
    skills: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    attribute: str | None = None
    task: str | None = None
    attack: AttackKind | None = None
    equipment: int = 0
    high_speed: int = 0
    instinct: bool = False
    special: bool = False


class CalledShot(_Seed, frozen=True):
    penalty: int
    follow_up: str | None = None
    aliases: tuple[str, ...] = ()

    @property
    def at_item(self) -> bool:
        return self.follow_up is None


class Book(_Seed, frozen=True):
    extra_success_ranks: tuple[int, ...]
    highest_rank: int
    branching_skills: tuple[str, ...]
    attributes: dict[str, tuple[str, ...]]
    untrained_loss: dict[str, int]
    likely_attributes: dict[str, tuple[str, ...]]
    skills: dict[str, Skill]
    specialties: dict[str, Specialty]
    weapon_skills: dict[str, Specialty]
    bonus_types: dict[str, Literal["all", "penalties", "none"]]
    bonus_aliases: dict[str, tuple[str, ...]]
    called_shots: dict[str, CalledShot]
    rest_minutes: dict[str, int]

    def specialty(self, skill: str | None, name: str) -> Specialty:
        """A listed Specialty, or what its Skill makes of one that only a sheet has."""
        listed = self.specialties.get(name)
        if listed and skill in listed.skills:
            return listed
        return self.weapon_skills.get(skill or "", Specialty())


class Time(_Seed, frozen=True):
    dice: int
    """How many d4s of the unit; with none it takes exactly one."""
    unit: str


class Condition(_Seed, frozen=True):
    aliases: tuple[str, ...] = ()
    dc: int | None = None
    row: str = ""
    combines: tuple[tuple[str, ...], ...] = field(name="with", default=())
    adjust: int = 0
    dice: int = 0
    extra: int = 0
    halves: bool = False
    fails: str | None = None
    """Why there is no roll."""
    falls: bool = False
    attribute: str | None = None
    number: str = ""
    unit: str | None = None
    bands: tuple[tuple[int, int], ...] = ()
    needs: str | None = None
    excludes: tuple[str, ...] = ()
    time: Time | None = None
    note: str = ""
    stories: dict[str, str] = {}


class Task(_Seed, frozen=True):
    about: str
    stories: dict[str, str]
    sequels: dict[str, str] = {}
    verdicts: dict[Side, str] = {}
    title: str | None = None
    attribute: str | None = None
    opposed_attribute: str | None = None
    skill: str | None = None
    specialty: str | None = None
    aliases: tuple[str, ...] = ()
    armor: int = 0
    open_ended: bool = False
    dc: int | None = None
    pace: tuple[Pace, Pace] | None = None
    leaps: dict[str, float] = {}
    time: Time | None = None
    opposed_by: tuple[str, ...] = ()
    ties: Side | None = None
    conditions: dict[str, Condition] = {}
    conditions_of: str | None = None


class Word(_Seed, frozen=True):
    aliases: tuple[str, ...] = ()
    attack: bool = False
    disclosed: bool = False
    among: str = ""


def named(word: str) -> Text:
    """What a rating, task, condition or any other word of the seeds is called."""
    return Text(f"d10.word.{word}")


def _load_words() -> dict[str, dict[str, Word]]:
    words = load_seed("d10/words", dict[str, dict[str, Word]])
    words["FLAG"] |= {
        name: Word(shot.aliases, attack=True, among="called-shot") for name, shot in BOOK.called_shots.items()
    }
    return words


def _check_names(where: str, named: Iterable[str | None], known: Iterable[str]) -> None:
    if unknown := set(filter(None, named)) - set(known):
        raise ValueError(f"{where} names `{min(unknown)}`, which the seeds don't define")


def _check_stories(where: str, stories: Iterable[str], figures: Iterable[str]) -> None:
    _check_names(where, (part[1] for story in stories for part in Formatter().parse(story)), figures)


def _check_task(name: str, task: Task, tasks: dict[str, Task]) -> None:
    _check_names(name, (task.attribute, task.opposed_attribute), BOOK.attributes)
    _check_names(name, [task.skill], BOOK.skills)
    _check_names(name, [task.specialty], BOOK.specialties)
    _check_names(name, [task.conditions_of], tasks)
    _check_names(name, task.opposed_by, [*tasks, "hold"])
    _check_names(name, task.sequels, _RESULTS)
    _check_stories(name, task.verdicts.values(), ["other"])
    if len(task.verdicts) == 1:
        raise ValueError(f"{name} needs a verdict for each side")
    for stories in (task.stories, *(each.stories for each in task.conditions.values() if each.stories)):
        _check_names(name, stories, _RESULTS)
        _check_stories(name, stories.values(), [*_STORY_FIGURES, *task.leaps])
        if not stories.keys() >= {"success", "failure"}:
            raise ValueError(f"{name} needs a story for success and one for failure")
    for word, condition in task.conditions.items():
        others = [condition.needs, *condition.excludes, *(each for row in condition.combines for each in row)]
        _check_names(f"{name} {word}", others, task.conditions)
        _check_names(f"{name} {word}", [condition.attribute], BOOK.attributes)


def checked_tasks(tasks: dict[str, Task]) -> dict[str, Task]:
    """A slip in the seeds stops the bot as it starts, rather than in the middle of someone's roll."""
    for name, task in tasks.items():
        _check_task(name, task, tasks)
    for name, specialty in BOOK.specialties.items():
        _check_names(name, [specialty.task], tasks)
        _check_names(name, specialty.skills, BOOK.skills)
        _check_names(name, [specialty.attribute], BOOK.attributes)
    return {
        name: replace(task, conditions=tasks[task.conditions_of or name].conditions)
        for name, task in tasks.items()
    }


BOOK = load_seed("d10/book", Book)
TASKS = checked_tasks(load_seed("d10/tasks", dict[str, Task]))
LISTED_AS = {alias.casefold(): name for name, each in BOOK.specialties.items() for alias in each.aliases}
WORDS_BY_TERMINAL = _load_words()
WORDS = {name: word for words in WORDS_BY_TERMINAL.values() for name, word in words.items()}
