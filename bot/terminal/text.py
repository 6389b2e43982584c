"""A reply as text, and as the JSON line of `eightup play --json`."""

import msgspec
from msgspec.structs import replace

from bot.markup import bold, plain
from bot.replies.message import Chart, Form, Message, Reply
from bot.replies.working import percent

_LONGEST_BAR = 30


def _bars(chart: Chart) -> list[str]:
    width = max(len(bar.label) for bar in chart.bars)
    tallest = max(bar.chance for bar in chart.bars) or 1
    return [
        f"{bar.label:>{width}} {('░' if bar.succeeds is False else '█') * round(_LONGEST_BAR * bar.chance / tallest)} "
        f"{percent(bar.chance)}"
        for bar in chart.bars
    ]


def _form(form: Form) -> Message:
    fields = " | ".join(field.label + (f" [{field.value}]" if field.value else "") for field in form.fields)
    return Message([bold(form.title), f"Answer with `/fill {fields}`"], private=True)


def messages(reply: Reply) -> list[Message]:
    """All that the caller would see, with charts drawn in text and [View] already opened."""
    if reply.opens and reply.opens.form:
        return [_form(reply.opens.form)]
    first = reply.message
    first = replace(first, lines=first.lines + (_bars(first.chart) if first.chart else []))
    aside = [Message(reply.aside, private=True)] if reply.aside else []
    return [first, *aside, *reply.notices, *(board.message for board in reply.boards if board.pressed)]


def _public_text(reply: Reply) -> str:
    """All that the reply puts in front of the channel, with redrawn boards and the buttons' labels."""
    if reply.opens and reply.opens.form:
        return ""
    posted = [reply.message, *reply.notices, *(board.message for board in reply.boards)]
    return "\n".join(
        text
        for message in posted
        if not message.private
        for text in (*message.lines, message.small_print, *(button.label for button in message.buttons))
        if text
    )


def json_line(reply: Reply) -> bytes:
    shown = messages(reply)
    text = "\n".join(line for message in shown for line in (*message.lines, message.small_print) if line)
    line = {
        "ok": reply.ok,
        "private": shown[0].private,
        "text": plain(text),
        "public": plain(_public_text(reply)),
        "buttons": [button.label for message in shown for button in message.buttons],
        "dice": reply.dice,
        "result": reply.result,
    }
    if reply.opens and reply.opens.form:
        line["form"] = [field.label for field in reply.opens.form.fields]
    if file := reply.message.file:
        line["file"] = {"name": file.name, "text": file.content.decode()}
    return msgspec.json.encode(line) + b"\n"
