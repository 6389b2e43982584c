"""The messages of each language: every gettext file in its folder of seeds/locales/."""

import gettext
import re
from collections.abc import Iterable, Iterator
from functools import cache

from babel.messages import Message
from babel.messages.pofile import read_po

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


def _forms_by_key(messages: Iterable[Message]) -> Iterator[tuple[str, tuple[str, ...]]]:
    for message in messages:
        key = message.id if isinstance(message.id, str) else message.id[0]
        forms = [message.string] if isinstance(message.string, str) else message.string or ()
        if key:
            yield key, tuple(map(_marked, forms))


class Catalogue:
    def __init__(self, language: str) -> None:
        self.messages: dict[str, tuple[str, ...]] = {}
        """Each message by its key, with a form for each of the language's plurals."""
        self.retired: dict[str, tuple[str, ...]] = {}
        """Gettext's obsolete entries, marked `#~`. The code no longer says them, but stored rows may."""
        # Plurals go by the language alone, and for a region Babel loads 2 MB of tables.
        family = language.partition("-")[0]
        for path in sorted((LOCALES / language).glob("*.po")):
            with path.open("rb") as file:
                read = read_po(file, locale=family, abort_invalid=True)
            self.messages.update(_forms_by_key(read))
            self.retired.update(_forms_by_key(read.obsolete.values()))
        self._plural = gettext.c2py(read.plural_expr)

    def template(self, key: str, count: object = None) -> str:
        forms = self.messages.get(key) or self.retired[key]
        if len(forms) == 1:
            return forms[0]
        return forms[self._plural(count) if isinstance(count, int) else -1]


class TraditionalCatalogue(Catalogue):
    """The Simplified messages, converted as each is used. Their arguments are left as they are."""

    def __init__(self, source: Catalogue) -> None:
        self.messages = source.messages
        self.retired = source.retired
        self._plural = source._plural

    def template(self, key: str, count: object = None) -> str:
        return traditional(super().template(key, count))


@cache
def catalogue(language: str) -> Catalogue:
    if language == TRADITIONAL:
        return TraditionalCatalogue(catalogue(SIMPLIFIED))
    return Catalogue(language)
