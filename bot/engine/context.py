"""Everything that one action works with."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from bot import limits
from bot.dice.roller import Dice, ScriptedDice
from bot.engine.request import Place, Request
from bot.engine.slow_work import SlowWork
from bot.model.character import Character, MissingRatings
from bot.model.fight import Fight, Turn
from bot.store.buttons import Button, Call
from bot.store.database import Store
from bot.store.shapes import NO_CAMPAIGN, Campaign, Link
from bot.text import DEFAULT_LANGUAGE, Named, Refusal, Text, language_for, word

if TYPE_CHECKING:
    from bot.engine.actions import Action
    from bot.engine.games.game import Game
    from bot.engine.replies.blocks import Blocks, Board, Proposal

C = TypeVar("C", bound=Character)


@dataclass(frozen=True)
class App:
    """The games and features that the bot is made of."""

    games: Mapping[str, Game[Any]]
    default_game: str
    """It is played where nothing names another, and reads plain dice, so that they mean the same everywhere."""
    domains: Mapping[str, Sequence[type[Action]]]
    """The commands that can be typed, by the game or feature that declares them."""
    actions: Mapping[str, type[Action]]
    boards: Sequence[Callable[[Context], Iterable[Board]]]
    """Each gives the boards that a command's changes have made stale."""
    ask_for_ratings: Callable[[Context, MissingRatings], Blocks]
    source: Callable[[], App]
    """Gives this app, in any process."""

    def __reduce__(self) -> tuple[Callable[[], App], tuple[()]]:
        return self.source, ()

    @property
    def commands(self) -> list[type[Action]]:
        return [action for actions in self.domains.values() for action in actions]

    def warm_up(self) -> None:
        """Load the grammars and words that are built at first use. That would make a command count as slow."""
        for name, game in self.games.items():
            sample = word(Text(f"sheet.sample.{name}.stats"), DEFAULT_LANGUAGE)
            game.sheets.reader(game.nobody).read(sample)


