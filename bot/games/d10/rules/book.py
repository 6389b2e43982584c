"""The d10 game's names and tables, as seeds/ gives them."""

from collections.abc import Iterable
from functools import cache
from string import Formatter
from typing import Literal, get_args

from msgspec import Struct, field
from msgspec.structs import replace

from bot.games.d10.rules.damage_types import DAMAGE_WORDS
from bot.games.d10.rules.keywords import KEYWORDS
from bot.model.effects import Known
from bot.resources import load_seed
from bot.text import DEFAULT_LANGUAGE, Phrase, Text, joined
from bot.text.catalogue import catalogue

AttackKind = Literal["melee", "thrown", "gun", "bow", "energy"]
Side = Literal["first", "second"]
Pace = Literal[1, 2, 4]
Result = Literal["great_success", "success", "failure", "bad_failure"]

SIDES = 10
SUCCESS_FROM = 8
NEVER_AGAIN = SIDES + 1
ALL_SPECIALTIES = "All Specialties"
_STORY_FIGURES = (
    "who",
    "distance",
    "peak",
    "count",
    "shortfall",
    "rounds",
    "days",
    "facts",
    "reached",
    "attitude",
)
TASK_SEEDS = ("tasks", "mental", "social")


class Seed(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Skill(Seed, frozen=True):
    group: Literal["physical", "mental", "social"]
    aliases: tuple[str, ...] = ()


class Specialty(Seed, frozen=True):
    skills: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    attribute: str | None = None
    task: str | None = None
    attack: AttackKind | None = None
    equipment: int = 0
    high_speed: int = 0
    instinct: bool = False
    special: bool = False


class CalledShot(Seed, frozen=True):
    penalty: int
    at_item: bool = False
    aliases: tuple[str, ...] = ()


class Book(Seed, frozen=True):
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

    def specialties_of(self, skill: str) -> list[str]:
        return [name for name, each in self.specialties.items() if skill in each.skills]


class Time(Seed, frozen=True):
    dice: int
    """The dice to roll for the time. With none, the task takes exactly one of the unit."""
    unit: Literal["rounds", "minutes", "hours"]
    sides: int = 4
    plus: int = 0
    times: int = 1
    shortens: bool = False
    """Whether the task ends once the successes, spread evenly over its time, reach the DC."""


class Scale(Seed, frozen=True):
    adjust: int = 1
    every: int = 1
    after: int = 0
    at_zero: int = 0
    grows: bool = False

    def at(self, figure: int) -> int:
        if not figure:
            return self.at_zero
        steps = max(0, figure - self.after) // self.every
        if self.grows:
            steps = steps * (steps + 1) // 2
        return self.adjust * steps


class Consequence(Seed, frozen=True):
    bears: Known | None = None
    dc_share: float = 0
    briefly: bool = False
    sheds: tuple[Known, ...] = ()
    falls: bool = False
    saved_by: str | None = None
    successes: Literal["tire", "conceal", "impersonate", "loosen"] | None = None


class _Worded(Seed, frozen=True):
    """A task or a condition. Its sentences are in the catalogues."""

    key: str = ""
    """The prefix of this row's message keys, set on loading."""
    aliases: tuple[str, ...] = ()
    attribute: str | None = None
    dc: int | None = None
    time: Time | None = None
    outcomes: dict[Result, Consequence] = {}

    def message(self, part: str, **figures: Phrase) -> Text | None:
        """Return one of this row's messages, given the figures that it uses, or None if there is none."""
        key = f"{self.key}.{part}"
        wanted = _arguments_of(key)
        if wanted is None:
            return None
        return Text(key, **{name: figures[name] for name in wanted})


class Condition(_Worded, frozen=True):
    combines: tuple[tuple[str, ...], ...] = field(name="with", default=())
    adjust: int = 0
    dice: int = 0
    extra: int = 0
    loses: int = 0
    halves: bool = False
    rolls: int = 1
    fails: bool = False
    waives: bool = False
    number: bool = False
    least: int = 0
    unit: str | None = None
    implied: bool = False
    bands: tuple[tuple[int, int], ...] = ()
    scale: Scale | None = None
    needs: str | None = None
    excludes: tuple[str, ...] = ()
    among: str = ""
    grade: int = 0
    reaches: dict[str, int] | None = None

    @property
    def has_own_outcomes(self) -> bool:
        """Whether the condition has its own outcomes, and so another purpose, such as stopping a fall."""
        return has_message(f"{self.key}.success")


class Task(_Worded, frozen=True):
    opposed_attribute: str | None = None
    or_attribute: str | None = None
    skill: str | None = None
    specialty: str | None = None
    armor: int = 0
    open_ended: bool = False
    dc_from_zero: bool = False
    usual_dc: int | None = None
    needs_specialty: bool = False
    period: Literal["hours", "days"] | None = None
    weighted: bool = False
    one_answer: bool = False
    tends: bool = False
    npcs_only: bool = False
    pace: tuple[Pace, Pace] | None = None
    leaps: dict[str, float] = {}
    opposed_by: tuple[str, ...] = ()
    ties: Side | None = None
    conditions: dict[str, Condition] = {}
    conditions_of: str | None = None

    @property
    def group(self) -> str:
        """The group of the task's Skill. The saves are listed with the physical tasks."""
        return BOOK.skills[self.skill].group if self.skill else "physical"

    @property
    def ratings(self) -> Phrase:
        """The ratings that the task is rolled with. One that names none is a Will save."""
        names = filter(None, (self.attribute, self.skill)) if self.attribute else ("RES", "COM")
        first, *rest = map(named, names)
        if self.or_attribute:
            first = Text("d10.rules.or-attribute", first=first, second=named(self.or_attribute))
        pool = joined([first, *rest], " + ")
        if self.specialty:
            return Text("d10.working.with-reason", what=pool, why=named(self.specialty))
        return pool


class Word(Seed, frozen=True):
    aliases: tuple[str, ...] = ()
    attack: bool = False
    among: str = ""
    in_metres: bool = False
    of_weapon: bool = False
    offered: Literal["any", "melee", "guns"] | None = None


def named(word: str) -> Text:
    """What a rating, task, condition or any other word of the seeds is called."""
    return Text(f"d10.word.{word}")


def specialty_name(name: str) -> Phrase:
    """Name a Specialty. One that the book doesn't list stands as it was typed."""
    return named(name) if name in BOOK.specialties else name


def legend_of(attribute: str) -> Text:
    return Text("d10.pool.legend", attribute=named(attribute))


@cache
def _arguments_of(key: str) -> tuple[str, ...] | None:
    """Return the names of a message's arguments, or None if there is no such message."""
    english = catalogue(DEFAULT_LANGUAGE)
    if key not in english.messages:
        return None
    forms = english.forms(key)
    return tuple({name: None for form in forms for _, name, _, _ in Formatter().parse(form) if name})


def _load_words() -> dict[str, dict[str, Word]]:
    words = load_seed("d10/words", dict[str, dict[str, Word]])
    flags = words["FLAG"]
    for name, shot in BOOK.called_shots.items():
        flags[name] = Word(shot.aliases, attack=True, among="called-shot")
    for name, row in KEYWORDS.items():
        if row.fire:
            flags[name] = Word(row.aliases, attack=True, among="burst", offered="guns")
        else:
            flags[name] = Word(row.aliases, attack=True, of_weapon=True)
    for name, aliases in DAMAGE_WORDS.items():
        flags[name] = Word(aliases, attack=True, of_weapon=True)
    return words


def check_names(where: str, named: Iterable[str | None], known: Iterable[str]) -> None:
    if unknown := set(filter(None, named)) - set(known):
        raise ValueError(f"{where} names `{min(unknown)}`, which the seeds don't define")


def has_message(key: str) -> bool:
    return _arguments_of(key) is not None


def check_messages(*keys: str) -> None:
    if missing := [key for key in keys if not has_message(key)]:
        raise ValueError(f"The catalogues lack `{missing[0]}`")


def _check_row(name: str, row: Task | Condition, task: Task) -> None:
    check_messages(named(name).key)
    check_names(name, [row.attribute], BOOK.attributes)
    check_names(name, (each.saved_by for each in row.outcomes.values()), task.conditions)
    if isinstance(row, Task) or row.has_own_outcomes:
        check_messages(f"{row.key}.success", f"{row.key}.failure")
    for result in get_args(Result):
        check_names(name, _arguments_of(f"{row.key}.{result}") or (), [*_STORY_FIGURES, *task.leaps])


def _check_task(name: str, task: Task, tasks: dict[str, Task]) -> None:
    _check_row(name, task, task)
    check_names(name, [task.opposed_attribute, task.or_attribute], BOOK.attributes)
    check_names(name, [task.skill], BOOK.skills)
    check_names(name, [task.specialty], BOOK.specialties)
    check_names(name, task.opposed_by, [*tasks, "hold"])
    check_messages(f"{task.key}.about")
    verdicts = f"{task.key}.won", f"{task.key}.lost"
    if any(map(_arguments_of, verdicts)):
        check_messages(*verdicts)
    for word, condition in task.conditions.items():
        _check_row(word, condition, task)
        others = [condition.needs, *condition.excludes, *(each for row in condition.combines for each in row)]
        check_names(f"{name} {word}", [*others, *(condition.reaches or ())], task.conditions)
        if condition.fails or condition.waives:
            check_messages(f"d10.no-roll.{word}")
        if condition.number:
            check_messages(f"{condition.key}.note")
        elif condition.bands or condition.scale:
            raise ValueError(f"{name} {word} works with a figure, so it needs `number = true`")


def _keyed(name: str, tasks: dict[str, Task]) -> Task:
    table = tasks[name].conditions_of or name
    check_names(name, [table], tasks)
    conditions = {
        word: replace(each, key=f"d10.task.{home}.{word}")
        for home in dict.fromkeys([name, table])
        for word, each in tasks[home].conditions.items()
    }
    return replace(tasks[name], key=f"d10.task.{name}", conditions=conditions)


def checked_tasks(rows: dict[str, Task]) -> dict[str, Task]:
    """Check the tasks, so that a slip in the seeds stops the bot as it starts rather than in mid-roll."""
    tasks = {name: _keyed(name, rows) for name in rows}
    for name, task in tasks.items():
        _check_task(name, task, tasks)
    for name, specialty in BOOK.specialties.items():
        check_names(name, [specialty.task], tasks)
        check_names(name, specialty.skills, BOOK.skills)
        check_names(name, [specialty.attribute], BOOK.attributes)
    return tasks


BOOK = load_seed("d10/book", Book)
TASKS = checked_tasks(
    {name: row for seed in TASK_SEEDS for name, row in load_seed(f"d10/{seed}", dict[str, Task]).items()}
)
LISTED_AS = {alias.casefold(): name for name, each in BOOK.specialties.items() for alias in each.aliases}
WORDS_BY_TERMINAL = _load_words()
WORDS = {name: word for words in WORDS_BY_TERMINAL.values() for name, word in words.items()}
