"""Stored rows keep working, whatever becomes of the messages and commands that they name."""

import json
from string import Formatter

import pytest

from bot.app import APP
from bot.text import LANGUAGES, word
from bot.text.catalogue import catalogue
from tests.store.sql import FIXTURES, journal_json, load, query

_, *LINES = (FIXTURES / "released-messages.txt").read_text(encoding="utf-8").splitlines()
RELEASED = {key: set(arguments) for key, *arguments in (line.split("\t") for line in LINES)}
WOUNDED = ("/sheet new Mei game:d10 stats:STR 3, STA 3", "/damage Mei amount:2L")


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_released_message_still_exists_and_needs_no_more_arguments(language):
    """To drop one, put `#~ ` before each of its lines. To give it a new argument, do that and take a new key."""
    messages = catalogue(language).retired | catalogue(language).messages
    assert sorted(RELEASED.keys() - messages.keys()) == []
    wanted = {
        key: {
            name
            for form in catalogue(language).forms(key)
            for _, name, _, _ in Formatter().parse(form)
            if name
        }
        for key in RELEASED
    }
    assert [key for key, stored in RELEASED.items() if wanted[key] - stored - {"count"}] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_only_released_messages_are_kept_in_retirement(language):
    assert catalogue(language).retired.keys() <= RELEASED.keys() - catalogue(language).messages.keys()


def test_the_list_holds_all_that_a_released_evening_stored(path):
    load("format-2", path)
    objects = []
    bodies = query(path, "SELECT body FROM documents WHERE body IS NOT NULL")
    for stored in bodies + journal_json(path, "record", "buttons"):
        json.loads(stored, object_hook=objects.append)
    keys = {each["_"] for each in objects if "_" in each}
    assert keys
    assert keys <= RELEASED.keys()


def test_a_retired_message_is_worded_as_ever(monkeypatch):
    monkeypatch.setitem(catalogue("en").retired, "old.greeting", "Hello, {who}")
    assert word({"_": "old.greeting", "who": "Mei"}, "en") == "Hello, Mei"


@pytest.mark.parametrize("message", [None, "{who} takes {damage} from {source}"])
async def test_a_row_outlives_its_message(seat, monkeypatch, message):
    await seat.do(*WOUNDED)
    if message:
        monkeypatch.setitem(catalogue("en").messages, "d10.health.takes", message)
    else:
        monkeypatch.delitem(catalogue("en").messages, "d10.health.takes")
    assert "Mei · 2 lethal" in (await seat.do("/log")).text
    await seat.do("/log export:csv")
    assert "Mei · 2 lethal" in seat.reply.message.file.content.decode()
    assert "Mei · 2 lethal" in (await seat.do("/undo")).text
    assert (await seat.do(":press Redo", "/sheet show")).result["lethal"] == 2


async def test_a_row_outlives_its_command(seat, monkeypatch):
    await seat.do(*WOUNDED)
    monkeypatch.delitem(APP.actions, "damage")
    assert "2 lethal" in (await seat.do("/log")).text
    assert "/damage" in (await seat.do("/undo")).text


async def test_a_button_whose_command_is_gone_says_so(seat, monkeypatch):
    await seat.do("/roll 1d6")
    monkeypatch.delitem(APP.actions, "again")
    assert "older version" in await seat.refused(":press Again")
