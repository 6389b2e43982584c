"""What the log keeps of a command besides its dice, whichever handler it was."""

from collections.abc import Iterator
from itertools import chain

from bot.engine.context import Context
from bot.engine.replies.audiences import CHANNEL
from bot.model.character import Character, State
from bot.model.fight import Fight
from bot.store.records import ENCODER, Record, Role, Said
from bot.store.shapes import NO_CAMPAIGN, Campaign, Link
from bot.text import Figure, Phrase, Text, commas

_ON_BECOMING = {State.UP: "log.gets-up", State.UNCONSCIOUS: "log.unconscious", State.DEAD: "log.dead"}


def is_news(ctx: Context) -> bool:
    """A fight began or ended, or something befell a character. Turns that merely pass aren't news."""
    return any(
        isinstance(before or after, Character)
        or (isinstance(before or after, Fight) and not (before and after))
        for before, after in ctx.docs.changes()
    )


def events(ctx: Context) -> list[Phrase]:
    """A fight's start, which only its tracker tells, and who went down or got up. The channel may know them all."""
    found: list[Phrase] = [
        Text("log.fight-begins")
        for before, after in ctx.docs.changes()
        if before is None and isinstance(after, Fight)
    ]
    found += [_new_state(before, after) for before, after in _altered(ctx) if before.state is not after.state]
    return [shown for each in found if (shown := CHANNEL.settle(ctx, each))]


def _new_state(before: Character, after: Character) -> Phrase:
    """Players see that an NPC is down, but not whether it is dead."""
    event = Text(_ON_BECOMING[after.state], who=after)
    if after.state is State.UP:
        return event
    if before.state is State.UP:
        return Figure(after, event, Text(_ON_BECOMING[State.UNCONSCIOUS], who=after))
    return Figure(after, event)


def sheet_changes(ctx: Context, *, shown_here: bool) -> Iterator[tuple[str, Record]]:
    """For a member's owner and GMs, if they didn't see it: the channel, and the entries, old and new."""
    differences: dict[tuple[str, str], list[Phrase]] = {}
    for before, after in _altered(ctx):
        was_seen = shown_here and after.campaign == ctx.campaign.key
        if (
            after.campaign
            and not (after.is_npc or was_seen)
            and (difference := _difference(ctx, before, after))
        ):
            differences.setdefault((after.campaign, after.owner), []).append(difference)
    for (key, owner), changed in differences.items():
        campaign = ctx.docs.get(Campaign, key) or NO_CAMPAIGN
        lines = [Said(Role.HEADLINE, difference) for difference in changed]
        record = Record([], private=True, details=lines, gms=tuple(sorted({*campaign.gms, owner})))
        if key == ctx.campaign.key:
            yield ctx.place.channel, record
        elif links := ctx.docs.in_campaign(Link, key):
            yield min(links, key=lambda link: link.since).key, record


def _altered(ctx: Context) -> list[tuple[Character, Character]]:
    return [
        (before, after)
        for before, after in ctx.docs.changes()
        if isinstance(before, Character) and isinstance(after, Character)
    ]


def _difference(ctx: Context, before: Character, after: Character) -> Phrase | None:
    was, now = _entries(ctx, before), _entries(ctx, after)
    old = [entry for key, entry in was.items() if key not in now]
    new = [entry for key, entry in now.items() if key not in was]
    if not (old or new):
        return None
    return Text("log.sheet", who=after.name, old=commas(old or ["—"]), new=commas(new or ["—"]))


def _entries(ctx: Context, who: Character) -> dict[bytes, Phrase]:
    weapons = [(name, " = ", words) for name, words in who.weapons.items()]
    entries = chain([who.name], *ctx.game(who).sheets.entries(who), weapons)
    return {ENCODER.encode(entry): entry for entry in entries}
