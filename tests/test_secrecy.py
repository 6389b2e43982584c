"""Features and games get only what their reader may know, so they have no use for the engine's raw secrets."""

import ast
from pathlib import Path

import pytest

BOT = Path(__file__).parent.parent / "bot"

HIDE_AND_REVEAL = {
    "features/fights/hidden_npcs.py",
    "features/fights/commands/stealth.py",
    "features/fights/commands/add.py",
    "features/fights/commands/parameters.py",
}
UPKEEP = {
    "features/fights/hidden_npcs.py",
    "features/fights/rounds.py",
    "features/fights/seats.py",
    "features/privacy/erasure.py",
    "games/d10/scenes/gene_lock.py",
}
"""A round passing, a fight ending and a user being erased all befall the hidden too."""

ALLOWED = {
    "hidden": {*HIDE_AND_REVEAL, "features/fights/rounds.py"},
    "is_hidden": {"features/fights/hidden_npcs.py", "features/fights/grapple.py", "features/panel/steps.py"},
    "everyone": UPKEEP,
    "fight.turns": UPKEEP,
    "hidden_turns": set(),
    "secret_for": set(),
    "record.audience": set(),
    "record.details": set(),
    "record.gms": set(),
    "record.secret": set(),
    "seen_by": set(),
    "entry.dice": set(),
}
"""Each name that gives a secret unfiltered, and the only files outside the engine that may use it."""

_ALSO_CALLED = {"running_fight": "fight", "fight_of": "fight", "record_of": "record"}


def _last_name(node):
    node = node.func if isinstance(node, ast.Call) else node
    name = getattr(node, "attr", getattr(node, "id", ""))
    return _ALSO_CALLED.get(name, name)


def names_used(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute):
            yield from (node.attr, f"{_last_name(node.value)}.{node.attr}")
        elif isinstance(node, ast.ImportFrom):
            yield from (alias.name for alias in node.names)


def test_only_the_engine_and_the_commands_that_hide_handle_secrets():
    uses = {
        (name, path.relative_to(BOT).as_posix())
        for package in ("features", "games")
        for path in (BOT / package).rglob("*.py")
        for name in ALLOWED.keys() & names_used(path.read_text(encoding="utf-8"))
    }
    assert {(name, path) for name, path in uses if path not in ALLOWED[name]} == set()


@pytest.mark.parametrize(
    "source",
    [
        "turn.hidden",
        "ctx.running_fight().turns",
        "record_of(entry).details",
        "sight.everyone(ctx)",
        "from bot.engine.permissions import is_hidden",
    ],
)
def test_a_use_is_noticed(source):
    assert ALLOWED.keys() & names_used(source)
