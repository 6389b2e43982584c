"""Every language says everything, and nothing for users is said outside the catalogues."""

import ast
import re
from collections import Counter
from functools import cache
from pathlib import Path
from string import Formatter

import pytest

from bot.app import APP
from bot.text import DEFAULT_LANGUAGE, LANGUAGES
from bot.text.catalogue import LOCALES, catalogue

SOURCE = Path(__file__).parents[2] / "bot"


def forms_by_key(language):
    return {key: catalogue(language).forms(key) for key in catalogue(language).messages}


ENGLISH = forms_by_key(DEFAULT_LANGUAGE)
# These speak to whoever hosts the bot, or to SQLite.
NOT_FOR_USERS = ("__main__.py", "settings.py", "store/", "cogs/service.py")
CALLS_NOT_FOR_USERS = re.compile(r"log\.\w+|\w*Error|HostingProblem|re\.compile|add_argument")


@cache
def trees():
    return {path: ast.parse(path.read_text(encoding="utf-8")) for path in sorted(SOURCE.rglob("*.py"))}


def arguments(forms):
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}


def texts():
    """Each `Text(...)` of the source with a literal key: where it is, its key and its arguments."""
    for path, tree in trees().items():
        for call in ast.walk(tree):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Text" and call.args:
                for key in keys(call.args[0]):
                    yield (
                        f"{path.relative_to(SOURCE)}:{call.lineno}",
                        key,
                        {each.arg for each in call.keywords},
                    )


def keys(node):
    if isinstance(node, ast.IfExp):
        return [*keys(node.body), *keys(node.orelse)]
    return [node.value] if isinstance(node, ast.Constant) and re.fullmatch(r"[\w-]+\..+", node.value) else []


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_key_and_argument(language):
    messages = forms_by_key(language)
    assert messages.keys() ^ ENGLISH.keys() == set()
    assert [key for key, forms in messages.items() if not all(forms)] == []
    # A count may only be there to choose the plural.
    differing = [key for key in ENGLISH if (arguments(messages[key]) ^ arguments(ENGLISH[key])) - {"count"}]
    assert differing == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_key_is_defined_twice(language):
    files = (path.read_text(encoding="utf-8") for path in (LOCALES / language).glob("*.po"))
    uses = Counter(key for text in files for key in re.findall(r'^msgid "(.+)"', text, re.MULTILINE))
    assert [key for key, times in uses.items() if times > 1] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_button_that_a_message_names_in_bold_is_called_by_its_label(language):
    messages = forms_by_key(language)
    labels = {}
    for key, forms in ENGLISH.items():
        labels.setdefault(forms[0], set()).add(messages[key][0])
    misnamed = [
        (key, name)
        for key, forms in ENGLISH.items()
        for name in re.findall(r"\*\*([^*{}]+)\*\*", forms[0])
        if name in labels and not any(label in messages[key][0] for label in labels[name])
    ]
    assert misnamed == []


def test_every_text_has_a_message_and_gives_it_its_arguments():
    found = list(texts())
    assert [(where, key) for where, key, _ in found if key not in ENGLISH] == []
    # None stands for `**arguments`.
    lacking = [
        (where, key) for where, key, given in found if None not in given and arguments(ENGLISH[key]) - given
    ]
    assert lacking == []


def test_every_message_is_used():
    """A key that is built in the code counts by its start."""
    strings = {
        node.value
        for tree in trees().values()
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }
    starts = tuple(each for each in strings if re.fullmatch(r"[\w-]+\.([\w.-]*[.-])?", each))
    assert [key for key in ENGLISH if key not in strings and not key.startswith(starts)] == []


def test_every_command_has_its_names_and_descriptions():
    wanted = set()
    for action in APP.commands:
        words = action.command.split()
        wanted |= {action.help().key, f"command.{words[0]}", *(f"name.{word}" for word in words)}
        for option in action.options():
            wanted |= {option.help.key, option.title.key}
            wanted |= {f"name.{value}" for value in option.parameter.fixed_choices(APP)}
    assert wanted - ENGLISH.keys() == set()


def _excused(tree):
    for node in ast.walk(tree):
        docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if docstring or (
            isinstance(node, ast.Call) and CALLS_NOT_FOR_USERS.fullmatch(ast.unparse(node.func))
        ):
            yield from ast.walk(node)


def test_no_sentence_stands_in_the_code():
    sentence = re.compile(r"[A-Za-z']{2,},? [a-z']+ [a-z']{2,}|\b[A-Z][a-z]+ [a-z]{2,}|[，。]")
    found = []
    for path, tree in trees().items():
        if not path.relative_to(SOURCE).as_posix().startswith(NOT_FOR_USERS):
            excused = set(_excused(tree))
            strings = (
                node for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in excused
            )
            found += [f"{path.name}: {node.value!r}" for node in strings if sentence.search(str(node.value))]
    assert found == []


def test_chinese_messages_hold_no_english():
    # Dice notation, file types and the terminal's own directives are the same in any language.
    same_everywhere = re.compile(
        r"\{\w+\}|[0-9]*d[0-9%F]\w*|:(as|in|dice|press|pick|lang)\b|Eightup|Discord|\b[A-Z]+\b"
    )
    english = {
        key: words
        for key, forms in forms_by_key("zh-CN").items()
        if (words := re.findall("[A-Za-z]{3,}", same_everywhere.sub("", forms[0])))
    }
    assert english == {}


def test_the_header_chooses_the_plural():
    worded = [catalogue("en").template("time.days", count) for count in (0, 1, 2, 1.5)]
    assert [each.endswith("days") for each in worded] == [True, False, True, True]
