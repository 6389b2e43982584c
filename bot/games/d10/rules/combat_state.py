"""What a character carries from one moment of a fight to the next."""

from msgspec import Struct


class CombatState(Struct, frozen=True, kw_only=True, omit_defaults=True):
    guard_negates: int | None = None
    """Their standing order: the defensive extra successes to spend on each attack. With none, all."""
    guard_willpower: bool = False
    aimed_at: str = ""
    """The key of the one target that their aim is good against, if they named one."""
    feinted: str = ""
    """The key of whoever fell for their feint."""
    feint_turns: int = 0
    """How many more of their own turns may end before the opening closes."""
    locked_at: str = ""
    """The key of whoever their guided weapon is locked on to."""
    lock_margin: int = 0
    overreach: int = 0
    """Base Defense given up for a charge or an all-out attack, until their next turn."""
    all_out: bool = False
    stable: bool = False
    """Their dying has been stopped, until the next damage."""
    stays_up: bool = False
    """Willpower keeps them on their feet, until their next turn or the next damage."""
    turn_paid: bool = False
    """It was paid out of turn by someone who isn't dying, and so sees them through one turn more."""
    suffocated: bool = False

    def leaving_fight(self) -> "CombatState":
        return CombatState(
            guard_negates=self.guard_negates,
            guard_willpower=self.guard_willpower,
            stable=self.stable,
            suffocated=self.suffocated,
        )
