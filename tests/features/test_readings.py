"""Each reading that a refusal offers is a button that does it, in every command that reads a roll."""

import pytest

TABLE = (
    "/gm claim",
    "/sheet new Mei game:d10 stats:STR 3, DEX 4, STA 2, INT 2, RES 2, PRE 2, MAN 2, PER 2, COM 2, Athletics 3, Stealth 2, Blade 2",
    "/sheet new Lee game:soterion stats:hp 400, Health 12, Spot 3, Axe 4",
    "/sheet new Orc game:soterion stats:hp 400, Spot 1",
    "/sheet new Imp game:d10 stats:health 400, DEX 1, PER 1",
)
PLAIN = ["2d20 d1", "+d20", "1d20+4, 1d8", "6 3d6", "4d6r2", "d66", "2d20h1", "d20 目標值15+2", "2d6 and 1d8"]
CASES = [
    *(
        (command, typed)
        for command in ("/roll", "/soterion", "/odds", "/ask", "/macro save mine text:")
        for typed in PLAIN
    ),
    *((command, "1d20 blind") for command in ("/roll", "/soterion", "/ask")),
    ("/roll who:Mei expression:", "stealth"),
    ("/roll who:Mei expression:", "2x DEX+Athletics dc4 over the fence; d6"),
    ("/roll who:Mei expression:", ".rh 8a10"),
    ("/soterion who:Lee expression:", "spot 3 15"),
    ("/soterion who:Lee expression:", "spto average # door"),
    ("/soterion who:Lee expression:", "spot vs Orc"),
    ("/soterion who:Lee expression:", "spot vs Orc spto"),
    ("/odds who:Lee expression:", "spot tn15+2"),
    ("/attack Orc who:Lee with:", "axe behnd"),
    ("/attack Orc who:Lee with:", "axe 4 2d6"),
    ("/attack Imp who:Mei with:", "STR+Blade(Longswords) wepon 2"),
    ("/damage Lee amount:", "2d6r1"),
    ("/heal Lee amount:", "3d6e5"),
    ("/rest who:Lee duration:", "8"),
]


@pytest.mark.parametrize(("command", "typed"), CASES)
async def test_each_reading_works_as_a_button(seat, command, typed):
    await seat.do(*TABLE)
    line = f"{command} {typed}"
    offered = await seat.send(line)
    assert not offered.ok
    assert offered.buttons
    for label in offered.buttons:
        await seat.refused(line)
        await seat.do(f":press {label}")


@pytest.mark.parametrize(
    ("game", "figures", "slip", "reading"),
    [
        ("d10", "DEX 1, PER 1", "flat-foted", "Blade(Longswords) weapon 2, flat-footed"),
        ("soterion", "Defense 3, ar 1, Agility 10", "behnd", "Short Blade dmg 1d8+1, behind"),
    ],
)
async def test_a_slip_in_the_attack_box_is_mended_and_ends_the_turn(seat, game, figures, slip, reading):
    await seat.do(":as gm", f"/fight start {game}", f"/fight add Orc init:1 hp:500 stats:{figures}")
    await seat.do(":as Ann", f"/sheet sample {game}", "/fight join init:30", ":as gm", "/fight next")
    box = await seat.do(":as Ann", ":press Attack")
    skipped = "|" * box.form.index("A bonus, and why")
    assert reading in (await seat.send(f"/fill {skipped} {slip}")).buttons
    assert "Orc's turn" in (await seat.do(f":press {reading}")).text
