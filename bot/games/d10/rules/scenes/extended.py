"""Extended checks: one roll a period, until the successes add up or the 1s ruin the job."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import comb
from typing import Literal, NamedTuple, Self

from msgspec import Struct

from bot import limits
from bot.dice.chances import NEGLIGIBLE, Chances
from bot.dice.roller import Dice
from bot.games.d10.rules.book import NEVER_AGAIN, SIDES, SUCCESS_FROM
from bot.games.d10.rules.check import Check, Roll, roll, success_chances
from bot.games.d10.rules.declaration import Declaration
from bot.text import Refusal, Text

RUIN = ("exceed", "reach", "off")
_STEPS_A_SECOND = 6_000_000
_MOST_DICE_WITH_ONES = 300
_FAINT = NEGLIGIBLE / 100

End = Literal["success", "ruined", "unfinished"]


class Tally(NamedTuple):
    successes: int
    ones: int


class Job(Struct, frozen=True):
    check: Check
    dc: int
    ruined_at: int | None
    """The number of 1s that ruins the job."""
    periods: int
    """The most periods to roll."""
    start: Tally

    @classmethod
    def of(cls, declared: Declaration, check: Check, house: Mapping[str, str]) -> Self:
        if check.rolls > 1:
            raise Refusal(Text("d10.extended.plain"))
        if check.dc is None:
            raise Refusal(Text("d10.extended.needs-dc"))
        figures = declared.figures
        return cls(
            check=check,
            dc=check.dc,
            ruined_at={"exceed": check.dc + 1, "reach": check.dc}.get(house["ruin"]),
            periods=min(figures.get("periods", limits.PERIODS), limits.DICE_ASKED // max(1, check.pool)),
            start=Tally(figures.get("progress", 0), figures.get("ones", 0)),
        )

    @property
    def is_over(self) -> bool:
        return self.end(self.start) != "unfinished"

    def end(self, tally: Tally) -> End:
        """Return how the job stands at a tally. A roll that both finishes and ruins it has finished it."""
        if tally.successes >= self.dc:
            return "success"
        return "ruined" if self.ruined_at and tally.ones >= self.ruined_at else "unfinished"


def work(job: Job, dice: Dice) -> tuple[list[Roll], Tally]:
    rolls: list[Roll] = []
    tally = job.start
    while len(rolls) < job.periods and job.end(tally) == "unfinished":
        rolled = roll(job.check, dice)
        rolls.append(rolled)
        ones = sum([*throw.faces, *throw.added].count(1) for throw in rolled.throws)
        tally = Tally(tally.successes + rolled.successes, tally.ones + ones)
    return rolls, tally


def _binomial(tries: int, chance: float) -> Iterator[tuple[int, float]]:
    for hits in range(tries + 1):
        of_hits = comb(tries, hits) * chance**hits * (1 - chance) ** (tries - hits)
        if of_hits > _FAINT:
            yield hits, of_hits


def _on_the_dice(pool: int, again: int) -> Iterator[tuple[int, int, float]]:
    """Yield each number of successes and of 1s, with its chance.

    Each die is a run of faces that add a die, and then one face that doesn't.
    """
    enders = again - 1
    adds = (NEVER_AGAIN - again) / SIDES
    runs = [(1 - adds) ** pool]
    while True:
        following = runs[-1] * adds * (pool + len(runs) - 1) / len(runs)
        if following <= min(_FAINT, runs[-1]):
            break
        runs.append(following)
    likely = [(length, chance) for length, chance in enumerate(runs) if chance > _FAINT]
    for ones, of_ones in _binomial(pool, 1 / enders):
        for hits, of_hits in _binomial(pool - ones, (again - SUCCESS_FROM) / (enders - 1)):
            yield from ((hits + length, ones, of_ones * of_hits * chance) for length, chance in likely)


def _on_a_chance_die(check: Check) -> Iterator[tuple[int, int, float]]:
    for face in range(1, SIDES + 1):
        after = _on_the_dice(1, SIDES) if face >= check.adds_from else [(0, int(face == 1), 1.0)]
        for hits, ones, chance in after:
            yield hits + check.chance_die_succeeds(face), ones, chance / SIDES


def _period_chances(job: Job) -> dict[Tally, float]:
    check = job.check
    if job.ruined_at is None:
        return {Tally(successes, 0): chance for successes, chance in success_chances(check).items()}
    if check.pool > _MOST_DICE_WITH_ONES:
        raise Refusal(Text("dice.odds-too-costly"))
    rolled: dict[tuple[int, int], float] = defaultdict(float)
    throws = _on_the_dice(check.pool, check.again) if check.pool > 0 else _on_a_chance_die(check)
    for hits, ones, chance in throws:
        rolled[hits, ones] += chance
    scored: dict[Tally, float] = defaultdict(float)
    for (hits, ones), chance in rolled.items():
        scored[Tally(check.score(hits), ones)] += chance
    return scored


def job_chances(job: Job) -> tuple[Chances, dict[End, float]]:
    """Return the chance of each final total, which is 0 for a ruined job, and of each way to end."""
    # The likeliest first, so that the rest can be skipped once one is negligible.
    steps = sorted(_period_chances(job).items(), key=lambda each: -each[1])
    budget = limits.ODDS_SECONDS * _STEPS_A_SECOND
    totals: Chances = defaultdict(float)
    ends: dict[End, float] = {"success": 0.0, "ruined": 0.0, "unfinished": 0.0}
    going: dict[tuple[int, int], float] = {job.start: 1.0}
    for period in range(1, job.periods + 1):
        reached: dict[tuple[int, int], float] = defaultdict(float)
        for (successes, ones), so_far in going.items():
            for (gained, slips), chance in steps:
                both = so_far * chance
                if both < NEGLIGIBLE:
                    break
                reached[successes + gained, ones + slips] += both
                budget -= 1
            if budget < 0:
                raise Refusal(Text("d10.extended.too-long"))
        going = {}
        for (successes, ones), chance in reached.items():
            end = job.end(Tally(successes, ones))
            if end == "unfinished" and period < job.periods:
                going[successes, ones] = chance
            else:
                ends[end] += chance
                totals[0 if end == "ruined" else successes] += chance
    return dict(totals), ends
