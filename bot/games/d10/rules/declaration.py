"""A d10 roll as it was asked for, before any sheet is read."""

from msgspec import Struct, field

from bot.dice.terms import Term
from bot.games.d10.rules.book import BOOK, TASKS, WORDS, Condition, Specialty, Task, named
from bot.games.d10.rules.keywords import ExtraDamage, Rider


class Bonus(Struct, frozen=True, omit_defaults=True):
    dice: int
    type: str | None = None
    skill: str = field(name="on", default="all")
    """The Skill that a helper's dice wait for."""
    reason: str | None = None
    """The word that the working names it by, in place of its type."""

    @property
    def term(self) -> Term:
        word = self.reason or self.type
        return Term(named(word) if word else "", self.dice)


class Declaration(Struct, frozen=True, kw_only=True):
    dice: int | None = None
    """A pool typed as a number."""
    attributes: tuple[str, ...] = ()
    usual_attribute: bool = False
    """Whether the Attribute was left to the rules to choose."""
    skill: str | None = None
    specialties: tuple[str, ...] = ()
    unlisted: tuple[str, ...] = ()
    """Named Specialties that are typos unless the sheet holds them."""
    inline: dict[str, int] = {}
    """Ratings typed in the roll, which win over the sheet's."""
    bonuses: tuple[Bonus, ...] = ()
    task_name: str | None = None
    conditions: tuple[str, ...] = ()
    """The task's conditions, in the order named."""
    measures: dict[str, int] = {}
    """The figures of those conditions that take one."""
    again: int | None = None
    """The lowest face that adds a die, if the roll says."""
    halvings: int = 0
    flags: frozenset[str] = frozenset()
    """Such as wp, touch and head."""
    figures: dict[str, int] = {}
    """Such as dc, lose and weapon."""
    riders: tuple[Rider, ...] = ()
    extra_damage: tuple[ExtraDamage, ...] = ()
    tags: tuple[str, ...] = ()
    """Bracketed words that change nothing: ways that the weapon can fire, and unlisted keywords."""

    @property
    def dc(self) -> int | None:
        return self.figures.get("dc")

    @property
    def spends_willpower(self) -> bool:
        return "wp" in self.flags

    @property
    def is_initiative(self) -> bool:
        """Whether this rolls initiative, and so holds nothing else but bonuses and inline ratings."""
        return "initiative" in self.flags

    @property
    def is_gene_lock(self) -> bool:
        """Whether this rolls for gene lock, and so holds nothing else but a tier and `forced`."""
        return "gene-lock" in self.flags

    @property
    def meets_passive_spot(self) -> bool:
        return bool(self.flags & {"passive", "unwatched"}) or "distractions" in self.figures

    @property
    def is_extended(self) -> bool:
        if "extended" in self.flags or self.figures.keys() & {"periods", "progress", "ones", "elapsed"}:
            return True
        is_long = self.task is not None and self.task.period is not None
        return is_long and bool(self.dc or any(each.dc for each in self.circumstances.values()))

    @property
    def assists(self) -> bool:
        return "assist" in self.flags

    @property
    def can_be_assisted(self) -> bool:
        return bool(self.skill) and not (self.save or self.is_attack or self.is_extended)

    @property
    def task(self) -> Task | None:
        return TASKS[self.task_name] if self.task_name else None

    @property
    def circumstances(self) -> dict[str, Condition]:
        """The named conditions, as the task's table has them."""
        return {name: TASKS[self.task_name or ""].conditions[name] for name in self.conditions}

    @property
    def weapon(self) -> Specialty | None:
        """The Specialty that makes this a way to attack."""
        named = (BOOK.specialty(self.skill, name) for name in self.specialties)
        return next((specialty for specialty in named if specialty.attack), None)

    @property
    def ranged(self) -> bool | None:
        """Whether the attack is ranged. None for a typed pool, which could be either."""
        if weapon := self.weapon:
            return weapon.attack != "melee"
        return False if self.skill == "Brawl" else None

    @property
    def is_fortitude(self) -> bool:
        return self.skill == "Survival" and "Self-Protection" in self.specialties

    @property
    def save(self) -> str | None:
        if "Self-Protection" in self.specialties and self.task_name != "will":
            return "fortitude" if self.is_fortitude else "reflex"
        return self.task_name if self.task_name in ("reflex", "fortitude", "will") else None

    @property
    def is_attack(self) -> bool:
        return bool(self.weapon or self.attack_words)

    @property
    def attack_words(self) -> list[str]:
        """The words of this roll that only an attack has."""
        return [word for word in (*self.figures, *sorted(self.flags)) if WORDS[word].attack]

    @property
    def is_casting(self) -> bool:
        """Whether this is a spell that is rolled as a check, and meets no Defense."""
        return "power" in self.figures and not self.is_attack

    @property
    def called_shot(self) -> str | None:
        return self.chosen("called-shot")

    @property
    def severity(self) -> str | None:
        return self.chosen("severity")

    def chosen(self, among: str) -> str | None:
        """Return the flag that was chosen from a set of alternatives, such as `burst` or `severity`."""
        return next((flag for flag in self.flags if WORDS[flag].among == among), None)


def for_task(name: str, *conditions: str) -> Declaration:
    task = TASKS[name]
    return Declaration(
        attributes=(task.attribute,) if task.attribute else (),
        usual_attribute=True,
        skill=task.skill,
        specialties=(task.specialty,) if task.specialty else (),
        task_name=name,
        conditions=conditions,
    )


def for_skill(attribute: str, skill: str, specialty: str) -> Declaration:
    """A Skill roll that brings in no task."""
    return Declaration(attributes=(attribute,), skill=skill, specialties=(specialty,))
