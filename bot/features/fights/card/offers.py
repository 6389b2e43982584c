"""The controls for whoever is up. Their labels are public, so none names an NPC's weapon."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bot.engine.context import Context
from bot.engine.games.uses import use_entries, use_menus
from bot.features.fights import holds, rounds
from bot.features.fights.attack import Attack
from bot.features.fights.card import targets
from bot.features.fights.card.attacking import OpenBox, last_act, usual_weapon
from bot.model.character import Character, State
from bot.model.fight import Turn
from bot.store.buttons import CHARACTER, Button, Call
from bot.text import Text
from bot.text.markup import clip

_LONGEST_NAME_ON_A_BUTTON = 33


def offers(ctx: Context, turn: Turn, members: Sequence[Character]) -> Iterator[Button]:
    yield Button(Text("button.end-turn"), Call("fight next"), "primary")
    free = [who for who in members if who.state is State.UP and not holds.is_crushed(ctx, who)]
    if not free:
        return
    if able := [who for who in free if holds.can_act(ctx, who)]:
        yield from _attacks(ctx, turn, able)
    if len(free) == 1:
        yield from ctx.game(free[0]).combat.likely_actions(ctx, free[0])
        yield from _uses(ctx, turn, free[0])
    if not turn.npc and rounds.still_to_act(ctx):
        yield Button(Text("button.delay"), Call("fight delay"))


def _uses(ctx: Context, turn: Turn, who: Character) -> Iterator[Button]:
    if not turn.npc:
        yield from islice(use_menus(ctx, who), 1)
    elif use_entries(ctx, who):
        yield Button(Text("use.menu"), Call("card uses", {"who": {CHARACTER: who.key}}))


def _attacks(ctx: Context, turn: Turn, attackers: Sequence[Character]) -> Iterator[Button]:
    who, is_group, foes = attackers[0], len(attackers) > 1, targets.foes(ctx, attackers)
    last = None if is_group else targets.last_foe(who, foes)
    if foes and (weapon := usual_weapon(who)):
        if is_group:
            label = Text("card.all-attack", count=len(attackers))
        elif weapon in who.weapons and not turn.npc:
            label = Text("card.attack-with", weapon=weapon)
        else:
            label = Text("card.attack")
        likeliest = targets.likeliest(ctx, foes, last)
        yield last_act(label, Attack.call(with_=weapon, who=attackers), likeliest, many=is_group)
    if last and usual_weapon(who):
        again = Text("button.attack-again", foe=clip(last.name, _LONGEST_NAME_ON_A_BUTTON))
        yield Button(again, Attack.call(target=last, with_=usual_weapon(who), who=who), once="ever")
    yield Button(Text("button.attack"), OpenBox.call(who=attackers))
