"""A d10 roll as it was asked for, before any sheet is read."""

from msgspec import Struct

from bot.rules.d10.data import BOOK, TASKS, Condition, Specialty, Task
from bot.rules.terms import Terms


class Order(Struct, frozen=True, kw_only=True):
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
    bonuses: Terms = ()
    """Signed numbers, each labelled with its type, if it has one."""
    task_name: str | None = None
    conditions: dict[str, int] = {}
    """The task's conditions, with their figures; 0 for those that take none."""
    words: dict[str, int] = {}
    """Words that any roll may hold, such as dc, lose and wp, with their figures."""
    attack_words: dict[str, int] = {}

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
        """None for a typed pool, which could be either kind of attack."""
        if weapon := self.weapon:
            return weapon.attack != "melee"
        return False if self.skill == "Brawl" else None

    @property
    def is_fortitude(self) -> bool:
        return self.skill == "Survival" and "Self-Protection" in self.specialties

    @property
    def called_shot(self) -> str | None:
        return next((word for word in self.attack_words if word in BOOK.called_shots), None)


def task_order(name: str, **conditions: int) -> Order:
    task = TASKS[name]
    return Order(
        attributes=(task.attribute,) if task.attribute else (),
        usual_attribute=True,
        skill=task.skill,
        specialties=(task.specialty,) if task.specialty else (),
        task_name=name,
        conditions=conditions,
    )


def skill_order(attribute: str, skill: str, specialty: str) -> Order:
    """A Skill roll that brings in no task."""
    return Order(attributes=(attribute,), skill=skill, specialties=(specialty,))
