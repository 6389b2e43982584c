"""The attack box, and the menus that act and end the turn in one message."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any

from bot import limits
from bot.engine.actions import Action, redrawn
from bot.engine.context import Context
from bot.engine.parameters.characters import Several, Visible
from bot.engine.replies.blocks import Blocks, Headline, OpenForm, Private
from bot.features.fights import holds
from bot.features.fights.attack import Attack
from bot.features.fights.card import targets
from bot.features.fights.wording import roll_call, turn_name
from bot.model.character import Character
from bot.store.buttons import Button, Call, Field, Form, MenuEntry, menus
from bot.text import Phrase, Refusal, Text, dotted, word

CARRY_ON = "carry on"


def usual_weapon(who: Character) -> str:
    """Their last attack, unless its weapon has since run out or been switched off."""
    last = who.last_attack.words if who.last_attack else ""
    weapon = who.source(last) if last else None
    if last and (weapon is None or weapon.is_ready):
        return last
    return next(iter(who.weapons), "")


def last_act(label: Phrase, act: Call, among: Sequence[Character], *, many: bool = False) -> Button:
    """A menu of targets. A pick does it, and ends the turn. The likeliest come first, since not all may fit."""
    entries = targets.entries(among[: limits.MENU_ENTRIES])
    return Button(label, Act.call(act=act), entries=entries, fills="target", many=many, once="ever")


class Act(Action, command="card act", listed=False, in_fight=True):
    """The action itself reads and checks whatever was picked."""

    act: Call
    target: Any = None
    who: Any = None
    with_: str = ""
    circumstances: tuple[str, ...] = ()
    words: str = ""
    damage: str = ""
    ends_turn: bool = True
    panel: Call | None = None

    def run(self, ctx: Context) -> Blocks:
        weapon = " ".join(filter(None, [self.with_, self.damage]))
        # A comma keeps `+2` out of a weapon's `dmg 1d8`.
        weapon = ", ".join(filter(None, [weapon, *self.circumstances, self.words]))
        picked = {"target": self.target, "who": self.who, "with_": weapon}
        act = self.act.given(**{name: each for name, each in picked.items() if each})
        ctx.with_the_rest = lambda step: Act.call(
            act=act if step.command == CARRY_ON else step, ends_turn=self.ends_turn
        )
        yield act
        # A hit that waits for [Apply] could change who is next.
        if self.ends_turn and not ctx.awaiting:
            yield Call(CARRY_ON)
        if self.panel:
            yield redrawn(ctx, self.panel)


class OpenBox(Action, command="card box", listed=False, in_fight=True):
    """It is drawn when it is asked for, so that only those who control the attackers see their weapons."""

    who: Annotated[tuple[Character, ...], Several(any_left=True)]
    target: Annotated[Character | None, Visible()] = None
    panel: Call | None = None
    """The one that it was opened from."""

    def run(self, ctx: Context) -> Blocks:
        fight, able = ctx.running_fight(), [who for who in self.who if holds.can_act(ctx, who)]
        if not able:
            holds.check_can_act(ctx, self.who[0])
        if gone := [who for who in able if not ctx.turn_of(who)]:
            raise Refusal(Text("grapple.not-in-the-fight", who=gone[0]))
        foes = [self.target] if self.target else targets.foes(ctx, able)
        if len(foes) > limits.MENU_ENTRIES and len(able) == 1:
            yield from self._narrow_down(ctx, foes)
            return
        is_their_turn = all(fight.is_turn_of(who.key) for who in able)
        fields = (*_fields(ctx, able, foes), *([_then()] if is_their_turn else []))
        yield OpenForm(
            Button(
                Text("button.attack"),
                Act.call(act=Attack.call(who=able), ends_turn=is_their_turn, panel=self.panel),
                users=(ctx.user,),
                once="ever",
                stamp=fight.stamp if is_their_turn else None,
                form=Form(Text("attack.form", who=roll_call(able)), fields),
            )
        )

    def _narrow_down(self, ctx: Context, foes: Sequence[Character]) -> Blocks:
        yield Private()
        yield Headline(Text("attack.whom"))
        stamp = ctx.running_fight().stamp
        again = OpenBox.call(who=self.who, panel=self.panel)
        menu = Button(Text("card.targets"), again, fills="target", stamp=stamp)
        yield from menus(menu, targets.entries(foes))


def _fields(ctx: Context, attackers: Sequence[Character], foes: Sequence[Character]) -> Iterator[Field]:
    """A box holds five, so a group's has no room for further words."""
    first, is_group = attackers[0], len(attackers) > 1
    if is_group:
        yield _attackers(attackers)
    yield _targets(first, foes, many=is_group)
    combat = ctx.game(first).combat
    skilled = () if first.weapons else _as_typed(ctx, combat.skilled_attacks(first))
    yield _weapons(ctx, first, skilled)
    if skilled and not first.last_attack:
        damages = _as_typed(ctx, combat.weapon_damages)
        entries = tuple(MenuEntry(each, each) for each in damages)
        yield Field("damage", Text("card.weapon-damage"), required=False, entries=entries)
    else:
        entries = tuple(MenuEntry(title, name) for name, title in combat.circumstances(first).items())
        yield Field("circumstances", Text("card.circumstances"), required=False, entries=entries, many=True)
    if not is_group:
        yield Field("words", Text("card.words"), Text("card.words-hint"), required=False)


def _as_typed(ctx: Context, phrases: Iterable[Phrase]) -> list[str]:
    """One place in the menu is left for the last attack."""
    return [word(each, ctx.language) for each in phrases][: limits.MENU_ENTRIES - 1]


def _attackers(attackers: Sequence[Character]) -> Field:
    label = Text("attack.which-one")
    if len(attackers) > limits.MENU_ENTRIES:
        return Field("who", label, value=turn_name(attackers), required=False)
    everyone = ",".join(map(str, range(len(attackers))))
    return Field("who", label, value=everyone, entries=targets.entries(attackers), many=True)


def _targets(who: Character, foes: Sequence[Character], *, many: bool) -> Field:
    if not 0 < len(foes) <= limits.MENU_ENTRIES:
        return Field("target", Text("attack.whom"))
    likely = foes[0] if len(foes) == 1 else None if many else targets.last_foe(who, foes)
    return Field(
        "target",
        Text("card.whom-in-turn") if many else Text("attack.whom"),
        value=str(foes.index(likely)) if likely else "",
        entries=targets.entries(foes),
        many=many,
    )


def _weapons(ctx: Context, who: Character, skilled: Sequence[str]) -> Field:
    label, usual = Text("attack.with-what"), usual_weapon(who)
    if not (who.weapons or skilled):
        return Field("with_", label, ctx.game(who).combat.attack_example, usual)
    entries = tuple(
        MenuEntry(dotted([name, who.weapons[name]]) if name in who.weapons else name, name)
        for name in dict.fromkeys(filter(None, [usual, *who.weapons, *skilled]))
    )
    # A last attack that was typed out gives way, when saved weapons fill the menu.
    return Field("with_", label, value="0", entries=entries[-limits.MENU_ENTRIES :])


def _then() -> Field:
    entries = MenuEntry(Text("card.end-the-turn"), True), MenuEntry(Text("card.keep-the-turn"), False)
    return Field("ends_turn", Text("card.then"), value="0", entries=entries)
