"""Writes the log from what a command changed, whichever action it was. `logbook.py` reads it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from msgspec.structs import replace

from bot.engine import permissions
from bot.engine.context import Context
from bot.engine.execution import Execution
from bot.engine.replies.audiences import CALLER, CHANNEL
from bot.model.changes import CharacterChange, from_json
from bot.model.character import Character, State
from bot.model.fight import Fight
from bot.sheet_text.export import lone_entries
from bot.store.edits import Edit
from bot.store.events import (
    Awarded,
    Edited,
    Event,
    Fact,
    Fell,
    FightBegan,
    FightEnded,
    Levelled,
    SessionEnded,
)
from bot.store.records import ENCODER, Record, Role
from bot.text import Figure, Phrase, Text, dotted

_ON_BECOMING = {State.UP: "log.gets-up", State.UNCONSCIOUS: "log.unconscious", State.DEAD: "log.dead"}


def is_news(ctx: Context) -> bool:
    """Whether the command changed a character, or began or ended a fight.

    A turn that merely passes isn't news.
    """
    return any(_news(ctx))


def _news(ctx: Context) -> Iterator[Character | Fight]:
    for before, after in ctx.docs.changes():
        document = after or before
        began_or_ended = before is None or after is None
        if isinstance(document, Character) or (isinstance(document, Fight) and began_or_ended):
            yield document


def for_the_log(ctx: Context, execution: Execution, record: Record) -> Record:
    """Return the record with the events that its reply didn't mention, such as who fell."""
    news = list(_news(ctx))
    if not news or ctx.secret_for is not None:
        return record
    is_all_hidden = all(isinstance(each, Character) and permissions.is_hidden(ctx, each) for each in news)
    if is_all_hidden and not execution.rolled:
        # A passing turn that showed in the players' log would give the hidden away.
        return replace(record, gms=tuple(ctx.gms), gms_only=True)
    found: list[Phrase] = []
    for before, after in ctx.docs.changes():
        # The reply that starts a fight is only its tracker, which the log doesn't keep.
        if before is None and isinstance(after, Fight):
            found.append(Text("log.fight-begins"))
    found += [_new_state(before, after) for before, after in _altered(ctx) if before.state is not after.state]
    public = (CHANNEL.settle(ctx, each) for each in found)
    return replace(record, events=[each for each in public if each])


def _new_state(before: Character, after: Character) -> Phrase:
    """Describe a character's new state. Players see that an NPC is down, but not whether it is dead."""
    event = Text(_ON_BECOMING[after.state], who=after)
    if after.state is State.UP:
        return event
    if before.state is State.UP:
        return Figure(after, event, Text(_ON_BECOMING[State.UNCONSCIOUS], who=after))
    return Figure(after, event)


def _altered(ctx: Context) -> list[tuple[Character, Character]]:
    return [
        (before, after)
        for before, after in ctx.docs.changes()
        if isinstance(before, Character) and isinstance(after, Character)
    ]


def margin(ctx: Context, execution: Execution, record: Record) -> int | None:
    """Return the margin of a player's roll, or None unless the channel saw all of it."""
    if record.details or record.audience or any(who.is_npc for who in ctx.acted_as.values() if who.key):
        return None
    margins = (game.rolling.margin(execution.result) for game in ctx.app.games.values())
    return next((each for each in margins if each is not None), None)


def end_session(ctx: Context) -> None:
    ctx.store.events.add([_event(ctx, SessionEnded())])


def events(ctx: Context, edits: Sequence[Edit], record: Record) -> Iterator[Event]:
    """Yield the events that character histories and recaps are made from.

    An undo has no edits of its own, so it adds to a character's history but never to a recap.
    """
    recorded = {edit.key: edit for edit in edits if edit.kind == "character"}
    for before, after in ctx.slow.each(ctx.docs.changes()):
        if not (isinstance(before, Character | None) and isinstance(after, Character | None)):
            continue
        who = after or before
        if who is None or not who.owner:
            continue
        changes = from_json(recorded[who.key].changes) if who.key in recorded else []
        own = [each for each in changes if isinstance(each, CharacterChange)]
        yield from _history(ctx, who, before, after, _describe_changes(ctx, who, own))
        yield from _gains(ctx, before, who, own, record)
    edited = [(before, after) for before, after in _altered(ctx) if after.key in recorded]
    yield from _falls(ctx, edited, record)
    for edit in edits:
        if edit.kind == "fight":
            yield from _fight(ctx, ctx.docs.original(Fight, edit.key), ctx.docs.get(Fight, edit.key))


def creation_id(who: Character) -> int:
    """Return the number that tells a character from an earlier one with the same key.

    A bestiary entry keeps one history, however often it is replaced.
    """
    return 0 if who.entry else who.made


def _event(ctx: Context, fact: Fact, who: Character | None = None) -> Event:
    place, person = ctx.place, ctx.person
    event = Event(
        ctx.entry_id, ctx.now, place.server, place.channel, person.id, person.name, ctx.campaign.key, fact
    )
    if who is None:
        return event
    return event._replace(campaign=who.campaign, character=who.key, made=creation_id(who), owner=who.owner)


