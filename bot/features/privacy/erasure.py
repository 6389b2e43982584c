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
from bot.engine.dispatch import dispatch_side_effect
from bot.engine.replies.blocks import Blocks
from bot.engine.replies.messages import Reply
from bot.engine.request import Place, Request
from bot.features.fights import seats
from bot.features.privacy.writings import EraseWritings, Writings, writings_of
from bot.model.changes import CharacterChange, SetLastAttack, SetRunner
from bot.model.character import Character
from bot.model.fight import Fight, Turn
from bot.store.buttons import Button, buttons_of
from bot.store.database import Database, Store
from bot.store.documents import NO_REVISION, Documents
from bot.store.journal import Archive
from bot.store.records import Role, StoredLine
from bot.store.shapes import Answer, Campaign, RollRequest
from bot.store.upkeep import NOBODY
from bot.text import REPLY_LANGUAGES, Text, language_for, word


class _Traces(NamedTuple):
    """Where one server's shared documents name the user."""

    keys: set[str]
    """The keys of the user's characters."""
    names: set[str]
    fights: list[Place]
    requests: list[str]
    characters: list[CharacterChange[Any]]
    """The changes that take the user out of others' characters."""
    edit_patterns: list[tuple[str, ...]]
    """Sets of JSON fragments. Someone else's edit that has all of one set holds data of the user's."""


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
        """Erase the user, and add to `reply` the new boards and notices of the fights that they leave."""
        user = self._user
        servers = set(await database.read(lambda store: store.upkeep.servers_naming(user)))
        for server, npc in await database.read(lambda store: store.journal.archive.run_by(user)):
            await database.transact(partial(_apply_change, server, SetRunner(npc, "")))
            servers.add(server)
        for server in sorted(servers):
            await self._leave_server(database, server, reply)
        await database.until_done(lambda store: store.upkeep.erase_some_documents_of(user))
        buttons = await database.read(lambda store: _board_buttons(store.journal.archive, user))
        sealed = set(await database.read(lambda store: store.upkeep.latest_shared_changes(user)))
        for entry in buttons.keys() | sealed:
            await database.transact(partial(_disown, entry, buttons.get(entry, []), entry in sealed))
        await database.until_done(lambda store: store.upkeep.erase_some_entries_by(user))

    async def _leave_server(self, database: Database, server: str, reply: Reply) -> None:
        traces = await database.read(partial(self._traces, server))
        here = self.request.place
        for place in traces.fights:
            is_here = (server, place.channel) == (here.server, here.channel)
            request = replace(self.request, place=here if is_here else place)
            leave = partial(self._leave_fight, traces)
            shown = await database.transact(partial(dispatch_side_effect, self.app, request, self.now, leave))
            reply.boards += shown.boards
            if is_here:
                reply.notices += [each for each in (shown.message, *shown.notices) if not each.private]
        for key in traces.requests:
            await database.transact(partial(self._leave_request, server, key))
        for change in traces.characters:
            await database.transact(partial(_apply_change, server, change))
        await database.transact(partial(self._leave_campaigns, server))
        entries = await database.read(
            lambda store: store.upkeep.undo_naming(self._user, server, traces.edit_patterns)
        )
        await database.until_done(lambda store: store.upkeep.seal_some(entries))

    def _traces(self, server: str, store: Store) -> _Traces:
        docs = store.documents(server)
        writings = writings_of(store, server, self._user)
        names = writings.names | writings.labels
        keys = {who.key for who in docs.owned(Character, self._user)}
        fights = [
            Place(server, fight.key, fight.parent)
            for fight in docs.starting(Fight, "")
            if any(_is_their_turn(turn, keys, names) for turn in fight.turns)
        ]
        requests = [
            each.key
            for each in docs.starting(RollRequest, "")
            if self._without_user(store, docs, each) != each
        ]
        others = (who for who in docs.starting(Character, "") if who.owner != self._user)
        changes = [change for who in others for change in self._erasures_from(who, writings)]
        edit_patterns: list[tuple[str, ...]] = [(f'["request","{key}"',) for key in requests]
        edit_patterns += writings.edit_patterns()
        # A turn that has outlasted its members has their name, but no key.
        edit_patterns += [('["fight",', '"members":[]', _as_json(name)) for name in names]
        # A character who was handed to the user has a key that doesn't begin with their id.
        edit_patterns += [(_as_json(key),) for key in keys if not key.startswith(f"{self._user}/")]
        for game in self.app.games.values():
            edit_patterns += product(
                map(_as_json, game.rolling.keeps_names_in), map(_as_json, writings.names)
            )
        return _Traces(keys, names, fights, requests, changes, edit_patterns)

    def _erasures_from(self, who: Character, writings: Writings) -> Iterator[CharacterChange[Any]]:
        """Yield the changes that take the user out of a character. A copy of their NPC loses only its notes."""
        notes = writings.include(who.notes)
        portrait = writings.include(who.portrait)
        if not who.owner and (notes or portrait):
            yield EraseWritings(who.key, notes, portrait)
        yield from self.app.games[who.game].rolling.forgetting(who, self._user, writings.names, self._someone)

    def _leave_fight(self, traces: _Traces, ctx: Context) -> Blocks:
        fight = ctx.fight
        if fight is None:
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
        yield from seats.pass_vacant_turn(ctx)

    def _without_user(self, store: Store, docs: Documents, request: RollRequest) -> RollRequest:
        """Return a roll request without the user. Their answers leave a mark, so a second try still shows."""

        def is_theirs(key: str) -> bool:
            # A deleted character is taken to be its maker's.
            who = docs.get(Character, key)
            return who.owner == self._user if who else key.startswith(f"{self._user}/")

        mark = StoredLine(Role.LINE, Text("privacy.answer-erased"))
        erased = Answer(NOBODY, None, self._someone, (mark,), 0)
        is_asker = store.journal.is_by(int(request.key), self._user)
        return replace(
            request,
            asker=self._someone if is_asker else request.asker,
            expected={key: name for key, name in request.expected.items() if not is_theirs(key)},
            answers=tuple(erased if answer.user == self._user else answer for answer in request.answers),
        )

    def _leave_request(self, server: str, key: str, store: Store) -> None:
        docs = store.documents(server)
        if request := docs.get(RollRequest, key):
            docs.put(self._without_user(store, docs, request))
        docs.save(NO_REVISION)

    def _without_their_name(self, store: Store, campaign: Campaign) -> str:
        """Return a campaign's name, made anonymous if it is the default one that names the user as its GM."""
        first_row = store.journal.entry(int(campaign.key)) if campaign.key.isdecimal() else None
        user_name = campaign.gms.get(self._user)
        if first_row and first_row.user == self._user:
            # The GM who began the campaign may since have left it.
            user_name = first_row.user_name
        if user_name is None:
            return campaign.name
        for language in REPLY_LANGUAGES:
            usual = word(Text("campaign.usual-name", name=user_name), language)
            if campaign.name.startswith(usual):
                anonymous = word(Text("campaign.usual-name", name=self._someone), language)
                return f"{anonymous} {campaign.key}"
        return campaign.name

    def _leave_campaigns(self, server: str, store: Store) -> None:
        docs = store.documents(server)
        for campaign in docs.starting(Campaign, ""):
            removed = {user: name for user, name in campaign.removed.items() if user != self._user}
            name = self._without_their_name(store, campaign)
            docs.put(replace(campaign.without_gm(self._user), name=name, removed=removed))
        docs.save(NO_REVISION)


