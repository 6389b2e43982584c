"""Plays the transcripts in tests/transcripts/.

    === title          starts a case, in an empty database, as the user "gm"
    /roll 7 dc4        a line for the terminal table; so are :as, :in, :dice and :press
    = {"pool": 7}      the last reply's result has these values; an inner {} has to be empty
    ~ words            its text contains this, in any letter case
    !~ words           no part of it does
    @ words            what the whole channel sees of it contains this
    !@ words           the channel doesn't see this
    $ words            its text contains this, and the channel doesn't see it
    ! words            it is a private refusal, containing the words if any are given
    ?                  it may succeed or be refused
    # comment

A command with no "!" or "?" has to succeed, and to throw exactly the faces of a :dice line before it.
"""

import json
import math
from dataclasses import asdict, dataclass, field


@dataclass
class Step:
    line: str
    checks: list = field(default_factory=list)


def cases(text):
    """Each case's title and steps."""
    found = []
    for line in text.splitlines():
        if line.startswith("==="):
            found.append((line[3:].strip(), []))
        elif line.startswith(("/", ":")):
            found[-1][1].append(Step(line))
        elif line and not line.startswith("#"):
            mark, _, value = line.partition(" ")
            assert mark in ("=", "~", "!~", "@", "!@", "$", "!", "?"), f"unknown mark in: {line}"
            found[-1][1][-1].checks += [("~", value), ("!@", value)] if mark == "$" else [(mark, value)]
    return found


def matches(wanted, got):
    if wanted and isinstance(wanted, dict):
        return isinstance(got, dict) and all(
            key in got and matches(each, got[key]) for key, each in wanted.items()
        )
    if isinstance(wanted, list):
        return isinstance(got, list) and len(wanted) == len(got) and all(map(matches, wanted, got))
    if isinstance(wanted, float):
        return isinstance(got, int | float) and math.isclose(wanted, got, abs_tol=1e-9)
    return wanted == got and isinstance(wanted, bool) == isinstance(got, bool)


async def play(seat, steps):
    await seat.send(":as gm")
    dice = None
    for step in steps:
        if step.line.startswith(":dice"):
            dice = [int(face) for face in step.line.split()[1:]]
        if (seen := await seat.send(step.line)) is not None:
            _check(step, seen, dice)
            dice = None


def _check(step, seen, dice):
    context = f"{step.line}\n{seen.text}\n{seen.result}"
    marks = {mark for mark, _ in step.checks}
    if "!" in marks:
        assert (seen.ok, seen.private, seen.dice) == (False, True, []), f"not refused: {context}"
    elif seen.ok or "?" not in marks:
        assert seen.ok, f"refused: {context}"
        assert dice in (None, seen.dice), f"threw {seen.dice}: {context}"
    for mark, value in step.checks:
        if mark == "=":
            assert matches(json.loads(value), seen.result), f"wanted {value}: {context}"
        elif mark in ("!~", "!@"):
            shown = json.dumps(asdict(seen), ensure_ascii=False) if mark == "!~" else seen.public
            assert value.casefold() not in shown.casefold(), f"gave away {value}: {context}"
        elif mark == "@":
            assert value.casefold() in seen.public.casefold(), f"the channel should see {value}: {context}"
        else:
            assert value.casefold() in seen.text.casefold(), f"should say {value}: {context}"
