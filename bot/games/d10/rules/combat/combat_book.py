"""The parts of Defense and the special attacks, as seeds/ gives them."""

from bot.games.d10.rules.book import BOOK, WORDS, Seed, check_messages, check_names, named
from bot.games.d10.rules.conditions.table import KINDS
from bot.games.d10.rules.keywords import ARMOR_KEYWORDS, KEYWORDS, Rider
from bot.games.d10.rules.scopes import SAVES
from bot.resources import load_seed


class CombatBook(Seed, frozen=True):
    worked_out: tuple[str, ...]
    on_sheets: tuple[str, ...]
    lost_to: dict[str, tuple[str, ...]]
    taken_by: dict[str, tuple[str, ...]]
    riders: dict[str, Rider]
    from_cover: tuple[tuple[int, int], ...]

    def __post_init__(self) -> None:
        parts = (*self.worked_out, *self.on_sheets)
        check_messages(*(f"d10.defense.part.{part}" for part in parts))
        for cause, listed in (*self.lost_to.items(), *self.taken_by.items()):
            check_names(cause, listed, parts)
        check_names("riders", self.riders, BOOK.called_shots)
        riders = (*self.riders.values(), *(row.rider for row in KEYWORDS.values() if row.rider))
        check_names("riders", (rider.points for rider in riders), KINDS)
        check_names("riders", (rider.save for rider in riders), (*SAVES, *BOOK.attributes))
        for name, row in KEYWORDS.items():
            check_messages(named(name).key)
            check_names(name, (row.heavier_with, row.lighter_with, row.deals), WORDS)
            check_names(name, [row.stopped_by], ARMOR_KEYWORDS)


COMBAT = load_seed("d10/combat", CombatBook)
