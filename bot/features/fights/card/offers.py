"""The controls for whoever is up. Their labels are public, so none names an NPC's weapon or use."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot import limits
from bot.engine import holds
from bot.engine.context import Context
from bot.engine.games.combat import Move
from bot.engine.games.uses import use_entries
from bot.features.fights import hold_card, rounds, tracker
from bot.features.fights.attack import Attack
from bot.features.fights.card import targets
from bot.features.fights.card.act import Act
from bot.features.fights.card.attack_box import OpenBox, usual_weapon
from bot.features.fights.card.move_boxes import FLEE, AskCheck, AskWhoFlees, AskWhom
from bot.model.character import Character, State
from bot.model.fight import Turn
from bot.model.sources import UseKind
from bot.store.buttons import CHARACTER, Button, Call, Form, MenuEntry, Style, call_for
from bot.text import Phrase, Text
from bot.text.markup import clip

PASS = "card pass"
"""The action `Pass` of commands/order.py. Importing it would be circular."""
_LONGEST_NAME = 33
_MOST_USES = 8
"""More uses than this would crowd the maneuvers out of the menu, so the rest get a list of their own."""
_SIDES = {UseKind.DAMAGE: "foes", UseKind.HEAL: "friends", UseKind.EFFECT: "friends"}
"""The side whose members are offered as targets, for each kind of use that needs one."""


def offers(ctx: Context, turn: Turn, members: Sequence[Character], *, is_gms_turn: bool) -> Iterator[Button]:
    """Yield a turn card's controls: up to five of its own, and the entries of [Something else].

    The first is a menu of targets that acts with one pick. The second is an urgent button, such as [Stand up]
    or [End fight]. `is_gms_turn` means that no player takes this turn.
    """
    standing = [who for who in members if who.state is State.UP]
    able = [who for who in standing if holds.can_act(ctx, who)]
    moves = [*_hold_moves(ctx, turn), *_moves(ctx, members, standing)]
    # An NPC's card is the same whatever its sheet says, since the card is public.
    if able and not turn.npc and not ctx.game(able[0]).combat.has_an_action(able[0]):
        able = []
        moves = [each for each in moves if each.urgent]
    foes = targets.foes(ctx, able) if able else []
    target_menu = (
        _attack_menu(ctx, turn, able, foes) or _use_menu(ctx, turn, able, foes) or _grab_menu(ctx, moves)
    )
    wrap_up = _wrap_up_button(ctx)
    urgent_move = next((_move_button(each, None) for each in moves if each.urgent), None)
    # A player's card leads with what the player can press.
    urgent = urgent_move or wrap_up
    if is_gms_turn and wrap_up:
        urgent = wrap_up

    others = _other_actions(ctx, turn, standing, able, foes, moves)
    if wrap_up:
        others.append(wrap_up)
    if is_gms_turn:
        others.append(Button(Text("panel.add"), Call("card add")))
        if urgent:
            others.append(tracker.gm_button())
    shown_apart = [each.label for each in (target_menu, urgent) if each]
    others = [each for each in others if each.label not in shown_apart]

    yield from _own_controls(target_menu, urgent, able)
    if is_gms_turn and not urgent:
        yield tracker.gm_button()
    # One place is left for [Undo].
    for button in others[: limits.MENU_ENTRIES - 1]:
        yield replace(button, under=Text("card.something-else"))


def _own_controls(
    target_menu: Button | None, urgent: Button | None, able: Sequence[Character]
) -> Iterator[Button]:
    """Yield the menu of targets, the urgent button, [Attack] and [End turn], as far as the card has them."""
    if target_menu:
        yield target_menu
    if urgent:
        yield replace(urgent, style="primary")
    if able:
        has_attack_menu = target_menu and usual_weapon(able[0])
        label = Text("card.attack-options") if has_attack_menu else Text("button.attack")
        style: Style = "plain" if target_menu or urgent else "primary"
        yield Button(label, OpenBox.call(who=able, from_card=True), style)
    yield Button(Text("button.end-turn"), _act(Call(PASS)))


def _other_actions(
    ctx: Context,
    turn: Turn,
    standing: Sequence[Character],
    able: Sequence[Character],
    foes: Sequence[Character],
    moves: Sequence[Move],
) -> list[Button]:
    """Return the entries of [Something else] that a combatant does: a repeat attack, uses and moves."""
    buttons = list(_attack_again(able, foes))
    if len(standing) == 1:
        buttons += _uses(ctx, turn, standing[0])
    mover = able[0] if able else None
    buttons += [_move_button(move, mover) for move in moves]
    buttons += _common_moves(ctx, able)
    return buttons


def _act(call: Call, *, ends_turn: bool = False) -> Call:
    return Act.call(act=call, ends_turn=ends_turn, from_card=True)


def _move_button(move: Move, who: Character | None) -> Button:
    if move.targets and who:
        return Button(move.label, AskWhom.call(who=who, act=move.call))
    call = _act(move.call, ends_turn=move.ends_turn)
    if move.form is None:
        return Button(move.label, call, once="ever")
    fields = tuple(replace(each, argument=f"given.{each.argument}") for each in move.form.fields)
    return Button(move.label, call, form=Form(move.form.title, fields))


def _menu_of_targets(label: Phrase, act: Call, among: Sequence[Character], *, many: bool = False) -> Button:
    """Return a menu whose pick makes the action on that target and ends the turn."""
    call = _act(act, ends_turn=True)
    return Button(label, call, entries=targets.entries(among), fills="target", many=many, once="ever")


def _attack_menu(
    ctx: Context, turn: Turn, attackers: Sequence[Character], foes: Sequence[Character]
) -> Button | None:
    """Return the attack menu, whose pick attacks that foe with the usual weapon."""
    weapon = usual_weapon(attackers[0]) if foes else ""
    if not weapon:
        return None
    who = attackers[0]
    is_group = len(attackers) > 1
    if is_group:
        label = Text("card.all-attack", count=len(attackers))
    elif weapon in who.weapons and not turn.npc:
        label = Text("card.attack-with", weapon=weapon)
    else:
        label = Text("card.attack")
    likeliest = targets.likeliest(ctx, foes, None if is_group else targets.last_foe(who, foes))
    return _menu_of_targets(label, Attack.call(with_=weapon, who=attackers), likeliest, many=is_group)


def _use_menu(
    ctx: Context, turn: Turn, able: Sequence[Character], foes: Sequence[Character]
) -> Button | None:
    """Return a menu of targets for a player's first damaging spell or item, for when they have no weapon."""
    if turn.npc or not foes:
        return None
    who = able[0]
    for source in who.sources:
        if source.use and source.use.kind is UseKind.DAMAGE and source.is_ready:
            label = Text("card.attack-with", weapon=source.name)
            among = targets.likeliest(ctx, foes, None)
            return _menu_of_targets(label, call_for(who.key, "use", what=source.name), among, many=True)
    return None


