"""What Soterion's rules do to a character."""

from typing import Literal

from bot.games.soterion.rules.character import SoterionCharacter
from bot.model.changes import CharacterChange
from bot.model.fight import Fight


class Injure(CharacterChange[SoterionCharacter], frozen=True, tag="soterion.injure"):
    points: int
    kind: str = ""
    cause: Literal["blow", "crush", "drowning", "held-breath"] = "blow"

    def apply(self, who: SoterionCharacter, fight: Fight | None) -> SoterionCharacter:
        return who.wounded(self.points, self.kind)


class Mend(CharacterChange[SoterionCharacter], frozen=True, tag="soterion.mend"):
    points: dict[str, int]

    def apply(self, who: SoterionCharacter, fight: Fight | None) -> SoterionCharacter:
        for kind, points in self.points.items():
            who = who.healed(points, kind)
        return who
