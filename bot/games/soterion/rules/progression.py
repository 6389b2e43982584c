"""Levels, skill points, Learning checks and guilds."""

from msgspec.structs import replace

from bot.games.soterion.rules.book import (
    BOOK,
    OPEN_TO_ALL,
    Race,
    family,
    is_own,
    named,
    named_class,
    named_skill,
)
from bot.games.soterion.rules.character import SoterionCharacter
from bot.model.changes import CharacterChange
from bot.text import Refusal, Text, series

TRIES_A_LEVEL = 3
CROSS_TRAINED_COST = 2


class GainLevel(CharacterChange[SoterionCharacter], frozen=True, tag="soterion.gain-level"):
    points: int | None

    def apply(self, who: SoterionCharacter) -> SoterionCharacter:
        return levelled(who, self.points)

    def premise(self, who: SoterionCharacter) -> object:
        """Return the level if points were typed, since they were meant for that level."""
        return None if self.points is None else who.level


class BuyRanks(CharacterChange[SoterionCharacter], frozen=True, tag="soterion.buy-ranks"):
    skill: str
    ranks: int

    def apply(self, who: SoterionCharacter) -> SoterionCharacter:
        return raised(who, self.skill, self.ranks)


class TakeLesson(CharacterChange[SoterionCharacter], frozen=True, tag="soterion.take-lesson"):
    skill: str
    passed: bool

    def apply(self, who: SoterionCharacter) -> SoterionCharacter:
        check_lesson(who, self.skill)
        return after_lesson(who, self.skill, passed=self.passed)


class EnterGuild(CharacterChange[SoterionCharacter], frozen=True, tag="soterion.enter-guild"):
    guild: str

    def apply(self, who: SoterionCharacter) -> SoterionCharacter:
        return in_guild(who, self.guild)


def _class_and_level(who: SoterionCharacter) -> tuple[str, int]:
    if who.calling is None or who.level is None:
        needed = {"class": who.calling, "level": who.level}
        raise who.missing(*(word for word, known in needed.items() if not known))
    return who.calling, who.level


def _race(who: SoterionCharacter) -> Race:
    return BOOK.races.get(who.race or "", Race())


def _rank_cost(who: SoterionCharacter, skill: str) -> int:
    name = family(skill)
    if name in OPEN_TO_ALL or is_own(skill):
        return 1
    if who.calling is None:
        raise who.missing("class")
    if name in BOOK.classes[who.calling].skills:
        return 1
    if skill not in who.former_skills and any(name in each.open for each in BOOK.classes.values()):
        return CROSS_TRAINED_COST
    holders = [named_class(calling) for calling, each in BOOK.classes.items() if name in each.specific]
    raise Refusal(
        Text(
            "soterion.advance.closed",
            skill=named(name),
            calling=named_class(who.calling),
            classes=series(holders),
        )
    )


def _bought(who: SoterionCharacter, skill: str, ranks: int) -> SoterionCharacter:
    cost = ranks * _rank_cost(who, skill)
    if cost > who.points:
        raise Refusal(Text("soterion.advance.too-few-points", who=who, count=cost, points=who.points))
    skills = who.skills | {skill: (who.learned_rank(skill) or 0) + ranks}
    return replace(who, skills=skills, points=who.points - cost)


def _check_list_is_settled(who: SoterionCharacter) -> None:
    if awaits_guild_level(who):
        raise Refusal(Text("soterion.advance.level-first", who=who, level=BOOK.guild_level))


def raised(who: SoterionCharacter, skill: str, ranks: int) -> SoterionCharacter:
    """Buy more ranks in a skill that the character knows."""
    _check_list_is_settled(who)
    if not who.learned_rank(skill):
        # A closed skill is refused as that, since no Learning check would help.
        _rank_cost(who, skill)
        raise Refusal(Text("soterion.advance.unlearned", who=who, skill=named_skill(skill)))
    return _bought(who, skill, ranks)


def failed_lessons(who: SoterionCharacter) -> dict[str, int]:
    """Return the failed Learning checks of this level. A new level brings new tries."""
    return who.failed_lessons if who.lessons_level == who.level else {}


def tries_left(who: SoterionCharacter, skill: str) -> int:
    return TRIES_A_LEVEL - failed_lessons(who).get(skill, 0)


def check_lesson(who: SoterionCharacter, skill: str) -> None:
    """Refuse a Learning check that could not end in a new skill."""
    if skill in BOOK.skills_with_kinds:
        raise Refusal(Text("soterion.advance.name-the-kind", skill=named(skill)))
    _check_list_is_settled(who)
    if who.learned_rank(skill):
        raise Refusal(Text("soterion.advance.known", who=who, skill=named_skill(skill)))
    _bought(who, skill, 1)  # Refuses a skill that is closed or costs too much.
    if not tries_left(who, skill):
        raise Refusal(Text("soterion.advance.out-of-tries", who=who, skill=named_skill(skill)))
    who.score("Learning")  # Asks for the score if the sheet lacks it.


def after_lesson(who: SoterionCharacter, skill: str, *, passed: bool) -> SoterionCharacter:
    if passed:
        return _bought(who, skill, 1)
    failures = failed_lessons(who)
    return replace(
        who, failed_lessons=failures | {skill: failures.get(skill, 0) + 1}, lessons_level=who.level
    )


def levelled(who: SoterionCharacter, points: int | None) -> SoterionCharacter:
    """Go up a level. Subclass levels give fixed points, and guild levels the points typed."""
    calling, level = _class_and_level(who)
    if level + 1 >= BOOK.guild_level and calling in BOOK.subclasses:
        raise Refusal(Text("soterion.advance.needs-guild", who=who, level=BOOK.guild_level))
    if points is None:
        if level + 1 >= BOOK.guild_level:
            raise Refusal(Text("soterion.advance.type-points", first=BOOK.guild_level, level=level + 1))
        points = _race(who).points_a_level or BOOK.points_a_level
    return replace(who, level=level + 1, points=who.points + points)


def awaits_guild_level(who: SoterionCharacter) -> bool:
    """Whether the character has joined a first guild, whose skills open only at the next level."""
    return who.guild_since is not None and who.level is not None and who.level < BOOK.guild_level


def in_guild(who: SoterionCharacter, guild: str) -> SoterionCharacter:
    """Join a guild. The first is joined just before level 5, and a change has to wait some levels."""
    calling, level = _class_and_level(who)
    if guild == calling:
        raise Refusal(Text("soterion.advance.same-guild", who=who, guild=named_class(guild)))
    if calling in BOOK.subclasses:
        earliest = BOOK.guild_level - 1
    else:
        wait = _race(who).levels_between_guilds or BOOK.levels_between_guilds
        earliest = (who.guild_since or BOOK.guild_level) + wait
    if level < earliest:
        raise Refusal(Text("soterion.advance.too-soon", who=who, level=level, earliest=earliest))
    specific = BOOK.classes[calling].specific
    former = who.former_skills | {skill for skill in who.skills if family(skill) in specific}
    return replace(who, calling=guild, guild_since=max(level, BOOK.guild_level), former_skills=former)
