"""Buying Attributes, Skills and Specialties."""

from msgspec.structs import replace

from bot import limits
from bot.games.d10.rules.book import BOOK, Seed, named, specialty_name
from bot.games.d10.rules.character import D10Character
from bot.model.changes import CharacterChange, Spend
from bot.resources import load_seed
from bot.text import Refusal, Text

PAYMENTS = ("xp", "mid-movie", "reward-points")


class Prices(Seed, frozen=True):
    attribute: dict[str, int]
    skill: tuple[int, ...]
    specialty: int
    free_specialty_ranks: tuple[int, ...]
    mid_movie: int


PRICES = load_seed("d10/growth", Prices)


class Buy(CharacterChange[D10Character], frozen=True, tag="d10.buy"):
    rating: str
    """An Attribute, a Skill, or a sub-skill such as `Crafts-Cooking`."""
    specialty: str | None = None
    """A Specialty to buy in place of a rank."""
    ranks: int = 1
    pay: str = PAYMENTS[0]

    @property
    def counter(self) -> str:
        return "xp" if self.pay == "mid-movie" else self.pay

    def apply(self, who: D10Character) -> D10Character:
        if self.counter != "xp" and self.rating not in BOOK.attributes:
            raise Refusal(Text("d10.growth.xp-only"))
        grown, cost = self._specialised(who, self.specialty) if self.specialty else self._raised(who)
        branches = (grown.sub_skills(skill) for skill in BOOK.branching_skills)
        if sum(map(len, (*grown.specialties.values(), *branches))) > limits.SPECIALTIES:
            raise Refusal(Text("d10.growth.too-many", most=limits.SPECIALTIES))
        if self.pay == "mid-movie":
            cost *= PRICES.mid_movie
        return Spend(self.key, self.counter, cost).apply(grown) if cost else grown  # type: ignore[return-value]

    def _raised(self, who: D10Character) -> tuple[D10Character, int]:
        name = self.rating
        now = who.ratings.get(name, 0)
        grown = replace(who, ratings=who.ratings | {name: now + self.ranks})
        if name in BOOK.attributes:
            who.need(name)
            scores = (max(1, score) for score in range(now, now + self.ranks))
            return grown, PRICES.attribute[self.counter] * sum(scores)
        if now + self.ranks > BOOK.highest_rank:
            raise Refusal(Text("d10.syntax.rank-too-high", highest=BOOK.highest_rank))
        earned = sum(now < rank <= now + self.ranks for rank in PRICES.free_specialty_ranks)
        if name in BOOK.skills and name not in BOOK.branching_skills:
            grown = _owed(grown, name, earned)
        return grown, sum(PRICES.skill[now : now + self.ranks])

    def _specialised(self, who: D10Character, specialty: str) -> tuple[D10Character, int]:
        skill = self.rating
        if who.holds(skill, specialty):
            raise Refusal(Text("d10.growth.held", who=who, specialty=specialty_name(specialty)))
        if not who.rating(skill):
            raise Refusal(Text("d10.growth.untrained", skill=named(skill)))
        held = who.specialties.get(skill, ())
        grown = replace(who, specialties=who.specialties | {skill: (*held, specialty)})
        if skill in who.free_specialties:
            return _owed(grown, skill, -1), 0
        return grown, PRICES.specialty


def _owed(who: D10Character, skill: str, more: int) -> D10Character:
    """Change the number of free Specialties that a character is owed in a Skill."""
    owed = who.free_specialties | {skill: who.free_specialties.get(skill, 0) + more}
    return replace(who, free_specialties={name: count for name, count in owed.items() if count})
