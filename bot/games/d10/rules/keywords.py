"""Weapon and armor keywords, and what a hit can bring with it, as seeds/ gives them."""

from typing import Literal

from msgspec import Struct

from bot.resources import load_seed


class Rider(Struct, frozen=True, forbid_unknown_fields=True):
    """What follows a hit that gets some damage through. Each success of the save stops a point of it."""

    points: str | None = None
    """A kind of condition points."""
    attribute: str | None = None
    """The Attribute that the rider damages."""
    worsens: Literal["hit", "any"] | None = None
    """Makes this hit's damage a step worse. With `any`, points left over worsen older wounds."""
    knocks_back: bool = False
    """Whether the target is pushed a metre a point, and falls if any point is unsaved."""
    figure: int | Literal["weapon", "damage", "half-damage", "excess"] = "damage"
    """The rider's points. `excess` is the damage past the target's bulk: the higher of Size and STA."""
    over_bulk: bool = False
    """Whether the rider needs more damage than the target's bulk."""
    save: str | None = None
    """One of the three saves, or an Attribute."""
    stacks: bool = False


class ExtraDamage(Struct, frozen=True):
    """Damage on a hit that lies outside the cap, and meets the reducers by itself."""

    points: int
    severity: str
    words: frozenset[str] = frozenset()
    """The damage's types. With none, they are the weapon's."""


class WayToFire(Struct, frozen=True, forbid_unknown_fields=True):
    rounds: int
    dice: int = 0
    most_targets: int | None = None
    barrage: bool = False


class Keyword(Struct, frozen=True, forbid_unknown_fields=True):
    """A weapon keyword. The header of seeds/d10/keywords.toml explains each field."""

    aliases: tuple[str, ...] = ()
    in_brackets: tuple[str, ...] = ()
    for_gm: bool = False
    fire: WayToFire | None = None
    high_speed: int = 0
    deals: str | None = None
    worse_on: str | None = None
    aggravates: Literal["weapon", "weapon-size"] | None = None
    stopped_by: str | None = None
    under_armor: bool = False
    dice_against: dict[str, int] = {}
    thrown_dice: int = 0
    breaks_parry: bool = False
    shields: bool = False
    heavier_with: str | None = None
    lighter_with: str | None = None
    noticed_at: int | None = None
    rider: Rider | None = None
    no_aim: bool = False
    locks: bool = False
    penetrates: Literal["slowed", "freely"] | None = None
    entangles: bool = False
    through_cover: bool = False
    endless: bool = False

    @property
    def needs_size(self) -> bool:
        return self.breaks_parry or self.aggravates == "weapon-size"


class ArmorKeyword(Struct, frozen=True, forbid_unknown_fields=True):
    holed: bool = False


class _Seed(Struct, frozen=True, forbid_unknown_fields=True):
    weapon: dict[str, Keyword]
    armor: dict[str, ArmorKeyword]


_SEED = load_seed("d10/keywords", _Seed)
KEYWORDS = _SEED.weapon
ARMOR_KEYWORDS = _SEED.armor
WAYS_TO_FIRE = {name: row.fire for name, row in KEYWORDS.items() if row.fire}
