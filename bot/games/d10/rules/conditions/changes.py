"""Gaining and losing condition points."""

from msgspec.structs import replace

from bot import limits
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.combat.damage import Hit, reduced
from bot.games.d10.rules.combat.harm import Wound
from bot.games.d10.rules.conditions import hindrance
from bot.games.d10.rules.conditions.table import KINDS, Points
from bot.games.d10.rules.wounds import Wounds
from bot.model.changes import CharacterChange
from bot.model.effects import Effect


class Inflict(CharacterChange[D10Character], frozen=True, tag="d10.inflict"):
    """Gives a character condition points, with any lasting state or Attribute damage that they bring."""

    kind: str
    points: int
    stacking: bool = False

    def is_shrugged_off(self, who: D10Character) -> bool:
        """Whether the target is immune, banished, or unconscious and so has no mind to affect."""
        is_mindless = KINDS[self.kind].mind and "unconscious" in who.states
        return who.is_immune(self.kind) or is_mindless or hindrance.is_untouchable(who)

    def frostbite(self, who: D10Character) -> Wounds | None:
        """Return the wounds that a frozen character takes in place of more Freeze points."""
        if self.kind != "freeze" or "frozen" not in who.states or not who.boxes:
            return None
        return reduced(Wounds(lethal=self.points), Hit(frozenset(["cold"])), who).wounds

    def apply(self, who: D10Character) -> D10Character:
        kind = KINDS[self.kind]
        points = self.points
        if self.is_shrugged_off(who):
            return who
        old_ruin = who.ruin(self.kind)
        who = who.disturbed()
        wounds = self.frostbite(who)
        if wounds is not None:
            return Wound(who.key, wounds).apply(who)
        if kind.cancels and kind.cancels in who.points:
            opposite = who.points[kind.cancels]
            who = who.with_points(kind.cancels, opposite.both_less(points))
            points = max(0, points - opposite.borne)
        borne = who.points.get(self.kind, Points())
        room = limits.HIGHEST_FIGURE - (borne.stacked if self.stacking else 0)
        who = who.with_points(self.kind, borne.plus(min(points, room), stacking=self.stacking))
        if is_past_enduring(who, self.kind):
            who = who.with_points(self.kind, who.points[self.kind].giving_way())
        if kind.lasting and kind.ruinous and who.ruin(self.kind):
            return who.with_effect(Effect(kind.ruinous))
        return _drained(who, kind.drains, who.ruin(self.kind) - old_ruin)


def _best_key(who: D10Character, kind: str) -> str:
    return max(KINDS[kind].keys, key=who.rating)


def most_endured(who: D10Character, kind: str) -> int:
    return 2 * who.legend(_best_key(who, kind))


def is_past_enduring(who: D10Character, kind: str) -> bool:
    """Whether the points that still count are too many for any others to be held down."""
    return who.points_of(kind) > 2 * who.rating(_best_key(who, kind))


class Endure(CharacterChange[D10Character], frozen=True, tag="d10.endure"):
    """Holds down as many condition points as the character can."""

    kind: str

    def apply(self, who: D10Character) -> D10Character:
        points = who.points.get(self.kind, Points())
        endured = min(points.borne, most_endured(who, self.kind))
        return who.with_points(self.kind, replace(points, endured=endured))


def _drained(who: D10Character, attributes: tuple[str, ...], points: int) -> D10Character:
    """Deal that much Attribute damage, a point to each Attribute in turn."""
    # Going by the damage that each already has, a later dose carries on where the last one stopped.
    in_turn = sorted(filter(who.knows, attributes), key=lambda each: who.attribute_damage.get(each, 0))
    for place, attribute in enumerate(in_turn):
        if share := len(range(place, points, len(in_turn))):
            damage = who.attribute_damage.get(attribute, 0) + min(share, who.rating(attribute))
            who = who.with_attribute_damage(attribute, damage)
    return who


class Relieve(CharacterChange[D10Character], frozen=True, tag="d10.relieve"):
    kind: str
    points: int | None = None
    """The points to take off the counter in force. With None, both counters are cleared."""

    def apply(self, who: D10Character) -> D10Character:
        borne = who.points.get(self.kind, Points())
        return who.with_points(self.kind, Points() if self.points is None else borne.less(self.points))


class StopDying(CharacterChange[D10Character], frozen=True, tag="d10.stop-dying"):
    def apply(self, who: D10Character) -> D10Character:
        return replace(who, combat=replace(who.combat, stable=True))

    def premise(self, who: D10Character) -> object:
        return who.bleeding
