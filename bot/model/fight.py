"""A fight's order of turns, for either game.

The turn belongs to a combatant rather than to a position. Each turn remembers the last round in
which it began and ended, so no change to the order can repeat or skip one.

Whatever lists turns or combatants leaves out the hidden, except `turns` and `everyone`.
"""

from enum import StrEnum
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bot.model.character import Mention
from bot.model.effects import Effect, Moment
from bot.text import Phrase, Text


class Turn(Struct, frozen=True, omit_defaults=True):
    """One place in the order, which a group shares.

    When its members have left, the turn stays, empty and unseen, for as long as an effect ends on it.
    """

    id: int
    name: str
    initiative: int
    members: tuple[str, ...]
    tie_breaks: tuple[int, ...] = ()
    npc: bool = False
    hidden: bool = False
    group: bool = False
    first_round: int = 1
    overtook: int = 0
    """The round in which this turn was moved above the current one, and so has to wait."""
    began: int = 0
    ended: int = 0
    has_acted: bool = False
    first_acted: int = 0
    """The round in which `has_acted` became true."""
    missed: bool = False
    """Whether the turn came up while hidden, and no GM has been reminded yet."""

    @property
    def rank(self) -> tuple[int, ...]:
        return (-self.initiative, *(-figure for figure in self.tie_breaks), self.id)

    @property
    def mention(self) -> Phrase:
        """The turn's name, shown only to those who may know of its members."""
        return Mention(self.members[0], self.name) if self.members else self.name

    @property
    def title(self) -> Phrase:
        return Text("turn.of", name=self.name)

    def marked(self, name: Phrase) -> Phrase:
        """Mark a member's name for a GM's list, if the turn is hidden."""
        if self.hidden:
            return Text("hiding.missed-mark" if self.missed else "tracker.hidden", name=name)
        return name

    def due_in(self, round_number: int) -> bool:
        return self.first_round <= round_number and round_number not in (self.ended, self.overtook)


class Grip(StrEnum):
    GRAPPLED = "grappled"
    PINNED = "pinned"
    CRUSHED = "crushed"

    @property
    def phrase(self) -> Text:
        return Text(f"grip.{self}")


class Hold(Struct, frozen=True):
    holder: str
    victim: str
    grip: Grip
    margin: int
    """By how much the hold was won: the victim's penalty in a grapple, the holder's bonus in a crush."""
    since: int = 0
    struggled: int = 0
    """The round of the latest struggle."""
    lost_by: int = 0


