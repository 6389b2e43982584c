"""`.env`, as people really save it."""

from pathlib import Path

import pytest

from bot import settings
from bot.store.failures import HostingProblem

PLAIN = "DISCORD_TOKEN=a.b-c_d\nEIGHTUP_DB=données/game night.db\n"
EXAMPLE = Path(__file__).parents[2] / ".env.example"


def load():
    return settings.token(), settings.database()


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "EIGHTUP_DB", "HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        "\ufeff" + PLAIN,
        PLAIN.rstrip(),
        PLAIN.replace("=", " = ").replace("\n", " \t\n"),
        PLAIN.replace("=", '="').replace("\n", '"\n'),
        PLAIN.replace("=", "='").replace("\n", "' # mine\n"),
        "DISCORD_TOKEN=\n\nexport " + PLAIN,
    ],
)
def test_every_usual_form_is_read_alike(env_file, text):
    env_file.write_bytes(text.encode())
    assert load() == ("a.b-c_d", Path("données/game night.db"))


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_refused_with_the_fix(env_file, encoding):
    env_file.write_bytes(PLAIN.encode(encoding))
    with pytest.raises(HostingProblem, match="save it as UTF-8"):
        load()


@pytest.mark.parametrize("line", ["EIGHTUP_DB: my.db", 'EIGHTUP_DB="my.db', "EIGHTUP_DB my.db"])
def test_a_line_that_cant_be_read_is_named_rather_than_skipped(env_file, line):
    env_file.write_text(f"DISCORD_TOKEN=a.b-c_d\n\n{line}\n")
    with pytest.raises(HostingProblem, match="the EIGHTUP_DB line"):
        load()


def test_the_environment_wins(env_file, monkeypatch):
    env_file.write_bytes(PLAIN.encode())
    monkeypatch.setenv("DISCORD_TOKEN", "from.the.environment")
    assert settings.token() == "from.the.environment"


def test_the_example_file_sets_nothing(env_file):
    without = load()
    env_file.write_bytes(EXAMPLE.read_bytes())
    assert load() == without
    assert settings.proxy() is None


@pytest.mark.parametrize(
    ("text", "proxy"),
    [
        ("HTTPS_PROXY=http://127.0.0.1:7890", "http://127.0.0.1:7890"),
        ("https_proxy=127.0.0.1:7890", "http://127.0.0.1:7890"),
        ("HTTPS_PROXY=127.0.0.1:7890\nNO_PROXY=localhost", "http://127.0.0.1:7890"),
        ("HTTPS_PROXY=socks5://127.0.0.1:7890\nNO_PROXY=localhost, discord.com", None),
        ("HTTPS_PROXY=127.0.0.1:7890\nno_proxy=*", None),
    ],
)
def test_the_proxy_is_read_as_other_programs_read_it(env_file, text, proxy):
    env_file.write_text(text)
    assert settings.proxy() == proxy


@pytest.mark.parametrize("address", ["socks5://ann:sesame@127.0.0.1:1080", "http://", "127.0.0.1:port"])
def test_a_proxy_that_cant_be_used_is_refused_without_its_password(env_file, address):
    env_file.write_text(f"HTTPS_PROXY={address}")
    with pytest.raises(HostingProblem, match="must be an HTTP proxy") as refused:
        settings.proxy()
    assert "sesame" not in str(refused.value)
