"""The messages of each language: every gettext file in its folder of seeds/locales/."""

import gettext
import re
import sys
from functools import cache

import polib

from bot.resources import SEEDS
from bot.text.markup import BOLD, CODE, COMMAND
from bot.text.scripts import traditional

LOCALES = SEEDS / "locales"
LANGUAGES = tuple(sorted(folder.name for folder in LOCALES.iterdir() if folder.is_dir()))
"""The languages with a catalogue of their own. Input is matched against their names for things."""
DEFAULT_LANGUAGE = "en"
SIMPLIFIED = "zh-CN"
TRADITIONAL = "zh-TW"
REPLY_LANGUAGES = (*LANGUAGES, TRADITIONAL)

# Not `/{typed}`, in which a user would choose the command.
_HINT = re.compile(rf"{CODE}(?=/\w)")


@cache
def language_for(locale: str) -> str:
    """Return the nearest language that the bot speaks: any `zh` gets Chinese."""
    if locale in REPLY_LANGUAGES:
        return locale
    family = locale.replace("_", "-").partition("-")[0].casefold()
    for language in LANGUAGES:
        if language.partition("-")[0] == family:
            return language
    return DEFAULT_LANGUAGE


def _marked(form: str) -> str:
    return _HINT.sub(CODE + COMMAND, form.replace("**", BOLD))


class Catalogue:
    def __init__(self, language: str) -> None:
        self.messages: dict[str, str] = {}
        """Each message by its key. One with plurals has its last form here."""
        self.retired: dict[str, str] = {}
        """Gettext's obsolete entries, marked `#~`. The code no longer says them, but stored rows may."""
        self._plurals: dict[str, tuple[str, ...]] = {}
        header: dict[str, str] = {}
        for path in sorted((LOCALES / language).glob("*.po")):
            file = polib.pofile(str(path), encoding="utf-8")
            header |= file.metadata
            for entry in file:
                self._add(entry)
        self._plural_form = gettext.c2py(header["Plural-Forms"].partition("plural=")[2].rstrip(";"))

    def _add(self, entry: polib.POEntry) -> None:
        key = sys.intern(entry.msgid)  # The languages then share one copy.
        forms = tuple(map(_marked, entry.msgstr_plural.values() or [entry.msgstr]))
        section = self.retired if entry.obsolete else self.messages
        section[key] = forms[-1]
        if len(forms) > 1:
            self._plurals[key] = forms

    def forms(self, key: str) -> tuple[str, ...]:
        """Return a message's form for each of the language's plurals, or its only form."""
        return self._plurals.get(key) or (self.template(key),)

    def template(self, key: str, count: object = None) -> str:
        if isinstance(count, int) and key in self._plurals:
            return self._plurals[key][self._plural_form(count)]
        return self.messages.get(key) or self.retired[key]


class TraditionalCatalogue(Catalogue):
    """The Simplified messages, converted as each is used. Their arguments are left as they are."""

    def __init__(self, source: Catalogue) -> None:
        self.messages = source.messages
        self.retired = source.retired
        self._plurals = {}

    def template(self, key: str, count: object = None) -> str:
        return traditional(super().template(key, count))


@cache
def catalogue(language: str) -> Catalogue:
    if language == TRADITIONAL:
        return TraditionalCatalogue(catalogue(SIMPLIFIED))
    return Catalogue(language)
