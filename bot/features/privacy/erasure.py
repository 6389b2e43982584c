"""Erases a user from every server, in short steps, and leaves the tables that they sat at playable.

Their journal rows go last. They are how everything else is found, so an erasure that is cut short can
simply be asked for again.
"""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.context import App, Context
from bot.engine.dispatch import dispatch_unasked
from bot.engine.replies.blocks import Blocks
from bot.engine.replies.messages import Reply
from bot.engine.request import Place, Request
from bot.features.fights import seating
from bot.features.privacy.board_buttons import still_needed
from bot.model.changes import SetLastAttack, SetRunner
from bot.model.character import Character
from bot.model.fight import Fight, Turn
from bot.store.buttons import Button
from bot.store.database import Database, Store
from bot.store.documents import NO_REVISION
from bot.store.shapes import Gms, RollRequest
from bot.text import Text, language_for, word


class _Traces(NamedTuple):
    """Where one server's shared documents name the user."""

    names: set[str]
    fights: list[Place]
    requests: list[str]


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
            await database.transact(partial(_hand_back, server, npc))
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
            leave = partial(self._leave_fight, traces.names)
            shown = await database.transact(partial(dispatch_unasked, self.app, request, self.now, leave))
            reply.boards += shown.boards
            if is_here:
                reply.notices += [each for each in (shown.message, *shown.notices) if not each.private]
        for key in traces.requests:
            await database.transact(partial(self._leave_request, server, key))
        await database.transact(partial(self._stand_down, server))
        entries = await database.read(
            lambda store: store.upkeep.undo_naming(self._user, server, traces.requests)
        )
        await database.until_done(lambda store: store.upkeep.seal_some(entries))

    def _traces(self, server: str, store: Store) -> _Traces:
        docs = store.documents(server)
        characters = docs.owned(Character, self._user)
        names = {name for who in characters for name in (who.name, f"{who.name} ({who.owner_name})")}
        fights = [
            Place(server, fight.key, fight.parent)
            for fight in docs.starting(Fight, "")
            if any(self._is_their_turn(turn, names) for turn in fight.turns)
        ]
        requests = [
            each.key for each in docs.starting(RollRequest, "") if self._without_them(store, each) != each
        ]
        return _Traces(names, fights, requests)

    def _is_theirs(self, character: str) -> bool:
        return character.startswith(f"{self._user}/")

    def _is_their_turn(self, turn: Turn, names: set[str]) -> bool:
        """A turn outlasts its members for a while, and is then known only by its name."""
        return any(map(self._is_theirs, turn.members)) if turn.members else turn.name in names

    def _leave_fight(self, names: set[str], ctx: Context) -> Blocks:
        if (fight := ctx.fight) is None:
            return
        for turn in fight.turns:
            if self._is_their_turn(turn, names):
                fight = fight.with_turn(replace(turn, name=self._someone))
        for key in filter(self._is_theirs, fight.combatants):
            fight = fight.unseat(key)
        ctx.docs.put(fight)
        for who in ctx.combatants():
            if who.last_attack and self._is_theirs(who.last_attack.target):
                ctx.docs.apply(SetLastAttack(who.key, None))
        yield from seating.pass_vacant_turn(ctx)

    def _without_them(self, store: Store, request: RollRequest) -> RollRequest:
        return replace(
            request,
            asker=self._someone if store.journal.is_by(int(request.key), self._user) else request.asker,
            expected={key: name for key, name in request.expected.items() if not self._is_theirs(key)},
            answers=tuple(answer for answer in request.answers if answer.user != self._user),
        )

    def _leave_request(self, server: str, key: str, store: Store) -> None:
        docs = store.documents(server)
        if request := docs.get(RollRequest, key):
            docs.put(self._without_them(store, request))
        docs.save(NO_REVISION)

    def _stand_down(self, server: str, store: Store) -> None:
        docs = store.documents(server)
        for gms in docs.starting(Gms, ""):
            docs.put(replace(gms, names={gm: name for gm, name in gms.names.items() if gm != self._user}))
        docs.save(NO_REVISION)


def _hand_back(server: str, npc: str, store: Store) -> None:
    docs = store.documents(server)
    if docs.get(Character, npc):
        docs.apply(SetRunner(npc, ""))
    docs.save(NO_REVISION)


def _disown(entry: int, buttons: list[Button], sealed: bool, store: Store) -> None:
    store.upkeep.disown(entry, buttons, sealed=sealed)
