"""The `eightup` program: settings and wiring."""

import argparse
import asyncio
import sys
from pathlib import Path

from bot import settings
from bot.store import files
from bot.store.failures import HostingProblem

# sysexits.h's EX_CONFIG. The systemd unit doesn't restart on it, since only the host can mend it.
_NEEDS_THE_HOST = 78
_INTERRUPTED = 130
_HOW_TO_GET_ON_DISCORD = (
    "put your bot's token in .env as DISCORD_TOKEN. docs/hosting.md shows where to find it."
)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="eightup",
        description="A dice bot for Infinite Horror and Bridge Worlds: Soterion. "
        "With no command it serves if DISCORD_TOKEN is set, and otherwise plays.",
    )
    parser.set_defaults(db=None, json=False)
    commands = parser.add_subparsers(dest="command")
    serve = commands.add_parser("serve", help="run the Discord bot")
    play = commands.add_parser("play", help="play at the terminal, with no token")
    play.add_argument("--json", action="store_true", help="print one line of JSON for each command")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("destination", type=Path, nargs="?", help="by default, backups/ beside the database")
    restore = commands.add_parser("restore", help="put a backup in the database's place; stop the bot first")
    restore.add_argument("backup", type=Path)
    for command in (serve, play, backup, restore):
        command.add_argument("--db", type=Path, metavar="PATH", help="the database to use")
    return parser.parse_args()


def _run(arguments: argparse.Namespace) -> None:
    # Each interface is imported on use, so that neither pays for the other's libraries.
    command = arguments.command
    if command is None:
        command = "serve" if settings.token() else "play"
    match command:
        case "serve":
            token = settings.token()
            if not token:
                raise HostingProblem(f"There is no Discord token: {_HOW_TO_GET_ON_DISCORD}")
            from bot.cogs.service import serve

            asyncio.run(serve(token, arguments.db or settings.database(), settings.proxy()))
        case "play":
            from bot.terminal.play import play

            if arguments.command is None:
                print(f"This is the terminal table. To get on Discord, {_HOW_TO_GET_ON_DISCORD}")
            path = arguments.db or settings.terminal_database()
            asyncio.run(
                play(path, settings.terminal_history(), as_json=arguments.json, with_samples=not arguments.db)
            )
        case "backup":
            database = arguments.db or settings.database()
            print(f"Backed up to {files.back_up(database, arguments.destination)}")
        case "restore":
            database = arguments.db or settings.database()
            replaced = files.restore(arguments.backup, database)
            kept = f" What it replaced is kept for 30 days as {replaced}" if replaced else ""
            print(f"Restored {database}.{kept}")


def main() -> None:
    try:
        _run(_arguments())
    except HostingProblem as problem:
        print(problem, file=sys.stderr)
        sys.exit(_NEEDS_THE_HOST)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


if __name__ == "__main__":
    main()
