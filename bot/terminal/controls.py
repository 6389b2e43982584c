"""Finds the button or the menu that `:press` or `:pick` means, among those in view, newest first."""

from collections.abc import Iterable, Iterator, Sequence

from bot.engine.replies.messages import Input
from bot.notation.folding import fold, name_key
from bot.store.buttons import Button
from bot.text import REPLY_LANGUAGES, Phrase, Refusal, Text, choices, word
from bot.text.markup import clean_line

_MOST_LISTED = 6


def _key(label: str) -> str:
    return name_key(label.strip("[] ")).rstrip("….")


def _keys(label: Phrase, typed: str) -> Iterator[str]:
    """A label was drawn in the channel's language or the user's, and answers to either."""
    return (_key(word(label, language)) for language in REPLY_LANGUAGES[: 1 if typed.isascii() else None])


def labels(in_view: Iterable[Button], language: str) -> list[str]:
    return list(dict.fromkeys(word(button.label, language) for button in in_view if not button.entries))


def entries(in_view: Iterable[Button], language: str) -> list[str]:
    return list(dict.fromkeys(word(entry.label, language) for menu in in_view for entry in menu.entries))


def _refusal(key: str, typed: str, known: list[str]) -> Refusal:
    advice = Text("terminal.try", choices=choices(known[:_MOST_LISTED])) if known else None
    return Refusal(Text(key, typed=clean_line(typed)[:80]), advice)


def button(in_view: Iterable[Button], typed: str, language: str) -> Button:
    """The one with this whole label, or else the one whose label starts so."""
    wanted, passed = _key(typed), []
    for each in in_view:
        if not each.entries:
            if wanted in _keys(each.label, typed):
                return each
            passed.append(each)
    for each in passed:
        if wanted and any(key.startswith(wanted) for key in _keys(each.label, typed)):
            return each
    raise _refusal("terminal.no-button", typed, labels(passed, language))


def _place(entries: Sequence[Phrase], typed: str) -> int | None:
    keys = [(place, key) for place, label in enumerate(entries) for key in _keys(label, typed)]
    wanted = _key(typed)
    begun = (place for place, key in keys if wanted and key.startswith(wanted))
    return next((place for place, key in keys if key == wanted), next(begun, None))


def _places(entries: Sequence[Phrase], typed: str, *, many: bool) -> tuple[int, ...]:
    """Empty unless all that was typed is there."""
    for wanted in ([typed], fold(typed).split(",") if many else [typed]):
        places = [_place(entries, each) for each in wanted]
        if None not in places:
            return tuple(place for place in places if place is not None)
    return ()


def answer(field: Input, typed: str) -> str:
    """A menu in a box is answered by its entries' labels."""
    if not field.entries:
        return typed
    if not (places := _places(field.entries, typed, many=field.many)):
        raise _refusal("terminal.no-entry", typed, [*field.entries])
    return ",".join(map(str, places))


def picks(in_view: Iterable[Button], typed: str, language: str) -> tuple[Button, tuple[int, ...]]:
    """The menu that has all these entries, and their places in it. Or a button that stands behind a menu."""
    controls = [*in_view]
    for menu in controls:
        if (menu.rare or menu.under) and not menu.entries and _place([menu.label], typed) is not None:
            return menu, ()
        if places := _places([entry.label for entry in menu.entries], typed, many=menu.many):
            return menu, places
    raise _refusal("terminal.no-entry", typed, entries(controls, language))
