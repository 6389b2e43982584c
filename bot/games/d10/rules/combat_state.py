"""What a character carries from one moment of a fight to the next."""

from msgspec import Struct


class CombatState(Struct, frozen=True, kw_only=True, omit_defaults=True):
    guard_negates: int | None = None
    """A standing order: the defensive extra successes to spend on each attack. With None, all."""
    guard_willpower: bool = False
    aimed_at: str = ""
    """The key of the one target that the aim is good against, if one was named."""
    feinted: str = ""
    """The key of whoever fell for this character's feint."""
    feint_turns: int = 0
    """How many more of the feinter's turns may end before the opening closes."""
    locked_at: str = ""
    """The key of whoever this character's guided weapon is locked on to."""
    lock_margin: int = 0
    overreach: int = 0
    """Base Defense given up for a charge or an all-out attack, until the next turn."""
    all_out: bool = False
    stable: bool = False
    """Whether dying has been stopped, until the next damage."""
    stays_up: bool = False
    """Whether Willpower keeps the character up, until their next turn or the next damage."""
    turn_paid: bool = False
    """Whether that Willpower was paid out of turn by someone not dying, and so lasts one turn more."""
    suffocated: bool = False

    def leaving_fight(self) -> "CombatState":
        return CombatState(
            guard_negates=self.guard_negates,
            guard_willpower=self.guard_willpower,
            stable=self.stable,
            suffocated=self.suffocated,
        )
