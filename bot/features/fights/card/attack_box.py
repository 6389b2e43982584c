"""The attack box: the form behind [Attack], on a turn card or the GM's panel."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from bot import limits
from bot.engine import holds
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import CONTROLLED, VISIBLE, CharacterName
from bot.engine.replies.blocks import Blocks, Headline, OpenForm, Private
from bot.features.fights.attack import Attack
from bot.features.fights.card import targets
from bot.features.fights.card.act import Act, bonus_field, then_field
from bot.features.fights.phrases import roll_call, turn_name
from bot.model.character import Character
from bot.store.buttons import Button, Call, Field, Form, MenuEntry, menus
from bot.text import Phrase, Refusal, Text, dotted, word

_MOST_FIELDS = 5


def usual_weapon(who: Character) -> str:
    """Return a character's last attack, or their first weapon if that one has run out or is switched off."""
    last = who.last_attack.words if who.last_attack else ""
    weapon = who.source(last) if last else None
    if last and (weapon is None or weapon.is_ready):
        return last
    return next(iter(who.weapons), "")


class OpenBox(Action, command="card box", listed=False, in_fight=True):
    """Opens the attack box. It is built on demand, so that only those who control the attackers see weapons."""

    who: Annotated[tuple[Character, ...], CharacterName(CONTROLLED, several=True, any_left=True)]
    target: Annotated[Character | None, CharacterName(VISIBLE)] = None
    panel: Call | None = None
    """The GM's panel to redraw afterwards, if the box was opened from one."""
    from_card: bool = False

    def run(self, ctx: Context) -> Blocks:
        fight = ctx.running_fight()
        able = [who for who in self.who if holds.can_act(ctx, who)]
        if not able:
            holds.check_can_act(ctx, self.who[0])
        for who in able:
            if not ctx.turn_of(who):
                raise Refusal(Text("grapple.not-in-the-fight", who=who))
        foes = [self.target] if self.target else targets.foes(ctx, able)
        if len(foes) > limits.MENU_ENTRIES and len(able) == 1:
            yield from self._ask_for_target(ctx, foes)
            return
        is_their_turn = all(fight.is_turn_of(who.key) for who in able)
        fields = list(_fields(ctx, able, foes))
        if is_their_turn:
            fields.append(then_field())
        if len(fields) > _MOST_FIELDS:
            # Circumstances can be typed in place of a bonus.
            spare = next(each for each in fields if each.argument in ("circumstances", "words"))
            fields.remove(spare)
        call = Act.call(
            act=Attack.call(who=able),
            with_=_only_weapon(able[0]),
            ends_turn=is_their_turn,
            panel=self.panel,
            from_card=self.from_card,
        )
        form = Form(Text("attack.form", who=roll_call(able)), tuple(fields))
        stamp = fight.stamp if is_their_turn else None
        yield OpenForm(
            Button(Text("button.attack"), call, users=(ctx.user,), once="ever", stamp=stamp, form=form)
        )

    def _ask_for_target(self, ctx: Context, foes: Sequence[Character]) -> Blocks:
        yield Private()
        yield Headline(Text("attack.whom"))
        stamp = ctx.running_fight().stamp
        again = OpenBox.call(who=self.who, panel=self.panel, from_card=self.from_card)
        menu = Button(Text("card.targets"), again, fills="target", stamp=stamp)
        yield from menus(menu, targets.entries(foes))


def _fields(ctx: Context, attackers: Sequence[Character], foes: Sequence[Character]) -> Iterator[Field]:
    first = attackers[0]
    is_group = len(attackers) > 1
    if is_group:
        yield _attackers_field(attackers)
    yield _target_field(first, foes, many=is_group)
    combat = ctx.game(first).combat
    skilled = () if first.weapons else _as_typed(ctx, combat.skilled_attacks(first))
    if not _only_weapon(first):
        yield _weapon_field(ctx, first, skilled)
    if skilled and not first.last_attack:
        damages = _as_typed(ctx, combat.weapon_damages)
        entries = tuple(MenuEntry(each, each) for each in damages)
        yield Field("damage", Text("card.weapon-damage"), required=False, entries=entries)
    else:
        entries = tuple(MenuEntry(title, name) for name, title in combat.circumstances(first).items())
        yield Field("circumstances", Text("card.circumstances"), required=False, entries=entries, many=True)
    yield bonus_field()


def _only_weapon(who: Character) -> str | None:
    """Return the weapon of a character who has no other to choose, so that the box needn't ask."""
    usual = usual_weapon(who)
    return usual if [*who.weapons] == [usual] else None


def _as_typed(ctx: Context, phrases: Iterable[Phrase]) -> list[str]:
    """Word phrases as the caller would type them, leaving one place in the menu for the last attack."""
    return [word(each, ctx.language) for each in phrases][: limits.MENU_ENTRIES - 1]


def _attackers_field(attackers: Sequence[Character]) -> Field:
    label = Text("attack.which-one")
    if len(attackers) > limits.MENU_ENTRIES:
        return Field("who", label, value=turn_name(attackers), required=False)
    everyone = ",".join(map(str, range(len(attackers))))
    return Field("who", label, value=everyone, entries=targets.entries(attackers), many=True)


def _target_field(who: Character, foes: Sequence[Character], *, many: bool) -> Field:
    if not 0 < len(foes) <= limits.MENU_ENTRIES:
        return Field("target", Text("attack.whom"))
    likely = None
    if len(foes) == 1:
        likely = foes[0]
    elif not many:
        likely = targets.last_foe(who, foes)
    return Field(
        "target",
        Text("card.whom-in-turn") if many else Text("attack.whom"),
        value=str(foes.index(likely)) if likely else "",
        entries=targets.entries(foes),
        many=many,
    )


def _weapon_field(ctx: Context, who: Character, skilled: Sequence[str]) -> Field:
    label = Text("attack.with-what")
    usual = usual_weapon(who)
    if not (who.weapons or skilled):
        return Field("with_", label, ctx.game(who).combat.attack_example, usual)
    entries = tuple(
        MenuEntry(dotted([name, who.weapons[name]]) if name in who.weapons else name, name)
        for name in dict.fromkeys(filter(None, [usual, *who.weapons, *skilled]))
    )
    # A last attack that was typed out gives way, when saved weapons fill the menu.
    return Field("with_", label, value="0", entries=entries[-limits.MENU_ENTRIES :])
