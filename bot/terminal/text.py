"""A reply as text, and as the JSON line of `eightup play --json`."""

import msgspec
from msgspec.structs import replace

from bot.engine.replies.messages import Box, Chart, Input, Message, Reply
from bot.text import Text, bold, percent, word
from bot.text.markup import SMALL, plain

_LONGEST_BAR = 30


def _bars(chart: Chart, language: str) -> list[str]:
    width = max(len(bar.label) for bar in chart.bars)
    tallest = max(bar.chance for bar in chart.bars) or 1
    return [
        f"{bar.label:>{width}} {('░' if bar.succeeds is False else '█') * round(_LONGEST_BAR * bar.chance / tallest)} "
        f"{word(percent(bar.chance), language)}"
        for bar in chart.bars
    ]


def held(field: Input) -> str:
    if not field.entries:
        return field.value
    return ", ".join(field.entries[int(place)] for place in field.value.split(",") if place)


def _box(box: Box, language: str) -> Message:
    fields = " | ".join(each.label + (f" [{held(each)}]" if each.value else "") for each in box.inputs)
    menus = (f"{each.label} ▾ {' · '.join(each.entries)}" for each in box.inputs if each.entries)
    lines = [bold(box.title), Text("terminal.answer-with", fields=fields), *menus]
    return Message([word(line, language) for line in lines], private=True, language=language)


def messages(reply: Reply) -> list[Message]:
    """All that the caller would see, with charts drawn in text and [View] already opened."""
    first = reply.message
    if reply.opens and reply.opens.box:
        return [_box(reply.opens.box, first.language)]
    first = replace(first, lines=first.lines + (_bars(first.chart, first.language) if first.chart else []))
    if reply.spent.note:
        first.lines.append(SMALL + reply.spent.note)
    aside = [Message(reply.aside, private=True, language=first.language)] if reply.aside else []
    return [first, *aside, *reply.notices, *(board.message for board in reply.boards if board.pressed)]


def _public_text(reply: Reply) -> str:
    """All that the reply puts in front of the channel, with redrawn boards and the controls' labels."""
    if reply.opens:
        return ""
    posted = [reply.message, *reply.notices, *(board.message for board in reply.boards)]
    return "\n".join(
        text
        for message in posted
        if not message.private
        for text in (
            *message.lines,
            message.small_print,
            *(label for control in message.controls for label in (control.label, *control.entries)),
        )
        if text
    )


def json_line(reply: Reply) -> bytes:
    shown = messages(reply)
    text = "\n".join(line for message in shown for line in (*message.lines, message.small_print) if line)
    controls = [control for message in shown for control in message.controls]
    line = {
        "ok": reply.ok,
        "private": shown[0].private,
        "text": plain(text),
        "public": plain(_public_text(reply)),
        "buttons": [plain(control.label) for control in controls if not control.entries],
        "dice": reply.dice,
        "result": reply.result,
    }
    if menus := {plain(each.label): [*map(plain, each.entries)] for each in controls if each.entries}:
        line["menus"] = menus
    if reply.opens and reply.opens.box:
        line["form"] = [each.label for each in reply.opens.box.inputs]
    if file := reply.message.file:
        line["file"] = {"name": file.name, "text": file.content.decode()}
    return msgspec.json.encode(line) + b"\n"
