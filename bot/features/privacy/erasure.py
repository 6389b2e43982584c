"""Erases a user from every server, in short steps, and leaves the tables that they sat at playable.

Their journal rows go last. They are how everything else is found, so an erasure that is cut short can
simply be asked for again.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from bot.engine import sight
from bot.engine.context import App, Context
from bot.engine.dispatch import dispatch_unasked
from bot.engine.replies.blocks import Blocks
from bot.engine.replies.messages import Reply
from bot.engine.request import Place, Request
from bot.features.fights import seating
from bot.features.privacy.board_buttons import still_needed
from bot.features.privacy.writings import EraseWritings, Writings, writings_of
from bot.model.changes import CharacterChange, SetLastAttack, SetRunner
from bot.model.character import Character
from bot.model.fight import Fight, Turn
from bot.store.buttons import Button
from bot.store.database import Database, Store
from bot.store.documents import NO_REVISION, Documents
from bot.store.records import Role, StoredLine
from bot.store.shapes import Answer, Campaign, RollRequest
from bot.store.upkeep import NOBODY
from bot.text import REPLY_LANGUAGES, Text, language_for, word


class _Traces(NamedTuple):
    """Where one server's shared documents name the user."""

    keys: set[str]
    """Those of their characters."""
    names: set[str]
    fights: list[Place]
    requests: list[str]
    characters: list[CharacterChange[Any]]
    """What takes them out of others' characters."""
    in_edits: list[tuple[str, ...]]
    """What else marks an edit of someone else's as holding something of theirs."""


