"""The costs and consequences of a roll, and the buttons for the next step."""

from bot.engine.approval import report
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Line, SmallPrint
from bot.games.d10.rules.attempt import Attempt
from bot.games.d10.rules.book import named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Check
from bot.games.d10.rules.consequences import SpendWillpower, Tire, Wriggle, consequences
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.rules.scenes.assistance import DropHelp, help_with
from bot.model.effects import Known
from bot.store.buttons import CHARACTER, Button, Call, Field, Form, call_for
from bot.text import Figure, Phrase, Text, joined, word


def spend_willpower(declared: Declaration, check: Check, who: D10Character) -> Blocks:
    """Spend the declared Willpower, unless no dice were rolled.

    A player with no sheet keeps their own count.
    """
    if declared.spends_willpower and who.key:
        if check.skips_dice:
            yield SmallPrint(Figure(who, Text("d10.willpower.unspent")))
        else:
            yield SpendWillpower(who.key)


def use_help(ctx: Context, declared: Declaration, check: Check, who: D10Character) -> Blocks:
    if who.key and not check.skips_dice and help_with(declared, ctx.current(who)):
        yield DropHelp(who.key, declared.skill)
        yield SmallPrint(Figure(who, Text("d10.assist.used")))


def apply_consequences(ctx: Context, who: D10Character, made: Attempt) -> Blocks:
    if who.key:
        yield from consequences(made, ctx.current(who), in_fight=ctx.turn_of(who) is not None)


@report.register
def _report_willpower(
    change: SpendWillpower, ctx: Context, before: D10Character, after: D10Character
) -> Blocks:
    yield SmallPrint(Figure(after, Text("d10.willpower.left", left=after.willpower or 0)))


@report.register
def _report_tiredness(change: Tire, ctx: Context, before: D10Character, after: D10Character) -> Blocks:
    yield Line(Figure(after, Text("d10.after.fatigue", who=after, fatigue=after.points_of("fatigue"))))


@report.register
def _report_wriggle(change: Wriggle, ctx: Context, before: D10Character, after: D10Character) -> Blocks:
    if binding := after.effect(Known.BOUND):
        yield Line(Text("d10.after.loosens", who=after, progress=binding.progress, needed=binding.level + 1))
    elif before.effect(Known.BOUND):
        yield Line(Text("d10.after.slips", who=after))


def typed_task(ctx: Context, task: str, *conditions: str, dc: int | None = None) -> str:
    """Return the words that roll a task, in this channel's language."""
    words: list[Phrase] = [named(name) for name in (task, *conditions)]
    if dc:
        words.append((named("dc"), dc))
    return word(joined(words, " "), ctx.channel_language)


def roll_button(label: Phrase, who: D10Character, words: str, *, secret: str | None = None) -> Button:
    arguments = {"expression": words, "who": who.key and {CHARACTER: who.key}, "secret": secret}
    call = Call("roll", {name: value for name, value in arguments.items() if value})
    return Button(label, call, "primary", once="ever")


def fall_button(who: D10Character) -> Button:
    form = Form(Text("d10.after.falling"), (Field("metres", Text("d10.after.how-far"), "6"),))
    call = call_for(who.key, "maneuver fall")
    return Button(Text("d10.after.fall"), call, "danger", once="ever", form=form)


def next_steps(ctx: Context, who: D10Character, made: Attempt) -> Blocks:
    task = made.declared.task_name
    if not (who.key and task):
        return
    if made.swept_by == "rapids":
        yield roll_button(Text("d10.after.steady"), who, typed_task(ctx, task, "steady"))
    save = made.consequence.saved_by
    dc = made.roll.check.dc
    if save and dc:
        yield roll_button(Text("d10.after.stop-fall"), who, typed_task(ctx, task, save, dc=dc))
    if made.consequence.falls:
        yield fall_button(who)
