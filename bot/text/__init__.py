"""The only place where a sentence is made. Everything else builds phrases, which are data."""

from bot.text.catalogue import DEFAULT_LANGUAGE, LANGUAGES, REPLY_LANGUAGES, language_for
from bot.text.lists import choices, clauses, commas, dotted, joined, sentences, series
from bot.text.numbers import duration, number, percent, signed, thousands
from bot.text.phrases import Figure, Named, Phrase, Text, bold, channel, code, moment, quoted, scoring, struck
from bot.text.refusal import Reading, Refusal
from bot.text.wording import word

__all__ = [
    "DEFAULT_LANGUAGE",
    "LANGUAGES",
    "REPLY_LANGUAGES",
    "Figure",
    "Named",
    "Phrase",
    "Reading",
    "Refusal",
    "Text",
    "bold",
    "channel",
    "choices",
    "clauses",
    "code",
    "commas",
    "dotted",
    "duration",
    "joined",
    "language_for",
    "moment",
    "number",
    "percent",
    "quoted",
    "scoring",
    "sentences",
    "series",
    "signed",
    "struck",
    "thousands",
    "word",
]
