"""Gives Discord each command, option and choice in the user's language. The English names work everywhere."""

import discord
from discord import app_commands

from bot.text import DEFAULT_LANGUAGE, Text, language_for, word


def translatable(text: Text) -> app_commands.locale_str:
    return app_commands.locale_str(word(text, DEFAULT_LANGUAGE), text=text)


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_for(locale.value)
        return None if language == DEFAULT_LANGUAGE else word(string.extras["text"], language)
