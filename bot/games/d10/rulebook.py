"""Infinite Horror's pages of /rules, with tables drawn from the data that the rolls use."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from bot.engine.games.game import Rulebook
from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.games.d10.combat import keyword_pages
from bot.games.d10.conditions import pages
from bot.games.d10.rules.book import BOOK, TASKS, Condition, Task, Time, has_message, named
from bot.games.d10.rules.combat.combat_book import COMBAT
from bot.games.d10.rules.conditions import table
from bot.games.d10.rules.creatures import CREATURE_TYPES, type_title
from bot.games.d10.rules.damage_types import BYPASSES, DAMAGE_TYPES
from bot.games.d10.rules.keywords import WAYS_TO_FIRE
from bot.notation.lexicon import translations
from bot.resources import load_seed
from bot.text import Phrase, Text, bold, clauses, code, commas, duration, sentences, signed

SPELLINGS = load_seed("d10/topics", dict[str, tuple[str, ...]])
_CONDITIONS = (*table.KINDS, *table.STATES)


def _keyword_spellings() -> dict[str, str]:
    """Map each damage type or called shot with no page of its own to the page that lists it."""
    listed = {"damage": (*DAMAGE_TYPES, *BYPASSES), "special-attacks": BOOK.called_shots}
    topics = {}
    for topic, keywords in listed.items():
        for name in keywords:
            if name not in keyword_pages.TOPICS:
                topics.update(dict.fromkeys((name, *translations(named(name))), topic))
    return topics


def _specialty_spellings() -> dict[str, str]:
    """Map each Specialty to the task that it brings in, or else to the first task that uses it."""
    first_use = {task.specialty: name for name, task in reversed(TASKS.items()) if task.specialty}
    tasks = {}
    for name, specialty in BOOK.specialties.items():
        if task := specialty.task or first_use.get(name):
            tasks.update(dict.fromkeys((name, *specialty.aliases), task))
    return tasks


def _topic_spellings() -> dict[str, str]:
    """Map each topic's aliases, and their translations, to the topic."""
    topics = {}
    for topic, aliases in SPELLINGS.items():
        for alias in aliases:
            topics[alias] = topic
            if has_message(named(alias).key):
                topics.update(dict.fromkeys(translations(named(alias)), topic))
    return topics


class D10Rulebook(Rulebook):
    def contents(self) -> Iterable[tuple[Phrase, Sequence[str]]]:
        topics = [topic for topic in SPELLINGS if topic not in TASKS]
        return [
            (Text("game.d10"), topics),
            *(
                (Text(f"d10.rules.tasks.{group}"), [name for name in TASKS if TASKS[name].group == group])
                for group in BOOK.likely_attributes
            ),
            (Text("d10.condition.all-kinds"), [*table.KINDS]),
            (Text("d10.condition.all-states"), [*table.STATES]),
            (Text("d10.keyword.all"), keyword_pages.TOPICS),
            (Text("d10.creature.all"), [*CREATURE_TYPES]),
        ]

    def title(self, topic: str) -> Phrase:
        if topic in _CONDITIONS:
            return table.title(topic)
        if topic in CREATURE_TYPES:
            return type_title(topic)
        if topic in keyword_pages.TOPICS:
            return keyword_pages.title(topic)
        return named(topic) if topic in TASKS else Text(f"d10.rules.{topic}.name")

    def aliases(self) -> Mapping[str, str]:
        """Map each spelling to its topic. Where two topics share a spelling, the later one wins."""
        conditions = table.KINDS | table.STATES
        return {
            **_keyword_spellings(),
            **_specialty_spellings(),
            **{alias: name for name, row in conditions.items() for alias in row.aliases},
            **{alias: name for name, row in CREATURE_TYPES.items() for alias in row.aliases},
            **keyword_pages.aliases(),
            **{alias: name for name, task in TASKS.items() for alias in task.aliases},
            **_topic_spellings(),
        }

    def page(self, topic: str) -> Blocks:
        if topic in _CONDITIONS:
            yield from pages.condition_page(topic)
        elif topic in CREATURE_TYPES:
            yield from pages.creature_page(topic)
        elif topic in keyword_pages.TOPICS:
            yield from keyword_pages.page(topic)
        elif topic in TASKS:
            yield from _task_page(topic, TASKS[topic])
        else:
            yield Headline(Text(f"d10.rules.{topic}.title"))
            yield Line(Text(f"d10.rules.{topic}.text"))
            for title, entries in _tables(topic):
                yield Line((bold(title), " ", commas(entries)))


