"""What reading a d10 sheet's text does to a character."""

from msgspec.structs import replace

from bot import limits
from bot.games.d10.rules.book import BOOK, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.creatures import null_key
from bot.games.d10.rules.figures import TOTALS, USUAL
from bot.games.d10.rules.wounds import KINDS, Wounds
from bot.games.d10.sheet import ratings
from bot.games.d10.sheet.ratings import rating_name
from bot.model.changes import CharacterChange
from bot.model.character import Character
from bot.model.sources import ADD, Grant
from bot.sheet_text.changes import Amount, SheetChange, out_of_range
from bot.sheet_text.marks import keeping_stated
from bot.text import Phrase, Refusal, Text

_HIGHEST_ATTRIBUTE = 999


def figure_of(who: D10Character, name: str) -> int | None:
    """Return the figure that `name+1` would add to, or None if the sheet can't supply it."""
    if name in TOTALS:
        return who.usual_total(name)
    if name in KINDS or name == "willpower-spent":
        return ratings.toll(who)[name]
    must_be_given = name in BOOK.attributes or (who.partial and name in BOOK.skills)
    default = None if must_be_given else USUAL.get(name, 0)
    return who.ratings.get(name, default)


def _too_many_specialties() -> Refusal:
    return Refusal(Text("d10.sheet.many-specialties", most=limits.SPECIALTIES))


class Rate(SheetChange[D10Character], frozen=True, tag="d10.sheet.rate"):
    """Sets a Skill, a wound, a protection or any other word that has one figure."""

    name: str
    amount: Amount

    @property
    def subject(self) -> str:
        return self.name

    def apply(self, who: D10Character) -> D10Character:
        name = self.name
        lowest = 1 if name == "health" else 0
        highest = BOOK.highest_rank if name in BOOK.skills else limits.HIGHEST_FIGURE
        value = self.amount.onto(self.changed_from(who), rating_name(name), lowest, highest)
        if name in KINDS:
            return replace(who, wounds=replace(who.wounds, **{name: value}))
        if name == "willpower-spent":
            return replace(who, willpower_spent=value)
        if name in TOTALS:
            return who.stating(name, value)
        rated = who.ratings | {name: value}
        if "/" in name and not value:
            del rated[name]
        return replace(who, ratings=rated)

    def entry(self, who: D10Character, was: str) -> Phrase:
        value = figure_of(who, self.name) or 0
        is_an_immunity = value != 0 and self.name.startswith("immune/")
        if is_an_immunity or (value == 1 and self.name in ratings.GIFTS):
            return rating_name(self.name)
        return rating_name(self.name), " ", was, value

    def changed_from(self, who: D10Character) -> int | None:
        return figure_of(who, self.name) if self.amount.is_relative else None


class RateAttribute(Rate, frozen=True, tag="d10.sheet.attribute"):
    """Sets an Attribute. `STR 4+2` is a base and a bonus, and `STR+1` changes the base."""

    bonus: int = 0

    def apply(self, who: D10Character) -> D10Character:
        name = self.name
        base = self.amount.onto(self.changed_from(who), named(name), 0, _HIGHEST_ATTRIBUTE)
        bonus = self.bonus
        if self.amount.is_relative:
            bonus += ratings.boost(who, name)
        if not 0 <= base + bonus <= _HIGHEST_ATTRIBUTE:
            raise out_of_range(named(name), base + bonus, 0, _HIGHEST_ATTRIBUTE)
        grants = [each for each in who.sheet_grants if (each.kind, each.on) != (ADD, name)]
        if bonus:
            grants.append(Grant(ADD, name, bonus))
        others = {key: each for key, each in who.ratings.items() if key != null_key(name)}
        rated = replace(who, ratings=others | {name: base}).with_sheet_grants(grants)
        return _keeping_totals(who, rated, name)

    def entry(self, who: D10Character, was: str) -> Phrase:
        return named(self.name), " ", was, ratings.score(who, self.name)


class NullAttribute(SheetChange[D10Character], frozen=True, tag="d10.sheet.null-attribute"):
    """Records that a creature has no such Attribute at all, as in `INT -`."""

    name: str

    @property
    def subject(self) -> str:
        return self.name

    def apply(self, who: D10Character) -> D10Character:
        others = {key: each for key, each in who.ratings.items() if key != self.name}
        grants = [each for each in who.sheet_grants if (each.kind, each.on) != (ADD, self.name)]
        rated = replace(who, ratings=others | {null_key(self.name): 1}).with_sheet_grants(grants)
        return _keeping_totals(who, rated.with_attribute_damage(self.name, 0), self.name)

    def entry(self, who: D10Character, was: str) -> Phrase:
        return named(self.name), " ", ratings.NULL


def _keeping_totals(before: D10Character, who: D10Character, attribute: str) -> D10Character:
    """Keep each stated total as it was, when an Attribute that it follows from is first filled in."""
    for stated in before.stated:
        if attribute in TOTALS[stated] and not before.knows(attribute):
            who = who.stating(stated, before.usual_total(stated) or 0)
    return who


