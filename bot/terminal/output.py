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
    lines = []
    for bar in chart.bars:
        block = "░" if bar.succeeds is False else "█"
        length = round(_LONGEST_BAR * bar.chance / tallest)
        lines.append(f"{bar.label:>{width}} {block * length} {word(percent(bar.chance), language)}")
    return lines


def held(field: Input) -> str:
    """Return a field's present value as text."""
    if not field.entries:
        return field.value
    return ", ".join(field.entries[int(place)] for place in field.value.split(",") if place)


def _box(box: Box, language: str) -> Message:
    fields = " | ".join(each.label + (f" [{held(each)}]" if each.value else "") for each in box.inputs)
    menus = (f"{each.label} ▾ {' · '.join(each.entries)}" for each in box.inputs if each.entries)
    lines = [bold(box.title), Text("terminal.answer-with", fields=fields), *menus]
    return Message([word(line, language) for line in lines], private=True, language=language)


def messages(reply: Reply) -> list[Message]:
    """Return all that the caller would see, with charts drawn in text and [View] already opened."""
    first = reply.message
    if reply.opens and reply.opens.box:
        return [_box(reply.opens.box, first.language)]
    bars = _bars(first.chart, first.language) if first.chart else []
    first = replace(first, lines=first.lines + bars)
    if reply.spent.note:
        first.lines.append(SMALL + reply.spent.note)
    aside = [Message(reply.aside, private=True, language=first.language)] if reply.aside else []
    return [first, *aside, *reply.notices, *(board.message for board in reply.boards if board.pressed)]


def _public_text(reply: Reply) -> str:
    """Return all the text that the channel sees, with redrawn boards and the controls' labels."""
    if reply.opens:
        return ""
    texts: list[str] = []
    for message in (reply.message, *reply.notices, *(board.message for board in reply.boards)):
        if message.private:
            continue
        texts += [*message.lines, message.small_print]
        for control in message.controls:
            texts += [control.label, *control.entries]
    return "\n".join(filter(None, texts))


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
