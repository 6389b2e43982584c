"""d10 attacks."""

from msgspec.structs import replace

from bot.commands import access, combat
from bot.commands.context import Context
from bot.commands.d10.aftermath import spend_willpower
from bot.commands.d10.health import Wound
from bot.commands.d10.opposition import order_for
from bot.commands.d10.showing import count_dice, show, show_contest, throw
from bot.commands.pending import Consequence
from bot.commands.telling import figures, headline, name_of, say
from bot.errors import Refusal
from bot.markup import choices
from bot.notation.d10.check import ways_to_attack
from bot.replies.d10 import checks
from bot.replies.message import Facts, Tone
from bot.replies.working import summed
from bot.rules.d10 import attack as rules
from bot.rules.d10.attack import Attack
from bot.rules.d10.character import D10Character
from bot.rules.d10.check import Outcome, Roll, roll
from bot.rules.d10.contest import judge
from bot.rules.d10.data import BOOK
from bot.rules.d10.order import Order
from bot.rules.d10.wounds import Wounds
from bot.rules.effects import Known
from bot.rules.terms import total

EXAMPLE = "Blade(Longswords) weapon 2"


class Suffer(Consequence, frozen=True):
    """One more attack this round, which wears Defense down whether or not it hits."""

    key: str
    round: int
    negated: int = 0

    def apply(self, ctx: Context) -> None:
        who = ctx.character(self.key, D10Character)
        if (turn := access.turn_here(ctx, who)) is None:
            return
        # It may be applied late, when the wear has passed or their turn has given the negations back.
        if self.round == ctx.running_fight().round:
            last_round, attacks = who.attacks_suffered
            who = replace(who, attacks_suffered=(self.round, attacks + 1 if last_round == self.round else 1))
        if turn.began <= self.round:
            who = replace(who, negated=who.negated + self.negated)
        ctx.docs.put(who)


def wear(ctx: Context, target: D10Character, plan: Attack) -> list[Consequence]:
    return (
        [Suffer(target.key, ctx.running_fight().round, plan.negated)] if access.turn_here(ctx, target) else []
    )


def plan_attack(ctx: Context, order: Order, who: D10Character, target: D10Character | None) -> Attack:
    if order.task_name or order.words.keys() & {"dc", "harder", "easier"}:
        raise Refusal(f"An attack meets Defense, so it takes no task or DC. Try `{EXAMPLE}`.")
    if order.weapon is None and (order.skill or order.dice is None):
        usable = ways_to_attack(order.skill) or [EXAMPLE]
        raise Refusal(f"An attack needs a Specialty to attack with, as in {choices(usable)}.")
    if target:
        combat.check_defenders_words(ctx, target, order.attack_words.keys() & {"negate", "defense"})
    return rules.plan(order, who, target, ctx.fight, ctx.house)


def attack(ctx: Context, who: D10Character, target: D10Character, words: str) -> list[Consequence]:
    order = order_for(words, who)
    plan = plan_attack(ctx, order, who, target)
    rolled, ctx.draft.result = roll_attack(ctx, order, plan, who, target)
    wounds, worn = plan.wounds(rolled.successes), wear(ctx, target, plan)
    if wounds.total and target.boxes is None:
        say(ctx, f"{target.name} has no Health yet. Give it with `/sheet set`, then use `/damage`.", target)
        wounds = Wounds()
    shakes = rolled.successes and target.effect(Known.OFF_BALANCE)
    return [*worn, Wound(target.key, wounds)] if wounds.total or shakes else worn


def show_defense(ctx: Context, plan: Attack, who: D10Character, target: D10Character) -> None:
    unready = ", flat-footed" * plan.flat_footed
    outpaced = f", after High Speed {plan.high_speed}" if plan.high_speed else ""
    whose = f"{target.name}'s Defense{unready}{outpaced}: "
    figures(ctx, target, whose + summed(plan.defense), f"{whose}{total(plan.defense)}", who)


def roll_attack(
    ctx: Context, order: Order, plan: Attack, who: D10Character, target: D10Character | None
) -> tuple[Roll, Facts]:
    combat.check_can_act(ctx, who)
    rolled, facts = (_strike_item if plan.at_item else _strike)(ctx, plan, who, target)
    if plan.aim:
        ctx.docs.put(replace(ctx.character(who.key, D10Character), aim=0))
    spend_willpower(ctx, order, plan.check, who)
    return rolled, checks.roll_facts(rolled) | facts


def _strike_item(
    ctx: Context, plan: Attack, who: D10Character, target: D10Character | None
) -> tuple[Roll, Facts]:
    name = name_of(ctx, who)
    if target is None:
        rolled = throw(ctx, plan.check)
        headline(ctx, f"{name} tries to {plan.called_shot}: {checks.successes(rolled.successes)}", who)
        show(ctx, who, rolled)
        say(
            ctx,
            "It wounds nobody, and has to beat the wielder's STR + Blade." if rolled.successes else "",
            who,
        )
        return rolled, {"damage": 0}
    grip = rules.grip_on_item(target, ctx.house)
    count_dice(ctx, plan.check, grip)
    rolled, held = roll(plan.check, ctx.dice), 0
    if rolled.successes:
        theirs = roll(grip, ctx.dice)
        held = theirs.successes
        if rolled.successes <= held:
            outcome = f"{target.name} keeps their weapon from {name}"
        elif plan.called_shot == "disarm":
            outcome = f"{name} disarms {target.name}"
        else:
            outcome = f"{name} deals {target.name}'s weapon {rolled.successes} damage, less its hardness"
        show_contest(ctx, outcome, (who, rolled), (target, theirs))
    else:
        headline(ctx, f"{name} misses {target.name}'s weapon", who, target)
        ctx.draft.tone = Tone.POOR
        show(ctx, who, rolled, "", target)
    show_defense(ctx, plan, who, target)
    verdict = judge(rolled.successes, held)
    return rolled, {"damage": 0, "winner": verdict.winner, "margin": verdict.margin}


def _strike(ctx: Context, plan: Attack, who: D10Character, target: D10Character | None) -> tuple[Roll, Facts]:
    rolled = throw(ctx, plan.check)
    damage, about = plan.damage(rolled.successes), (who, target or who)
    victim = f" {target.name}" if target else ""
    verb = (
        f"hits{victim} for {damage or 'no'} {plan.kind if damage else 'damage'}"
        if rolled.successes
        else f"misses{victim}"
    )
    botch = ", a critical failure" if rolled.outcome is Outcome.CRITICAL_FAILURE else ""
    headline(ctx, f"{name_of(ctx, who)} {verb}: {checks.successes(rolled.successes)}{botch}", *about)
    ctx.draft.tone = Tone.GOOD if damage else checks.TONES[rolled.outcome] if botch else Tone.POOR
    show(ctx, who, rolled, "", *about)
    if target:
        show_defense(ctx, plan, who, target)
    if plan.cap is not None and rolled.successes > total(plan.cap):
        figures(ctx, who, f"Damage is capped at {summed(plan.cap)}", "The damage is capped.", *about)
    if plan.reduction and rolled.successes:
        soaked = f"Damage reduction takes off {plan.reduction}."
        figures(ctx, target or who, soaked, "The blow is softened.", *about)
    if plan.called_shot and rolled.successes:
        say(ctx, f"Called shot: the GM calls for {BOOK.called_shots[plan.called_shot].follow_up}.", *about)
    return rolled, {"damage": damage}
