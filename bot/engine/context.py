"""`App`, which lists the bot's parts, and `Context`, which holds everything that one command works with."""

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
from bot.store.shapes import NO_CAMPAIGN, Campaign, Link, Post
from bot.text import DEFAULT_LANGUAGE, Named, Refusal, Text, language_for, word

if TYPE_CHECKING:
    from bot.engine.actions import Action
    from bot.engine.games.game import Game
    from bot.engine.replies.blocks import Blocks, Board, Proposal, TurnCard

C = TypeVar("C", bound=Character)


@dataclass(frozen=True)
class App:
    """The games and features that the bot is made of."""

    games: Mapping[str, Game[Any]]
    default_game: str
    """The game where nothing names another. It also reads plain dice, so they mean the same everywhere."""
    domains: Mapping[str, Sequence[type[Action]]]
    """The commands that can be typed, by the game or feature that declares them."""
    actions: Mapping[str, type[Action]]
    boards: Sequence[Callable[[Context], Iterable[Board]]]
    """Functions that return the boards which a command's changes have made stale."""
    fresh_card: Callable[[Context], TurnCard | None]
    """Returns a new turn card, if a command's changes have outdated the last one's controls."""
    ask_for_ratings: Callable[[Context, MissingRatings], Blocks]
    """Offers a box for the ratings that a refused command needed."""
    assemble: Callable[[], App]
    """The function that builds this app. A worker process calls it instead of unpickling the app."""

    def __reduce__(self) -> tuple[Callable[[], App], tuple[()]]:
        return self.assemble, ()

    @property
    def commands(self) -> list[type[Action]]:
        return [action for actions in self.domains.values() for action in actions]

    def warm_up(self) -> None:
        """Load the grammars and word lists now, or the first command to need them would count as slow."""
        for name, game in self.games.items():
            sample = word(Text(f"sheet.sample.{name}.stats"), DEFAULT_LANGUAGE)
            game.sheets.reader(game.nobody).read(sample)


