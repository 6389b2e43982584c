"""The buttons on old messages become calls of format 2's actions."""

from bot.store.migrations.format_2.stored import Json

Call = tuple[str, Json]

_BY_KEY = "\0"
_COMMANDS = {"export log": "log"}
_ARGUMENTS = {
    "advance guild": {"calling": "class_"},
    "ask concentration": {"key": "who"},
    "attack": {"words": "with_"},
    "confirm lesson": {"key": "who"},
    "confirm level": {"key": "who"},
    "fill": {"key": "who", "character name": "name"},
    "rest": {"length": "minutes"},
}
_BARE_KEYS = ("key", "sneak", "holder", "victim")
_ALSO_BARE = {("ambush", "who"), ("deal damage", "target")}

_CHANGES = {
    "Bear": "add-effect",
    "Shed": "remove-effects",
    "Regrip": "change-grip",
    "Conceal": "d10.conceal",
    "Suffer": "d10.suffer",
    "Tie": "d10.tie",
    "Tire": "d10.tire",
    "Wound": "d10.wound",
    "Wriggle": "d10.wriggle",
    "Injure": "soterion.injure",
}
_FOLLOWING_ACTIONS = {"BeginFight": "begin fight", "TakeHold": "take hold", "Distract": "ask concentration"}


def button(old: Json, fight: int | None) -> Json:
    """Convert a stored button. `fight` is the one that it was drawn in, if that is still running."""
    command = old["command"]
    new = _without(old, "command", "options") | {"call": _call(command, old.get("options", {}), fight)}
    if form := old.get("form"):
        new["form"] = form | {"fields": [_field(command, each) for each in form["fields"]]}
    return new


def _without(old: Json, *names: str) -> Json:
    return {name: value for name, value in old.items() if name not in names}


def _field(command: str, old: Json) -> Json:
    option = old["option"]
    usual = f"ratings.{option}" if command == "fill" else option
    return _without(old, "option") | {"argument": _ARGUMENTS.get(command, {}).get(option, usual)}


def _call(command: str, options: Json, fight: int | None) -> Call:
    if command == "apply":
        return command, _apply(**options)
    renamed = _ARGUMENTS.get(command, {})
    arguments: Json = {
        renamed.get(name, name): _value(command, name, value)
        for name, value in options.items()
        if value is not None
    }
    match command:
        case "fill" if "then" in arguments:
            resumed, given = arguments["then"]
            arguments["then"] = _call(resumed, given, fight)
        case "deal damage":
            arguments["fight"] = fight
        case "confirm lesson" | "confirm level":
            # Asking a GM to confirm was enough to leave that one step to them.
            arguments["unshared"] = True
    return _COMMANDS.get(command, command), arguments


def _value(command: str, name: str, value: object) -> object:
    """Convert an argument. Format 1 gave a character as a key, marked where a name could stand too."""
    if isinstance(value, str) and (
        value.startswith(_BY_KEY) or name in _BARE_KEYS or (command, name) in _ALSO_BARE
    ):
        return {"character": value.removeprefix(_BY_KEY)}
    return value


def _apply(consequences: list[Json], approver: str | None, fight: int | None) -> Json:
    return {
        "changes": [_change(each) for each in consequences if each["type"] in _CHANGES],
        "then": [_following(each) for each in consequences if each["type"] in _FOLLOWING_ACTIONS],
        "drawn_in": fight,
    } | ({"target": {"character": approver}} if approver else {"secret": True})


def _change(old: Json) -> Json:
    change = {"change": _CHANGES[old["type"]]} | _without(old, "type", "briefly")
    return change | {"until_next_turn": True} if old.get("briefly") else change


def _following(old: Json) -> Call:
    return _call(_FOLLOWING_ACTIONS[old["type"]], _without(old, "type"), None)
