"""An attack: planned from the sheets, then resolved into what happened and what it changes."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.roller import Dice
from bot.dice.terms import Term, Terms, nonzero, total
from bot.games.d10.rules import pool
from bot.games.d10.rules.book import BOOK, legend_of, named
from bot.games.d10.rules.character import D10Character, triangular
from bot.games.d10.rules.check import Check, Roll, roll
from bot.games.d10.rules.contest import Verdict, judge
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.rules.defense import defense, defense_part, exposure, flat_footed, negations_left
from bot.games.d10.rules.wounds import Wounds
from bot.model.changes import Change, CharacterChange
from bot.model.effects import Known
from bot.model.fight import Fight
from bot.text import Refusal, Text

MOST_AIM = 5
DICE_AN_INCREMENT = 2
_AIM = Text("d10.attack.aim")


class SpendAim(CharacterChange[D10Character], frozen=True, tag="d10.spend-aim"):
    is_cost: ClassVar[bool] = True

    def apply(self, who: D10Character, fight: Fight | None) -> D10Character:
        return replace(who, aim=0)


class Wound(CharacterChange[D10Character], frozen=True, tag="d10.wound"):
    """A hit. One that does no damage still shakes someone who is off balance."""

    wounds: Wounds

    def apply(self, who: D10Character, fight: Fight | None) -> D10Character:
        return who.wounded(self.wounds) if self.wounds.total else who


class Suffer(CharacterChange[D10Character], frozen=True, tag="d10.suffer"):
    """One more attack this round, which wears Defense down whether or not it hits."""

    round: int
    negated: int = 0

    def apply(self, who: D10Character, fight: Fight | None) -> D10Character:
        if fight is None or (turn := fight.turn_of(who.key)) is None:
            return who
        # It may be applied late, when the wear has passed or their turn has given the negations back.
        if self.round == fight.round:
            last_round, attacks = who.attacks_suffered
            who = replace(who, attacks_suffered=(self.round, attacks + 1 if last_round == self.round else 1))
        return replace(who, negated=who.negated + self.negated) if turn.began <= self.round else who


class Attack(Struct, frozen=True, kw_only=True):
    """Everything that is settled before the dice are thrown. Rolling and odds share it."""

    check: Check
    resistance: Check | None
    """What the target rolls against a hit, which then has to beat it."""
    defense: Terms
    flat_footed: bool
    high_speed: int
    cap: Terms | None
    reduction: int
    kind: str
    called_shot: str | None
    costs: tuple[Change, ...]
    """The attacker's, paid once."""
    wear: tuple[Change, ...]
    """What being attacked does to the target, hit or miss."""

    @property
    def at_item(self) -> bool:
        return self.called_shot is not None and BOOK.called_shots[self.called_shot].at_item

    def damage(self, successes: int) -> int:
        if self.at_item:
            return 0
        capped = successes if self.cap is None else min(successes, total(self.cap))
        return max(0, capped - self.reduction)


class Blow(Struct, frozen=True):
    """What came of an attack."""

    attack: Attack
    roll: Roll
    resisted: Roll | None

    @property
    def hit(self) -> bool:
        return self.roll.successes > 0

    @property
    def verdict(self) -> Verdict:
        return judge(self.roll.successes, self.resisted.successes if self.resisted else 0)

    @property
    def wounds(self) -> Wounds:
        return Wounds(**{self.attack.kind: self.attack.damage(self.roll.successes)})

    def changes(self, target: D10Character) -> tuple[Change, ...]:
        """Someone whose Health is unknown can't be wounded."""
        wounds = Wounds() if target.boxes is None else self.wounds
        is_felt = wounds.total or (self.hit and target.effect(Known.OFF_BALANCE))
        return (*self.attack.wear, Wound(target.key, wounds)) if is_felt else self.attack.wear


def resolve(attack: Attack, dice: Dice) -> Blow:
    rolled = roll(attack.check, dice)
    return Blow(
        attack, rolled, roll(attack.resistance, dice) if attack.resistance and rolled.successes else None
    )


