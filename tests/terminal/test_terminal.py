import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from bot.terminal.command_line import find_command, split_options
from bot.terminal.prompt import completions, converse
from bot.terminal.screen import Screen
from bot.text import Refusal


@pytest.mark.parametrize(
    ("line", "name", "options"),
    [
        ("/fight add Old Tom count:6 hp: 8", "fight add", {"name": "Old Tom", "count": "6", "hp": "8"}),
        (
            "/Sheet  NEW name:Mei Stats:str: 3; dex: 4",
            "sheet new",
            {"name": "Mei", "stats": "str: 3; dex: 4"},
        ),
        ("/roll 1d6 # note: to self who：Mei", "roll", {"expression": "1d6 # note: to self", "who": "Mei"}),
        ("/undo", "undo", {}),
    ],
)
def test_lines_split_into_options(line, name, options):
    command, text = find_command(line)
    assert (command.command, {key: value.strip() for key, value in split_options(command, text).items()}) == (
        name,
        options,
    )


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("/rol 1d6", "/roll"),
        ("/sheet", "`new`"),
        ("/undo twice", "nothing after it"),
        ("/roll", "<expression>"),
        ("/roll 1d6 who:A who:B", "twice"),
        ("/roll 1d6 secret:yes", "blind"),
        ("/move breath many", "a number"),
        ("/move breath 1 2", "a number"),
        ("/move breath 0", "from 1"),
        ("/maneuver fall nan", "metres"),
        ("/sheet new Mei file:no-such-file.txt", "can't open"),
        ("/fill 3", "No box"),
        (":press Again", "no button"),
    ],
)
async def test_a_line_that_cant_be_read_says_why(seat, line, advice):
    assert advice in await seat.refused(line)


@pytest.mark.parametrize("line", [":as", ":in nowhere", ":dice six", ":dance", "hello"])
async def test_a_bad_directive_gets_no_reply(seat, line):
    with pytest.raises(Refusal):
        await seat.send(line)


async def test_scripted_faces_last_for_one_command(seat):
    await seat.do(":dice 1000000 1000000", "/roll 1d1000000")
    assert (await seat.do("/roll 1d2")).dice in ([1], [2])


@pytest.mark.parametrize(
    ("line", "completed"),
    [
        ("/fight ne", "/fight next "),
        ("/roll climb bri", "climb brick-wall"),
        ("/roll 7 se", "secret:"),
        ("/roll 7 secret:b", "blind"),
    ],
)
def test_completion(seat, line, completed):
    assert completed in [each.text for each in completions(seat.session, line)]


async def test_the_prompt_asks_a_box_field_by_field_and_keeps_history(seat, tmp_path, capsys):
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("STR\r:press Fill in\r\r3\r\x04")
        await converse(seat.session, Screen(), tmp_path / "history")
    assert "STR 3 = 3 dice" in capsys.readouterr().out
    assert "+:press Fill in" in (tmp_path / "history").read_text()


async def test_an_export_never_overwrites_a_file(seat, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Mei.txt").write_text("mine")
    await seat.do("/sheet sample d10", "/sheet export")
    Screen().show(seat.reply)
    assert (tmp_path / "Mei.txt").read_text() == "mine"
    assert "STR 3 · DEX 4" in (await seat.do("/sheet new Twin file:Mei-2.txt")).text


async def test_public_is_what_the_channel_gets(seat):
    await seat.do("/fight start d10", "/fight add Orc init:5 hp:9")
    assert (await seat.do("/sheet list")).public == ""
    secret = await seat.do("/roll 1d6 # trap secret:gm")
    assert ("secret roll" in secret.public, "trap" in secret.public) == (True, False)
    assert "Orc" in (await seat.do("/fight add Imp init:3 hp:2")).public


async def test_a_whole_label_is_pressed_before_a_newer_one_that_starts_so(seat):
    await seat.do(
        "/gm claim", "/ask 1d6", ":as Ann", "/sheet sample d10", "/party join", ":as you", "/ask 1d8"
    )
    assert (await seat.do(":press Roll", dice=[8])).result == {"total": 8}
    assert (await seat.do(":press Roll f")).form == ["Whom?"]
    assert "no button" in await seat.refused(":press")


async def test_a_sheet_is_shown_with_its_styles_and_menus(seat, monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    await seat.do("/sheet new Mei game:d10 stats:STR 3, gold 5", "/sheet show")
    Screen().show(seat.reply)
    shown = capsys.readouterr().out
    assert "\x1b[1mAttributes\x1b[0m" in shown
    assert "▾ Change a counter" in shown
    assert ":pick gold 5" in seat.complete(":pick go")
    assert ":press Edit" in seat.complete(":press Ed")


async def test_an_export_that_cant_be_saved_says_so(seat, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Mei.txt").symlink_to(tmp_path / "gone" / "Mei.txt")
    await seat.do("/sheet new Mei game:d10 stats:STR 3", "/sheet export")
    Screen().show(seat.reply)
    assert "No such file or directory" in " ".join(capsys.readouterr().out.replace("┆", "").split())


async def test_the_prompt_goes_on_after_a_bad_directive_or_an_interrupt(seat, tmp_path, capsys):
    (tmp_path / "file").touch()
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text(":dance\r1d\x0340+2\r\x04")
        # A history that can't be written is kept in memory.
        await converse(seat.session, Screen(), tmp_path / "file" / "history")
    assert "42" in capsys.readouterr().out


async def test_a_box_takes_no_more_answers_than_it_has_fields(seat):
    await seat.do("/sheet new Mei game:d10 stats:STR 3")
    await seat.refused("/roll INT+PER")
    await seat.do(":press Fill in")
    assert "that is 3 answers" in await seat.refused("/fill 1 | 1 | 1")
