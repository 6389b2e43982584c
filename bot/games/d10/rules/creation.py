"""The points of a new character, and what they may still be spent on."""

from collections.abc import Iterator, Mapping
from itertools import permutations

from msgspec.structs import replace

from bot.games.d10.rules.book import BOOK, Seed
from bot.resources import load_seed


class Budget(Seed, frozen=True):
    shares: tuple[int, ...]
    """The points for each group, which the groups may take in any order."""
    free: int
    lowest: int
    costs: tuple[int, ...]
    """The cost of each step up from the lowest."""


class Weapon(Seed, frozen=True):
    skill: str
    specialty: str
    damage: str


class Concept(Seed, frozen=True):
    ratings: dict[str, int]
    weapon: str
    specialties: tuple[str, ...]
    virtue: str
    vice: str


class Creation(Seed, frozen=True):
    attributes: Budget
    skills: Budget
    specialties: int
    feat_points: int
    language_points_per_int: int
    morals: dict[str, tuple[str, ...]]
    unusual_specialties: frozenset[str]
    unarmed: str
    sub_skills: dict[str, tuple[str, ...]]
    weapons: dict[str, Weapon]
    foes_weapons: dict[str, Weapon]
    concepts: dict[str, Concept]


CREATION = load_seed("d10/building", Creation)


class Points(Seed, frozen=True):
    """The points spent on a new character's ratings. Which group has which share is settled last."""

    budget: Budget
    groups: Mapping[str, tuple[str, ...]]
    raised: dict[str, int] = {}

    def rating(self, name: str) -> int:
        return self.raised.get(name, self.budget.lowest)

    def with_rating(self, name: str, figure: int) -> "Points":
        return replace(self, raised=self.raised | {name: figure})

    def _cost(self, figure: int) -> int:
        return sum(self.budget.costs[: figure - self.budget.lowest])

    def _spent(self, group: str) -> int:
        return sum(self._cost(self.rating(name)) for name in self.groups[group])

    @property
    def left(self) -> int:
        return sum(self.budget.shares) + self.budget.free - sum(map(self._spent, self.groups))

    def room(self, group: str) -> int:
        """The most that this group can still take, under any sharing that covers the other groups."""
        others = [self._spent(each) for each in self.groups if each != group]
        rooms = [0]
        for own, *theirs in permutations(self.budget.shares):
            overspent = sum(max(0, spent - share) for spent, share in zip(others, theirs, strict=True))
            if overspent <= self.budget.free:
                rooms.append(own + self.budget.free - overspent - self._spent(group))
        return max(rooms)

    def raises(self, group: str) -> Iterator[tuple[str, int]]:
        """Each rating of the group, with each higher figure that it may take."""
        room = self.room(group)
        highest = self.budget.lowest + len(self.budget.costs)
        for name in self.groups[group]:
            now = self.rating(name)
            for figure in range(now + 1, highest + 1):
                if self._cost(figure) - self._cost(now) <= room:
                    yield name, figure

    def all_raises(self) -> list[tuple[str, int]]:
        return [each for group in self.groups for each in self.raises(group)]

    def filled(self, wanted: Mapping[str, int]) -> "Points":
        """Spend the rest a step at a time: towards the wanted figures, and then wherever is allowed."""
        points = self
        while allowed := points.all_raises():
            wishes = [
                (name, points.rating(name) + 1) for name in wanted if points.rating(name) < wanted[name]
            ]
            points = points.with_rating(*next(each for each in (*wishes, *allowed) if each in allowed))
        return points


def _skills_of(group: str) -> Iterator[str]:
    """Yield a group's Skills. Crafts and Expression are bought one sub-skill at a time."""
    for name, skill in BOOK.skills.items():
        if skill.group != group:
            continue
        if name in BOOK.branching_skills:
            yield from (f"{name}-{branch}" for branch in CREATION.sub_skills[name])
        else:
            yield name


def usual_specialties(skill: str) -> list[str]:
    return [name for name in BOOK.specialties_of(skill) if name not in CREATION.unusual_specialties]


ATTRIBUTE_POINTS = Points(
    CREATION.attributes,
    {
        group: tuple(name for name in BOOK.attributes if name in members)
        for group, members in BOOK.likely_attributes.items()
    },
)
SKILL_POINTS = Points(CREATION.skills, {group: tuple(_skills_of(group)) for group in BOOK.likely_attributes})