def plan(
    declared: Declaration,
    attacker: D10Character,
    target: D10Character | None,
    fight: Fight | None,
    house: Mapping[str, str],
    situation: Terms = (),
) -> Attack:
    """An attack on a character, or with no target, on the figures typed."""
    figures, weapon, called_shot = declared.figures, declared.weapon, declared.called_shot
    shot = BOOK.called_shots.get(called_shot or "")
    penalty = shot.penalty if shot else 0
    guard, unready = _guard(declared, attacker, target, fight, penalty)
    aim = attacker.aim if weapon and declared.ranged else 0
    held = fight.hold_on(attacker.key) if fight else None
    knack = 1 if shot and pool.holds(declared, attacker, "Called Shot") else 0
    dice = nonzero(
        Term(named("weapon"), figures.get("weapon", 0)),
        Term(_AIM, aim),
        Term(named(called_shot) if called_shot else "", knack - penalty),
        Term(Text("d10.attack.range"), -DICE_AN_INCREMENT * max(0, figures.get("increments", 1) - 1)),
        Term(Text("d10.attack.held"), -held.margin if held else 0),
        *situation,
        Term(Text("d10.attack.defense"), -total(guard)),
    )
    check = pool.build(declared, attacker, house, dice)
    negated = figures.get("negate", 0)
    if target and negated > negations_left(target):
        raise Refusal(Text("d10.attack.cannot-negate", target=target))
    return Attack(
        check=replace(
            check,
            losses=(*check.losses, *nonzero(Term(Text("d10.attack.negated"), negated))),
            idle=(*check.idle, *_idle_words(declared, target)),
        ),
        resistance=grip_on_item(target, house) if target and shot and shot.at_item else None,
        defense=guard,
        flat_footed=unready,
        high_speed=_high_speed(declared, target),
        cap=_cap(declared, pool.as_rolled(declared, attacker), check.rank, aim),
        reduction=0 if _is_energy(declared) else figures.get("dr", target.rating("dr") if target else 0),
        kind=declared.severity or ("bashing" if declared.skill == "Brawl" else "lethal"),
        called_shot=called_shot,
        costs=(SpendAim(attacker.key),) if aim else (),
        wear=(Suffer(target.key, fight.round, negated),)
        if target and fight and fight.turn_of(target.key)
        else (),
    )


def grip_on_item(target: D10Character, house: Mapping[str, str]) -> Check:
    """What a disarm or a sunder has to beat."""
    return pool.resistance([Declaration(attributes=("STR",), skill="Blade")], target, house)


def _is_energy(declared: Declaration) -> bool:
    return declared.weapon is not None and declared.weapon.attack == "energy"


def _high_speed(declared: Declaration, target: D10Character | None) -> int:
    if (
        declared.weapon is None
        or target is None
        or "close" in declared.flags
        or "defense" in declared.figures
    ):
        return 0
    return 0 if target.effect(Known.DEFENDING) else declared.weapon.high_speed


def _idle_words(declared: Declaration, target: D10Character | None) -> list[str]:
    figures, weapon = declared.figures, declared.weapon
    # A typed Defense has no parts to take away.
    in_parts = target is not None and "defense" not in figures
    read = {
        "draw": weapon and weapon.attack == "bow" and "cap" not in figures,
        "touch": in_parts,
        "close": in_parts and weapon and weapon.high_speed,
        "dr": not _is_energy(declared),
        "flat-footed": in_parts or (declared.called_shot and "defense" in figures),
    }
    return [word for word in declared.attack_words if not read.get(word, True)]


def _guard(
    declared: Declaration,
    attacker: D10Character,
    target: D10Character | None,
    fight: Fight | None,
    warned_by: int,
) -> tuple[Terms, bool]:
    """The Defense that the attack meets, and whether the target is flat-footed."""
    figures, unready = declared.figures, "flat-footed" in declared.flags
    if target is None or "defense" in figures:
        return nonzero(
            defense_part("typed", figures.get("defense", 0)),
            defense_part("cover", figures.get("cover", 0)),
            defense_part("dodge", warned_by if "defense" in figures and not unready else 0),
        ), unready
    if "cover" in figures:
        target = replace(target, ratings=target.ratings | {"cover": figures["cover"]})
    exposed = exposure(target, attacker.key, fight)
    exposed = replace(exposed, yet_to_act=exposed.yet_to_act or unready)
    parts = defense(
        target,
        exposed,
        touch="touch" in declared.flags,
        warned_by=warned_by,
        high_speed=_high_speed(declared, target),
        ranged=declared.ranged,
    )
    return parts, flat_footed(target, exposed)


def _cap(declared: Declaration, who: D10Character, rank: int, aim: int) -> Terms | None:
    figures, aimed = declared.figures, nonzero(Term(_AIM, aim))
    if "cap" in figures:
        return (Term("", figures["cap"]), *aimed)
    if (weapon := declared.weapon) is None or weapon.attack == "energy":
        return None
    damage, skill = figures.get("weapon", 0), Term(Text("d10.attack.rank"), rank)
    if weapon.attack == "gun":
        parts = [Term(Text("d10.attack.twice-the-weapon"), 2 * damage), skill]
    else:
        muscle = "DEX" if weapon.attack == "bow" else "STR"
        who.need(muscle)
        parts = [Term(named("weapon"), damage), skill, Term(named(muscle), who.rating(muscle))]
    if weapon.attack == "bow":
        parts.append(Term(named("draw"), figures.get("draw", 0)))
    if "STR" in declared.attributes:
        parts.append(Term(legend_of("STR"), triangular(who.legend("STR"))))
    if "DEX" in declared.attributes and weapon.attack in ("bow", "thrown"):
        parts.append(Term(legend_of("DEX"), 3 * who.legend("DEX")))
    return (*nonzero(*parts), *aimed)


def aimed(who: D10Character, *, whole_turn: bool) -> D10Character:
    practised = not who.aim and any(who.holds(skill, "Aiming") for skill in BOOK.specialties["Aiming"].skills)
    return replace(who, aim=min(MOST_AIM, who.aim + (3 if whole_turn else 1) + practised))
