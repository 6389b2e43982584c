"""Makes changes, or leaves them behind [Apply] for whoever has the right to make them."""

from collections.abc import Container, Hashable, Iterable, Iterator, Sequence
from functools import singledispatch
from typing import Annotated, Any

from msgspec.structs import replace

from bot.engine import permissions
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import REFERRED, CharacterName
from bot.engine.replies.blocks import (
    Block,
    Blocks,
    Emphasis,
    Fall,
    Headline,
    Line,
    Notice,
    OpenForm,
    Ping,
    Private,
    Proposal,
    Status,
)
from bot.model import changes as stored
from bot.model.changes import Change, CharacterChange, FightChange
from bot.model.character import Character, MissingRatings, State
from bot.store.buttons import CHARACTER, Button, Call
from bot.text import Phrase, Refusal, Text
from bot.text.phrases import waiting


@singledispatch
def report(change: Change, ctx: Context, before: Any, after: Any) -> Iterable[Block]:
    """Return the blocks that announce a change. A game registers a function for each change worth telling."""
    return ()


def make(ctx: Context, changes: Iterable[Change]) -> Blocks:
    """Apply the changes, and yield their reports."""
    for change in changes:
        if isinstance(change, FightChange):
            before = ctx.running_fight()
            after = change.apply(before)
            ctx.docs.put(after)
            yield from report(change, ctx, before, after)
        else:
            assert isinstance(change, CharacterChange)
            yield from _change_character(ctx, change)


def _change_character(ctx: Context, change: CharacterChange[Any]) -> Blocks:
    before = ctx.character(change.key, Character)
    after = ctx.docs.apply(change)
    is_reported = False
    for block in report(change, ctx, before, after):
        is_reported = True
        yield block
    # A fall that a new effect causes with no report is left for `report_silent_falls`.
    if _has_fallen(before, after) and (is_reported or after.has_sources_of(before)):
        yield Fall(after)
    yield from _release(ctx, after)


def _has_fallen(before: Character, after: Character) -> bool:
    return after.state not in (State.UP, before.state) and before.state is not State.DEAD


def report_silent_falls(ctx: Context, told: Container[str]) -> Blocks:
    """Announce the falls that no report told of, such as one from an edit that lowers Health."""
    for before, after in ctx.docs.changes():
        if not (isinstance(before, Character) and isinstance(after, Character)):
            continue
        if after.key not in told and before.made == after.made and _has_fallen(before, after):
            news = Line(ctx.game(after).health.news(after, Text("health.falls", who=after)))
            yield from (news, Fall(after))
            if ctx.answers_privately and ctx.secret_for is None and ctx.turn_of(after):
                yield Notice([news, Fall(after)])


def end_holds_of_fallen(ctx: Context) -> Blocks:
    for _, after in ctx.docs.changes():
        if isinstance(after, Character):
            yield from _release(ctx, after)


def _release(ctx: Context, who: Character) -> Blocks:
    """End the holds that a character's fall breaks: those by anyone who is down, and those on the dead."""
    fight = ctx.fight_of(who)
    if fight is None or who.state is State.UP:
        return
    for hold in fight.holds:
        if who.key == hold.holder or (who.key == hold.victim and who.state is State.DEAD):
            fight = fight.letting_go(hold.holder)
            ctx.docs.put(fight)
            if not fight.hold_on(hold.victim):
                yield Line(Text("hold.ends", victim=ctx.character(hold.victim, Character)))


def applies_itself(ctx: Context, attacker: Character | None, target: Character) -> bool:
    """Whether a change needs no approval: a GM's attack, or a combatant's against an NPC on their own turn."""
    if permissions.controls(ctx, target) and (ctx.is_gm or attacker is None):
        return True
    fight = ctx.fight
    if attacker is None or fight is None or not fight.is_turn_of(attacker.key):
        return False
    targets_turn = ctx.turn_of(target)
    return targets_turn is not None and targets_turn.npc


