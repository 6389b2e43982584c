"""The wound track: each Health box is intact, bashing, lethal or aggravated."""

from typing import Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.games.d10.rules.book import BOOK

KINDS = ("bashing", "lethal", "aggravated")


class Wounds(Struct, frozen=True, omit_defaults=True):
    """Boxes filled, or points of damage, of each kind."""

    bashing: int = 0
    lethal: int = 0
    aggravated: int = 0

    @property
    def total(self) -> int:
        return self.bashing + self.lethal + self.aggravated

    @property
    def weight(self) -> int:
        return self.bashing + 2 * self.lethal + 3 * self.aggravated

    def __add__(self, other: "Wounds") -> "Wounds":
        return Wounds(*(getattr(self, kind) + getattr(other, kind) for kind in KINDS))

    def worsened(self, points: int) -> "Wounds":
        """Make that many points a step worse, lightest first."""
        bashing = min(points, self.bashing)
        lethal = min(points - bashing, self.lethal)
        return Wounds(self.bashing - bashing, self.lethal + bashing - lethal, self.aggravated + lethal)

    def softened(self, points: int) -> "Wounds":
        """Make that many points a step lighter, lightest first."""
        lethal = min(points, self.lethal)
        aggravated = min(points - lethal, self.aggravated)
        return Wounds(self.bashing + lethal, self.lethal - lethal + aggravated, self.aggravated - aggravated)

    def plus(self, damage: "Wounds", boxes: int) -> "Wounds":
        """Add damage, which fills intact boxes, lightest first, and then makes the filled ones worse."""
        track = asdict(self)

        def worsen(points: int, before: str, after: str) -> int:
            turned = min(points, track[before])
            track[before] -= turned
            track[after] += turned
            return points - turned

        for kind, points in asdict(damage).items():
            filled = min(points, max(0, boxes - sum(track.values())))
            track[kind] += filled
            left = worsen(points - filled, "bashing", "aggravated" if kind == "aggravated" else "lethal")
            worsen(left, "lethal", "aggravated")
        return Wounds(**track)

    def bled(self) -> Self:
        """Turn one more box aggravated, lethal first."""
        if self.lethal:
            return replace(self, lethal=self.lethal - 1, aggravated=self.aggravated + 1)
        # With neither kind left, the character is dead and has stopped bleeding.
        return replace(self, bashing=self.bashing - 1, aggravated=self.aggravated + 1)

    def healed(self, boxes: int, kind: str | None = None) -> "Wounds":
        """Clear boxes of one kind, or else the lightest first."""
        track = asdict(self)
        for each in (kind,) if kind else KINDS:
            cleared = min(boxes, track[each])
            track[each] -= cleared
            boxes -= cleared
        return Wounds(**track)

    def rested(self, minutes: int, first: str = "") -> tuple["Wounds", int]:
        """The wounds after a rest, and the minutes already spent on the next box."""
        wounds = self
        for kind in sorted(KINDS, key=lambda kind: kind != first):
            filled = getattr(self, kind)
            cleared = min(filled, minutes // BOOK.rest_minutes[kind])
            wounds = wounds.healed(cleared, kind)
            minutes -= cleared * BOOK.rest_minutes[kind]
            if cleared < filled:
                return wounds, minutes
        return wounds, 0
