"""The notice of a new turn, with its ping and its likely actions."""

from msgspec.structs import replace

from bot.commands import access, cards, names, turns
from bot.commands.context import Context
from bot.commands.games import PLAYS
from bot.commands.telling import headline, lead, say
from bot.markup import clip
from bot.replies.fight import GMS_TURN, effect_name, turn_title
from bot.replies.message import Button, Field, Form
from bot.rules.character import Character, State
from bot.rules.encounter import Grip, Turn


def announce(ctx: Context, *, first: bool = True) -> None:
    """`first` puts it above whatever else the reply says."""
    fight = ctx.running_fight()
    tell = lead if first else headline
    if (turn := fight.current_turn) is None or not turn.members:
        tell(ctx, f"Round {fight.round}: nobody is able to act" if fight.round else "The fight is gathering")
        return
    tell(ctx, f"Round {fight.round}: {turn_title(turn)}")
    members = turns.able(ctx, turn)
    if turn.hidden:
        ctx.draft.details.append(f"It is {turn.name}'s turn.")
    for who in () if turn.group else members:
        burdens = [*([] if who.state is State.UP else [who.state]), *map(effect_name, who.effects)]
        say(ctx, f"{who.name}: {', '.join(burdens)}." if burdens else None, who)
    players = () if turn.npc else tuple(who.owner for who in members)
    ctx.draft.pings = players or tuple(gm for gm in ctx.gms if gm != ctx.user)
    buttons = [Button("End turn", "fight next", style="primary"), *_likely_actions(ctx, turn, members)]
    ctx.draft.buttons[:0] = [replace(each, users=players, or_gm=True, stamp=fight.stamp) for each in buttons]
    for hold in fight.holds:
        pair = {hold.holder, hold.victim}
        if pair & {*turn.members} and len(ctx.docs.many(Character, pair)) == len(pair):
            cards.show(ctx, hold)


def _likely_actions(ctx: Context, turn: Turn, members: list[Character]) -> list[Button]:
    fight = ctx.running_fight()
    crushed = {hold.victim for hold in fight.holds if hold.grip is Grip.CRUSHED}
    free = [who for who in members if who.state is State.UP and who.key not in crushed]
    if turn.hidden or not free:
        return []
    who = free[0]
    if len(free) > 1:
        fields = (Field("who", "Which one?", value=who.name), *_attack_fields(ctx, who))
        return [Button("Attack", "attack", form=Form(f"{turn.name} attacks", fields))]
    me = {"who": names.ref(who)}
    buttons = [Button("Attack", "attack", me, form=Form(f"{who.name} attacks", _attack_fields(ctx, who)))]
    if who.last_attack and (foe := _last_foe(ctx, who)):
        options = me | {"target": names.ref(foe), "words": who.last_attack.words}
        buttons.insert(0, Button(clip(f"Attack {foe.name}", 40), "attack", options, once="ever"))
    buttons += PLAYS[fight.game].likely_actions(ctx, who)
    if not turn.npc and turns.still_to_act(ctx):
        buttons.append(Button("Delay", "fight delay"))
    return buttons


def _last_foe(ctx: Context, who: Character) -> Character | None:
    foe = ctx.docs.get(Character, who.last_attack.target) if who.last_attack else None
    turn = access.turn_here(ctx, foe) if foe and foe.state is State.UP else None
    return foe if turn and not turn.hidden else None


def _attack_fields(ctx: Context, who: Character) -> tuple[Field, Field]:
    foe = _last_foe(ctx, who)
    words = who.last_attack.words if who.last_attack else next(iter(who.weapons), "")
    return (
        Field("target", "Whom?", value=foe.name if foe else ""),
        Field("words", "With what?", PLAYS[who.game].attack_example, words),
    )


def note_facts(ctx: Context) -> None:
    """The round, the turn and the order, as the caller may know them."""
    if (fight := ctx.fight) is None:
        ctx.draft.result |= {"round": 0, "turn": None, "order": []}
        return
    is_gm, turn = ctx.is_gm, fight.current_turn
    up = None if turn is None or not turn.members else GMS_TURN if turn.hidden and not is_gm else turn.name
    order = [each.name for each in fight.order if is_gm or not each.hidden]
    ctx.draft.result |= {"round": fight.round, "turn": up, "order": order}