def _is_their_turn(turn: Turn, keys: set[str], names: set[str]) -> bool:
    if turn.members:
        return not keys.isdisjoint(turn.members)
    # A turn outlasts its members for a while, and is then known only by its name.
    return turn.name in names


def _as_json(name: str) -> str:
    return msgspec.json.encode(name).decode()


def _apply_change(server: str, change: CharacterChange[Any], store: Store) -> None:
    docs = store.documents(server)
    if docs.get(Character, change.key):
        docs.apply(change)
    docs.save(NO_REVISION)


def _disown(entry: int, buttons: list[Button], sealed: bool, store: Store) -> None:
    store.upkeep.disown(entry, buttons, sealed=sealed)


def _board_buttons(archive: Archive, user: str) -> dict[int, list[Button]]:
    """Return, by journal row, the buttons of the user's latest drawing of each board.

    A board's buttons are kept in the row of whoever last redrew it, and have to outlive that user.
    """
    found: dict[int, list[Button]] = {}
    seen: set[tuple[str, str]] = set()
    for entry in archive.entries_by(user):
        shown = [each for each in buttons_of(entry) if each.board and user not in (each.users or ())]
        boards = {(entry.channel, each.board) for each in shown}
        if boards - seen:
            seen |= boards
            found[entry.id] = [_without_prefills(each) for each in shown]
    return found


def _without_prefills(button: Button) -> Button:
    """Return the button with its form emptied, since a prefilled field may name a character."""
    if button.form is None:
        return button
    fields = tuple(replace(field, value="") for field in button.form.fields)
    return replace(button, form=replace(button.form, fields=fields))