def lands_at_once(ctx: Context, attacker: Character, target: Character) -> bool:
    """Whether a wound is made now: it needs no approval, the roll is open and the target's health is known."""
    is_known = ctx.game(target).health.is_known(target)
    return is_known and ctx.secret_for is None and applies_itself(ctx, attacker, target)


def make_or_hold(ctx: Context, proposal: Proposal) -> Blocks:
    """Make a proposal's changes, or hold them for [Apply]. Costs are the roller's own and are always paid."""
    yield from make(ctx, (change for change in proposal.changes if change.is_cost))
    changes = [change for change in proposal.changes if not change.is_cost]
    target = proposal.target
    if not (changes or proposal.then):
        return
    if target and not applies_itself(ctx, proposal.attacker, target):
        ctx.held_for_approval.append(Proposal(changes, target, then=proposal.then))
    elif ctx.secret_for is not None:
        ctx.held_for_secrecy.append(Proposal(changes, target, then=proposal.then))
    else:
        # An attack's dice stand, so its damage waits for health that nobody has given yet.
        put_off = [change for change in changes if proposal.attacker and _missing_health(ctx, change)]
        if put_off:
            ctx.held_for_approval.append(Proposal(put_off, target))
        yield from make(ctx, (change for change in changes if change not in put_off))
        yield from proposal.then


def _missing_health(ctx: Context, change: Change) -> MissingRatings | None:
    """Return the ratings that must be filled in before this change can be made, if any."""
    if not isinstance(change, CharacterChange):
        return None
    who = ctx.docs.get(Character, change.key)
    if who and not ctx.game(who).health.is_known(who):
        try:
            change.apply(who)
        except MissingRatings as missing:
            return missing
    return None


def _first_missing(ctx: Context, proposals: Iterable[Proposal]) -> MissingRatings | None:
    each_missing = (_missing_health(ctx, change) for each in proposals for change in each.changes)
    return next(filter(None, each_missing), None)


def apply_buttons(ctx: Context) -> Blocks:
    """Yield an [Apply] button and a status line for the changes that wait for approval or keep a secret."""
    approvers: set[Phrase] = set()
    for targets, proposals in _by_side(ctx, ctx.held_for_approval):
        # A secret roll's reply is the caller's alone, and this button is for the other side.
        yield replace(_button(ctx, targets, proposals, secret=False), kept=ctx.secret_for is not None)
        if missing := _first_missing(ctx, proposals):
            whom = _approvers(ctx, missing.who)
            yield Status(waiting(Text("apply.waits-for-health", who=missing.who, whom=whom)))
        else:
            approvers.add(_approvers(ctx, targets[0]))
        yield _ping(ctx, targets[0])
    if len(approvers) == 1:
        yield Status(waiting(Text("apply.waits", whom=approvers.pop())))
    elif approvers:
        yield Status(waiting(Text("apply.waits-for-each")))
    for targets, proposals in _by_side(ctx, ctx.held_for_secrecy):
        yield replace(_button(ctx, targets, proposals, secret=True), users=ctx.secret_for)
    if ctx.held_for_secrecy:
        yield Status(waiting(Text("apply.secret")))


def _by_side(ctx: Context, proposals: Iterable[Proposal]) -> Iterator[tuple[list[Character], list[Proposal]]]:
    """Group proposals by who approves them, and return each group's targets with its proposals."""
    sides: dict[Hashable, tuple[dict[str, Character], list[Proposal]]] = {}
    for proposal in proposals:
        who = proposal.target or _first_affected(ctx, proposal)
        targets, theirs = sides.setdefault(_side_of(ctx, who) if who else "", ({}, []))
        if who:
            targets[who.key] = who
        theirs.append(proposal)
    return (([*targets.values()], theirs) for targets, theirs in sides.values())


def _first_affected(ctx: Context, proposal: Proposal) -> Character | None:
    keys = [change.key for change in proposal.changes if isinstance(change, CharacterChange)]
    keys += [key for call in proposal.then for key in call.characters]
    return ctx.docs.get(Character, keys[0]) if keys else None


