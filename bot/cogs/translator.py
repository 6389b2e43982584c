"""Gives Discord each command, option and choice in the user's language. The English names work everywhere."""

from collections.abc import Collection

import discord
from discord import app_commands

from bot.text import DEFAULT_LANGUAGE, REPLY_LANGUAGES, Text, language_for, word


def translatable(text: Text) -> app_commands.locale_str:
    return app_commands.locale_str(word(text, DEFAULT_LANGUAGE), text=text)


class Translator(app_commands.Translator):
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
