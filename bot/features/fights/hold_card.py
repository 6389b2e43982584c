"""The card that shows a grapple or a crush."""

from bot.engine import holds
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Line
from bot.model.character import Character, State
from bot.model.fight import Grip, Hold
from bot.store.buttons import Button, Call, call_for
from bot.text import Phrase, Text


def only_the_crush_is_left(ctx: Context, hold: Hold) -> bool:
    """Whether skipping to the next round would cost nobody else a turn."""
    fight = ctx.running_fight()
    pair = (hold.holder, hold.victim)
    turns = filter(None, [fight.current_turn, *fight.waiting])
    others = ctx.docs.many(Character, [key for turn in turns for key in turn.members if key not in pair])
    return hold.grip is Grip.CRUSHED and all(who.state is not State.UP for who in others)


def whose(label: Phrase, who: Character) -> Phrase:
    """Add a character's name to a button's label, since both sides' buttons share a card."""
    return Text("card.whose", label=label, who=who)


def show_card(ctx: Context, hold: Hold) -> Blocks:
    """Show who holds whom, what lands next, and what each side can do."""
    fight = ctx.running_fight()
    combat = ctx.game(fight).combat
    state, own_buttons = combat.hold_card(ctx, hold)
    holder, victim = holds.parties(ctx, hold, Character)
    yield from map(Line, ("", state))
    if only_the_crush_is_left(ctx, hold):
        label = Text("button.next-round")
        yield Button(label, Call("next round"), "primary", users=(), or_gm=True, stamp=fight.stamp)
    if victim.state is State.UP and hold == fight.hold_on(hold.victim) and combat.may_struggle(ctx, hold):
        struggle = call_for(hold.victim, "grapple struggle")
        yield Button(whose(Text("button.struggle"), victim), struggle, once="ever")
    yield from own_buttons
    release = call_for(hold.holder, "grapple release")
    yield Button(whose(Text("button.release"), holder), release, once="ever")
