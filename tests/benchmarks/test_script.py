"""The benchmark of every command leaves none out."""

from pathlib import Path

from bot.app import APP
from bot.terminal.command_line import find_command


def test_the_script_has_every_command():
    lines = Path(__file__).with_name("every_command.txt").read_text(encoding="utf-8").splitlines()
    played = {find_command(line)[0].command for line in lines if line.startswith("/")}
    assert {action.command for action in APP.commands} <= played
