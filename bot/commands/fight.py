"""/fight."""

from msgspec.structs import replace

from bot.commands import access, boards, crowds, names, notices, seating, turns
from bot.commands.combat import Bear
from bot.commands.context import Context
from bot.commands.games import PLAYS
from bot.commands.telling import figures, grouped, headline, say
from bot.errors import MissingRatings, Refusal
from bot.markup import count, series
from bot.notation.text import name_key
from bot.replies.fight import TRACKER_TURNS, roll_call, turn_title
from bot.replies.message import Message
from bot.replies.working import number
from bot.rules.character import Character
from bot.rules.effects import Effect, Known
from bot.rules.encounter import Fight, Turn
from bot.rules.house import Game


def _as_gm(ctx: Context, to: str) -> Fight:
    fight = ctx.running_fight()
    access.require_gm(ctx, to)
    return fight


def start(ctx: Context, game: Game | None = None) -> None:
    if ctx.fight:
        raise Refusal(
            "There is already a fight here. See it with `/fight show`, or close it with `/fight end`."
        )
    access.claim_or_require_gm(ctx, "start a fight")
    if (game := game or access.usual_game(ctx)) is None:
        raise Refusal("Which game? Type `/fight start d10` or `/fight start soterion`.")
    seating.open_fight(ctx, game)
    ctx.draft.board = boards.tracker_key(ctx.running_fight())
    notices.note_facts(ctx)


def join(ctx: Context, who: str | None = None, init: int | None = None) -> None:
    fight = ctx.running_fight()
    if fight.locked and not ctx.is_gm:
        raise Refusal("This fight is locked. Ask its GM to open it with `/fight lock`.")
    joiner = names.owned(ctx, who) if who else access.chosen(ctx, ctx.user, fight.game)
    if joiner is None:
        raise MissingRatings(fight.game, None, PLAYS[fight.game].joins_with)
    seating.check_free(ctx, joiner)
    turn, working = seating.give_turn(ctx, [joiner], Turn(0, joiner.name, 0, ()), init)
    late = f", from round {turn.first_round}" if fight.round else ""
    headline(ctx, f"{turn.name} joins at {number(turn.initiative)}{late}", joiner)
    say(ctx, working)
    if ctx.gms.keys() - {ctx.user}:
        ctx.draft.notes.append("The GM can see and change this sheet until /sheet leave")
    notices.note_facts(ctx)


def _own_turn_or_gm(ctx: Context, to: str) -> Turn | None:
    turn = ctx.running_fight().current_turn
    if ctx.is_gm or (
        turn and not turn.npc and any(who.owner == ctx.user for who in ctx.docs.many(Character, turn.members))
    ):
        return turn
    whose = f"It is {'the ' * turn.hidden}{turn_title(turn)}. " if turn and turn.members else ""
    raise Refusal(f"{whose}Only a GM, or the player whose turn it is, can {to}.")


def next_turn(ctx: Context) -> None:
    _own_turn_or_gm(ctx, "move the fight on")
    if not turns.anyone_able(ctx):
        raise Refusal(
            "Nobody in this fight is able to act. Add someone with `/fight add`, or close it with `/fight end`."
        )
    turns.pass_turn(ctx)
    notices.announce(ctx)
    notices.note_facts(ctx)


def delay(ctx: Context, to: int | None = None) -> None:
    fight = ctx.running_fight()
    if (turn := _own_turn_or_gm(ctx, "delay")) is None or not turn.members:
        raise Refusal("It is nobody's turn yet, so there is nothing to delay.")
    if (ahead := turns.still_to_act(ctx)) is None:
        raise Refusal("Nobody else is still to act this round. Act now, or end the turn.")
    initiative = ahead.initiative - 1 if to is None else to
    if replace(turn, initiative=initiative).rank < ahead.rank:
        raise Refusal(f"To delay, go after {ahead.name}: choose {ahead.initiative - 1} or lower.")
    say(ctx, f"{turn.name} delays to {number(initiative)}.", *ctx.docs.many(Character, turn.members))
    ctx.docs.put(replace(fight.reorder(turn, initiative), current=None))
    turns.pass_turn(ctx)
    notices.announce(ctx)
    notices.note_facts(ctx)


def _turn_named(ctx: Context, typed: str) -> Turn:
    """Some of a group, named without the rest, are given a turn of their own."""
    fight = ctx.running_fight()
    groups = [turn for turn in fight.order if turn.group and name_key(turn.name) == name_key(typed)]
    if len(groups) == 1 and ctx.is_gm:
        ctx.draft.discreet |= groups[0].hidden
        return groups[0]
    named = _combatants(ctx, typed)
    found = {turn.id: turn for who in named if (turn := fight.turn_of(who.key))}
    if len(found) > 1:
        raise Refusal(
            f"That is more than one turn: {series(turn.name for turn in found.values())}. Name one."
        )
    (turn,) = found.values()
    if len(named) == len(turn.members):
        return turn
    fight, turn = fight.split(turn, tuple(who.key for who in named), roll_call(named))
    ctx.docs.put(fight)
    return turn


def _combatants(ctx: Context, typed: str) -> list[Character]:
    return crowds.several(ctx, typed, [who for who in ctx.combatants() if access.controls(ctx, who)])


