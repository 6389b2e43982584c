"""Finds the button or the menu that `:press` or `:pick` means, among those in view, newest first."""

from collections.abc import Iterable, Iterator, Sequence

from bot.engine.replies.messages import Input
from bot.notation.normalize import fold, name_key
from bot.store.buttons import Button
from bot.text import REPLY_LANGUAGES, Phrase, Refusal, Text, choices, word
from bot.text.markup import clean_line

_MOST_LISTED = 6


def _key(label: str) -> str:
    return name_key(label.strip("[] ")).rstrip("….")


def _keys(label: Phrase, typed: str) -> Iterator[str]:
    """Yield a label's key in each language that could match, since it may have been drawn in any."""
    languages = REPLY_LANGUAGES[:1] if typed.isascii() else REPLY_LANGUAGES
    return (_key(word(label, language)) for language in languages)


def labels(in_view: Iterable[Button], language: str) -> list[str]:
    return list(dict.fromkeys(word(button.label, language) for button in in_view if not button.entries))


def entries(in_view: Iterable[Button], language: str) -> list[str]:
    return list(dict.fromkeys(word(entry.label, language) for menu in in_view for entry in menu.entries))


def _refusal(key: str, typed: str, known: list[str]) -> Refusal:
    advice = Text("terminal.try", choices=choices(known[:_MOST_LISTED])) if known else None
    return Refusal(Text(key, typed=clean_line(typed)[:80]), advice)


def button(in_view: Iterable[Button], typed: str, language: str) -> Button:
    """Return the button with this whole label, or else the first whose label starts so."""
    wanted = _key(typed)
    passed = []
    for each in in_view:
        if not each.entries:
            if wanted in _keys(each.label, typed):
                return each
            passed.append(each)
    for each in passed:
        if wanted and any(key.startswith(wanted) for key in _keys(each.label, typed)):
            return each
    raise _refusal("terminal.no-button", typed, labels(passed, language))


def _index_of(entries: Sequence[Phrase], typed: str) -> int | None:
    """Return the index of the entry with this whole label, or else of the first whose label starts so."""
    wanted = _key(typed)
    keys = [(index, key) for index, label in enumerate(entries) for key in _keys(label, typed)]
    for index, key in keys:
        if key == wanted:
            return index
    return next((index for index, key in keys if wanted and key.startswith(wanted)), None)


def _indexes_of(entries: Sequence[Phrase], typed: str, *, many: bool) -> tuple[int, ...]:
    """Return the indexes of the typed entries, or none unless all of them are found."""
    whole = _index_of(entries, typed)
    if whole is not None:
        return (whole,)
    if not many:
        return ()
    indexes = [_index_of(entries, each) for each in fold(typed).split(",")]
    found = tuple(index for index in indexes if index is not None)
    return found if len(found) == len(indexes) else ()


def answer(field: Input, typed: str) -> str:
    """Return the answer to a box's field. A menu in a box is answered by typing its entries' labels."""
    if not field.entries:
        return typed
    indexes = _indexes_of(field.entries, typed, many=field.many)
    if not indexes:
        raise _refusal("terminal.no-entry", typed, [*field.entries])
    return ",".join(map(str, indexes))


def picks(in_view: Iterable[Button], typed: str, language: str) -> tuple[Button, tuple[int, ...]]:
    """Return the menu that has all these entries, and their indexes. A button behind a menu is found too."""
    controls = [*in_view]
    for menu in controls:
        if (menu.rare or menu.under) and not menu.entries and _index_of([menu.label], typed) is not None:
            return menu, ()
        if indexes := _indexes_of([entry.label for entry in menu.entries], typed, many=menu.many):
            return menu, indexes
    raise _refusal("terminal.no-entry", typed, entries(controls, language))
