"""The kinds of damage, as seeds/ gives them."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.resources import load_seed

Reducer = Literal["ignore", "hardness", "absorb", "absorb-all", "dr", "sheer-dr", "resist", "offset"]


class DamageType(Struct, frozen=True, forbid_unknown_fields=True):
    stopped_by: frozenset[Reducer] = frozenset()
    like: Literal["physical"] | None = None
    halved_on: Literal["hard", "object"] | None = None
    worse_on: Literal["dark-creature", "light-creature"] | None = None
    aliases: tuple[str, ...] = ()


class _Seed(Struct, frozen=True, forbid_unknown_fields=True):
    types: dict[str, DamageType]
    qualities: dict[str, tuple[str, ...]]


_SEED = load_seed("d10/damage", _Seed)
DAMAGE_TYPES = {
    name: replace(row, stopped_by=_SEED.types[row.like].stopped_by) if row.like else row
    for name, row in _SEED.types.items()
}
DAMAGE_WORDS = {name: row.aliases for name, row in DAMAGE_TYPES.items()} | _SEED.qualities
BYPASSES = (*(name for name, row in DAMAGE_TYPES.items() if row.like), "holy", "unholy", *_SEED.qualities)
"""What may follow the slash of a DR."""