def _side_of(ctx: Context, who: Character) -> Hashable:
    """Each character is a side, except that the GMs' NPCs in this fight make two: the hidden and the rest."""
    turn = ctx.turn_of(who)
    if turn and turn.npc and not who.runner:
        return "npcs", turn.hidden
    return who.key


def _ping(ctx: Context, target: Character) -> Ping:
    approvers = [target.player] if target.player else list(ctx.gms)
    users = [user for user in approvers if user != ctx.user]
    return Ping(users, Text("card.to-apply", who=target))


def _approvers(ctx: Context, target: Character) -> Phrase:
    if target.is_npc:
        return Text("apply.gm")
    if ctx.turn_of(target) and ctx.gms:
        return Text("apply.owner-or-gm", owner=target.owner_name)
    return target.owner_name


def _button(
    ctx: Context, targets: Sequence[Character], proposals: Sequence[Proposal], *, secret: bool
) -> Button:
    target = targets[0] if len(targets) == 1 else None
    call = Apply.call(
        changes=stored.as_json(change for each in proposals for change in each.changes),
        then=tuple(call for each in proposals for call in each.then),
        target=target,
        group=None if target else [{CHARACTER: who.key} for who in targets],
        secret=secret,
        unshared=bool(target and not (target.fight or target.campaign)),
        drawn_in=ctx.fight.id if ctx.fight else None,
    )
    if _first_missing(ctx, proposals):
        label = Text("fill.button")
    elif target:
        label = Text("button.apply-to", who=target)
    elif targets:
        label = Text("button.apply-to-all", count=len(targets))
    else:
        label = Text("button.apply")
    return Button(label, call, "primary", once="ever")


def _box_for_health(ctx: Context, changes: Sequence[Change]) -> Button | None:
    """Return the box that asks for missing health, to spare a tap on [Fill in].

    Returns None in answer to a box, since Discord lets no box follow another.
    """
    missing = _first_missing(ctx, [Proposal(changes)])
    if missing is None or ctx.request.answers is not None:
        return None
    return next((each for each in ctx.app.ask_for_ratings(ctx, missing) if isinstance(each, Button)), None)


class Apply(Action, command="apply", listed=False, outlasts_fight=True, leaves_note="apply.done"):
    """Make the changes that an earlier command held back."""

    changes: list[dict[str, Any]]
    then: tuple[Call, ...] = ()
    target: Annotated[Character | None, CharacterName(REFERRED)] = None
    group: tuple[dict[str, str], ...] = ()
    """Several NPCs, in place of one `target`."""
    secret: bool = False
    unshared: bool = False
    """The target was in no fight or campaign when the button was drawn."""
    drawn_in: int | None = None
    """The id of the fight that the button was drawn in."""

    def run(self, ctx: Context) -> Blocks:
        if self.secret:
            # What a secret roll did is still secret.
            yield Private()
        if self.drawn_in != (ctx.fight.id if ctx.fight else None):
            raise Refusal(Text("apply.other-fight"))
        # Rolling in secret leaves that one result to the GM, even on a sheet that was never shared.
        left_to_gm = self.secret and self.unshared and ctx.is_gm
        keys = [each[CHARACTER] for each in self.group]
        present = [self.target] if self.target else ctx.docs.many(Character, keys)
        for who in present:
            if not (left_to_gm or permissions.controls(ctx, who)):
                raise Refusal(Text("apply.not-yours", who=who))
        if keys and not present:
            raise Refusal(Text("who.gone"))
        gone = {*keys} - {who.key for who in present}
        changes = stored.from_json(self.changes)
        if box := _box_for_health(ctx, changes):
            yield OpenForm(box)
            return
        here = [each for each in changes if not (isinstance(each, CharacterChange) and each.key in gone)]
        is_told = bool(self.then)
        for block in make(ctx, here):
            is_told = True
            yield block
        yield from (call for call in self.then if gone.isdisjoint(call.characters))
        if is_told:
            yield Emphasis(None, tuple(present))
        else:
            yield Headline(Text("apply.done", name=ctx.person.name))
