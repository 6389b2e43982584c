"""A sheet's text is read into changes, which history can make again without the text."""

import pytest
from msgspec.structs import replace

from bot.app import APP
from bot.model import changes
from bot.sheet_text.draft import Drafter
from bot.sheet_text.lines import LineReader
from bot.text import LANGUAGES, Text, word


def reading(who, text):
    return APP.games[who.game].sheets.reader(who).read(text)


def sheet(game, text, name="Mei"):
    read = reading(APP.games[game].character(key=name, name=name), text)
    assert read.refusal is None
    return read.character


def replayed(read, who):
    for change in changes.from_json(changes.as_json(read.changes)):
        who = change.apply(who)
    return who


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", APP.games)
def test_the_character_is_its_stored_changes_applied(game, language):
    blank = APP.games[game].character(key="k", name="Mei")
    read = reading(
        blank, word(Text(f"sheet.sample.{game}.stats"), language) + "\ngold 3/9\nOwes Kit a favour"
    )
    assert read.refusal is None
    assert replayed(read, blank) == read.character != blank


@pytest.mark.parametrize(
    ("game", "before", "text", "otherwise", "expected"),
    [
        ("d10", "STR 2, DEX 4", "DEX 4", "STR 2", "STR 2, DEX 4"),
        ("d10", "gold 20", "gold+5", "gold 1", "gold 6"),
        ("d10", "STR 2, Brawl 1", "STR+1, Brawl+2", "STR 5, Brawl 3", "STR 6, Brawl 5"),
        ("d10", "STA 5", "health+2", "STA 1", "STA 1, health 8"),
        ("d10", "armor 2/4", "armor+1", "armor 5/7", "armor 6/8"),
        ("d10", "Athletics 1 (Running)", "Athletics 2 (Jumping)", "Athletics 1", "Athletics 2 (Jumping)"),
        ("d10", "RES 1, COM 1", "counter psi RES+COM", "RES 3, COM 4", "RES 3, COM 4, counter psi 7/RES+COM"),
        ("d10", 'STR 1; note "old"', 'note "old"; note "new"', "STR 1", 'STR 1; note "old"; note "new"'),
        ("soterion", "hp 9, Axe 2", "hp+1, Axe+1", "hp 20, Axe 7", "hp 21, Axe 8"),
        ("soterion", "Strength 9 (+1)", "Strength 9", "Strength 4 (-2)", "Strength 9 (-2)"),
    ],
)
def test_changes_hold_what_was_read(game, before, text, otherwise, expected):
    assert replayed(reading(sheet(game, before), text), sheet(game, otherwise)) == sheet(game, expected)


@pytest.mark.parametrize(
    "text",
    [
        "STR+1, gold+5, Athletics 2 (Jumping); weapon axe = Blade(Longswords) weapon 2\nA long story",
        "health 4/9, counter psi RES+COM rest, notes = none",
        "STR - 1",
        "gold-2",
        "Orc the Bold; DEX 1",
    ],
)
def test_a_text_for_many_means_what_it_means_for_each(text):
    crowd = [
        sheet("d10", "STR 0, RES 2, gold 3, Athletics 1 (Running)", "Imp"),
        sheet("d10", 'STR 0, COM 4, gold 4, lethal 5; note "A long story"', "Orc"),
        sheet("d10", "STR 5, gold 1", "Elf"),
    ]

    def outcome(read):
        opened = [(line.span, line.sentences, line.fixes) for line in read.open_lines]
        return vars(read) | {"refusal": read.refusal and read.refusal.sentences, "open_lines": opened}

    together = APP.games["d10"].sheets.reader.read_each(crowd, text)
    assert [*map(outcome, together)] == [outcome(reading(who, text)) for who in crowd]


def test_a_text_for_many_is_read_once(monkeypatch):
    orc = sheet("d10", "STR 1, gold 3")
    crowd = [replace(orc, key=str(n), name=f"Orc {n}", ratings={"STR": n}) for n in range(99)]
    times, read = [], Drafter.read
    monkeypatch.setattr(Drafter, "read", lambda *given: times.append(read(*given)))
    readings = APP.games["d10"].sheets.reader.read_each(crowd, "STR+1, DEX 2, gold+5\nBorn in a storm")
    assert [each.character.rating("STR") for each in readings] == [*range(1, 100)]
    assert len(times) == 1


