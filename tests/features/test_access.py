"""Every action's rights and audience, against the table in access.txt."""

from pathlib import Path

import pytest

from bot.app import APP
from bot.engine.parameters import characters
from bot.engine.parameters.characters import CharacterName, Scope
from bot.engine.request import Request

LINES = Path(__file__).with_name("access.txt").read_text(encoding="utf-8").splitlines()
ROWS = [[cell.strip() for cell in line.split("|")] for line in LINES if "|" in line]
TABLE = {command: ({*marks.split()}, {*options.split()}) for command, marks, options in ROWS}
SCOPES = {scope: name.lower() for name, scope in vars(characters).items() if isinstance(scope, Scope)}


def marks_of(action):
    marks = {
        "gm": action.gm and not action.claims,
        "claims": action.claims,
        "private": action.audience == "caller",
        "board": action.audience == "board",
        "in-fight": action.in_fight,
        "outlasts": action.outlasts_fight,
        "logged": action.rolls,
        "step": action.follows,
        "tapped": not (action.listed or action.follows),
    }
    return {mark for mark, applies in marks.items() if applies}


def guarded_options(action):
    for option in action.options():
        parameter = option.parameter
        if isinstance(parameter, CharacterName):
            acts = "+acts" if parameter.acts else ""
            yield f"{option.name}:{SCOPES.get(parameter.scope, 'own-list')}{acts}"
        elif parameter.gives_away != "nothing":
            yield f"{option.name}:{parameter.gives_away}"


def test_every_action_is_as_the_table_says():
    declared = {name: (marks_of(each), {*guarded_options(each)}) for name, each in APP.actions.items()}
    assert declared == TABLE


@pytest.mark.parametrize(
    ("marks", "begins", "refusal"),
    [({"gm", "claims"}, "/fight start d10", "Only a GM"), ({"in-fight"}, "/gm claim", "no fight")],
    ids=["a player", "outside a fight"],
)
async def test_a_marked_action_is_refused_before_its_options_are_read(seat, marks, begins, refusal):
    await seat.do(":as Gil", begins, ":as Ann")
    marked = [command for command, (its_marks, _) in TABLE.items() if marks & its_marks]
    for number, command in enumerate(marked):
        request = Request(id=number, person=seat.session.person, place=seat.session.place, command=command)
        reply = await seat.table.handle(request)
        assert (reply.ok, reply.message.private) == (False, True), command
        assert refusal in reply.message.lines[0], command
