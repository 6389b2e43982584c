"""What comes once a scene or once a movie: Virtue, Vice and the rerolls of the MAN legend."""

from msgspec.structs import replace

from bot.games.d10.rules.character import D10Character
from bot.model.changes import CharacterChange
from bot.text import Refusal, Text

MORALS = ("virtue", "vice")


class ActOn(CharacterChange[D10Character], frozen=True, tag="d10.act-on"):
    """Acts on a Virtue, which gives back all Willpower, or on a Vice, which gives back one point."""

    moral: str

    def apply(self, who: D10Character) -> D10Character:
        if self.moral not in who.morals:
            raise Refusal(Text(f"d10.morals.no-{self.moral}", who=who))
        is_virtue = self.moral == "virtue"
        is_used = who.virtue_used if is_virtue else who.vice_used
        if is_used:
            raise Refusal(Text(f"d10.morals.{self.moral}-used", who=who))
        if is_virtue:
            return replace(who, virtue_used=True).regaining_willpower(who.willpower_spent)
        return replace(who, vice_used=True).regaining_willpower(1)


def rerolls_left(who: D10Character, *, of_fate: bool) -> int:
    """Count the rerolls left. Those `of_fate` are for chance dice and gene lock, and come once a movie."""
    return max(0, who.legend("MAN") - (who.fate_rerolls_used if of_fate else who.rerolls_used))


class SpendRerolls(CharacterChange[D10Character], frozen=True, tag="d10.spend-rerolls"):
    is_cost = True

    count: int
    of_fate: bool

    def apply(self, who: D10Character) -> D10Character:
        if rerolls_left(who, of_fate=self.of_fate) < self.count:
            raise Refusal(Text("d10.reroll.none-left", who=who))
        if self.of_fate:
            return replace(who, fate_rerolls_used=who.fate_rerolls_used + self.count)
        return replace(who, rerolls_used=who.rerolls_used + self.count)