class Context:
    """One command's caller, place, documents and dice, and the engine's notes on its progress."""

    def __init__(self, app: App, store: Store, request: Request, now: float = 0, entry_id: int = 0) -> None:
        self.app = app
        self.store = store
        self.request = request
        self.now = now
        self.entry_id = entry_id
        """The id of the journal row that this command will become."""
        self.person = request.person
        self.user = request.person.id
        self.place = request.place
        self.language = language_for(request.locale)
        self.docs = store.documents(request.place.server)
        self.pressed: Button | None = None
        self.running: Call | None = None
        """The action that decides who gets the reply: the requested one, or one that replaced it."""
        self.wrap_step: Callable[[Call], Call] = lambda step: step
        """Wraps a refused step in the action that it was part of, so that a retry runs the whole action."""
        self.slow = SlowWork()
        self.may_guess = True
        """Whether a player who types the whole name of a GM's unshown NPC finds it. See `reach.guessed`."""
        self.reset()

    def reset(self) -> None:
        """Reset the dice and the engine's notes, so that the command can be run again or refused."""
        self.dice = Dice() if self.request.faces is None else ScriptedDice(self.request.faces)
        self._dice_reserved = 0
        self.most_dice = limits.DICE_ASKED
        self.subjects: tuple[Character, ...] = ()
        """The characters that the current blocks are about. See `about`."""
        self.dice_subjects: list[tuple[tuple[Character, ...], range]] = []
        """The characters that dice were thrown for, with those dice's indexes in `dice.faces`."""
        self.secrecy: str | None = None
        """The kind of secret roll that this is, if it is one."""
        self.secret_for: tuple[str, ...] | None = None
        """The users who may see the secret roll."""
        self.held_for_secrecy: list[Proposal] = []
        """Changes that wait behind [Apply] because making them would give a secret roll away."""
        self.held_for_approval: list[Proposal] = []
        """Changes that wait behind [Apply] for the other side to agree."""
        self.answers_privately = False
        self.typed_figures = False
        """Whether an option holds figures, which may be an NPC's. Anyone can read a public reply's options."""
        self.typed_a_secret = False
        """Whether an option holds something else that is secret, such as a hidden NPC's name."""
        self.has_guessed = False
        """Whether a player's typed name found a GM's unshown NPC. See `may_guess`."""
        self.acted_as: dict[str, Character] = {}
        """The characters whom the command is recorded as done by, by their keys."""
        self.asked_about: list[str] = []
        """The keys of the characters about whom this reply has asked the GM a question."""

    @property
    def answers_a_request(self) -> bool:
        """Whether this roll answers an /ask.

        If so the GM wrote it, and it is shown on the request's board.
        """
        return self.running is not None and self.app.actions[self.running.command].audience == "board"

    def at(self, place: Place) -> Context:
        """Return a context for the same command in another channel."""
        if place == self.place:
            return self
        there = copy(self)
        there.place = place
        there.docs = self.docs if place.server == self.place.server else self.store.documents(place.server)
        return there

    def for_board(self, key: str, place: Place) -> Context:
        """Return a context to draw a board in, so that its language doesn't depend on who acted last."""
        there = self.at(place)
        post = None if there.campaign.language else there.docs.get(Post, key)
        if post and post.language:
            there = copy(there)
            there.language = post.language
        return there

    @contextmanager
    def about(self, *characters: Character | None) -> Iterator[None]:
        """Mark the blocks yielded inside as being about these characters, so they are hidden along with them."""
        before, thrown = self.subjects, len(self.dice.faces)
        self.subjects += tuple([who for who in characters if who and who.key])
        try:
            yield
            if len(self.dice.faces) > thrown:
                self.dice_subjects.append((self.subjects, range(thrown, len(self.dice.faces))))
        finally:
            self.subjects = before

    def reserve_dice(self, count: int) -> None:
        """Count dice against the limit before any is thrown, so that a refusal never depends on a roll."""
        self._dice_reserved += count
        if self._dice_reserved > self.most_dice:
            raise Refusal(Text("dice.too-many-dice", count=self.most_dice))

    def link_of(self, channel: str, parent: str | None) -> Link | None:
        """Return a channel's link to its campaign. A thread with no link uses its parent's."""
        if channel == self.place.channel:
            # A fight from the first release may not know its thread's parent.
            parent = self.place.parent
        own = self.docs.get(Link, channel)
        if own is None and parent:
            return self.docs.get(Link, parent)
        return own

    def campaign_at(self, channel: str, parent: str | None) -> Campaign:
        question = (Campaign, channel, parent)
        found: Campaign | None = self.docs.rights_cache.get(question)
        if found is None:
            link = self.link_of(channel, parent)
            linked = self.docs.get(Campaign, link.campaign) if link else None
            found = self.docs.rights_cache[question] = linked or NO_CAMPAIGN
        return found

    def fights_in(self, campaign: Campaign) -> list[Fight]:
        fights = self.docs.starting(Fight, "")
        return [fight for fight in fights if self.campaign_at(fight.key, fight.parent).key == campaign.key]

    def campaign_of(self, who: Character) -> Campaign:
        theirs = self.docs.get(Campaign, who.campaign) if who.campaign else None
        return theirs or NO_CAMPAIGN

    @property
    def campaign(self) -> Campaign:
        """This channel's campaign, or `NO_CAMPAIGN`."""
        return self.campaign_at(self.place.channel, self.place.parent)

    @property
    def gms(self) -> dict[str, str]:
        """The names of this campaign's GMs, by user id."""
        return self.campaign.gms

    @property
    def is_gm(self) -> bool:
        return self.user in self.campaign.gms

    @property
    def channel_language(self) -> str:
        return self.campaign.language or self.language

    @property
    def house_rules(self) -> Mapping[str, str]:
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
        fight = self.fight
        if fight is None:
            raise Refusal(Text("fight.none-here"))
        return fight

    def fight_of(self, who: Character) -> Fight | None:
        """Return the fight that a character is in, in any channel."""
        return self.docs.get(Fight, who.fight) if who.fight else None

    def turn_of(self, who: Character) -> Turn | None:
        """Return a character's turn in this channel's fight."""
        fight = self.fight
        return fight.turn_of(who.key) if fight else None

    def combatants(self) -> list[Character]:
        """Return the combatants who aren't hidden. `sight.combatants` adds the hidden for a GM."""
        fight = self.fight
        return self.docs.many(Character, fight.combatants) if fight else []

    def character(self, key: str, kind: type[C]) -> C:
        """Return the character with this key, or refuse if they are gone."""
        found = self.docs.get(Character, key)
        if not isinstance(found, kind):
            raise Refusal(Text("who.gone"))
        return found

    def current(self, who: C) -> C:
        """Return a character with this command's changes so far. Someone with no sheet never changes."""
        return self.character(who.key, type(who)) if who.key else who

    def last_known(self, named: Named) -> Character | None:
        """Return a character as they are now, or as they were if this command has removed them."""
        if named.key:
            stored = self.docs.get(Character, named.key) or self.docs.original(Character, named.key)
            if stored:
                return stored
        return named if isinstance(named, Character) else None
