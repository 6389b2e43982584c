"""The table of gene lock's tiers. It stands apart from their rules, since a character reads it too."""

from msgspec import Struct

from bot.resources import load_seed

GENE_LOCK = "gene-lock"
HIGHEST_TIER = 4
_PRACTICE = 2


class Tier(Struct, frozen=True, forbid_unknown_fields=True):
    dice: int
    target: int
    proficiency: str
    stake: int
    stamina_damage: int
    grows_by_movie: bool = False

    def practised(self, ratings: dict[str, int]) -> dict[str, int]:
        now = ratings.get(self.proficiency, 0)
        return ratings | {self.proficiency: max(now, min(self.target, now + _PRACTICE))}


TIERS = {int(number): tier for number, tier in load_seed("d10/gene-lock", dict[str, Tier]).items()}


def after_a_movie(ratings: dict[str, int]) -> dict[str, int]:
    for tier in TIERS.values():
        if tier.grows_by_movie and ratings.get(tier.proficiency):
            ratings = tier.practised(ratings)
    return ratings