@keeping_stated.register
def _keeping_stated(erased: D10Character, before: Character) -> Character:
    """Restate each total that followed from an erased Attribute, since it was stored as a difference."""
    assert isinstance(before, D10Character)
    for stated in erased.stated:
        if not erased.knows(*TOTALS[stated]):
            erased = erased.stating(stated, before.usual_total(stated) or 0)
    return erased


class RateBothArmors(Rate, frozen=True, tag="d10.sheet.armor"):
    """Sets melee and ranged armor from a single figure. A signed figure moves both."""

    def apply(self, who: D10Character) -> D10Character:
        rated = dict(Rate.apply(self, who).ratings)
        ranged = rated.pop("armor-ranged", None)
        if ranged is not None and self.amount.is_relative:
            moved = self.amount.onto(ranged, rating_name("armor-ranged"), lowest=-limits.HIGHEST_FIGURE)
            rated["armor-ranged"] = max(0, moved)
        return replace(who, ratings=rated)


class RateSubSkill(SheetChange[D10Character], frozen=True, tag="d10.sheet.sub-skill"):
    """Sets a sub-skill such as `Crafts-Cooking`. A rank of 0 removes it."""

    skill: str
    name: str
    amount: Amount

    @property
    def subject(self) -> str:
        return f"{self.skill}-{self.name.casefold()}"

    def held(self, who: D10Character) -> tuple[str, int]:
        """Return the sub-skill's name as the sheet spells it, and its rank."""
        for name, rank in ratings.sub_skills(who, self.skill).items():
            if name.casefold() == self.name.casefold():
                return name, rank
        return self.name, 0

    def apply(self, who: D10Character) -> D10Character:
        name, old = self.held(who)
        key = f"{self.skill}-{name}"
        rank = self.amount.onto(old, named(self.skill), 0, BOOK.highest_rank)
        if rank and not old and len(who.sub_skills(self.skill)) >= limits.SPECIALTIES:
            raise _too_many_specialties()
        rated = who.ratings | {key: rank}
        if not rank:
            del rated[key]
        return replace(who, ratings=rated)

    def entry(self, who: D10Character, was: str) -> Phrase:
        return ratings.sub_skill(self.skill, *self.held(who))


class HoldSpecialties(SheetChange[D10Character], frozen=True, tag="d10.sheet.specialties"):
    skill: str
    names: tuple[str, ...]
    afresh: bool = False
    """Whether the Skill's old Specialties are removed first."""
    limbs: dict[str, str] = {}

    @property
    def subject(self) -> str:
        return self.skill

    @property
    def amends(self) -> bool:
        return True

    def apply(self, who: D10Character) -> D10Character:
        held: dict[str, str] = {}
        old = () if self.afresh else who.specialties.get(self.skill, ())
        for name in (*old, *self.names):
            held.setdefault(name.casefold(), name)
        specialties = who.specialties | {self.skill: tuple(held.values())}
        if sum(map(len, specialties.values())) > limits.SPECIALTIES:
            raise _too_many_specialties()
        kept = {skill: names for skill, names in specialties.items() if names}
        unchanged = {name for names in kept.values() for name in names}.difference(self.names)
        limbs = {name: called for name, called in who.limbs.items() if name in unchanged}
        limbs |= {name: called for name, called in self.limbs.items() if name in self.names}
        return replace(who, specialties=kept, limbs=limbs)

    def entry(self, who: D10Character, was: str) -> Phrase:
        return named(self.skill), " ", was, ratings.rank(who, self.skill)


class Settle(CharacterChange[D10Character], frozen=True, tag="d10.sheet.settle"):
    """Ends each reading, since Health and Willpower follow from entries that may come in any order."""

    worked_out: tuple[str, ...] = ()
    """Figures that a card derives. They are kept only where they differ from the rules' own."""
    boxes_lost: int | None = None
    """The 3 of `health 5/8`. They are lethal, unless the wounds already add up to that."""
    totals: dict[str, int] = {}
    """The totals that the text stated, which hold whatever else it gave."""
    willpower_gained: int = 0
    """How far the maximum moved while the points that were left stayed as they were."""

    def apply(self, who: D10Character) -> D10Character:
        for name, figure in self.totals.items():
            who = who.stating(name, figure)
        for name in self.worked_out:
            if who.stated.get(name) == 0 and who.knows(*TOTALS[name]):
                who = replace(who, stated={k: v for k, v in who.stated.items() if k != name})
            elif name in USUAL and who.ratings.get(name) == USUAL[name]:
                who = replace(who, ratings={k: v for k, v in who.ratings.items() if k != name})
        if self.boxes_lost not in (None, who.wounds.total):
            who = replace(who, wounds=Wounds(lethal=self.boxes_lost or 0))
        return who.fitted(self.willpower_gained)
