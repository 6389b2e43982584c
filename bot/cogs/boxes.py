"""Turns boxes into Discord's modals, and reads their answers."""

from typing import Any, cast

from discord import Attachment, Interaction, SelectOption, TextStyle, ui

from bot.cogs.markdown import short
from bot.engine.replies.messages import Control, Input
from bot.text.markup import plain

_FILE = "attached file"
_MOST_IN_A_GROUP = 10


def _options(field: Input) -> list[SelectOption]:
    picked = field.value.split(",")
    return [
        SelectOption(label=short(entry, 100), value=str(place), default=str(place) in picked)
        for place, entry in enumerate(field.entries)
    ]


def _component(field: Input) -> ui.Item[ui.Modal]:
    hint = short(field.hint, 100) or None
    if 1 < len(field.entries) <= _MOST_IN_A_GROUP and (field.many or field.required):
        return _choice_group(field)
    if field.entries:
        return ui.Select(
            custom_id=field.name,
            placeholder=hint,
            options=_options(field),
            min_values=int(field.required),
            max_values=len(field.entries) if field.many else 1,
            required=field.required,
        )
    style = TextStyle.paragraph if field.long else TextStyle.short
    default = plain(field.value) or None
    return ui.TextInput(
        custom_id=field.name, style=style, placeholder=hint, default=default, required=field.required
    )


def _choice_group(field: Input) -> ui.Item[ui.Modal]:
    """Checkboxes or radio buttons, which take a tap less than a menu. A radio button can't be cleared again."""
    group: ui.CheckboxGroup[ui.Modal] | ui.RadioGroup[ui.Modal]
    if field.many:
        least = int(field.required)
        most = len(field.entries)
        group = ui.CheckboxGroup(
            custom_id=field.name, required=field.required, min_values=least, max_values=most
        )
    else:
        group = ui.RadioGroup(custom_id=field.name)
    for option in _options(field):
        group.add_option(label=option.label, value=option.value, default=option.default)
    return group


def modal(button: Control) -> ui.Modal:
    assert button.box is not None
    box = ui.Modal(title=short(button.box.title, 45), custom_id=button.id)
    for field in button.box.inputs:
        description = short(field.description, 100) or None
        box.add_item(
            ui.Label(text=short(field.label, 45), description=description, component=_component(field))
        )
    if button.box.file_label:
        upload: ui.FileUpload[ui.Modal] = ui.FileUpload(custom_id=_FILE, required=False)
        box.add_item(ui.Label(text=short(button.box.file_label, 45), component=upload))
    box.stop()
    return box


def answers(submitted: dict[str, Any]) -> dict[str, str]:
    every = (label["component"] for label in submitted["components"])
    entries = [entry for entry in every if entry["custom_id"] != _FILE]
    return {
        entry["custom_id"]: entry.get("value") or ",".join(entry.get("values") or ()) for entry in entries
    }


def attachment(submitted: Interaction) -> Attachment | None:
    resolved = cast(dict[str, Any], submitted.data).get("resolved") or {}
    for data in resolved.get("attachments", {}).values():
        # discord.py builds these only for a modal that it keeps in memory, and ours outlive restarts.
        return Attachment(data=data, state=submitted._state)
    return None
