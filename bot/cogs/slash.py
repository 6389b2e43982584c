"""Builds discord.py's slash commands from the actions, in every language."""

import inspect
import re
from collections.abc import Callable, Collection, Coroutine
from typing import Any

import discord
from discord import app_commands

from bot.cogs.relay import Relay, request
from bot.engine.actions import Action, Option, local_name
from bot.engine.completion import LONGEST_CHOICE, Completion
from bot.engine.parameters.values import Integer
from bot.text import DEFAULT_LANGUAGE, REPLY_LANGUAGES, Text, language_for, word
from bot.text.markup import length, plain

Slash = app_commands.Command[Any, ..., None]

_TYPES = {"text": str, "paragraphs": str, "boolean": bool, "user": discord.User, "file": discord.Attachment}
# Discord puts a picked choice's label in the field, and sends that if more is typed after it.
_HINT = re.compile(r" ?⟨[^⟨⟩]*⟩(\w?)")


def translatable(text: Text) -> app_commands.locale_str:
    return app_commands.locale_str(word(text, DEFAULT_LANGUAGE), text=text)


class Translator(app_commands.Translator):
    """Gives Discord each command, option and choice in the user's language. English works everywhere."""

    def __init__(self, languages: Collection[str] = REPLY_LANGUAGES) -> None:
        self._languages = set(languages) - {DEFAULT_LANGUAGE}

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_for(locale.value)
        return word(string.extras["text"], language) if language in self._languages else None


def _parameter(option: Option) -> inspect.Parameter:
    annotation: Any
    kind = option.parameter
    if isinstance(kind, Integer):
        figure = int if kind.widget == "integer" else float
        annotation = app_commands.Range[figure, figure(kind.lowest), figure(kind.highest)]
    else:
        annotation = _TYPES[kind.widget]
    default = inspect.Parameter.empty if option.required else None
    return inspect.Parameter(
        option.argument, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation
    )


def label(choice: Completion) -> str:
    hint = choice.hint.replace("⟨", "(").replace("⟩", ")")[:LONGEST_CHOICE]
    while hint and length(f"{choice.value} ⟨{hint}⟩") > LONGEST_CHOICE:
        hint = hint[:-2] + "…" if len(hint) > 2 else ""
    return f"{choice.value} ⟨{hint}⟩" if hint else choice.value


def without_hints(field: str) -> str:
    return _HINT.sub(lambda hint: f" {hint[1]}" if hint[1] else "", field)


def _options_without_hints(action: type[Action], options: dict[str, Any]) -> dict[str, Any]:
    return options | {
        option.name: without_hints(options[option.name])
        for option in action.options()
        if option.name in options and option.parameter.completes
    }


def _autocomplete(
    relay: Relay, action: type[Action], option: Option
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        options = _options_without_hints(action, dict(iter(interaction.namespace)))
        asking = request(interaction, command=action.command, options=options)
        found = await relay.table.complete_in_turn(asking, option.name, without_hints(typed))
        return [app_commands.Choice(name=plain(label(choice)), value=plain(choice.value)) for choice in found]

    return complete


def _slash(relay: Relay, action: type[Action]) -> Slash:
    options = {option.argument: option for option in action.options()}

    async def callback(interaction: discord.Interaction, **given: Any) -> None:
        named = {options[argument].name: value for argument, value in given.items() if value is not None}
        await relay.relay(interaction, command=action.command, options=_options_without_hints(action, named))

    # discord.py reads a command's options from its callback's signature.
    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    callback.__signature__ = inspect.Signature([first, *map(_parameter, options.values())])  # type: ignore[attr-defined]
    titles = {argument: translatable(option.title) for argument, option in options.items()}
    descriptions = {argument: translatable(option.help) for argument, option in options.items()}
    choices = {}
    for argument, option in options.items():
        if values := option.parameter.fixed_choices(relay.table.app):
            choices[argument] = [
                app_commands.Choice(name=translatable(local_name(value)), value=value) for value in values
            ]
    app_commands.rename(**titles)(callback)
    app_commands.describe(**descriptions)(callback)
    app_commands.choices(**choices)(callback)
    name = translatable(local_name(action.command.split()[-1]))
    slash: Slash = app_commands.Command(name=name, description=translatable(action.help()), callback=callback)
    for argument, option in options.items():
        if option.parameter.completes:
            slash.autocomplete(argument)(_autocomplete(relay, action, option))
    return slash


def add(tree: app_commands.CommandTree, relay: Relay, action: type[Action]) -> None:
    """Add an action's slash command. A subcommand goes under its family, which several domains may share."""
    family, _, member = action.command.partition(" ")
    if not member:
        tree.add_command(_slash(relay, action))
        return
    group = tree.get_command(family)
    if not isinstance(group, app_commands.Group):
        description = translatable(Text(f"command.{family}"))
        group = app_commands.Group(name=translatable(local_name(family)), description=description)
        tree.add_command(group)
    group.add_command(_slash(relay, action))
