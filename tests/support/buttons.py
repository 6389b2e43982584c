"""Holds the buttons that a test drew to the table in buttons.txt."""

from collections import defaultdict
from pathlib import Path

from bot.games.d10.rules.book import has_message
from bot.store.buttons import buttons_of

_REQUIRED = defaultdict(list)
for _line in Path(__file__).with_name("buttons.txt").read_text(encoding="utf-8").splitlines():
    if "|" in _line:
        _command, _label, _guards = map(str.strip, _line.split("|"))
        assert _label == "*" or has_message(_label), _label
        _REQUIRED[_command].append((_label, {*_guards.split()}))


def _guards_of(button):
    guards = {
        "some": button.users is not None,
        "gms": button.or_gm,
        "once": button.once == "ever",
        "each": button.once == "each",
        "turn": button.stamp is not None,
        "living": button.unless_dead,
    }
    return {guard for guard, applies in guards.items() if applies}


def _message_of(phrase):
    """The key of the message that a stored phrase begins with."""
    if isinstance(phrase, list):
        return _message_of(phrase[0])
    return phrase["_"] if isinstance(phrase, dict) else None


def check_guards(table):
    journal = table.database.reader.journal
    for entry in filter(None, map(journal.entry, range(1, journal.next_id()))):
        for button in buttons_of(entry):
            for label, required in _REQUIRED[button.call.command]:
                if label in ("*", _message_of(button.label)):
                    assert required <= _guards_of(button), button
