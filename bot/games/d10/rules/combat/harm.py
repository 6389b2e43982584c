"""The changes that wound, heal and keep the wounded going."""

from collections import Counter
from typing import Self

from msgspec.structs import replace

from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.combat.damage import reaction_to_damage
from bot.games.d10.rules.wounds import KINDS, Wounds
from bot.model.changes import CharacterChange
from bot.model.character import State
from bot.model.effects import AIRLESS
from bot.model.fight import Fight
from bot.model.sources import BEST
from bot.text import Refusal, Text

_REGENERATION_PER_AGGRAVATED_BOX = 4


class Wound(CharacterChange[D10Character], frozen=True, tag="d10.wound"):
    """A hit. One that does no damage still shakes someone who is off balance."""

    wounds: Wounds
    deepens: int = 0
    """How many older wounds the hit makes a step worse."""
    steps: dict[str, int] = {}
    """What reduced the hit, if the reply has still to show that."""
    final: bool = False
    """Whether the damage had no type, and so bypassed the target's reducers."""
    is_friendly: bool = False
    """Whether a player's character dealt the hit, so that it can't trigger gene lock."""

    def apply(self, who: D10Character) -> D10Character:
        wounds = past_temporary_health(self.wounds, who)
        if spent := self.wounds.total - wounds.total:
            ratings = dict(who.ratings)
            ratings["temp-health"] -= spent
            if not ratings["temp-health"]:
                del ratings["temp-health"]
            who = replace(who, ratings=ratings)
        if not wounds.total:
            return who
        if who.rating("one-track"):
            wounds = Wounds(lethal=wounds.total)
        elif who.rating("no-aggravated"):
            wounds = Wounds(wounds.bashing, wounds.lethal + wounds.aggravated)
        return replace(who, wounds=who.wounds.worsened(self.deepens)).wounded(wounds)

    def premise(self, who: D10Character) -> object:
        return reaction_to_damage(who)


def past_temporary_health(wounds: Wounds, who: D10Character) -> Wounds:
    """Return the wounds left after temporary Health, which takes the worst of a hit first."""
    left = who.rating("temp-health")
    for kind in reversed(KINDS):
        absorbed = min(left, getattr(wounds, kind))
        wounds = wounds.healed(absorbed, kind)
        left -= absorbed
    return wounds


class Mend(CharacterChange[D10Character], frozen=True, tag="d10.mend"):
    boxes: dict[str, int]

    def apply(self, who: D10Character) -> D10Character:
        wounds = who.wounds
        # A bare number goes last, or it would use itself up on boxes that were named.
        for kind in (*KINDS, ""):
            wounds = wounds.healed(self.boxes.get(kind, 0), kind or None)
        return replace(who, wounds=wounds, combat=replace(who.combat, suffocated=False))


class Ease(CharacterChange[D10Character], frozen=True, tag="d10.ease"):
    """One wound of this kind turns a step lighter."""

    kind: str

    def apply(self, who: D10Character) -> D10Character:
        if not getattr(who.wounds, self.kind):
            return who
        lighter = Wounds(**{KINDS[KINDS.index(self.kind) - 1]: 1})
        return replace(who, wounds=who.wounds.healed(1, self.kind) + lighter)


class StayUp(CharacterChange[D10Character], frozen=True, tag="d10.stay-up"):
    own_turn: bool = False

    def resolved(self, fight: Fight) -> Self:
        return replace(self, own_turn=fight.is_turn_of(self.key))

    def apply(self, who: D10Character) -> D10Character:
        ahead = not (who.bleeding or self.own_turn)
        up = replace(who, combat=replace(who.combat, stays_up=True, turn_paid=ahead))
        if who.state is State.UP:
            raise Refusal(Text("d10.maneuver.already-up", who=who))
        if up.state is not State.UP:
            raise Refusal(Text("d10.maneuver.not-felled", who=who))
        return up.spending_willpower()


def regenerated(who: D10Character) -> dict[str, int]:
    """The boxes that this turn's regeneration clears, lightest first."""
    wounds = who.wounds
    boxes = Counter[str]()
    for points in _regenerations(who):
        left = points
        for kind in KINDS:
            cost = _REGENERATION_PER_AGGRAVATED_BOX if kind == "aggravated" else 1
            if cleared := min(getattr(wounds, kind), left // cost):
                wounds = wounds.healed(cleared, kind)
                left -= cleared * cost
                boxes[kind] += cleared
    return dict(boxes)


def _regenerations(who: D10Character) -> list[int]:
    """Return each source's regeneration, the weakest first. Any bonus to it goes to the strongest."""
    granted = (each.grant.amount for each in who.figures.grants_on(BEST, ["regeneration"]))
    *weaker, _ = sorted([who.ratings.get("regeneration", 0), *granted])
    return [*weaker, who.rating("regeneration")]


class Regenerate(CharacterChange[D10Character], frozen=True, tag="d10.regenerate"):
    def apply(self, who: D10Character) -> D10Character:
        return who if who.state is State.DEAD else Mend(self.key, regenerated(who)).apply(who)


class Bleed(CharacterChange[D10Character], frozen=True, tag="d10.bleed"):
    def apply(self, who: D10Character) -> D10Character:
        return replace(who, wounds=who.wounds.bled()) if who.bleeding else who


class PassOut(CharacterChange[D10Character], frozen=True, tag="d10.pass-out"):
    """Knocks a character out for want of air. The effect keeps the round, so that air restarts the count."""

    def apply(self, who: D10Character) -> D10Character:
        rounds = who.rounds_without_air
        effects = (replace(each, progress=rounds) if each.name in AIRLESS else each for each in who.effects)
        return replace(who, effects=tuple(effects))


class Suffocate(CharacterChange[D10Character], frozen=True, tag="d10.suffocate"):
    def apply(self, who: D10Character) -> D10Character:
        return replace(who, combat=replace(who.combat, suffocated=True))
