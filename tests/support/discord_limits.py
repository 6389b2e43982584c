"""Discord's documented limits, checked on raw JSON. The simulators accept more than Discord does."""

import re

_COMMAND_NAME = re.compile(r"[-_a-z0-9\u3400-\u9fff]{1,32}")
RADIO_BUTTONS, CHECKBOXES = 21, 22


def _within(text, most, least=0):
    """An emoji counts as two."""
    units = len((text or "").encode("utf-16-le")) // 2
    assert least <= units <= most, text
    assert not re.search("[\x00-\x08\x0b-\x1f]", text or ""), f"a control character in {text!r}"
    return units


ROW, BUTTON, MENU, TEXT, THUMBNAIL, FILE, CONTAINER = 1, 2, 3, 10, 11, 13, 17
COMPONENTS_V2 = 1 << 15


def walk(components):
    """Every component, however deep."""
    for each in components or ():
        yield each
        yield from walk(each.get("components"))
        yield from walk(filter(None, [each.get("accessory")]))


def text_in(components):
    return "\n".join(each["content"] for each in walk(components) if each["type"] == TEXT)


def _check_menu(menu):
    assert 1 <= menu.get("max_values", 1) <= len(menu["options"]) <= 25
    _within(menu.get("placeholder"), 150)
    assert len({option["value"] for option in menu["options"]}) == len(menu["options"])
    for option in menu["options"]:
        _within(option["label"], 100, least=1)


def check_message(payload):
    every = list(walk(payload.get("components")))
    if payload.get("content") or payload.get("embeds"):
        assert not payload.get("flags", 0) & COMPONENTS_V2
        assert [each["type"] for each in payload.get("components") or ()] in ([ROW] * n for n in range(6))
    _within(payload.get("content"), 2000)
    assert len(every) <= 40
    assert sum(_within(each["content"], 4000, least=1) for each in every if each["type"] == TEXT) <= 4000
    for each in every:
        if each["type"] == ROW:
            assert 1 <= len(each["components"]) <= (5 if each["components"][0]["type"] == BUTTON else 1)
        elif each["type"] == BUTTON:
            _within(each["label"], 80, least=1)
        elif each["type"] == MENU:
            _check_menu(each)
        elif each["type"] == FILE:
            assert each["file"]["url"].startswith("attachment://")
    ids = [each["custom_id"] for each in every if "custom_id" in each]
    assert len(set(ids)) == len(ids)
    assert all(_within(each, 100, least=1) for each in ids)
    mentions = payload.get("allowed_mentions") or {}
    assert not mentions.get("parse"), "text could ping"
    assert len(mentions.get("users", [])) <= 100


def check_modal(payload):
    _within(payload["title"], 45, least=1)
    _within(payload["custom_id"], 100, least=1)
    assert 1 <= len(payload["components"]) <= 5
    for label in payload["components"]:
        _within(label["label"], 45, least=1)
        entry = label["component"]
        _within(entry["custom_id"], 100, least=1)
        _within(entry.get("placeholder"), 100)
        _within(entry.get("value"), 4000)
        if entry["type"] == MENU:
            _check_menu(entry)
        elif entry["type"] in (RADIO_BUTTONS, CHECKBOXES):
            assert 2 <= len(entry["options"]) <= 10
            for option in entry["options"]:
                _within(option["label"], 100, least=1)
    assert len({label["component"]["custom_id"] for label in payload["components"]}) == len(
        payload["components"]
    )


def check_choices(choices):
    assert len(choices) <= 25
    for choice in choices:
        _within(choice["name"], 100, least=1)
        _within(str(choice["value"]), 100, least=1)


def _check_command(command):
    """Returns the characters that count towards the top-level command's 8,000."""
    options, choices = command.get("options") or [], command.get("choices") or []
    assert _COMMAND_NAME.fullmatch(command["name"])
    for locale, name in (command.get("name_localizations") or {}).items():
        assert _COMMAND_NAME.fullmatch(name)
        _within(command["description_localizations"][locale], 100, least=1)
        assert len({option["name_localizations"][locale] for option in options}) == len(options), command[
            "name"
        ]
    assert len({option["name"] for option in options}) == len(options) <= 25
    required = [bool(option.get("required")) for option in options]
    assert required == sorted(required, reverse=True), "required options come first"
    assert not (choices and command.get("autocomplete"))
    check_choices(choices)
    own = len(command["name"]) + _within(command["description"], 100, least=1)
    return (
        own
        + sum(len(each["name"]) + len(str(each["value"])) for each in choices)
        + sum(map(_check_command, options))
    )


def check_commands(commands):
    assert len(commands) <= 100
    slash = [command for command in commands if command["type"] == 1]
    assert len(commands) - len(slash) <= 5
    assert len({str(command.get("name_localizations") or command["name"]) for command in slash}) == len(slash)
    for command in slash:
        assert _check_command(command) <= 8000, command["name"]