@dataclass(frozen=True)
class Erasure:
    app: App
    request: Request
    now: float

    @property
    def _user(self) -> str:
        return self.request.person.id

    @property
    def _someone(self) -> str:
        return word(Text("privacy.someone"), language_for(self.request.locale))

    async def carry_out(self, database: Database, reply: Reply) -> None:
        """The reply gains whatever the fights that they were in now have to show."""
        user = self._user
        servers = set(await database.read(lambda store: store.upkeep.servers_naming(user)))
        for server, npc in await database.read(lambda store: store.journal.archive.run_by(user)):
            await database.transact(partial(_change, server, SetRunner(npc, "")))
            servers.add(server)
        for server in sorted(servers):
            await self._leave_server(database, server, reply)
        await database.until_done(lambda store: store.upkeep.erase_some_documents_of(user))
        buttons = await database.read(lambda store: still_needed(store.journal.archive, user))
        sealed = set(await database.read(lambda store: store.upkeep.latest_shared_changes(user)))
        for entry in buttons.keys() | sealed:
            await database.transact(partial(_disown, entry, buttons.get(entry, []), entry in sealed))
        await database.until_done(lambda store: store.upkeep.erase_some_entries_by(user))

    async def _leave_server(self, database: Database, server: str, reply: Reply) -> None:
        traces, here = await database.read(partial(self._traces, server)), self.request.place
        for place in traces.fights:
            is_here = (server, place.channel) == (here.server, here.channel)
            request = replace(self.request, place=here if is_here else place)
            leave = partial(self._leave_fight, traces)
            shown = await database.transact(partial(dispatch_unasked, self.app, request, self.now, leave))
            reply.boards += shown.boards
            if is_here:
                reply.notices += [each for each in (shown.message, *shown.notices) if not each.private]
        for key in traces.requests:
            await database.transact(partial(self._leave_request, server, key))
        for change in traces.characters:
            await database.transact(partial(_change, server, change))
        await database.transact(partial(self._stand_down, server))
        entries = await database.read(
            lambda store: store.upkeep.undo_naming(self._user, server, traces.in_edits)
        )
        await database.until_done(lambda store: store.upkeep.seal_some(entries))

    def _traces(self, server: str, store: Store) -> _Traces:
        docs = store.documents(server)
        characters = docs.owned(Character, self._user)
        names = {name for who in characters for name in (who.name, f"{who.name} ({who.owner_name})")}
        keys = {who.key for who in characters}
        fights = [
            Place(server, fight.key, fight.parent)
            for fight in docs.starting(Fight, "")
            if any(_is_their_turn(turn, keys, names) for turn in fight.turns)
        ]
        requests = [
            each.key
            for each in docs.starting(RollRequest, "")
            if self._without_them(store, docs, each) != each
        ]
        writings = writings_of(store, server, self._user)
        others = (who for who in docs.starting(Character, "") if who.owner != self._user)
        changes = [change for who in others for change in self._taken_out_of(who, writings)]
        in_edits = [*((f'["request","{key}"',) for key in requests), *writings.in_edits()]
        # One who was handed to them has a key that doesn't begin with their id.
        in_edits += [(_quoted(key),) for key in keys if not key.startswith(f"{self._user}/")]
        for game in self.app.games.values():
            in_edits += product(map(_quoted, game.rolling.keeps_names_in), map(_quoted, writings.names))
        return _Traces(keys, names, fights, requests, changes, in_edits)

    def _taken_out_of(self, who: Character, writings: Writings) -> Iterator[CharacterChange[Any]]:
        """A copy of their entry fights on, without its notes."""
        notes, portrait = writings.are_in(who.notes), writings.are_in(who.portrait)
        if not who.owner and (notes or portrait):
            yield EraseWritings(who.key, notes, portrait)
        yield from self.app.games[who.game].rolling.forgetting(who, self._user, writings.names, self._someone)

    def _leave_fight(self, traces: _Traces, ctx: Context) -> Blocks:
        if (fight := ctx.fight) is None:
            return
        for turn in fight.turns:
            if _is_their_turn(turn, traces.keys, traces.names):
                fight = fight.with_turn(replace(turn, name=self._someone))
        for key in traces.keys.intersection(fight.everyone):
            fight = fight.unseat(key)
        ctx.docs.put(fight)
        for who in sight.everyone(ctx):
            if who.last_attack and who.last_attack.target in traces.keys:
                ctx.docs.apply(SetLastAttack(who.key, None))
        yield from seating.pass_vacant_turn(ctx)

    def _without_them(self, store: Store, docs: Documents, request: RollRequest) -> RollRequest:
        """An answer leaves a mark, or the table couldn't tell that their next was a second try."""

        def is_theirs(key: str) -> bool:
            """A deleted character is taken to be its maker's."""
            who = docs.get(Character, key)
            return who.owner == self._user if who else key.startswith(f"{self._user}/")

        erased = Answer(
            NOBODY, None, self._someone, (StoredLine(Role.LINE, Text("privacy.answer-erased")),), 0
        )
        return replace(
            request,
            asker=self._someone if store.journal.is_by(int(request.key), self._user) else request.asker,
            expected={key: name for key, name in request.expected.items() if not is_theirs(key)},
            answers=tuple(erased if answer.user == self._user else answer for answer in request.answers),
        )

    def _leave_request(self, server: str, key: str, store: Store) -> None:
        docs = store.documents(server)
        if request := docs.get(RollRequest, key):
            docs.put(self._without_them(store, docs, request))
        docs.save(NO_REVISION)

    def _without_their_name(self, store: Store, campaign: Campaign) -> str:
        """A campaign that nobody named is called after the GM who began it, who may since have left."""
        began = store.journal.entry(int(campaign.key)) if campaign.key.isdecimal() else None
        theirs = began.user_name if began and began.user == self._user else campaign.gms.get(self._user)
        if theirs is None:
            return campaign.name
        for language in REPLY_LANGUAGES:
            usual = word(Text("campaign.usual-name", name=theirs), language)
            if campaign.name.startswith(usual):
                anonymous = word(Text("campaign.usual-name", name=self._someone), language)
                return f"{anonymous} {campaign.key}"
        return campaign.name

    def _stand_down(self, server: str, store: Store) -> None:
        docs = store.documents(server)
        for campaign in docs.starting(Campaign, ""):
            removed = {user: name for user, name in campaign.removed.items() if user != self._user}
            name = self._without_their_name(store, campaign)
            docs.put(replace(campaign.without_gm(self._user), name=name, removed=removed))
        docs.save(NO_REVISION)


def _is_their_turn(turn: Turn, keys: set[str], names: set[str]) -> bool:
    """A turn outlasts its members for a while, and is then known only by its name."""
    return not keys.isdisjoint(turn.members) if turn.members else turn.name in names


def _quoted(name: str) -> str:
    return msgspec.json.encode(name).decode()


def _change(server: str, change: CharacterChange[Any], store: Store) -> None:
    docs = store.documents(server)
    if docs.get(Character, change.key):
        docs.apply(change)
    docs.save(NO_REVISION)


def _disown(entry: int, buttons: list[Button], sealed: bool, store: Store) -> None:
    store.upkeep.disown(entry, buttons, sealed=sealed)