class Context:
    def __init__(self, app: App, store: Store, request: Request, now: float = 0, entry: int = 0) -> None:
        self.app = app
        self.store = store
        self.request = request
        self.now = now
        self.entry = entry
        """The journal row that this command will be."""
        self.person = request.person
        self.user = request.person.id
        self.place = request.place
        self.language = language_for(request.locale)
        self.docs = store.documents(request.place.server)
        self.pressed: Button | None = None
        self.running: Call | None = None
        self.with_the_rest: Callable[[Call], Call] = lambda step: step
        """Puts a refused step back into the action that it was part of."""
        self.slow = SlowWork()
        self.may_guess = True
        """Whether the whole name of a GM's prep finds it, for someone who was never shown it."""
        self.start_afresh()

    def start_afresh(self) -> None:
        """All but the dice are the engine's own notes on the action so far."""
        self.dice = Dice() if self.request.faces is None else ScriptedDice(self.request.faces)
        self._dice_reserved = 0
        self.most_dice = limits.DICE_ASKED
        self.subjects: tuple[Character, ...] = ()
        self.thrown_about: list[tuple[tuple[Character, ...], range]] = []
        """Whom dice were thrown for, with their places among the faces."""
        self.secrecy: str | None = None
        """The kind of secret roll that this is, if it is one."""
        self.secret_for: tuple[str, ...] | None = None
        self.held: list[Proposal] = []
        self.awaiting: list[Proposal] = []
        """Those that wait for the other side, where `held` ones wait to keep a secret."""
        self.answers_privately = False
        self.typed_figures = False
        self.typed_a_secret = False
        self.has_guessed = False
        self.acted_as: dict[str, Character] = {}
        self.asked_about: list[str] = []
        """Those about whom this reply has put a question to the GM."""

    @property
    def answers_a_request(self) -> bool:
        """Then the words are the GM's, and the roll is shown on the request's board."""
        return self.running is not None and self.app.actions[self.running.command].audience == "board"

    def at(self, place: Place) -> Context:
        """The same command, as it bears on another channel."""
        if place == self.place:
            return self
        there = copy(self)
        there.place = place
        there.docs = self.docs if place.server == self.place.server else self.store.documents(place.server)
        return there

    @contextmanager
    def about(self, *characters: Character | None) -> Iterator[None]:
        """Whatever is yielded meanwhile is about them, even if it doesn't name them."""
        before, thrown = self.subjects, len(self.dice.faces)
        self.subjects += tuple([who for who in characters if who and who.key])
        try:
            yield
            if len(self.dice.faces) > thrown:
                self.thrown_about.append((self.subjects, range(thrown, len(self.dice.faces))))
        finally:
            self.subjects = before

    def reserve_dice(self, count: int) -> None:
        """A roll that may follow another is counted before the first, so that no refusal hangs on the dice."""
        self._dice_reserved += count
        if self._dice_reserved > self.most_dice:
            raise Refusal(Text("dice.too-many-dice", count=self.most_dice))

    def link_of(self, channel: str, parent: str | None) -> Link | None:
        """A channel's link or, for a thread with none, its parent's."""
        if channel == self.place.channel:
            # A fight from the first release may not know its thread's parent.
            parent = self.place.parent
        own = self.docs.get(Link, channel)
        return self.docs.get(Link, parent) if parent and not own else own

    def campaign_at(self, channel: str, parent: str | None) -> Campaign:
        question = (Campaign, channel, parent)
        found: Campaign | None = self.docs.who_is_who.get(question)
        if found is None:
            link = self.link_of(channel, parent)
            linked = self.docs.get(Campaign, link.campaign) if link else None
            found = self.docs.who_is_who[question] = linked or NO_CAMPAIGN
        return found

    def campaign_of(self, who: Character) -> Campaign:
        theirs = self.docs.get(Campaign, who.campaign) if who.campaign else None
        return theirs or NO_CAMPAIGN

    @property
    def campaign(self) -> Campaign:
        """This channel's."""
        return self.campaign_at(self.place.channel, self.place.parent)

    @property
    def gms(self) -> dict[str, str]:
        """This campaign's GMs' names, by user."""
        return self.campaign.gms

    @property
    def is_gm(self) -> bool:
        return self.user in self.campaign.gms

    @property
    def channel_language(self) -> str:
        return self.campaign.language or self.language

    @property
    def house(self) -> Mapping[str, str]:
        """The setting of every game's house rules here."""
        usual = {
            name: values[0] for game in self.app.games.values() for name, values in game.house_rules.items()
        }
        return usual | self.campaign.rules

    def game(self, of: Character | Fight | str) -> Game[Any]:
        return self.app.games[of if isinstance(of, str) else of.game]

    @property
    def fight(self) -> Fight | None:
        return self.docs.get(Fight, self.place.channel)

    def running_fight(self) -> Fight:
        if (fight := self.fight) is None:
            raise Refusal(Text("fight.none-here"))
        return fight

    def fight_of(self, who: Character) -> Fight | None:
        """In any channel."""
        return self.docs.get(Fight, who.fight) if who.fight else None

    def turn_of(self, who: Character) -> Turn | None:
        """Their turn in this channel's fight."""
        return fight.turn_of(who.key) if (fight := self.fight) else None

    def combatants(self) -> list[Character]:
        """Those whom the channel knows of. `sight.combatants` gives the caller's."""
        return self.docs.many(Character, fight.combatants) if (fight := self.fight) else []

    def character(self, key: str, kind: type[C]) -> C:
        """A character that a button or a fight refers to, as they are now."""
        if not isinstance(found := self.docs.get(Character, key), kind):
            raise Refusal(Text("who.gone"))
        return found

    def current(self, who: C) -> C:
        """As they are after the changes so far. Someone with no sheet is always the same."""
        return self.character(who.key, type(who)) if who.key else who

    def last_known(self, named: Named) -> Character | None:
        """As they are now, or if this command has removed them, as they were."""
        found = named.key and (
            self.docs.get(Character, named.key) or self.docs.original(Character, named.key)
        )
        return found or (named if isinstance(named, Character) else None)
