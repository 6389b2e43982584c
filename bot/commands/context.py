"""Everything that one command works with, and the draft of its reply."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from bot.commands.request import Request
from bot.errors import Refusal
from bot.replies.message import Button, Facts, Message, Tone
from bot.rules.character import Character
from bot.rules.dice import Dice, ScriptedDice
from bot.rules.encounter import Fight
from bot.rules.house import HouseRules
from bot.store.database import Store
from bot.store.shapes import Gms, Setup

C = TypeVar("C", bound=Character)
Runner = Callable[["Context", str, Mapping[str, Any]], None]


@dataclass(slots=True)
class Draft:
    lines: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    """For GMs only."""
    notes: list[str] = field(default_factory=list)
    """Small print."""
    buttons: list[Button] = field(default_factory=list)
    result: Facts = field(default_factory=dict)
    tone: Tone = Tone.NEUTRAL
    pings: tuple[str, ...] = ()
    played: set[str] = field(default_factory=set)
    """The caller's characters whom the lines are about."""
    private: bool = False
    discreet: bool = False
    """What was typed gives something away, so the answer is private and the lines are posted apart."""
    quiet: bool = False
    """A board shows the lines to the channel, so the answer itself is private."""
    secret_for: tuple[str, ...] | None = None
    is_roll: bool = False
    dice_asked: int = 0
    board: str | None = None
    """The board that this reply brings to the bottom of the channel."""
    notices: list[Message] = field(default_factory=list)
    opens: Button | None = None
    later: Callable[[], tuple[Message, Facts]] | None = None
    erases_caller: bool = False


class Context:
    def __init__(
        self, store: Store, request: Request, now: float, entry: int = 0, runner: Runner | None = None
    ) -> None:
        self.store = store
        self.request = request
        self.now = now
        self.entry = entry
        """The journal row that this command will be."""
        self.person = request.person
        self.user = request.person.id
        self.place = request.place
        self.docs = store.documents(request.place.server)
        self.button: Button | None = None
        self._runner = runner
        self.running: tuple[str, Mapping[str, Any]] = ("", {})
        self.kept_lines: list[str] = []
        """What to say of changes that stand even if the rest is refused."""
        self.players_here: list[str] | None = None
        """The keys of the characters at this table, once they have been looked up."""
        self.start_afresh()

    def start_afresh(self) -> None:
        self.draft = Draft()
        self.dice = Dice() if self.request.faces is None else ScriptedDice(self.request.faces)

    def run(self, command: str, options: Mapping[str, Any]) -> None:
        """Run a command as part of this one."""
        assert self._runner is not None
        self._runner(self, command, options)

    def gms_of(self, channel: str, parent: str | None) -> dict[str, str]:
        for each in (channel, parent):
            if each and (gms := self.docs.get(Gms, each)) and gms.names:
                return gms.names
        return {}

    @property
    def channels(self) -> list[str]:
        """This channel, and for a thread, its parent."""
        return [each for each in (self.place.channel, self.place.parent) if each]

    @property
    def gms(self) -> dict[str, str]:
        """This channel's GMs' names, by user."""
        return self.gms_of(self.place.channel, self.place.parent)

    @property
    def is_gm(self) -> bool:
        return self.user in self.gms

    @property
    def setup(self) -> Setup:
        own = self.docs.get(Setup, self.place.channel) or Setup(self.place.channel)
        if self.place.parent and (parent := self.docs.get(Setup, self.place.parent)):
            return Setup(own.key, own.game or parent.game, parent.rules | own.rules)
        return own

    @property
    def house(self) -> HouseRules:
        return self.setup.house_rules()

    @property
    def fight(self) -> Fight | None:
        return self.docs.get(Fight, self.place.channel)

    def running_fight(self) -> Fight:
        if (fight := self.fight) is None:
            raise Refusal("There is no fight here. Begin one with `/fight start`.")
        return fight

    def combatants(self) -> list[Character]:
        return self.docs.many(Character, fight.combatants) if (fight := self.fight) else []

    def character(self, key: str, kind: type[C]) -> C:
        """A character that a button or a fight refers to."""
        if not isinstance(found := self.docs.get(Character, key), kind):
            raise Refusal("That character is no longer here.")
        return found