@pytest.mark.parametrize(
    ("before", "text", "expected"),
    [
        *(("gold 20", text, "gold 40") for text in ("gold*2", "gold * 2", "金币×2", "gold*=2", "* gold*2")),
        *(("gold 20", text, "gold 2") for text in ("*gold* 2", "**gold**2", "gold: *2*", "gold **2**")),
        ("gold 20, xp 3", "gold*2, xp*3", "gold 40, xp 9"),
        ("gold 20/30", "gold*2", "gold 30/30"),
        ("gold 20", "gold-=5", "gold 15"),
        ("gold 20", "arrows×20", "gold 20, arrows 20"),
        ("STR 3, armor 2/4", "STR*2, armor*2", "STR 6, armor 4/8"),
        ("STR 3", "Health ●●●●● . ●●○○○", "STR 3, health 7"),
        ("STR 1", "STR ●●● • DEX ●●", "STR 3, DEX 2"),
        ("STR 1", "STR 3 ●●●○○ • DEX 2", "STR 3, DEX 2"),
        ("STA 3, bashing 2, lethal 6", "health 7", "STA 3, health 7, bashing 1, lethal 6"),
    ],
)
def test_marks_are_done_as_meant(before, text, expected):
    read = reading(sheet("d10", before), text)
    assert (read.refusal, read.character) == (None, sheet("d10", expected))


@pytest.mark.parametrize(
    "text",
    ["gold*1.5", "gold 20*2", "gold/2", "DEX*2", "STR 3 ●●●●", "health ●●●●● | ●●○○○", "health ●●● / ●●●●●"],
)
def test_marks_that_mean_nothing_certain_are_refused(text):
    assert reading(sheet("d10", "STR 3, gold 20"), text).refusal


async def test_a_name_that_changes_nothing_is_remarked_on(seat):
    await seat.do("/sheet new Mei game:d10 stats:STR 3")
    assert "keeps their own name" in (await seat.do("/sheet set Name: Kit; STR 4")).text


async def test_wounds_fit_their_boxes_and_the_fall_is_told(seat):
    await seat.do("/sheet new Mei game:d10 stats:STA 3", "/damage Mei amount:6L")
    seen = await seat.do("/sheet set health 4")
    assert "Mei falls: 0/4 boxes (4L), unconscious" in seen.text
    assert not seen.public


@pytest.mark.parametrize("hidden", [False, True])
async def test_a_fall_by_an_edit_is_told_to_the_fight_unless_they_are_hidden(seat, hidden):
    await seat.do(
        "/fight start soterion", f"/fight add Wolf init:5 hp:9 hidden:{hidden}", "/damage Wolf amount:6"
    )
    seen = await seat.do("/sheet set hp 5 who:Wolf")
    assert "Wolf falls" in seen.text
    assert ("Wolf falls" in seen.public) != hidden
    assert "0/5" not in seen.public


async def test_an_older_undo_keeps_a_later_write_of_the_same_value(seat):
    await seat.do("/npc new Imp game:d10 stats:STR 2", "/npc set DEX 4 who:Imp", ":in home/other")
    await seat.do("/npc set DEX 4 who:Imp", ":in home/main", "/undo")
    assert "DEX 4" in (await seat.do("/npc show Imp")).text


def test_plain_prose_is_kept_without_being_read_word_by_word(monkeypatch):
    pieces, read_piece = [], LineReader._read_piece
    monkeypatch.setattr(LineReader, "_read_piece", lambda *given: pieces.append(read_piece(*given)))
    who = sheet("d10", "STR 3\n" + "a\n" * 990 + "Undead\nportrait none\nDEX 2")
    assert (who.notes, who.rating("DEX")) == ("\n".join("a" * 990), 2)
    assert len(pieces) == 4
