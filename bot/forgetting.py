"""Erases a user from every server, in short steps, and leaves the tables that they sat at playable.

Their journal rows go last. They are how everything else is found, so an erasure that is cut short can
simply be asked for again.
"""

from functools import partial
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bot.commands import dispatch, seating
from bot.commands.context import Context
from bot.commands.request import Place
from bot.commands.requests import ON_THE_BOARD
from bot.commands.secrets import buttons_of
from bot.replies.message import Button, Reply
from bot.rules.character import Character
from bot.rules.encounter import Fight, Turn
from bot.store.database import Database, Store
from bot.store.shapes import Gms, Grant, RollRequest

_SOMEONE = "Someone"
_ON_THE_TRACKER = ("fight next", "fight join", "gm view")
_ON_A_REQUEST = (*ON_THE_BOARD, "view", "reveal")
# The revision of no journal row, so no earlier change to the document can be taken back.
_NO_REVISION = 0


class _Traces(NamedTuple):
    """Where one server's shared documents name the user."""

    names: set[str]
    fights: list[Place]
    requests: list[str]


async def forget(database: Database, user: str, here: Place, now: float) -> list[tuple[Place, Reply]]:
    """Returns what each fight that they were in now has to show."""
    replies = []
    for server in await database.read(lambda store: store.upkeep.servers_naming(user)):
        replies += await _forget_on(database, server, user, here, now)
    await database.until_done(lambda store: store.upkeep.erase_some_documents_of(user))
    buttons = await database.read(partial(_board_buttons, user))
    sealed = set(await database.read(lambda store: store.upkeep.latest_shared_changes(user)))
    for entry in buttons.keys() | sealed:
        await database.transact(partial(_disown, entry, buttons.get(entry), entry in sealed))
    await database.until_done(lambda store: store.upkeep.erase_some_entries_by(user))
    return replies


async def _forget_on(
    database: Database, server: str, user: str, here: Place, now: float
) -> list[tuple[Place, Reply]]:
    traces = await database.read(partial(_traces, server, user))
    replies = []
    for place in traces.fights:
        leave = partial(_leave_fight, user, traces.names)
        where = here if (here.server, here.channel) == (server, place.channel) else place
        reply = await database.transact(partial(dispatch.perform_unasked, place=where, now=now, act=leave))
        replies.append((where, reply))
    for key in traces.requests:
        await database.transact(partial(_leave_request, server, key, user))
    await database.transact(partial(_stand_down, server, user))
    entries = await database.read(lambda store: store.upkeep.undo_naming(user, server, traces.requests))
    await database.until_done(lambda store: store.upkeep.seal_some(entries))
    return replies


def _traces(server: str, user: str, store: Store) -> _Traces:
    docs = store.documents(server)
    characters = docs.owned(Character, user)
    names = {name for who in characters for name in (who.name, f"{who.name} ({who.owner_name})")}
    parents = {grant.channel: grant.parent for grant in docs.starting(Grant, "")}
    fights = [
        Place(server, fight.key, parents.get(fight.key))
        for fight in docs.starting(Fight, "")
        if any(_is_their_turn(turn, user, names) for turn in fight.turns)
    ]
    requests = [each.key for each in docs.starting(RollRequest, "") if _without(store, each, user) != each]
    return _Traces(names, fights, requests)


def _is_theirs(character: str, user: str) -> bool:
    return character.startswith(f"{user}/")


def _is_their_turn(turn: Turn, user: str, names: set[str]) -> bool:
    """A turn outlasts its members for a while, and is then known only by its name."""
    return any(_is_theirs(key, user) for key in turn.members) if turn.members else turn.name in names


def _leave_fight(user: str, names: set[str], ctx: Context) -> None:
    if (fight := ctx.fight) is None:
        return
    for turn in fight.turns:
        if _is_their_turn(turn, user, names):
            fight = fight.with_turn(replace(turn, name=_SOMEONE))
    for key in fight.combatants:
        if _is_theirs(key, user):
            fight = fight.unseat(key)
    ctx.docs.put(fight)
    for who in ctx.combatants():
        if who.last_attack and _is_theirs(who.last_attack.target, user):
            ctx.docs.put(replace(who, last_attack=None))
    seating.pass_vacant_turn(ctx)


def _without(store: Store, request: RollRequest, user: str) -> RollRequest:
    return replace(
        request,
        asker=_SOMEONE if store.journal.is_by(int(request.key), user) else request.asker,
        expected={key: name for key, name in request.expected.items() if not _is_theirs(key, user)},
        answers=tuple(answer for answer in request.answers if answer.user != user),
    )


def _leave_request(server: str, key: str, user: str, store: Store) -> None:
    docs = store.documents(server)
    if request := docs.get(RollRequest, key):
        docs.put(_without(store, request, user))
    docs.save(_NO_REVISION)


def _stand_down(server: str, user: str, store: Store) -> None:
    docs = store.documents(server)
    for gms in docs.starting(Gms, ""):
        docs.put(replace(gms, names={gm: name for gm, name in gms.names.items() if gm != user}))
    for grant in docs.starting(Grant, f"{user}/"):
        docs.delete(grant)
    docs.save(_NO_REVISION)


def _board_buttons(user: str, store: Store) -> dict[int, list[Button]]:
    """A board's buttons are kept in the row of whoever last redrew it. These are the user's, by row."""
    found: dict[int, list[Button]] = {}
    seen: set[tuple[str, object]] = set()
    for entry in store.journal.archive.entries_by(user):
        shown = [each for each in buttons_of(entry) if not each.kept and user not in (each.users or ())]
        boards = {
            (entry.channel, each.options.get("request"))
            for each in shown
            if each.command in ("gm view", "answer request")
        }
        if boards - seen:
            seen |= boards
            wanted = (*_ON_THE_TRACKER, *_ON_A_REQUEST)
            found[entry.id] = [_unfilled(each) for each in shown if each.command in wanted]
    return found


def _unfilled(button: Button) -> Button:
    """A form may suggest a character by name."""
    if button.form is None:
        return button
    fields = tuple(replace(field, value="") for field in button.form.fields)
    return replace(button, form=replace(button.form, fields=fields))


def _disown(entry: int, buttons: list[Button] | None, sealed: bool, store: Store) -> None:
    store.upkeep.disown(entry, msgspec.json.encode(buttons).decode() if buttons else None, sealed=sealed)
