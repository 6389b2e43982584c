"""What rides on a hit: from a called shot, from a keyword, or from the weapon's own `on-hit`."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from bot.dice import chances
from bot.games.d10.rules import pool
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Check, Roll, success_chances
from bot.games.d10.rules.combat import weapons
from bot.games.d10.rules.combat.combat_book import COMBAT
from bot.games.d10.rules.combat.harm import past_temporary_health
from bot.games.d10.rules.conditions.changes import Inflict
from bot.games.d10.rules.conditions.recovery import way_to_save
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.rules.keywords import Rider
from bot.games.d10.rules.wounds import Wounds
from bot.model.changes import AddEffect, Change, DamageAttribute
from bot.model.character import MissingRatings
from bot.model.effects import Effect, Known

ON_HIT = "on-hit"


class PlannedRider(Struct, frozen=True):
    source: str
    """The word that brings the rider."""
    rider: Rider
    save: Check | None
    for_gm: bool
    """Whether the GM must settle the rider, because there is no target or their sheet lacks a rating."""

    def points(self, wounds: Wounds, target: D10Character) -> int:
        """Return the rider's points for these wounds, before the save."""
        felt = past_temporary_health(wounds, target).total
        bulk = max(target.size, target.rating("STA")) if self.rider.over_bulk else 0
        if felt <= bulk:
            return 0
        if self.rider.worsens:
            # Temporary Health then takes the worst of the hit, and would otherwise count twice.
            return wounds.total
        figure = self.rider.figure
        if isinstance(figure, int):
            return figure
        return {"damage": felt, "half-damage": felt // 2, "excess": felt - bulk}[figure]

    def chance_to_hold(self, wounds: Wounds, target: D10Character) -> float:
        if self.save and self.save.is_immune:
            return 0.0
        saves = success_chances(self.save) if self.save else {0: 1.0}
        return 1 - chances.at_least(saves, self.points(wounds, target))


class LandedRider(Struct, frozen=True):
    plan: PlannedRider
    points: int
    saved: Roll | None

    @property
    def unsaved(self) -> int:
        if self.plan.for_gm:
            return 0
        return self.saved.left_of(self.points) if self.saved else self.points

    def changes(self, key: str) -> Iterator[Change]:
        """Yield what the rider does to the target, except a worsening, which is part of the wound."""
        rider = self.plan.rider
        if not self.unsaved:
            return
        if rider.points:
            yield Inflict(key, rider.points, self.unsaved, rider.stacks)
        if rider.attribute:
            yield DamageAttribute(key, rider.attribute, self.unsaved, rider.stacks)
        if rider.knocks_back:
            yield AddEffect(key, Effect(Known.PRONE))


def plan(
    declared: Declaration, target: D10Character | None, house: Mapping[str, str]
) -> tuple[PlannedRider, ...]:
    brought = []
    if declared.called_shot in COMBAT.riders:
        brought.append((declared.called_shot, COMBAT.riders[declared.called_shot]))
    brought += [(name, row.rider) for name, row in weapons.keywords(declared).items() if row.rider]
    brought += [(ON_HIT, rider) for rider in declared.riders]
    return tuple(_planned(source, _sized(rider, declared), target, house) for source, rider in brought)


def _sized(rider: Rider, declared: Declaration) -> Rider:
    if rider.figure == "weapon":
        return replace(rider, figure=max(0, declared.figures["weapon"]))
    return rider


def _planned(
    source: str, rider: Rider, target: D10Character | None, house: Mapping[str, str]
) -> PlannedRider:
    if target:
        with suppress(MissingRatings):
            if rider.attribute:
                target.need(rider.attribute)
            save = pool.build(way_to_save(rider.save), target, house) if rider.save else None
            return PlannedRider(source, rider, save, for_gm=False)
    return PlannedRider(source, rider, None, for_gm=True)
