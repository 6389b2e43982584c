"""Explains a refusal, and offers buttons, a menu or a box to carry on with wherever it can."""

from itertools import islice

from msgspec.structs import replace

from bot import limits
from bot.engine.actions import Action, BadArgument, Option, Question, Unfinished, local_name
from bot.engine.context import Context
from bot.engine.replies.audiences import CALLER
from bot.engine.replies.blocks import Blocks, Line
from bot.model.character import MissingRatings
from bot.store.buttons import Button, Call, Field, Form, MenuEntry
from bot.store.records import Tone
from bot.text import Phrase, Reading, Refusal, Text, sentences
from bot.text.markup import clean


def explain(ctx: Context, refusal: Refusal | BadArgument) -> Blocks:
    match refusal:
        case MissingRatings():
            yield from ctx.app.ask_for_ratings(ctx, refusal)
        case BadArgument(refusal=None):
            yield from _ask_for(ctx, refusal.option)
        case BadArgument(refusal=Refusal() as cause):
            yield from _with_readings(ctx, cause, refusal.option)
        case Question():
            yield from _with_readings(ctx, refusal, None)
            yield from (resume_button(ctx, label, call) for label, call in refusal.answers)
        case Unfinished():
            yield from _with_readings(ctx, refusal, None)
            yield from refusal.blocks
        case Refusal():
            yield from _with_readings(ctx, refusal, None)


def resume_button(ctx: Context, label: object, call: Call) -> Button:
    """Return a button that carries on with the refused action. It shares the token of any pressed button."""
    button = Button(label, call, users=(ctx.user,), once="ever", token="resume")
    if pressed := ctx.pressed:
        button.stamp = pressed.stamp
        if pressed.once != "no":
            button.once, button.token = pressed.once, pressed.token
    return button


def box_again(ctx: Context) -> Blocks:
    """Yield a button that reopens a refused box with its answers. Discord opens a box only on a tap."""
    pressed, answers = ctx.pressed, ctx.request.answers
    if pressed is None or pressed.form is None or answers is None:
        return
    form = pressed.form
    fields = tuple(replace(each, value=clean(answers.get(each.argument, ""))) for each in form.fields)
    again = resume_button(ctx, Text("card.correct"), pressed.call)
    yield replace(again, style="primary", form=replace(form, fields=fields))


def refused_call(ctx: Context) -> Call:
    """Return the running action as a button can store it, which is without any file."""
    assert ctx.running is not None
    arguments = {name: each for name, each in ctx.running.arguments.items() if not isinstance(each, bytes)}
    return Call(ctx.running.command, arguments)


def _with_readings(ctx: Context, refusal: Refusal, option: Option | None) -> Blocks:
    """Yield the refusal's text, and a button for each thing that the input may have meant."""
    yield Line(CALLER.settle(ctx, _explanation(ctx, refusal)) or Text("reply.not-now"), Tone.REFUSED)
    for reading in refusal.readings:
        call = refused_call(ctx)
        if arguments := _arguments(ctx.app.actions[call.command], reading, option):
            yield resume_button(ctx, reading.label or reading.text, ctx.wrap_step(call.given(**arguments)))


def _explanation(ctx: Context, refusal: Refusal) -> Phrase:
    """Return the refusal's sentences, unless they advise a `secret` option that this command lacks."""
    if any("secret" in dict(reading.options) for reading in refusal.readings):
        action = ctx.app.actions[refused_call(ctx).command]
        if all(option.name != "secret" for option in action.options()):
            return Text("dice.no-secret-option")
    return sentences(refusal.sentences)


def _arguments(action: type[Action], reading: Reading, refused: Option | None) -> dict[str, str]:
    """Return the arguments that a reading sets, or none if the action lacks an option that it needs."""
    options = {option.name: option for option in action.options()}
    if reading.option:
        meant = options.get(reading.option)
    elif refused:
        meant = refused
    else:
        meant = next((option for option in options.values() if option.parameter.takes_readings), None)
    if meant is None or any(name not in options for name, _ in reading.options):
        return {}
    others = {options[name].argument: value for name, value in reading.options}
    return {meant.argument: reading.text} | others


def _ask_for(ctx: Context, option: Option) -> Blocks:
    """Ask for a missing argument with a menu, or with a box if it has no choices."""
    action, parameter = ctx.app.actions[option.command], option.parameter
    needs = Text(
        "option.missing", command=action.title(), name=option.title, help=option.help, usage=action.usage()
    )
    yield Line(needs, Tone.REFUSED)
    if parameter.widget in ("user", "file"):
        return
    button = resume_button(ctx, option.title, refused_call(ctx))
    fixed = [MenuEntry(local_name(value), value) for value in parameter.fixed_choices(ctx.app)]
    offered = (MenuEntry(each.value, each.value) for each in parameter.choices(ctx, "") if each.value)
    entries = fixed or list(islice(offered, limits.MENU_ENTRIES))
    if entries:
        button.entries = tuple(entries)
        button.fills = option.argument
    else:
        field = Field(option.argument, option.title, option.help, long=parameter.widget == "paragraphs")
        button.form = Form(action.title(), (field,))
    yield button
