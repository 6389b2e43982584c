"""The notice of a new turn, with its ping and its likely actions."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, ForGms, Headline, Line, Ping, Result
from bot.features.fights import holds, rounds
from bot.features.fights.attack import Attack
from bot.model.character import Character, State
from bot.model.fight import Turn
from bot.store.buttons import Button, Call, Field, Form
from bot.text import DEFAULT_LANGUAGE, Text, commas, word
from bot.text.markup import clip

_LONGEST_NAME_ON_A_BUTTON = 33


def facts(ctx: Context) -> Result:
    """The round, the turn and the order, as the caller may know them."""
    if (fight := ctx.fight) is None:
        return Result({"round": 0, "turn": None, "order": []})
    is_gm, up = ctx.is_gm, None
    if turn := fight.up_now:
        up = word(turn.title, DEFAULT_LANGUAGE) if turn.hidden and not is_gm else turn.name
    order = [each.name for each in fight.order if is_gm or not each.hidden]
    return Result({"round": fight.round, "turn": up, "order": order})


def players(ctx: Context, turn: Turn) -> tuple[str, ...]:
    """Those who take this turn: a character's owner, or whoever has been given an NPC."""
    members = () if turn.hidden else ctx.docs.many(Character, turn.members)
    return tuple(filter(None, dict.fromkeys(who.runner if turn.npc else who.owner for who in members)))


def announce(ctx: Context, *, first: bool = True) -> Blocks:
    """`first` puts it above whatever else the reply says."""
    fight = ctx.running_fight()
    if (turn := fight.up_now) is None:
        idle = Text("turn.nobody-able", round=fight.round) if fight.round else Text("turn.gathering")
        yield Headline(idle, first=first)
        return
    yield Headline(Text("turn.begins", round=fight.round, turn=turn.title), first=first)
    if turn.hidden:
        yield ForGms(Text("turn.it-is", turn=Text("turn.of", name=turn.mention)))
    members = rounds.able(ctx, turn)
    if not turn.group:
        yield from map(_burdens, members)
    theirs = players(ctx, turn)
    yield Ping(theirs or [gm for gm in ctx.gms if gm != ctx.user])
    end_turn = Button(Text("button.end-turn"), Call("fight next"), "primary")
    for button in (end_turn, *_likely_actions(ctx, turn, members)):
        yield replace(button, users=theirs, or_gm=True, stamp=fight.stamp)
    for hold in fight.holds:
        pair = {hold.holder, hold.victim}
        if pair & {*turn.members} and len(ctx.docs.many(Character, pair)) == len(pair):
            yield from holds.show_card(ctx, hold)


def _burdens(who: Character) -> Line:
    burdens = [*([] if who.state is State.UP else [who.state.phrase]), *who.burdens]
    return Line(Text("turn.burdens", who=who, burdens=commas(burdens)) if burdens else None)


def _likely_actions(ctx: Context, turn: Turn, members: list[Character]) -> Iterator[Button]:
    free = [who for who in members if who.state is State.UP and not holds.is_crushed(ctx, who)]
    if turn.hidden or not free:
        return
    who, foe = free[0], _last_foe(ctx, free[0])
    words = who.last_attack.words if who.last_attack else next(iter(who.weapons), "")
    fields: tuple[Field, ...] = (
        Field("target", Text("attack.whom"), value=foe.name if foe else ""),
        Field("with_", Text("attack.with-what"), ctx.game(who).combat.attack_example, words),
    )
    if len(free) > 1:
        fields = (Field("who", Text("attack.which-one"), value=turn.name), *fields)
        form = Form(Text("attack.form", who=turn.mention), fields)
        yield Button(Text("button.attack"), Attack.call(), form=form)
        return
    if foe:
        label = Text("button.attack-again", foe=clip(foe.name, _LONGEST_NAME_ON_A_BUTTON))
        yield Button(label, Attack.call(target=foe, with_=words, who=who), once="ever")
    yield Button(Text("button.attack"), Attack.call(who=who), form=Form(Text("attack.form", who=who), fields))
    yield from ctx.game(who).combat.likely_actions(ctx, who)
    if not turn.npc and rounds.still_to_act(ctx):
        yield Button(Text("button.delay"), Call("fight delay"))


def _last_foe(ctx: Context, who: Character) -> Character | None:
    foe = ctx.docs.get(Character, who.last_attack.target) if who.last_attack else None
    turn = ctx.turn_of(foe) if foe and foe.state is State.UP else None
    return foe if turn and not turn.hidden else None
