"""Settings, from the environment or else a .env file in the current folder.

Each is looked up when it is needed, so a command that is told all it needs never opens .env.
"""

import io
import os
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from dotenv import dotenv_values
from dotenv.parser import parse_stream

from bot.store.failures import HostingProblem


def token() -> str | None:
    return _setting("DISCORD_TOKEN") or None


def database() -> Path:
    return Path(_setting("EIGHTUP_DB") or _data_folder() / "eightup.db").expanduser()


def proxy() -> str | None:
    """The proxy to reach Discord through, from the settings that most programs read."""
    address = _setting("HTTPS_PROXY") or _setting("https_proxy")
    exempt = (_setting("NO_PROXY") or _setting("no_proxy")).split(",")
    if not address or any(host.strip() in ("*", "discord.com", ".discord.com") for host in exempt):
        return None
    if "://" not in address:
        address = f"http://{address}"
    if not _is_web_address(address):
        # The address may hold a password, so it isn't repeated.
        raise HostingProblem(
            "HTTPS_PROXY must be an HTTP proxy, such as http://127.0.0.1:7890; SOCKS isn't supported. "
            "To reach Discord without it, set NO_PROXY=discord.com."
        )
    return address


def _is_web_address(address: str) -> bool:
    try:
        parts = urlsplit(address)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def terminal_database() -> Path:
    return _data_folder() / "terminal.db"


def terminal_history() -> Path:
    return _data_folder() / "history"


def _data_folder() -> Path:
    return platformdirs.user_data_path("eightup", appauthor=False)


def _setting(name: str) -> str:
    return os.environ.get(name, "").strip() or _from_dotenv(name)


def _from_dotenv(name: str) -> str:
    path = Path(".env")
    try:
        text = path.read_text(encoding="utf-8-sig") if path.is_file() else ""
    except (OSError, UnicodeDecodeError) as error:
        raise HostingProblem(
            f"Can't read .env to look for {name}. Make it and its folder readable, and save it as UTF-8 text."
        ) from error
    # dotenv would skip such a line, and a skipped EIGHTUP_DB looks like a database that has lost everything.
    if any(line.error and name in line.original.string for line in parse_stream(io.StringIO(text))):
        raise HostingProblem(f"Can't read the {name} line of .env. Write it as {name}=value.")
    return (dotenv_values(stream=io.StringIO(text)).get(name) or "").strip()
