"""An attack on someone whose sheet is at the table."""

from bot.commands import access, combat
from bot.commands.context import Context
from bot.commands.pending import Consequence, applies_itself
from bot.commands.soterion.health import Injure, distractions
from bot.commands.soterion.rolls import roll_damage, show
from bot.commands.telling import headline, name_of, offer, say
from bot.errors import Refusal
from bot.notation.soterion.roll import read_roll
from bot.replies.message import Button, Field, Form
from bot.replies.soterion import checks
from bot.rules.soterion import attack as attack_rules
from bot.rules.soterion import check as dice
from bot.rules.soterion import target as targets
from bot.rules.soterion.attack import Defender
from bot.rules.soterion.character import SoterionCharacter
from bot.rules.soterion.check import Check
from bot.rules.soterion.data import WEAPON_SKILLS
from bot.rules.soterion.order import ATTACK_FIGURES, Order

ATTACK_EXAMPLE = "Short Blade dmg 1d8"


def plan_attack(ctx: Context, who: SoterionCharacter, defender: Defender, words: str) -> tuple[Order, Check]:
    order = read_roll(words)
    if not (order.skill in WEAPON_SKILLS if order.skill else "rank" in order.figures):
        raise Refusal(f"An attack is rolled with a weapon skill, as in `{ATTACK_EXAMPLE}`.")
    if "resist" in order.figures:
        raise Refusal("`resist` is the target's own roll, as in `/soterion health average resist 8`.")
    theirs = (order.figures.keys() | order.choices.keys()) & {*ATTACK_FIGURES, "target-size"}
    combat.check_defenders_words(ctx, defender.character, theirs)
    return order, targets.build(order, who, ctx.house, defender)


def check_action_is_left(ctx: Context, who: SoterionCharacter) -> None:
    if (fight := ctx.fight) and who.broke_free == (fight.id, fight.round):
        raise Refusal(f"Breaking free of a crush took {who.name}'s action. They can attack next round.")


def attack(ctx: Context, who: SoterionCharacter, target: SoterionCharacter, words: str) -> list[Consequence]:
    check_action_is_left(ctx, who)
    order, check = plan_attack(ctx, who, Defender(target), words)
    rolled = dice.roll(check, ctx.dice)
    verb = "hits" if rolled.succeeded else "misses"
    headline(ctx, f"{name_of(ctx, who)} {verb} {target.name}: {checks.tally(rolled)}", who, target)
    show(ctx, who, rolled, target)
    ctx.draft.result = checks.facts(rolled)
    harm: list[Consequence] = []
    kind = attack_rules.damage_kind(order)
    if rolled.succeeded and order.damage:
        ctx.draft.result["damage"] = points = roll_damage(ctx, order, who, target)
        if target.pool is None:
            say(ctx, f"{target.name} has no hp yet. Give it with `/sheet set`, then use `/damage`.", target)
        else:
            harm.append(Injure(target.key, points, kind))
    elif rolled.succeeded:
        offer(ctx, _damage_button(ctx, who, target, kind), who, target)
    return [*harm, *distractions(ctx, who, target)]


def _damage_button(ctx: Context, who: SoterionCharacter, target: SoterionCharacter, kind: str) -> Button:
    options = {
        "target": target.key,
        "kind": kind,
        # Control of the target can be lost, so that is looked at when the button is pressed.
        "at_once": applies_itself(ctx, who, target) and not access.controls(ctx, target),
        "fight": fight.id if (fight := ctx.fight) else None,
        "by_npc": access.readers(ctx, who) != "all",
    }
    form = Form("Damage", (Field("amount", f"How much {kind or 'lethal'} damage?", "7, or 2d8+3"),))
    return Button(
        "Damage", "deal damage", options, "primary", (ctx.user,), or_gm=True, once="ever", form=form
    )
