"""An attack on someone whose sheet is at the table, and its damage."""

from collections.abc import Generator
from typing import Annotated

from bot.dice import roll
from bot.dice.terms import total
from bot.engine import holds, permissions
from bot.engine.actions import Action
from bot.engine.approval import applies_itself
from bot.engine.context import Context
from bot.engine.games.combat import Strike, StrikeBlocks
from bot.engine.parameters.base import Parameter
from bot.engine.parameters.characters import REFERRED, CharacterName
from bot.engine.replies.blocks import Block, Blocks, Headline, Line, Proposal, Result, Working
from bot.features.health import roll_amounts
from bot.games.soterion.checks import views
from bot.games.soterion.combat.concentration import distractions
from bot.games.soterion.combat.health import HEALTH
from bot.games.soterion.rules.attack import Defender, check_is_attack, damage_kind
from bot.games.soterion.rules.book import named
from bot.games.soterion.rules.changes import Injure
from bot.games.soterion.rules.character import SoterionCharacter
from bot.games.soterion.rules.check import Check, roll_check
from bot.games.soterion.rules.declaration import Declaration
from bot.games.soterion.rules.target_number import build
from bot.store.buttons import Button, Field, Form
from bot.text import Figure, Phrase, Refusal, Text

_DEFENDERS_WORDS = ("target-agility", "target-ar", "target-defense", "target-size")


def scene_difficulty(ctx: Context) -> str:
    return ctx.fight.difficulty if ctx.fight else ""


def plan(ctx: Context, declared: Declaration, who: SoterionCharacter, defender: Defender) -> Check:
    """Return the check that an attack on this defender needs, without rolling it."""
    check_is_attack(declared)
    typed_figures = [
        named(word) for word in _DEFENDERS_WORDS if word in declared.figures or word in declared.choices
    ]
    holds.check_defenders_words(ctx, defender.character, typed_figures)
    return build(declared, who, ctx.house_rules, defender, scene_difficulty(ctx))


def check_action_is_left(ctx: Context, who: SoterionCharacter) -> None:
    fight = ctx.fight
    if fight and who.broke_free == (fight.id, fight.round):
        raise Refusal(Text("soterion.attack.action-spent", who=who))


def attack(
    ctx: Context, declared: Declaration, who: SoterionCharacter, target: SoterionCharacter
) -> StrikeBlocks:
    check_action_is_left(ctx, who)
    rolled = roll_check(plan(ctx, declared, who, Defender(target)), ctx.dice)
    facts = views.facts(rolled)
    kind = damage_kind(declared)
    injuries = []
    working: list[Block] = [*views.shown_working(who, rolled, target)]
    headline: Phrase = Text("attack.goes-wide", who=who, target=target)
    if rolled.succeeded and declared.damage:
        points, damage_line = _damage(ctx, declared, who)
        if kind:
            wound = Text(f"soterion.damage.{kind}", count=points)
        else:
            wound = Text("soterion.attack.points", points=points)
        headline = Text("attack.strikes-for", who=who, target=target, damage=wound)
        facts["damage"] = points
        injuries.append(Injure(target.key, points, kind))
        working.append(Working(Figure(who, damage_line)))
    elif rolled.succeeded:
        headline = Text("attack.strikes", who=who, target=target)
        yield _damage_button(ctx, who, target, kind)
    yield Headline(headline, views.tone(rolled))
    # An ordinary tally only repeats the working, unless the channel may not read that.
    is_remarkable = rolled.fumbled or rolled.lucky
    if is_remarkable or permissions.readers(ctx, who) is not permissions.Readers.ALL:
        yield Working(views.tally(rolled))
    yield from working
    return Strike(facts, injuries, distractions(ctx, who, target), hit=bool(rolled.succeeded))


def roll_damage(ctx: Context, declared: Declaration, who: SoterionCharacter) -> Generator[Block, None, int]:
    """Roll and show the damage of an attack whose target has no sheet at the table."""
    points, line = _damage(ctx, declared, who)
    yield Line(line)
    return points


def _damage(ctx: Context, declared: Declaration, who: SoterionCharacter) -> tuple[int, Phrase]:
    assert declared.damage is not None
    rolled = roll(declared.damage, ctx.dice)
    bonuses = who.figures.added_to("damage")
    points = max(0, rolled.total + total(bonuses))
    return points, views.damage_line(who, rolled, bonuses, points, damage_kind(declared))


def _damage_button(ctx: Context, who: SoterionCharacter, target: SoterionCharacter, kind: str) -> Button:
    call = DealDamage.call(
        target=target,
        kind=kind,
        bonus=total(who.figures.added_to("damage")),
        # Control of the target can be lost, so that is looked at when the button is pressed.
        at_once=applies_itself(ctx, who, target) and not permissions.controls(ctx, target),
        by_npc=permissions.readers(ctx, who) is not permissions.Readers.ALL,
        fight=ctx.fight.id if ctx.fight else None,
    )
    label = Text("soterion.damage.button")
    question = Text("soterion.damage.how-much", kind=named(kind or "lethal"))
    form = Form(label, (Field("amount", question, Text("soterion.damage.hint")),))
    return Button(label, call, "primary", (ctx.user,), or_gm=True, once="ever", form=form)


class DealDamage(Action, command="deal damage", listed=False, outlasts_fight=True):
    """The [Damage] button of a hit that had no `dmg`."""

    target: Annotated[SoterionCharacter, CharacterName(REFERRED, game="soterion")]
    amount: Annotated[str, Parameter()]
    kind: str
    at_once: bool
    by_npc: bool
    fight: int | None = None
    bonus: int = 0
    """The damage that the attacker's effects add."""

    def run(self, ctx: Context) -> Blocks:
        target = self.target
        current_fight = ctx.fight.id if ctx.fight else None
        if self.fight != current_fight:
            raise Refusal(Text("soterion.damage.other-fight"))
        amounts = yield from roll_amounts(ctx, self.amount, HEALTH, default=self.kind, veiled=self.by_npc)
        if self.bonus:
            first = next(iter(amounts))
            amounts = {**amounts, first: max(0, amounts[first] + self.bonus)}
        injuries = [Injure(target.key, points, kind) for kind, points in amounts.items()]
        dealt = sum(amounts.values())
        yield Result({"damage": dealt})
        if (self.at_once and ctx.turn_of(target)) or permissions.controls(ctx, target):
            yield from injuries
        else:
            yield Headline(Text("soterion.damage.to", points=dealt, who=target), first=True)
            yield Proposal(injuries, target)
