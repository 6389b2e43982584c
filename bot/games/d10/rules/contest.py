"""Contests of pool against pool: what the opponent rolls, and who wins."""

from functools import reduce

from msgspec import Struct

from bot.dice import chances
from bot.dice.chances import Chances
from bot.games.d10.rules.book import TASKS, Side, Task
from bot.games.d10.rules.declaration import Declaration, for_skill, for_task

HOLD = for_skill("STR", "Brawl", "Grappling")
SLEIGHT = for_skill("DEX", "Larceny", "Pickpocketing")
_OTHER_SIDE: dict[Side, Side] = {"first": "second", "second": "first"}


class Verdict(Struct, frozen=True):
    winner: Side | None
    margin: int


def judge(first: int, second: int, ties: Side | None = None) -> Verdict:
    if first == second:
        return Verdict(ties, 0)
    return Verdict("first" if first > second else "second", abs(first - second))


def is_search(declared: Declaration) -> bool:
    """Whether a roll looks for a concealed item, by hand or by eye."""
    return declared.task_name == "search" or "concealed" in declared.conditions


def governing_task(declared: Declaration) -> Task | None:
    """The task whose opposition and tie rule apply."""
    return TASKS["search"] if is_search(declared) else declared.task


def opposing_rolls(declared: Declaration) -> list[Declaration]:
    """What a named opponent rolls: the task's own answer, or else the same ratings."""
    task = governing_task(declared)
    if task and task.opposed_by:
        return [HOLD if name == "hold" else for_task(name) for name in task.opposed_by]
    if declared.task_name and declared.dice is not None:
        return [for_task(declared.task_name)]
    return [
        Declaration(
            attributes=declared.attributes,
            skill=declared.skill,
            specialties=declared.specialties,
            task_name=declared.task_name,
        )
    ]


def tie_goes_to(first: Declaration, second: Declaration | None) -> Side | None:
    """Return who wins a tie. A task's rule holds on either side of `vs`, and two that disagree cancel."""
    own = governing_task(first)
    theirs = governing_task(second) if second else None
    claims = set()
    if own and own.ties:
        claims.add(own.ties)
    if theirs and theirs.ties:
        claims.add(_OTHER_SIDE[theirs.ties])
    return claims.pop() if len(claims) == 1 else None


def score_to_beat(declared: Declaration, weight: int, theirs: int) -> int:
    """Return what the first side has to beat: the other's successes, with adjustments or a firewall."""
    if declared.task_name == "hack":
        return min(max(weight, unnoticed_from(theirs)), theirs + max(1, weight))
    # No adjustment lets a roll without a success win on the tie.
    wins_ties = declared.task is not None and declared.task.ties == "first"
    return max(1 if weight and wins_ties else 0, theirs + weight)


def unnoticed_from(defender: int) -> int:
    """The successes at which a hack goes unnoticed."""
    return 2 * defender + 1


def verdict_chances(first: Chances, seconds: list[Chances], ties: Side | None) -> dict[Side | None, float]:
    """The chance of each winner, when the first side has to beat the best of the second side's rolls."""
    higher, equal, lower = chances.compare(first, reduce(chances.higher, seconds))
    found: dict[Side | None, float] = {"first": higher, None: 0.0, "second": lower}
    found[ties] += equal
    return found