def set_initiative(ctx: Context, who: str, value: int) -> None:
    turn, fight = _turn_named(ctx, who), ctx.running_fight()
    if not ctx.is_gm and turn.id == fight.current and value < turn.initiative:
        delay(ctx, value)
        return
    access.require_gm(ctx, "change the order, though a player may `/fight delay` on their own turn")
    ctx.docs.put(fight := fight.reorder(turn, value))
    moved = fight.turn(turn.id)
    waits = ", from next round" if moved and moved.overtook == fight.round > moved.ended else ""
    headline(ctx, f"{turn.name} moves to {number(value)}{waits}", *ctx.docs.many(Character, turn.members))
    notices.note_facts(ctx)


def remove(ctx: Context, who: str) -> None:
    _as_gm(ctx, "remove a combatant")
    leavers = _combatants(ctx, who)
    for alike, _ in grouped(ctx, ((each, "") for each in leavers)):
        headline(ctx, f"{roll_call(alike)} {'leave' if alike[1:] else 'leaves'} the fight", *alike)
    for each in leavers:
        seating.unseat(ctx, each)
    seating.pass_vacant_turn(ctx)
    notices.note_facts(ctx)


def surprise(ctx: Context, who: str) -> None:
    fight = _as_gm(ctx, "call for surprise")
    PLAYS[fight.game].surprise(ctx, _combatants(ctx, who))
    notices.note_facts(ctx)


def ambush(ctx: Context, sneak: str, who: str) -> None:
    """The GM's button after a sneak wins: a surprise round, or in mid-fight a flat-footed target."""
    sneaker, victim = ctx.character(sneak, Character), ctx.character(who, Character)
    if ctx.fight is None:
        seating.open_fight(ctx, victim.game)
        ctx.draft.board = boards.tracker_key(ctx.running_fight())
    for each in (sneaker, victim):
        if not access.turn_here(ctx, each) and access.controls(ctx, each):
            seating.check_free(ctx, each)
            turn, working = seating.give_turn(
                ctx, [each], Turn(0, each.name, 0, (), npc=access.is_npc(ctx, each)), None
            )
            figures(ctx, ctx.character(each.key, Character), f"{turn.name} joins: {working}")
    if not access.turn_here(ctx, victim := ctx.character(who, Character)):
        raise Refusal(
            f"{victim.name} has to join a fight first. Start one with `/fight start`, then tap this again."
        )
    if ctx.running_fight().round:
        Bear(who, Effect(Known.FLAT_FOOTED), briefly=True).apply(ctx)
        headline(ctx, f"{victim.name} is flat-footed until their next turn", victim)
    else:
        PLAYS[victim.game].surprise(ctx, [victim])
    notices.note_facts(ctx)


def hide(ctx: Context, who: str, hidden: bool = True) -> None:
    _as_gm(ctx, "hide or reveal an NPC")
    turn, fight = _turn_named(ctx, who), ctx.running_fight()
    if not turn.npc or turn.hidden == hidden:
        raise Refusal(
            f"{turn.name} is already {'hidden' if turn.hidden else 'in plain sight'}{'' if turn.npc else ', as players always are'}."
        )
    if hidden and any(fight.hold_on(key) or fight.hold_by(key) for key in turn.members):
        raise Refusal(f"{turn.name} is in a hold, and can't be hidden until it ends.")
    ctx.docs.put(fight.with_turn(replace(turn, hidden=hidden)))
    headline(ctx, f"{turn.name} {'slips out of sight' if hidden else 'appears'}")
    notices.note_facts(ctx)


def reveal(ctx: Context, who: str) -> None:
    hide(ctx, who, hidden=False)


def lock(ctx: Context) -> None:
    fight = _as_gm(ctx, "lock the fight")
    ctx.docs.put(replace(fight, locked=not fight.locked))
    headline(ctx, "The fight is open to newcomers again" if fight.locked else "The fight is locked")
    say(ctx, None if fight.locked else "Nobody new can join. `/fight lock` opens it again.")
    notices.note_facts(ctx)


def show(ctx: Context) -> None:
    fight = ctx.running_fight()
    ctx.draft.board = boards.tracker_key(fight)
    if ctx.is_gm and any(turn.npc for turn in fight.order):
        ctx.draft.notices.append(Message(boards.tracker_lines(ctx.docs, fight, for_gm=True), private=True))
    elif len(order := boards.tracker_lines(ctx.docs, fight, whole=True)[1:]) > TRACKER_TURNS:
        pages = (order[start : start + TRACKER_TURNS] for start in range(0, len(order), TRACKER_TURNS))
        ctx.draft.notices += [Message(page, private=True) for page in pages]
    notices.note_facts(ctx)


def gm_view(ctx: Context) -> None:
    ctx.draft.lines += boards.tracker_lines(ctx.docs, _as_gm(ctx, "see the NPCs' figures"), for_gm=True)
    notices.note_facts(ctx)


def end(ctx: Context) -> None:
    fight = _as_gm(ctx, "end the fight")
    for who in ctx.combatants():
        seating.unseat(ctx, who)
    ctx.docs.delete(fight)
    headline(ctx, "The fight is over" + (f", after {count(fight.round, 'round')}" if fight.round else ""))
    say(ctx, "Characters keep their wounds. `/rest` and `/heal` mend them.")
    notices.note_facts(ctx)