def _task_page(name: str, task: Task) -> Blocks:
    yield Headline(Text("d10.rules.task", task=named(name), pool=_pool_of(task)))
    yield Line(_task_summary(task))
    yield from (Line(_condition_line(word, condition)) for word, condition in task.conditions.items())


def _pool_of(task: Task) -> Phrase:
    dc = task.dc or task.usual_dc
    if dc:
        return clauses([task.ratings, Text("d10.dc", dc=dc)])
    return clauses([task.ratings])


def _task_summary(task: Task) -> Phrase:
    armor = [Text("d10.rules.armor", count=task.armor)] if task.armor else []
    return sentences([Text(f"{task.key}.about"), *armor])


def _condition_line(word: str, condition: Condition) -> Phrase:
    typed = Text("d10.rules.measure", word=named(word)) if condition.number else named(word)
    effects = clauses(_condition_effects(condition))
    return (code(typed), " ", effects) if effects else code(typed)


def _condition_effects(condition: Condition) -> Iterator[Phrase]:
    if condition.dc is not None:
        yield Text("d10.dc", dc=condition.dc)
    if condition.adjust:
        yield Text("d10.dc", dc=signed(condition.adjust))
    if condition.dice:
        yield Text("d10.rules.dice", amount=signed(condition.dice))
    if condition.extra:
        yield Text("d10.rules.extra", count=condition.extra)
    if condition.loses:
        yield Text("d10.rules.loses", count=condition.loses)
    for goal, dc in (condition.reaches or {}).items():
        yield Text("d10.rules.reaches", dc=dc, goal=named(goal))
    if condition.halves:
        yield Text("d10.rules.halved")
    if condition.fails:
        yield Text("d10.rules.fails")
    if condition.needs:
        yield Text("d10.rules.needs", word=named(condition.needs))
    if condition.time:
        yield _time(condition.time)
    if note := condition.message("note"):
        yield note


def _time(time: Time) -> Text:
    if time.dice:
        return Text(f"d10.rules.time.{time.unit}", dice=f"{time.dice}d{time.sides}")
    return Text(f"time.{time.unit}", count=1)


def _tables(topic: str) -> Iterator[tuple[Phrase, Iterable[Phrase]]]:
    match topic:
        case "checks":
            yield Text("d10.rules.extra-at"), BOOK.extra_success_ranks
        case "specialties":
            for skill in filter(BOOK.specialties_of, BOOK.skills):
                yield named(skill), map(named, BOOK.specialties_of(skill))
        case "conditions":
            yield Text("d10.condition.kinds"), map(table.title, table.KINDS)
            yield Text("d10.condition.states"), map(table.title, table.STATES)
        case "modifiers":
            for stacking in dict.fromkeys(BOOK.bonus_types.values()):
                types = [named(name) for name, each in BOOK.bonus_types.items() if each == stacking]
                yield Text(f"d10.rules.stacks.{stacking}"), types
        case "wounds":
            rests = [
                (Text("d10.rules.willpower") if kind == "willpower" else named(kind), " ", duration(minutes))
                for kind, minutes in BOOK.rest_minutes.items()
            ]
            yield Text("d10.rules.rest"), rests
        case "damage":
            yield Text("d10.rules.damage-types"), map(named, DAMAGE_TYPES)
            yield Text("d10.rules.bypasses"), map(named, BYPASSES)
        case "defense":
            for figure in ("high-speed", "pierce", "magic-pierce"):
                yield named(figure), (Text(f"d10.defense.part.{part}") for part in COMBAT.taken_by[figure])
        case "special-attacks":
            bursts = [(named(name), " ", signed(way.dice)) for name, way in WAYS_TO_FIRE.items() if way.dice]
            yield Text("d10.rules.bursts"), bursts
            shots = [(named(name), " ", signed(-shot.penalty)) for name, shot in BOOK.called_shots.items()]
            yield Text("d10.rules.called-shots"), shots
