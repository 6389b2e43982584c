"""The parts of Defense and the special attacks, as seeds/ gives them."""

from typing import Literal

from bot.games.d10.rules.book import BOOK, WORDS, Seed, check_messages, check_names
from bot.games.d10.rules.conditions.table import KINDS
from bot.resources import load_seed


class Rider(Seed, frozen=True):
    points: str | None = None
    worsens: Literal["hit", "any"] | None = None


class Burst(Seed, frozen=True):
    dice: int
    most_targets: int | None = None


class CombatBook(Seed, frozen=True):
    worked_out: tuple[str, ...]
    on_sheets: tuple[str, ...]
    lost_to: dict[str, tuple[str, ...]]
    taken_by: dict[str, tuple[str, ...]]
    riders: dict[str, Rider]
    bursts: dict[str, Burst]

    def __post_init__(self) -> None:
        parts = (*self.worked_out, *self.on_sheets)
        check_messages(*(f"d10.defense.part.{part}" for part in parts))
        for cause, listed in (*self.lost_to.items(), *self.taken_by.items()):
            check_names(cause, listed, parts)
        check_names("riders", self.riders, BOOK.called_shots)
        check_names("riders", (rider.points for rider in self.riders.values()), KINDS)
        check_names("bursts", self.bursts, WORDS)


COMBAT = load_seed("d10/combat", CombatBook)
