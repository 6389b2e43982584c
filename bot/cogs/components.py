"""Discord's message components, as JSON: controls in rows, and taking spent ones off a card."""

import math
from collections.abc import Iterable, Iterator
from typing import Any, cast

import discord
from discord import ButtonStyle, ComponentType

from bot.cogs.markdown import short, to_markdown
from bot.engine.replies.layout import BUTTONS_A_ROW, ROOM_FOR_CONTROLS
from bot.engine.replies.messages import Control, Spent
from bot.text.markup import SMALL, length
from bot.text.rows import columns

Component = dict[str, Any]

ROW = ComponentType.action_row.value
BUTTON = ComponentType.button.value
MENU = ComponentType.select.value
SECTION = ComponentType.section.value
TEXT = ComponentType.text_display.value
THUMBNAIL = ComponentType.thumbnail.value
GALLERY = ComponentType.media_gallery.value
FILE = ComponentType.file.value
SEPARATOR = ComponentType.separator.value
CONTAINER = ComponentType.container.value

TEXT_LENGTH = 4000
"""Discord's limit for all of a message's text components together."""
WAITING_ID = 1000
"""The id of the component that says what a card waits for. Discord numbers the others from 1."""

_ROW_COLUMNS = 36
_BUTTON_MARGINS = 4
_STYLES = {
    "plain": ButtonStyle.secondary.value,
    "primary": ButtonStyle.primary.value,
    "danger": ButtonStyle.danger.value,
}


def text(content: str) -> Component:
    return {"type": TEXT, "content": content}


def attachment(name: str) -> dict[str, str]:
    """Refer to a file that is sent with the message."""
    return {"url": f"attachment://{name}"}


def rows(controls: list[Control]) -> list[Component]:
    """Lay out the usual menus, then the buttons, and then the rare menus."""
    above, buttons, below = [], [], []
    for control in controls:
        if not control.entries:
            buttons.append(control)
        elif control.rare:
            below.append([_menu(control)])
        else:
            above.append([_menu(control)])
    # A row that wraps on a phone leaves a ragged gap, but narrower rows cost components.
    button_rows = _button_rows(buttons, _ROW_COLUMNS)
    if len(controls) + len(above) + len(below) + len(button_rows) > ROOM_FOR_CONTROLS:
        button_rows = _button_rows(buttons, math.inf)
    return [{"type": ROW, "components": row} for row in (*above, *button_rows, *below)]


def _menu(menu: Control) -> Component:
    values = menu.presses or map(str, range(len(menu.entries)))
    options = [
        {"label": short(entry, 100), "value": value}
        for entry, value in zip(menu.entries, values, strict=True)
    ]
    return {
        "type": MENU,
        "custom_id": menu.id,
        "placeholder": short(menu.label, 150),
        "options": options,
        "max_values": len(options) if menu.many else 1,
    }


def _button_rows(buttons: list[Control], widest: float) -> list[list[Component]]:
    button_rows: list[list[Component]] = []
    used = 0
    for button in buttons:
        width = columns(button.label) + _BUTTON_MARGINS
        if not button_rows or used + width > widest or len(button_rows[-1]) == BUTTONS_A_ROW:
            button_rows.append([])
            used = 0
        label = short(button.label, 80)
        button_rows[-1].append(
            {"type": BUTTON, "custom_id": button.id, "label": label, "style": _STYLES[button.style]}
        )
        used += width
    return button_rows


def of_message(message: discord.Message) -> list[Component]:
    return [cast(Component, each.to_dict()) for each in message.components]


def _walk(components: Iterable[Component]) -> Iterator[Component]:
    for component in components:
        yield component
        yield from _walk(component.get("components", ()))


def control_ids(components: list[Component]) -> Iterator[str]:
    return (each["custom_id"] for each in _walk(components) if "custom_id" in each)


def has_any(components: list[Component], ids: frozenset[str]) -> bool:
    """Whether one of these controls is among the components, by itself or behind a menu."""
    in_menus = (option["value"] for each in _walk(components) for option in each.get("options", ()))
    return not (ids.isdisjoint(control_ids(components)) and ids.isdisjoint(in_menus))


def up_to_date(components: list[Component], spent: Spent) -> list[Component]:
    """Return a card's components without the spent ones, and with the note of what became of them."""
    kept = _unspent(components, spent)
    texts = [each for each in _walk(kept) if each["type"] == TEXT]
    results = [each for each in texts if each.get("id") != WAITING_ID]
    note = f"\n{to_markdown(SMALL + spent.note)}"
    used = sum(length(each["content"]) for each in texts)
    if spent.note and results and used + length(note) <= TEXT_LENGTH:
        results[-1]["content"] += note
    return kept


def _unspent(components: list[Component], spent: Spent) -> list[Component]:
    kept = []
    for original in components:
        component = dict(original)
        if "components" in component:
            component["components"] = _unspent(component["components"], spent)
        elif "options" in component:
            component["options"] = [
                each for each in component["options"] if each["value"] not in spent.controls
            ]
        elif "file" in component:
            # Discord gives a file's address, but takes only its name.
            component["file"] = attachment(component["file"]["url"].partition("?")[0].rpartition("/")[2])
        is_empty = [] in (component.get("components"), component.get("options"))
        is_over = component.get("id") == WAITING_ID and not spent.still_waits
        if not (is_empty or is_over or component.get("custom_id") in spent.controls):
            kept.append(component)
    return kept
