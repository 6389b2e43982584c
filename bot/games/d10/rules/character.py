"""A d10 character: ratings, the figures derived from them, and the state of their body."""

from typing import ClassVar, Self

from msgspec.structs import replace

from bot.dice.terms import Term, Terms, nonzero
from bot.games.d10.rules.book import ALL_SPECIALTIES, BOOK, LISTED_AS, legend_of, named
from bot.games.d10.rules.wounds import Wounds
from bot.model.character import Character, MissingRatings, State
from bot.text import Refusal, Text

USUAL_SIZE = 5


def triangular(number: int) -> int:
    return number * (number + 1) // 2


class D10Character(Character, frozen=True, kw_only=True, tag="d10"):
    game: ClassVar[str] = "d10"
    seconds_a_round: ClassVar[int] = 6

    ratings: dict[str, int] = {}
    """Attributes, Skills and the other sheet words, by their English names."""
    specialties: dict[str, tuple[str, ...]] = {}
    wounds: Wounds = Wounds()
    willpower_spent: int = 0
    minutes_mending: int = 0
    minutes_recovering_will: int = 0
    concealed: int | None = None
    """The successes of their last Concealment roll."""
    aim: int = 0
    negated: int = 0
    """Defensive extra successes spent since their last turn."""
    attacks_suffered: tuple[int, int] = (0, 0)
    """A round, and the number of attacks in it."""

    def need(self, *names: str, specialties: tuple[str, ...] = ()) -> None:
        """Ask for whichever of these ratings the sheet can't supply."""
        unknown = [n for n in names if n not in self.ratings and (self.partial or n not in BOOK.skills)]
        if unknown:
            raise MissingRatings(self, unknown, specialties)

    def rating(self, name: str) -> int:
        return self.ratings.get(name, 0)

    def legend(self, attribute: str) -> int:
        return max(0, self.rating(attribute) - 1) // 5

    def lists(self, skill: str | None, specialty: str) -> bool:
        """Whether the sheet names it, under any of its names."""
        held = self.specialties.get(skill or "", ())
        return specialty.casefold() in (LISTED_AS.get(name.casefold(), name).casefold() for name in held)

    def holds(self, skill: str | None, specialty: str) -> bool:
        if self.lists(skill, specialty):
            return True
        return skill not in BOOK.branching_skills and self.lists(skill, ALL_SPECIALTIES)

    @property
    def own_specialties(self) -> tuple[str, ...]:
        """Those that the book doesn't list."""
        held = {name: None for names in self.specialties.values() for name in names}
        return tuple(name for name in held if name not in BOOK.specialties and name != ALL_SPECIALTIES)

    def _has(self, *names: str) -> bool:
        return all(name in self.ratings for name in names)

    @property
    def size(self) -> int:
        return self.ratings.get("size", USUAL_SIZE)

    @property
    def specialty_bonus(self) -> int:
        return self.ratings.get("specialty-bonus", 1)

    @property
    def speed(self) -> int | None:
        if self._has("speed") or not self._has("STR", "DEX"):
            return self.ratings.get("speed")
        unburdened = self.rating("STR") + self.rating("DEX") + self.size + 3 * self.legend("DEX")
        return max(0, unburdened - self.rating("armor-penalty"))

    @property
    def boxes(self) -> int | None:
        if self._has("health") or not self._has("STA"):
            return self.ratings.get("health")
        return self.rating("STA") + self.size + triangular(self.legend("STA"))

    @property
    def intact(self) -> int | None:
        return None if (boxes := self.boxes) is None else max(0, boxes - self.wounds.total)

    @property
    def most_willpower(self) -> int | None:
        if self._has("willpower") or not self._has("RES", "COM"):
            return self.ratings.get("willpower")
        return self.rating("RES") + self.rating("COM") + self.legend("RES") + self.legend("COM")

    @property
    def willpower(self) -> int | None:
        return None if (most := self.most_willpower) is None else max(0, most - self.willpower_spent)

    @property
    def initiative(self) -> Terms:
        terms = [Term(named(name), self.ratings[name]) for name in ("DEX", "COM") if name in self.ratings]
        return (*terms, *nonzero(Term(legend_of("COM"), self.legend("COM"))))

    @property
    def breath_rounds(self) -> int | None:
        return self.rating("STA") * 5 << self.legend("STA") if self._has("STA") else None

    @property
    def bodily_state(self) -> State:
        if (boxes := self.boxes) is None or self.wounds.total < boxes:
            return State.UP
        return State.DEAD if self.wounds.aggravated >= boxes else State.UNCONSCIOUS

    @property
    def health_left(self) -> float:
        return max(0.0, 1 - self.wounds.total / boxes) if (boxes := self.boxes) else 1.0

    @property
    def bleeding(self) -> bool:
        return self.wounds.aggravated > 0 and self.bodily_state is State.UNCONSCIOUS

    def unhurt(self) -> Self:
        return replace(self, wounds=Wounds(), willpower_spent=0)

    def leaving_fight(self, round_number: int) -> Self:
        return replace(super().leaving_fight(round_number), aim=0, negated=0, attacks_suffered=(0, 0))

    def need_health(self) -> int:
        """Their Health boxes, which are asked for if the sheet can't supply them."""
        if (boxes := self.boxes) is None:
            raise MissingRatings(self, ["STA" if self.owner else "health"])
        return boxes

    def wounded(self, damage: Wounds) -> Self:
        boxes = self.need_health()
        if not damage.total:
            return self
        return replace(self, wounds=self.wounds.plus(damage, boxes), minutes_mending=0)

    def spending_willpower(self) -> Self:
        if self.willpower is None:
            self.need("RES", "COM")
        if not self.willpower:
            raise Refusal(Text("d10.willpower.none-left", who=self))
        return replace(self, willpower_spent=self.willpower_spent + 1)

    def rested(self, minutes: int) -> Self:
        wounds, mending = self.wounds.rested(self.minutes_mending + minutes)
        regained, recovering = divmod(self.minutes_recovering_will + minutes, BOOK.rest_minutes["willpower"])
        spent = max(0, self.willpower_spent - regained)
        return replace(
            self,
            wounds=wounds,
            minutes_mending=mending,
            willpower_spent=spent,
            minutes_recovering_will=recovering if spent else 0,
        )


NOBODY = D10Character(key="", name="", partial=True)
"""Rolls for someone with no sheet, who must type or be asked for every rating."""
