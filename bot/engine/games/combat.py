"""A game's side of a fight: initiative, the turning of rounds, attacks and holds."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from bot.engine.context import Context
from bot.engine.replies.blocks import Block, Blocks, Line, Proposal
from bot.model.changes import Change
from bot.model.character import Character
from bot.model.fight import Fight, Grip, Hold
from bot.store.buttons import Button, Call, Field, Form
from bot.text import Phrase

C = TypeVar("C", bound=Character)


class Initiative(NamedTuple):
    total: int
    tie_breaks: tuple[int, ...] = ()
    working: Phrase | None = None


class Strike(NamedTuple):
    """The outcome of one attack or grab. The engine decides whether its changes need approval."""

    result: dict[str, Any]
    """The figures for the terminal's JSON."""
    changes: Sequence[Change] = ()
    then: Sequence[Call] = ()
    """Actions that follow once the changes are made."""
    margin: int | None = None
    """For a grab, by how much the hold was won."""
    landed_on: Character | None = None
    """The character that the attack landed on, if that may not be the target."""
    hit: bool = False

    def proposal(self, attacker: Character, target: Character) -> Proposal:
        return Proposal(self.changes, self.landed_on or target, attacker, self.then)


StrikeBlocks = Generator[Block, None, Strike]
"""An attack's blocks. Running it rolls the dice, and it returns the `Strike`."""


class WoundNews(Line):
    """A line on what a wound took and what is left.

    An attack's card shortens it to what is left, as its headline has the damage.
    """


class Move(NamedTuple):
    """Something besides an attack that a turn's card offers."""

    label: Phrase
    call: Call
    ends_turn: bool = False
    """Whether the turn then passes. A move with `targets` asks that in its box instead."""
    targets: Sequence[Character] = ()
    """The characters that the move may be aimed at, if it needs a target."""
    urgent: bool = False
    """The move is the likeliest one now, such as standing up, and so gets a button of its own."""
    form: Form | None = None


class Combat(ABC, Generic[C]):
    """A game's rules for a fight. The fight's commands and its turn card call these."""

    joins_with: ClassVar[Sequence[str]]
    """The ratings to ask of someone who joins a fight with no sheet."""
    attack_example: ClassVar[Phrase]
    weapon_damages: ClassVar[Sequence[Phrase]]
    """The damage of common weapons, each as it is typed after one of `skilled_attacks`."""
    grip: ClassVar[Grip]
    shares_holds: ClassVar[bool] = False
    """Whether several can hold one victim."""

    @abstractmethod
    def initiative(self, ctx: Context, who: C, typed: int | None, *, npc: bool) -> Initiative: ...

    @abstractmethod
    def surprise(self, ctx: Context, caught: Sequence[C]) -> Blocks: ...

    def sits_out(self, who: C, round_number: int) -> bool:
        return False

    def has_an_action(self, who: C) -> bool:
        """Whether a character has an action to attack or cast with. A condition such as stun takes it away."""
        return True

    def turn_began(self, ctx: Context, who: C) -> Iterable[Block]:
        return ()

    def turn_ended(self, ctx: Context, who: C) -> Iterable[Block]:
        return ()

    def round_began(self, ctx: Context) -> Iterable[Block]:
        return ()

    def round_ended(self, ctx: Context) -> Iterable[Block]:
        return ()

    @abstractmethod
    def skilled_attacks(self, who: C) -> Iterable[Phrase]:
        """Return the attacks that a character's Skills suggest, as typed, for one who has no saved weapon."""

    @abstractmethod
    def circumstances(self, who: C) -> Mapping[str, Phrase]:
        """Return the words that can follow a character's weapon, with titles. They must fit in one menu."""

    def vitals(self, who: C) -> Iterable[Phrase]:
        """Return the figures for a player's turn card, other than health and counters."""
        return ()

    def scene(self, fight: Fight) -> Phrase | None:
        """Describe the settings that the GM has made for the whole fight, such as its difficulty."""
        return None

    def scene_menus(self, fight: Fight) -> Iterable[Button]:
        """Return the menus with which a GM sets the scene."""
        return ()

    @abstractmethod
    def moves(self, ctx: Context, who: C) -> Iterable[Move]:
        """Return the moves for a turn's card. The card is public, so an NPC's mustn't depend on its sheet."""

    def moves_when_down(self, who: C) -> Iterable[Move]:
        """Return the moves for the turn card of a player who is down."""
        return ()

    @abstractmethod
    def check_parts(self, who: C) -> Iterable[Field]:
        """Return the menus that build a check. Their picks, joined in order, are the check as it is typed."""

    @abstractmethod
    def attack(self, ctx: Context, check: Any, who: C, targets: Sequence[C]) -> Iterable[StrikeBlocks]:
        """Return an attack for each target, in order. `check` is a tree from this game's notation.

        Each attack is rolled and applied before the next is asked for. A cost that several of them yield is
        paid once.
        """

    @abstractmethod
    def repeatable(self, check: Any) -> str:
        """The weapon of an attack, without the circumstances of this one."""

    @abstractmethod
    def grab(self, ctx: Context, holder: C, victim: C, margin: int | None, words: str = "") -> StrikeBlocks:
        """Roll a grab, which begins a hold if it succeeds.

        A `margin` means that it is rolled already. `words` are an attack's, such as `behind`.
        """

    def may_struggle(self, ctx: Context, hold: Hold) -> bool:
        return True

    @abstractmethod
    def struggle(self, ctx: Context, hold: Hold, mod: int) -> Blocks: ...

    def before_skipping_round(self, ctx: Context) -> Iterable[Block]:
        """Make any rolls that are still due this round, before the GM skips to the next."""
        return ()

    @abstractmethod
    def hold_card(self, ctx: Context, hold: Hold) -> tuple[Phrase, list[Button]]:
        """Return the state of a hold, and the buttons that only this game's card has."""
