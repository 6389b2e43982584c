"""Gene lock: what triggers it, the roll to open it, what it grants, and what it costs to close.

An open lock is an effect. Its level is the tier, its count the rounds for which it has been open, and its
progress those that were past the safe ones.
"""

from msgspec import Struct
from msgspec.structs import replace

from bot.dice import chances
from bot.dice.chances import Chances
from bot.dice.terms import Term, Terms, nonzero, total
from bot.games.d10.rules.book import SIDES, legend_of
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.conditions.table import Points
from bot.games.d10.rules.figures import EXTRA
from bot.games.d10.rules.gene_lock_tiers import GENE_LOCK, TIERS, Tier
from bot.model.changes import CharacterChange, Spend
from bot.model.effects import Effect
from bot.model.sources import ADD, BONUS, EVERY_ROLL, Grant
from bot.text import Refusal, Text

PHYSICAL_ATTRIBUTES = ("STR", "DEX", "STA")
_BOOST = 6
_BOOST_EXTRAS = 2
_PAIN_A_ROUND_OVER = 2
_STAMINA_DAMAGE = 2
_ROUNDS_TO_STAMINA_DAMAGE = 3


def is_triggered(before: D10Character, after: D10Character) -> bool:
    """Whether one hit triggers gene lock, judged by the wound track after any overflow."""
    if after.rating("no-gene-lock"):
        return False
    if after.wounds.aggravated > before.wounds.aggravated:
        return True
    lethal = after.wounds.lethal - before.wounds.lethal
    return after.boxes is not None and 2 * lethal >= after.boxes


def open_tier(who: D10Character) -> int:
    """Return the tier that is open, or 0 while the lock is closed."""
    lock = who.effect(GENE_LOCK)
    return max(1, lock.level) if lock else 0


def has_opened(who: D10Character, tier: int) -> bool:
    return who.rating(TIERS[tier].proficiency) > 0


def has_mastered(who: D10Character, tier: int) -> bool:
    return who.rating(TIERS[tier].proficiency) >= TIERS[tier].target


def tier_in_reach(who: D10Character) -> int:
    """Return the tier that a trigger rolls for."""
    return 2 if has_mastered(who, 1) else 1


def tier_to_force(who: D10Character) -> int:
    is_next = open_tier(who) and has_opened(who, 2)
    return 2 if is_next or has_mastered(who, 2) else 1


class Opening(Struct, frozen=True):
    """A try at one tier. It is no check, so nothing but these terms is added."""

    number: int
    terms: Terms
    is_forced: bool
    is_mastered: bool

    @property
    def tier(self) -> Tier:
        return TIERS[self.number]

    @property
    def costs_willpower(self) -> bool:
        return self.is_forced and not (self.is_mastered and self.number == 2)

    def total_chances(self) -> Chances:
        totals = {total(self.terms): 1.0}
        for _ in range(self.tier.dice):
            thrown = [chances.mapped(totals, face.__add__) for face in range(1, SIDES + 1)]
            reached = {each for outcome in thrown for each in outcome}
            totals = {each: sum(outcome.get(each, 0.0) for outcome in thrown) / SIDES for each in reached}
        return totals


def opening(who: D10Character, tier: int | None, *, forced: bool) -> Opening:
    """Plan a try at opening the lock, or refuse with what the character still lacks."""
    if who.rating("no-gene-lock"):
        raise Refusal(Text("d10.gene-lock.has-none", who=who))
    usual_tier = tier_to_force if forced else tier_in_reach
    number = tier or usual_tier(who)
    if number > 1 and not has_mastered(who, min(number - 1, 2)):
        raise Refusal(Text("d10.gene-lock.master-first", who=who, tier=min(number - 1, 2)))
    if number not in TIERS:
        raise Refusal(Text("d10.gene-lock.reminder.3"))
    if open_tier(who) >= number:
        raise Refusal(Text("d10.gene-lock.already-open", who=who, tier=open_tier(who)))
    is_mastered = has_mastered(who, number)
    if forced and not has_opened(who, number):
        raise Refusal(Text("d10.gene-lock.never-opened", who=who, tier=number))
    if forced and number > 1 and not is_mastered and not open_tier(who):
        raise Refusal(Text("d10.gene-lock.open-first", tier=number - 1))
    terms = nonzero(
        Term(Text("d10.gene-lock.proficiency"), who.rating(TIERS[number].proficiency)),
        Term(legend_of("PRE"), who.legend("PRE")),
    )
    return Opening(number, terms, forced, is_mastered)