def _describe_changes(ctx: Context, who: Character, changes: Iterable[CharacterChange[Any]]) -> Phrase | None:
    sentences = (change.told(who) for change in changes)
    return CALLER.settle(ctx, dotted(filter(None, sentences))) or None


def _history(
    ctx: Context, who: Character, before: Character | None, after: Character | None, remark: Phrase | None
) -> Iterator[Event]:
    """Yield a character's history.

    Each event goes to their campaign of that moment, whose GMs may read it.
    """
    if before is None or after is None:
        # Bestiary entries are imported by the hundred, and would flood the history.
        if not who.entry:
            yield _event(ctx, Edited(who.name, "deleted" if before else "made"), who)
        return
    if before.campaign not in ("", after.campaign):
        yield _event(ctx, Edited(who.name, "left"), before)
    if after.campaign not in ("", before.campaign):
        yield _event(ctx, Edited(who.name, "joined"), after)
    if before.owner != after.owner:
        yield _event(ctx, Edited(who.name, "handed-over"), after)
    difference = _difference(ctx, before, after)
    if remark or difference != Edited(who.name):
        yield _event(ctx, difference, after)._replace(remark=remark)


def _difference(ctx: Context, before: Character, after: Character) -> Edited:
    if replace(before, last_attack=after.last_attack) == after:
        return Edited(after.name)
    was, now = _entries(ctx, before), _entries(ctx, after)
    old_notes, new_notes = _lines_that_differ(before.notes, after.notes)
    return Edited(
        after.name,
        old=[entry for key, entry in was.items() if key not in now],
        new=[entry for key, entry in now.items() if key not in was],
        old_notes=old_notes,
        new_notes=new_notes,
    )


def _entries(ctx: Context, who: Character) -> dict[bytes, Phrase]:
    entries = chain([who.name], *ctx.game(who).sheets.entries(who), lone_entries(who, ctx.language))
    return {ENCODER.encode(entry): entry for entry in entries if entry}


def _lines_that_differ(before: str, after: str) -> tuple[str, str]:
    """Return both texts without the lines that they share at the start and the end."""
    old, new = before.splitlines(), after.splitlines()
    for _ in ("end", "start"):
        while old and new and old[-1] == new[-1]:
            del old[-1], new[-1]
        old.reverse()
        new.reverse()
    return "\n".join(old), "\n".join(new)


def _gains(
    ctx: Context,
    before: Character | None,
    who: Character,
    changes: Sequence[CharacterChange[Any]],
    record: Record,
) -> Iterator[Event]:
    """Yield the awards and new levels of a player's character."""
    if who.is_npc or before is None or not changes:
        return
    facts: list[Fact] = []
    if award := _describe_changes(ctx, who, (change for change in changes if change.is_award)):
        headline = next((line.phrase for line in record.lines if line.role is Role.HEADLINE), award)
        facts.append(Awarded(award, headline))
    sheets = ctx.game(who).sheets
    was, now = sheets.level(before), sheets.level(who)
    if was is not None and now is not None and now > was:
        facts.append(Levelled(who.name, now))
    is_public = not (record.private or record.audience)
    yield from (_event(ctx, fact, who)._replace(public=is_public) for fact in facts)


def _falls(ctx: Context, altered: Iterable[tuple[Character, Character]], record: Record) -> Iterator[Event]:
    """Yield the falls as the players know them: an NPC's only if it was in sight, and never its later death."""
    npcs = []
    fight = ctx.fight.id if ctx.fight else None
    for before, after in altered:
        if after.state in (State.UP, before.state) or before.state is State.DEAD:
            continue
        is_fighting_here = after.fight == ctx.place.channel
        if not after.is_npc:
            fell = Fell([after.name], after.state, are_npcs=False, fight=fight if is_fighting_here else None)
            # A fight's channel is told of a fall even by a private command.
            is_public = is_fighting_here or not (record.private or record.audience)
            yield _event(ctx, fell, after)._replace(public=is_public)
        elif is_fighting_here and before.state is State.UP and not permissions.is_hidden(ctx, after):
            npcs.append(after.name)
    if npcs:
        yield _event(ctx, Fell(npcs, State.UNCONSCIOUS, are_npcs=True, fight=fight))._replace(public=True)


def _fight(ctx: Context, before: Fight | None, after: Fight | None) -> Iterator[Event]:
    if after and not before:
        yield _event(ctx, FightBegan(after.id))._replace(public=True)
    elif before and not after:
        keys = [key for turn in before.turns if turn.npc and not turn.hidden for key in turn.members]
        npcs = (ctx.docs.original(Character, key) for key in keys)
        foes = [who.name for who in npcs if who]
        # A takeover ends the old campaign's fight, which is no part of the new one's story.
        if permissions.inherits(ctx, before.id):
            yield _event(ctx, FightEnded(before.id, before.round, foes))._replace(public=True)
