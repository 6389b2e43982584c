"""Imported by the process that bots are forked from, so that each is spared loading the same things."""

import gc
import unittest.mock  # noqa: F401

import rapidfuzz  # noqa: F401

import bot.__main__
import bot.cogs.service  # noqa: F401
from bot.app import APP
from bot.text import REPLY_LANGUAGES, word

APP.warm_up()
for language in REPLY_LANGUAGES:
    for action in APP.commands:
        for text in (action.title(), action.help(), *(option.help for option in action.options())):
            word(text, language)
gc.freeze()
