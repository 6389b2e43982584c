"""What Soterion's rules do to a character."""

from typing import Literal

from msgspec.structs import replace

from bot.games.soterion.rules.character import SoterionCharacter
from bot.model.changes import CharacterChange
from bot.model.character import State
from bot.text import Refusal, Text


class Injure(CharacterChange[SoterionCharacter], frozen=True, tag="soterion.injure"):
    points: int
    kind: str = ""
    cause: Literal["blow", "crush", "drowning", "held-breath"] = "blow"

    def apply(self, who: SoterionCharacter) -> SoterionCharacter:
        return who.wounded(self.points, self.kind)

    def premise(self, who: SoterionCharacter) -> object:
        return who.breath_rounds if self.cause == "held-breath" else None


class GoWithoutAir(CharacterChange[SoterionCharacter], frozen=True, tag="soterion.go-without-air"):
    rounds: int

    def injury(self, who: SoterionCharacter) -> Injure:
        """Return the damage: a point of Health for each round after the character's breath runs out."""
        lasts = who.breath_rounds
        if lasts is None:
            raise who.missing("Health")
        if who.state is State.DEAD:
            raise Refusal(Text("soterion.breath.dead", who=who))
        return Injure(self.key, max(0, self.rounds - lasts), "core", "held-breath")

    def apply(self, who: SoterionCharacter) -> SoterionCharacter:
        return self.injury(who).apply(who)


class BreakFree(CharacterChange[SoterionCharacter], frozen=True, tag="soterion.break-free"):
    fight: int
    round: int

    def apply(self, who: SoterionCharacter) -> SoterionCharacter:
        return replace(who, broke_free=(self.fight, self.round))


class Mend(CharacterChange[SoterionCharacter], frozen=True, tag="soterion.mend"):
    points: dict[str, int]

    def apply(self, who: SoterionCharacter) -> SoterionCharacter:
        for kind, points in self.points.items():
            who = who.healed(points, kind)
        return who
