"""The buttons on old messages become calls of today's actions."""

from bot.store.migrations.format_2.stored import Json

Call = tuple[str, Json]

_BY_KEY = "\0"
_RENAMED = {"attack": {"words": "with_"}}


def button(old: Json) -> Json:
    command = old["command"]
    new = {name: value for name, value in old.items() if name not in ("command", "options")}
    new["call"] = _call(command, old.get("options", {}))
    if form := old.get("form"):
        new["form"] = form | {"fields": [_field(command, each) for each in form["fields"]]}
    return new


def _field(command: str, old: Json) -> Json:
    rest = {name: value for name, value in old.items() if name != "option"}
    return rest | {"argument": _argument(command, old["option"])}


def _argument(command: str, option: str) -> str:
    return _RENAMED.get(command, {}).get(option, option)


def _character(key: str) -> Json:
    return {"character": key.removeprefix(_BY_KEY)}


def _call(command: str, options: Json) -> Call:
    arguments = {
        _argument(command, name): _character(value)
        if isinstance(value, str) and value[:1] == _BY_KEY
        else value
        for name, value in options.items()
        if value is not None
    }
    return command, arguments
