"""Makes changes, or leaves them behind [Apply] for whoever has the right to make them."""

from collections.abc import Iterable, Sequence
from functools import singledispatch
from typing import Annotated, Any

from bot.engine import permissions
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import Referred
from bot.engine.replies.blocks import Block, Blocks, Headline, Line, Private, Proposal
from bot.model import changes as stored
from bot.model.changes import Change, CharacterChange, FightChange
from bot.model.character import Character, State
from bot.model.fight import Fight
from bot.store.buttons import Button, Call
from bot.text import Phrase, Refusal, Text


@singledispatch
def report(change: Change, ctx: Context, before: Any, after: Any) -> Iterable[Block]:
    """What is said once a change is made. A game registers one for each change that is news."""
    return ()


def make(ctx: Context, changes: Iterable[Change]) -> Blocks:
    for change in changes:
        before: Character | Fight
        after: Character | Fight
        if isinstance(change, FightChange):
            after = change.apply(before := ctx.running_fight())
        else:
            assert isinstance(change, CharacterChange)
            before = ctx.character(change.key, Character)
            after = change.apply(before, ctx.fight_of(before))
        ctx.docs.put(after)
        yield from report(change, ctx, before, after)
        if isinstance(after, Character):
            yield from _release(ctx, after)


def release_the_fallen(ctx: Context) -> Blocks:
    for _, after in list(ctx.docs.changes()):
        if isinstance(after, Character):
            yield from _release(ctx, after)


def _release(ctx: Context, who: Character) -> Blocks:
    """Someone who is down holds nobody, and nobody holds the dead."""
    if not (fight := ctx.fight_of(who)) or not fight.holds or who.state is State.UP:
        return
    for hold in (fight.hold_by(who.key), fight.hold_on(who.key) if who.state is State.DEAD else None):
        if hold:
            ctx.docs.put(fight := fight.freeing(hold.victim))
            yield Line(Text("hold.ends", victim=ctx.character(hold.victim, Character)))


def applies_itself(ctx: Context, attacker: Character | None, target: Character) -> bool:
    """A GM's attack does, and so does a combatant's on their own turn against an NPC."""
    if permissions.controls(ctx, target) and (ctx.is_gm or attacker is None):
        return True
    fight, turn = ctx.fight, ctx.turn_of(target)
    return bool(attacker and fight and fight.is_turn_of(attacker.key) and turn and turn.npc)


def made_or_held(ctx: Context, proposal: Proposal) -> Blocks:
    """A cost is the roller's own, so it is paid whatever becomes of the rest."""
    yield from make(ctx, (change for change in proposal.changes if change.is_cost))
    changes, target = [change for change in proposal.changes if not change.is_cost], proposal.target
    if not (changes or proposal.then):
        return
    if target and not applies_itself(ctx, proposal.attacker, target):
        yield _button(ctx, target, changes, proposal.then, needs_approval=True)
        yield Line(Text("apply.waits", whom=_approvers(ctx, target)))
    elif ctx.secret_for is not None:
        ctx.held.append(Proposal(changes, target, then=proposal.then))
    else:
        yield from make(ctx, changes)
        yield from proposal.then


def held_for_secrecy(ctx: Context) -> Blocks:
    """A change to a sheet would give a secret roll away. Each character's gather behind one button."""
    gathered: dict[str, tuple[list[Change], list[Call]]] = {}
    for proposal in ctx.held:
        keys = [change.key for change in proposal.changes if isinstance(change, CharacterChange)]
        keys += [key for call in proposal.then for key in call.characters]
        changes, then = gathered.setdefault(
            proposal.target.key if proposal.target else [*keys, ""][0], ([], [])
        )
        changes += proposal.changes
        then += proposal.then
    for key, (changes, then) in gathered.items():
        button = _button(ctx, ctx.docs.get(Character, key), changes, then, needs_approval=False)
        button.users = ctx.secret_for
        yield button
    if gathered:
        yield Line(Text("apply.secret"))


def _approvers(ctx: Context, target: Character) -> Phrase:
    if permissions.is_npc(ctx, target):
        return Text("apply.gm")
    return (
        Text("apply.owner-or-gm", owner=target.owner_name)
        if ctx.turn_of(target) and ctx.gms
        else target.owner_name
    )


def _button(
    ctx: Context,
    target: Character | None,
    changes: Sequence[Change],
    then: Sequence[Call],
    *,
    needs_approval: bool,
) -> Button:
    call = Apply.call(
        changes=stored.as_json(changes),
        then=tuple(then),
        target=target,
        secret=not needs_approval,
        unshared=bool(target and not (target.fight or permissions.membership(ctx, target))),
        drawn_in=ctx.fight.id if ctx.fight else None,
    )
    label = Text("button.apply-to", who=target) if target else Text("button.apply")
    return Button(label, call, "primary", once="ever")


class Apply(Action, command="apply", listed=False, outlasts_fight=True):
    changes: list[dict[str, Any]]
    then: tuple[Call, ...] = ()
    target: Annotated[Character | None, Referred()] = None
    secret: bool = False
    unshared: bool = False
    drawn_in: int | None = None

    def run(self, ctx: Context) -> Blocks:
        if self.secret:
            # What a secret roll did is still secret.
            yield Private()
        if self.drawn_in != (ctx.fight.id if ctx.fight else None):
            raise Refusal(Text("apply.other-fight"))
        # Rolling in secret leaves that one result to the GM, even on a sheet that was never shared.
        left_to_gm = self.secret and self.unshared and ctx.is_gm
        if self.target and not (left_to_gm or permissions.controls(ctx, self.target)):
            raise Refusal(Text("apply.not-yours", who=self.target))
        yield from make(ctx, stored.from_json(self.changes))
        yield from self.then
        yield Headline(Text("apply.done", name=ctx.person.name), first=True)
