"""/privacy export: everything that is stored under a user's name, as JSON."""

from collections.abc import Iterator

import msgspec

from bot.engine import permissions
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Headline, Line, Result
from bot.engine.replies.messages import File
from bot.engine.request import Place
from bot.features.history.exports import newest_that_fit
from bot.features.history.rows import row, time_of
from bot.model.character import Character
from bot.store.journal import Archive, Entry
from bot.store.records import record_of
from bot.text import Text, word
from bot.text.markup import plain

_FRAME = b'{"user": %b,\n"documents": %b,\n"runs": %b,\n"commands": [\n%b]}\n'


class Export(Action, command="privacy export", audience="caller"):
    def run(self, ctx: Context) -> Blocks:
        archive = ctx.store.journal.archive
        runs = msgspec.json.encode([*_runs(ctx, ctx.slow(archive.run_by, ctx.user))])
        file, commands = _file(ctx, archive, runs)
        yield Headline(Text("privacy.exported"))
        yield Line(Text("privacy.holds", count=commands))
        yield file
        yield Result({"rows": commands})


def _runs(ctx: Context, given: list[tuple[str, str]]) -> Iterator[dict[str, str]]:
    """The NPCs that they run, by name alone, since the sheets are a GM's."""
    for server, key in given:
        who = ctx.store.documents(server).get(Character, key)
        if who and who.fight and permissions.runs(ctx.at(Place(server, who.fight)), who):
            yield {"server": server, "channel": who.fight, "name": plain(who.name)}


def _file(ctx: Context, archive: Archive, runs: bytes) -> tuple[File, int]:
    """The file, and how many commands it lists."""
    user, room, language = ctx.user, ctx.request.file_limit, ctx.language
    whose = msgspec.json.encode(user)
    documents = msgspec.json.encode(
        [
            {"server": server, "kind": kind, "data": _as_data(body)}
            for server, kind, body in ctx.slow.each(archive.documents_of(user))
        ]
    )
    newest_first = (
        msgspec.json.encode(_command(entry, language)) for entry in ctx.slow.each(archive.entries_by(user))
    )
    commands = newest_that_fit(newest_first, room - len(_FRAME) - len(whose) - len(documents) - len(runs))
    return File("eightup-data.json", _FRAME % (whose, documents, runs, b",\n".join(commands))), len(commands)


def _as_data(body: bytes) -> object:
    """A damaged document is still theirs, and is given as text."""
    try:
        data = msgspec.json.decode(body)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return body.decode(errors="replace")
    if isinstance(data, dict):
        # These point at other combatants, who may be hidden.
        data.pop("last_attack", None)
        for effect in data.get("effects", ()):
            effect.pop("ends", None)
    return data


def _command(entry: Entry, language: str) -> dict[str, str]:
    pressed = record_of(entry).pressed
    command = {
        "time": time_of(entry),
        "server": entry.server,
        "channel": entry.channel,
        "name": entry.user_name,
        "command": f"[{word(pressed, language)}]" if pressed else f"/{entry.command}",
    }
    if seen := row(entry, entry.user, language):
        command |= {"result": seen.result, "label": seen.label, "working": seen.working, "dice": seen.dice}
    return {name: plain(text) for name, text in command.items()}
