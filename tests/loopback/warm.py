"""Imported by the process that bots are forked from, so that each is spared loading the same things."""

import gc

import bot.__main__
import bot.cogs.service  # noqa: F401
from bot.app import APP
from bot.text import REPLY_LANGUAGES, Text, word

APP.warm_up()
for language in REPLY_LANGUAGES:
    word(Text("table.fault"), language)
gc.freeze()
