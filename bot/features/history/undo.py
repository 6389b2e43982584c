"""/undo, [Undo] and [Redo]. A change comes back whole, and never over someone else's work."""

from contextlib import closing
from itertools import takewhile

from bot.engine import presses
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Headline, Line, Private
from bot.features.fights import turn_card
from bot.features.history import checks, rewrite
from bot.features.history.descriptions import describe, describe_privately, was_public
from bot.model.character import Character
from bot.store.buttons import REDO, UNDO, Button, buttons_of
from bot.store.journal import Entry
from bot.store.records import record_of
from bot.text import Figure, Phrase, Refusal, Text, dotted

_SECONDS_A_BYTE = 1e-7
"""Roughly what it takes to replay stored edits. A large row leaves the event loop before it is decoded."""


class UndoLatest(Action, command="undo"):
    def run(self, ctx: Context) -> Blocks:
        whose = None if ctx.is_gm else ctx.user
        with closing(ctx.store.journal.undoable(ctx.place.server, ctx.place.channel, whose)) as changes:
            entry = next((each for each in changes if _is_candidate(ctx, each)), None)
        lost = _lost_since(ctx, entry.id if entry else 0)
        if lost:
            raise Refusal(Text("undo.latest-is-lost", change=describe(ctx, lost)))
        if entry is None:
            raise Refusal(Text("undo.nothing"))
        yield from _take_back(ctx, entry)


class UndoReply(Action, command=UNDO, leaves_note="card.taken-back", listed=False, outlasts_fight=True):
    interaction: int

    def run(self, ctx: Context) -> Blocks:
        entry = ctx.store.journal.of_interaction(self.interaction)
        if entry and entry.undone:
            raise Refusal(Text("undo.already"))
        if entry is None or entry.undo is None:
            raise Refusal(Text("undo.too-old"))
        yield from _take_back(ctx, entry)


class Redo(Action, command=REDO, listed=False, outlasts_fight=True):
    """Puts a change back where it was, with the dice that it threw."""

    interaction: int

    def run(self, ctx: Context) -> Blocks:
        entry = ctx.store.journal.of_interaction(self.interaction)
        if entry and not entry.undone:
            raise Refusal(Text("redo.already"))
        if entry is None or entry.undo is None:
            raise Refusal(Text("redo.too-old"))
        if entry.token and not presses.is_unspent(ctx, entry.token):
            raise Refusal(Text("redo.button-used"))
        yield from _toggle(ctx, entry, "redo.done")
        yield Button(Text("button.undo"), UndoReply.call(interaction=entry.interaction))


def _is_candidate(ctx: Context, entry: Entry) -> bool:
    """Whether /undo considers this row: the caller's own, or for a GM, any that isn't private."""
    return entry.user == ctx.user or (ctx.is_gm and not record_of(entry).private)


def _lost_since(ctx: Context, entry_id: int) -> Entry | None:
    """Return a row newer than `entry_id` whose reply had [Undo] but can no longer be taken back."""
    drawn = ctx.store.journal.with_buttons(ctx.place.server, ctx.place.channel)
    for entry in takewhile(lambda each: each.id > entry_id, drawn):
        had_undo = UndoReply.call(interaction=entry.interaction) in (each.call for each in buttons_of(entry))
        if had_undo and not entry.undone and _is_candidate(ctx, entry):
            return entry
    return None


def _take_back(ctx: Context, entry: Entry) -> Blocks:
    yield from _toggle(ctx, entry, "undo.done")
    if entry.threw_dice:
        yield Line(Text("undo.dice-stay"))
    redo = Redo.call(interaction=entry.interaction)
    yield Button(Text("button.redo"), redo, users=(ctx.user,), or_gm=True)


def _toggle(ctx: Context, entry: Entry, headline: str) -> Blocks:
    ctx.slow.check_time(needed=len(entry.undo or "") * _SECONDS_A_BYTE)
    checks.check_rights(ctx, entry)
    before = ctx.fight
    replayed = rewrite.toggle(ctx, entry)
    fight = ctx.fight
    change = describe(ctx, entry)
    turn_changed = fight and fight.round and (before is None or before.stamp != fight.stamp)
    if not (turn_changed or was_public(entry)):
        # The channel never heard of the change, so it doesn't hear of this.
        yield Private()
        change = describe_privately(ctx, entry)
    yield Headline(Text(headline, change=change))
    for who in replayed:
        yield Line(_current_state(ctx, who))
    if turn_changed:
        yield from turn_card.announce(ctx)
    if fight or before:
        yield turn_card.facts(ctx)


def _current_state(ctx: Context, who: Character) -> Phrase | None:
    """Say how a character stands now, if that has changed, since the later replies are out of date."""
    game = ctx.game(who)
    before = ctx.docs.original(Character, who.key) or who
    old_counters = game.sheets.counters(before)
    changed_counters = [each for each in game.sheets.counters(who) if each not in old_counters]
    same_health = game.health.with_state(before) == game.health.with_state(who)
    if same_health and before.burdens == who.burdens and not changed_counters:
        return None
    news = dotted([game.health.news(who, Text("undo.later-kept", who=who)), *who.burdens])
    if changed_counters:
        return Figure(who, dotted([news, *changed_counters]), news)
    return news
