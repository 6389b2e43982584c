"""The saves that remove condition points."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from bot import limits
from bot.dice.roller import Dice
from bot.games.d10.rules import pool
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Check, Roll, roll
from bot.games.d10.rules.conditions.changes import Relieve
from bot.games.d10.rules.conditions.table import KINDS
from bot.games.d10.rules.declaration import Declaration, for_skill, for_task
from bot.games.d10.rules.scopes import SAVES

SHORT_REST_MINUTES = 15


def way_to_save(save: str) -> Declaration:
    if save in SAVES:
        return for_task(save)
    attribute, _, skill = save.partition("+")
    if skill:
        return for_skill(attribute, skill, "Self-Protection")
    return Declaration(attributes=(attribute,))


def save_against(kind: str, who: D10Character, house: Mapping[str, str]) -> Check:
    """Build the save against a kind of points. Points don't hamper it, or a bad case could never mend."""
    saves = KINDS[kind].saves
    if not saves:
        who.need(*KINDS[kind].keys)
        saves = (f"{min(KINDS[kind].keys, key=who.rating)}+Survival",)
    return pool.best(map(way_to_save, saves), replace(who, points={}), house)


def daily_roll(who: D10Character, house: Mapping[str, str]) -> Check:
    """Build the daily check against hunger or want of sleep."""
    who.need("STA")
    return pool.build(Declaration(attributes=("STA",), figures={"dc": who.rating("STA")}), who, house)


def short_rests(
    who: D10Character, minutes: int, saves: Mapping[str, Check], dice: Dice
) -> Iterator[tuple[str, Roll]]:
    """Roll one save for each short rest, against whichever of these kinds has the most points by then."""
    for _ in range(min(minutes // SHORT_REST_MINUTES, limits.REST_SAVES)):
        borne = [kind for kind in saves if kind in who.points]
        if not borne:
            return
        kind = max(borne, key=who.points_of)
        rolled = roll(saves[kind], dice)
        who = Relieve(who.key, kind, rolled.successes).apply(who)
        yield kind, rolled