class Fight(Struct, frozen=True, kw_only=True, omit_defaults=True):
    key: str
    """The channel."""
    id: int
    game: str
    parent: str | None = None
    """The parent channel, if the fight is in a thread."""
    round: int = 0
    current: int | None = None
    stamp: int = 0
    """Changes with every new turn, which lets a button know that it is out of date."""
    turns: tuple[Turn, ...] = ()
    turns_made: int = 0
    numbering: dict[str, int] = {}
    """The last number that the players have seen under each group's name, or 0."""
    holds: tuple[Hold, ...] = ()
    locked: bool = False
    difficulty: str = ""
    """The difficulty that the scene sets for every attack, in a game that has one."""

    @property
    def order(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.members and not turn.hidden]

    @property
    def combatants(self) -> list[str]:
        return [key for turn in self.order for key in turn.members]

    @property
    def everyone(self) -> list[str]:
        return [key for turn in self.turns for key in turn.members]

    @property
    def current_turn(self) -> Turn | None:
        return self.turn(self.current)

    @property
    def up_now(self) -> Turn | None:
        """The current turn, unless all of its members have left or hidden."""
        turn = self.turn_in_sight(self.current)
        return turn if turn and turn.members else None

    def turn(self, turn_id: int | None) -> Turn | None:
        return next((turn for turn in self.turns if turn.id == turn_id), None)

    def turn_in_sight(self, turn_id: int | None) -> Turn | None:
        turn = self.turn(turn_id)
        return None if turn is None or turn.hidden else turn

    def turn_of(self, key: str) -> Turn | None:
        return next((turn for turn in self.turns if key in turn.members), None)

    def is_turn_of(self, key: str) -> bool:
        turn = self.current_turn
        return turn is not None and key in turn.members

    def is_waiting(self, turn: Turn) -> bool:
        """Whether a turn is still to come this round."""
        return turn.id != self.current and turn.due_in(self.round)

    @property
    def waiting(self) -> list[Turn]:
        return [turn for turn in self.order if self.is_waiting(turn)]

    def has_overtaken(self, turn: Turn) -> bool:
        return self.round > 0 and turn.overtook == self.round

    def is_latecomer(self, turn: Turn) -> bool:
        return self.round > 0 and turn.first_round > self.round

    def has_passed(self, moment: Moment, now: Moment) -> bool:
        # Undo can bring back an effect whose turn has since been dropped from the order.
        orphaned = now.turn is None and now.round > moment.round and self.turn(moment.turn) is None
        return orphaned or moment.reached_at(now)

    def next_start_of(self, turn: Turn) -> Moment:
        still_to_begin = turn.due_in(self.round) and turn.began < self.round
        return Moment(self.round if still_to_begin else self.round + 1, turn.id)

    def next_end_of(self, turn: Turn) -> Moment:
        return replace(self.next_start_of(turn), at_end=True)

    def rounds_on(self, rounds: int) -> Moment:
        """The start of the current turn, that many rounds from now."""
        return Moment(max(self.round, 1) + rounds, self.current)

    def started(self, effect: Effect) -> Effect:
        return effect.started(self.rounds_on(0))

    def with_turn(self, turn: Turn) -> Self:
        return replace(self, turns=tuple([turn if old.id == turn.id else old for old in self.turns]))

    def seat(self, turn: Turn) -> tuple[Self, Turn]:
        """Add a turn under a new id. A latecomer acts from the next round."""
        seated = replace(turn, id=self.turns_made + 1, first_round=self.round + 1)
        return replace(self, turns=(*self.turns, seated), turns_made=seated.id)._sorted(), seated

    def split(self, turn: Turn, members: tuple[str, ...], name: str) -> tuple[Self, Turn]:
        """Give some of a group a turn of their own. If the group is up, this has been their turn too."""
        ended = self.round if turn.id == self.current else turn.ended
        apart = replace(turn, id=self.turns_made + 1, name=name, members=members, ended=ended)
        rest = self.with_turn(replace(turn, members=tuple(key for key in turn.members if key not in members)))
        return replace(rest, turns=(*rest.turns, apart), turns_made=apart.id)._sorted(), apart

    def unseat(self, key: str) -> Self:
        turn = self.turn_of(key)
        if turn is None:
            return self
        rest = tuple(member for member in turn.members if member != key)
        holds = tuple(hold for hold in self.holds if key not in (hold.holder, hold.victim))
        return replace(self.with_turn(replace(turn, members=rest)), holds=holds)

    def reorder(self, turn: Turn, initiative: int) -> Self:
        moved = replace(turn, initiative=initiative)
        current = self.current_turn
        if current and current.id != turn.id:
            if moved.rank > current.rank:
                moved = replace(moved, overtook=0)
            elif turn.rank > current.rank:
                moved = replace(moved, overtook=self.round)
        return self.with_turn(moved)._sorted()

    def begin(self, turn: Turn, *, acts: bool) -> Self:
        if acts and not turn.has_acted:
            turn = replace(turn, has_acted=True, first_acted=self.round)
        return replace(self.with_turn(replace(turn, began=self.round)), current=turn.id)

    def delay(self, turn: Turn, initiative: int) -> Self:
        """Move a turn to a later initiative. Someone who delays their first turn has not acted yet."""
        waiting = replace(turn, has_acted=turn.has_acted and turn.first_acted != self.round)
        return replace(self.reorder(waiting, initiative), current=None)

    def finish(self, turn: Turn) -> Self:
        return replace(self.with_turn(replace(turn, began=self.round, ended=self.round)), current=None)

    def next_round(self, anchors: set[int | None]) -> Self:
        """Start a round, dropping the empty turns that no effect ends on."""
        turns = tuple(turn for turn in self.turns if turn.members or turn.id in anchors)
        return replace(self, round=self.round + 1, current=None, turns=turns)

    def holds_on(self, victim: str) -> list[Hold]:
        """Return the holds on a victim, the tightest first."""
        holds = (hold for hold in self.holds if hold.victim == victim)
        return sorted(holds, key=lambda hold: (hold.grip is not Grip.PINNED, -hold.margin))

    def hold_on(self, victim: str) -> Hold | None:
        holds = self.holds_on(victim) if self.holds else []
        return holds[0] if holds else None

    def hold_between(self, one: str, other: str) -> Hold | None:
        return next((hold for hold in self.holds if {hold.holder, hold.victim} == {one, other}), None)

    def grappling_with(self, key: str) -> list[str]:
        """Return everyone in a character's grapple: their holders, their victim, and its other holders."""
        victims = {key, *(hold.victim for hold in self.holds if hold.holder == key)}
        pairs = ((hold.holder, hold.victim) for hold in self.holds if hold.victim in victims)
        return [*dict.fromkeys(each for pair in pairs for each in pair if each != key)]

    def hold_by(self, holder: str) -> Hold | None:
        return next((hold for hold in self.holds if hold.holder == holder), None)

    def with_hold(self, hold: Hold) -> Self:
        return replace(self, holds=(*self.letting_go(hold.holder).holds, hold))

    def letting_go(self, holder: str) -> Self:
        return replace(self, holds=tuple(hold for hold in self.holds if hold.holder != holder))

    def _sorted(self) -> Self:
        return replace(self, turns=tuple(sorted(self.turns, key=lambda turn: turn.rank)))
