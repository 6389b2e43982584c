"""Assisting: a helper's successes wait as dice on a friend's next check of that Skill."""

from itertools import count
from typing import ClassVar, Self

from msgspec.structs import replace

from bot.dice.terms import Term
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.declaration import Bonus, Declaration
from bot.model.changes import CharacterChange
from bot.model.fight import Fight
from bot.text import Text


class _Help(Bonus, frozen=True):
    """A helper's bonus, which stacks by its type but is labelled as help."""

    @property
    def term(self) -> Term:
        return Term(Text("d10.assist.term"), self.dice)


class Assist(CharacterChange[D10Character], frozen=True, tag="d10.assist"):
    helper: str
    skill: str
    dice: int
    in_fight: bool = False

    def resolved(self, fight: Fight) -> Self:
        return replace(self, in_fight=True)

    def apply(self, who: D10Character) -> D10Character:
        """Store the help in place of this helper's last. Help in a fight stacks."""
        bonus = Bonus(self.dice, "perfect" if self.in_fight else "circumstance", self.skill)
        return replace(who, assisted=who.assisted | {self.helper: bonus})


class DropHelp(CharacterChange[D10Character], frozen=True, tag="d10.drop-help"):
    is_cost: ClassVar[bool] = True

    skill: str | None = None
    """The Skill that the help was used on. With None, all help has lapsed."""

    def apply(self, who: D10Character) -> D10Character:
        if self.skill is None:
            return replace(who, assisted={})
        kept = {helper: bonus for helper, bonus in who.assisted.items() if bonus.skill != self.skill}
        return replace(who, assisted=kept)


def help_with(declared: Declaration, who: D10Character) -> tuple[Bonus, ...]:
    if not declared.can_be_assisted or declared.assists:
        return ()
    return tuple(
        _Help(each.dice, each.type) for each in who.assisted.values() if each.skill == declared.skill
    )


class ForgetUser(CharacterChange[D10Character], frozen=True, tag="d10.forget-user"):
    """Removes traces of an erased user's characters: their help loses its name, and aim and feints lapse."""

    user: str
    names: frozenset[str]
    someone: str

    def apply(self, who: D10Character) -> D10Character:
        assisted = {helper: bonus for helper, bonus in who.assisted.items() if helper not in self.names}
        numbered = (f"{self.someone} {number}" for number in count(1))
        for helper in sorted(who.assisted.keys() & self.names):
            assisted[next(name for name in numbered if name not in assisted)] = who.assisted[helper]
        who = replace(who, assisted=assisted)
        theirs = f"{self.user}/"
        if who.combat.aimed_at.startswith(theirs):
            who = replace(who, aim=0, combat=replace(who.combat, aimed_at=""))
        if who.combat.feinted.startswith(theirs):
            who = replace(who, combat=replace(who.combat, feinted="", feint_turns=0))
        return who