def _grab_menu(ctx: Context, moves: Sequence[Move]) -> Button | None:
    """Return a menu of targets for a grab, if that is the first aimed move, as it is for a giant."""
    grab = next((each for each in moves if each.targets), None)
    if grab is None or grab.call.command != "grapple start":
        return None
    return _menu_of_targets(grab.label, grab.call, targets.likeliest(ctx, grab.targets, None))


def _attack_again(able: Sequence[Character], foes: Sequence[Character]) -> Iterator[Button]:
    if len(able) != 1:
        return
    who = able[0]
    last = targets.last_foe(who, foes)
    weapon = usual_weapon(who)
    if last and weapon:
        label = Text("card.attack-again", foe=clip(last.name, _LONGEST_NAME))
        yield Button(label, _act(Attack.call(target=last, with_=weapon, who=who)), once="ever")


def _moves(ctx: Context, members: Sequence[Character], standing: Sequence[Character]) -> Iterator[Move]:
    if members and not standing:
        yield from ctx.game(members[0]).combat.moves_when_down(members[0])
    elif len(standing) == 1 and not holds.is_crushed(ctx, standing[0]):
        yield from ctx.game(standing[0]).combat.moves(ctx, standing[0])


def _hold_moves(ctx: Context, turn: Turn) -> Iterator[Move]:
    """Yield the buttons of each hold's card that belong to this turn's side."""
    for hold in holds.of_turn(ctx, turn):
        for block in hold_card.show_card(ctx, hold):
            if isinstance(block, Button) and not {*block.call.characters}.isdisjoint(turn.members):
                is_struggle = block.call.command == "grapple struggle"
                yield Move(block.label, block.call, urgent=is_struggle, form=block.form)


def _wrap_up_button(ctx: Context) -> Button | None:
    """Return [End fight] if the foes are beaten, or [Next round] if only a crush is left of this round."""
    if targets.is_won(ctx):
        return Button(Text("button.end-fight"), Call("fight end"))
    if any(hold_card.only_the_crush_is_left(ctx, hold) for hold in ctx.running_fight().holds):
        return Button(Text("button.next-round"), _act(Call("next round")), users=(), or_gm=True)
    return None


def _uses(ctx: Context, turn: Turn, who: Character) -> Iterator[Button]:
    entries = use_entries(ctx, who)
    listed = [] if turn.npc else entries[:_MOST_USES]
    for entry in listed:
        yield _use(who, entry)
    if len(entries) > len(listed):
        yield Button(Text("use.menu"), call_for(who.key, "card uses"))


def _use(who: Character, entry: MenuEntry) -> Button:
    call = call_for(who.key, "use", what=entry.value)
    source = who.source(entry.value)
    kind = source.use.kind if source and source.use else None
    if source is None or kind not in _SIDES:
        return Button(entry.label, _act(call), once="ever")
    is_a_potion = kind is UseKind.HEAL and source.is_consumable
    ask = AskWhom.call(who=who, act=call, side=_SIDES[kind], many=not is_a_potion)
    return Button(entry.label, ask)


def _common_moves(ctx: Context, able: Sequence[Character]) -> Iterator[Button]:
    """Yield the buttons that every game has: a check, delaying and fleeing."""
    if len(able) == 1:
        yield Button(Text("card.check"), AskCheck.call(who=able[0]))
    if able and rounds.still_to_act(ctx):
        yield Button(Text("button.delay"), _act(Call("fight delay")))
    free = [who for who in able if not holds.hold_on(ctx, who)]
    if len(free) > 1:
        yield Button(Text("card.flee"), AskWhoFlees.call(who=free))
    elif free:
        yield Button(Text("card.flee"), _act(Call(FLEE, {"who": [{CHARACTER: free[0].key}]})), once="ever")
