"""Builds discord.py's slash commands from the catalogue."""

import inspect
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

import discord
from discord import app_commands

from bot.cogs.relay import Relay, request
from bot.commands.catalogue import FAMILIES
from bot.commands.completion import without_hints
from bot.commands.declaration import Command, Option
from bot.markup import plain

Slash = app_commands.Command[Any, ..., None]

_TYPES = {"text": str, "paragraphs": str, "boolean": bool, "user": discord.User, "file": discord.Attachment}


def _parameter(option: Option) -> inspect.Parameter:
    figure = int if option.kind == "integer" else float
    annotation = (
        _TYPES.get(option.kind) or app_commands.Range[figure, figure(option.lowest), figure(option.highest)]
    )
    default = inspect.Parameter.empty if option.required else None
    return inspect.Parameter(
        option.keyword, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation
    )


def _as_meant(command: Command, options: dict[str, Any]) -> dict[str, Any]:
    completed = {option.name for option in command.options if option.complete}
    return {name: without_hints(value) if name in completed else value for name, value in options.items()}


def _autocomplete(
    relay: Relay, command: Command, option: Option
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        options = _as_meant(command, dict(iter(interaction.namespace)))
        asking = request(interaction, command=command.name, options=options)
        found = relay.table.complete(asking, option.name, without_hints(typed))
        return [app_commands.Choice(name=plain(choice.label), value=plain(choice.value)) for choice in found]

    return complete


def _slash(relay: Relay, command: Command) -> Slash:
    names = {option.keyword: option.name for option in command.options}

    async def callback(interaction: discord.Interaction, **given: Any) -> None:
        options = {names[keyword]: value for keyword, value in given.items() if value is not None}
        await relay.relay(interaction, command=command.name, options=_as_meant(command, options))

    # discord.py reads a command's options from its callback's signature.
    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    callback.__signature__ = inspect.Signature([first, *map(_parameter, command.options)])  # type: ignore[attr-defined]
    app_commands.rename(**names)(callback)
    app_commands.describe(**{option.keyword: option.help for option in command.options})(callback)
    app_commands.choices(
        **{
            option.keyword: [app_commands.Choice(name=each, value=each) for each in option.choices]
            for option in command.options
            if option.choices
        }
    )(callback)
    slash: Slash = app_commands.Command(
        name=command.name.split()[-1], description=command.help, callback=callback
    )
    for option in command.options:
        if option.complete:
            slash.autocomplete(option.keyword)(_autocomplete(relay, command, option))
    return slash


def build(relay: Relay, commands: Iterable[Command]) -> list[Slash | app_commands.Group]:
    """The top-level commands, with subcommands gathered under their families."""
    top: dict[str, Slash | app_commands.Group] = {}
    for command in commands:
        family = command.name.split()[0]
        if family not in FAMILIES:
            top[family] = _slash(relay, command)
            continue
        group = top.setdefault(family, app_commands.Group(name=family, description=FAMILIES[family]))
        assert isinstance(group, app_commands.Group)
        group.add_command(_slash(relay, command))
    return list(top.values())