def _grants(who: D10Character, boosted: str = "") -> tuple[Grant, ...]:
    instinct = min(who.legend("PER"), who.legend("INT"))
    grants = [Grant(BONUS, EVERY_ROLL, instinct, "perfect")] if instinct else []
    if boosted:
        grants += [Grant(ADD, boosted, _BOOST, "perfect"), Grant(EXTRA, boosted, _BOOST_EXTRAS)]
    return tuple(grants)


def willpower_terms(who: D10Character) -> Terms:
    """What an open lock adds to a point of Willpower."""
    tier = open_tier(who)
    if not tier:
        return ()
    pick = min if tier == 1 else max
    return nonzero(Term(Text(f"effect.{GENE_LOCK}"), pick(who.rating("PER"), who.rating("INT"))))


def safe_rounds(who: D10Character) -> int:
    rounds = min(who.rating(name) for name in ("STA", "COM", "RES"))
    knows_the_next = has_opened(who, 2 if open_tier(who) == 1 else 4)
    return 2 * rounds if knows_the_next else rounds


class Price(Struct, frozen=True):
    """The pain and STA damage that a character takes when their gene lock closes."""

    pain: int
    stamina_damage: int
    pain_to_save_against: int


def price(who: D10Character) -> Price:
    lock = who.effect(GENE_LOCK)
    if lock is None:
        raise Refusal(Text("d10.gene-lock.not-open", who=who))
    return Price(
        _PAIN_A_ROUND_OVER * lock.progress,
        _STAMINA_DAMAGE * (lock.progress // _ROUNDS_TO_STAMINA_DAMAGE),
        0 if has_mastered(who, tier_played(open_tier(who))) else lock.count,
    )


def tier_played(tier: int) -> int:
    """Return the tier whose rules the bot plays. What higher tiers add to the second is left to the GM."""
    return min(tier, 2)


def is_overwhelmed(who: D10Character) -> bool:
    """Whether the Pain that is due has become ruinous, which closes the lock at once."""
    threshold = who.threshold("pain")
    due = price(who).pain
    if threshold is None or not due:
        return False
    on_closing = who.points.get("pain", Points()).plus(due, stacking=True)
    return on_closing.in_force > 2 * threshold


class OpenLock(CharacterChange[D10Character], frozen=True, tag="d10.gene-lock.open"):
    tier: int

    def apply(self, who: D10Character) -> D10Character:
        lock = who.effect(GENE_LOCK) or Effect(GENE_LOCK, count=1, grants=_grants(who))
        practised = TIERS[self.tier].practised(who.ratings)
        return replace(who, ratings=practised).with_effect(replace(lock, level=self.tier))

    def premise(self, who: D10Character) -> object:
        return who.rating(TIERS[self.tier].proficiency)


class ForfeitStake(Spend, frozen=True, tag="d10.gene-lock.forfeit"):
    """Spends the XP staked on forcing the lock. Only a failure pays, so paying at once would leak a secret roll."""

    is_cost = False


class BoostAttribute(CharacterChange[D10Character], frozen=True, tag="d10.gene-lock.boost"):
    attribute: str

    def apply(self, who: D10Character) -> D10Character:
        lock = who.effect(GENE_LOCK)
        if lock is None or lock.level < 2:
            raise Refusal(Text("d10.gene-lock.open-first", tier=2))
        who.need(self.attribute)
        return who.with_effect(replace(lock, grants=_grants(who, self.attribute)))


class HoldOpen(CharacterChange[D10Character], frozen=True, tag="d10.gene-lock.hold"):
    """Keeps the lock open for one more round."""

    def apply(self, who: D10Character) -> D10Character:
        lock = who.effect(GENE_LOCK)
        if lock is None:
            return who
        is_over = lock.count >= safe_rounds(who)
        return who.with_effect(replace(lock, count=lock.count + 1, progress=lock.progress + is_over))


class CloseLock(CharacterChange[D10Character], frozen=True, tag="d10.gene-lock.close"):
    def apply(self, who: D10Character) -> D10Character:
        return who.without(GENE_LOCK)

    def premise(self, who: D10Character) -> object:
        return price(who)
