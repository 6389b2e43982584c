"""A sheet's first screen, and pasting back what a sheet shows."""

import pytest

from bot.cogs.markdown import to_markdown
from bot.text.markup import plain

SHEETS = {
    "d10": ["/sheet sample d10"],
    "d10, played": [
        "/sheet sample d10",
        "/sheet set lethal 2, bashing 1, willpower 3/5, gold 15, counter lamp oil 3/6, STR 3+1, speed 20",
        '/sheet set virtue Hope, note "A spy, STR 9", note "Skills", side-plots 4',
        '/sheet set trait Serum = DEX+1, Athletics+1, armor 2, "glows: green"',
        "/sheet set trait Rage off = STR+2",
        "/sheet set item potion x2 = use heal 3",
        "/sheet set item 9mm_rounds x30",
        "/sheet set weapon axe = Blade(Longswords) 2L, 9again, pierce 1",
        "/effect add burning points:2",
        "/effect add blessed does:STR+1 rounds:3",
    ],
    "d10, stated": [
        "/sheet new Ox stats:STR 7, DEX 2, STA 6, PER 2, COM 1, size 8, health 30, defense 6, initiative 9"
    ],
    "d10, built": ["/sheet build d10", ":pick Doctor", ":press Name and save", "/fill Kit"],
    "soterion": ["/sheet sample soterion"],
    "soterion, played": [
        "/sheet sample soterion",
        "/sheet set hp 20/28, nonlethal 2, gold 3, trait Belt = Strength+2, ar 5, Sneak+2",
    ],
}


async def whole_sheet(seat):
    seen = await seat.do("/sheet show")
    if {"Whole sheet", "完整角色卡"} & {*seen.buttons}:
        await seat.do(":press Whole sheet")
    return seat.reply.message.lines


async def pasted(seat, command, text):
    await seat.do(command)
    return await seat.session.fill([text])


@pytest.mark.parametrize("copied", [plain, to_markdown])
@pytest.mark.parametrize("language", ["en", "zh-CN"])
@pytest.mark.parametrize("sheet", SHEETS)
async def test_a_copy_changes_nothing_on_its_sheet_and_makes_a_twin(seat, sheet, language, copied):
    await seat.do(*SHEETS[sheet], f":lang {language}")
    lines, before = await whole_sheet(seat), (await seat.do("/sheet export")).result
    text = "\n".join(map(copied, lines))
    assert (await pasted(seat, "/sheet set", text)).ok
    assert (await seat.do("/sheet export")).result == before
    await seat.do(":as Bob", f":lang {language}")
    reply = await pasted(seat, "/sheet new Twin", text)
    assert reply.ok, reply.message.lines
    assert (await whole_sheet(seat))[1:] == lines[1:]


async def test_a_changed_copy_changes_the_base_and_what_follows_from_it(seat):
    await seat.do("/sheet sample d10", "/sheet set trait Serum = DEX+1")
    text = "\n".join(map(plain, await whole_sheet(seat)))
    assert (await pasted(seat, "/sheet set", text.replace("DEX 5 ·", "DEX 3 ·"))).ok
    assert (await seat.do("/sheet show")).result["speed"] == 11
    assert "DEX 2," in (await seat.do("/sheet export")).result["sheet"]


async def test_a_first_screen_or_another_games_sheet_is_refused(seat):
    first = await seat.do(*SHEETS["d10, played"], "/sheet show")
    whole = "\n".join(map(plain, await whole_sheet(seat)))
    assert "first screen" in (await pasted(seat, "/sheet new Twin", first.text)).message.lines[0]
    assert not (await pasted(seat, "/sheet new Twin game:soterion", whole)).ok


@pytest.mark.parametrize("sheet", SHEETS)
async def test_a_sheet_opens_on_one_screen_with_health_and_weapons(seat, sheet):
    await seat.do(*SHEETS[sheet], *(f"/sheet set counter tin{letter} 5" for letter in "abcdef"))
    seen = await seat.do("/sheet show")
    assert len(seat.reply.message.lines) <= 19
    assert len(seat.reply.message.controls) <= 5
    assert "🟩" in seen.text or "🟨" in seen.text
    assert all(f"{weapon}: " in seen.text for weapon in seen.result["weapons"][:2])


async def test_nothing_is_said_twice_or_where_it_does_not_apply(seat):
    await seat.do(*SHEETS["d10, played"])
    assert "\n".join(await whole_sheet(seat)).count("burning") == 1
    assert "flight" not in (await seat.do("/sheet sample soterion")).text
    assert "Breath" not in (await seat.do("/npc new Orc game:d10 stats:STR 3, STA 3")).text


@pytest.mark.parametrize("effect", ["cursed", "cursed rounds:2", "cursed does:Strength-1"])
async def test_a_copy_with_no_title_keeps_its_game_and_its_effects(seat, effect):
    await seat.do("/sheet new Kit game:soterion stats:Strength 9, hp 9, Swim 2", f"/effect add {effect}")
    lines = (await whole_sheet(seat))[1:]
    assert (await pasted(seat, "/sheet new Twin", "\n".join(map(plain, lines)))).ok
    assert (await whole_sheet(seat))[1:] == lines


@pytest.mark.parametrize(("added", "is_saved"), [("owes Mei a favour", True), ("Swim 2 3 4", False)])
async def test_a_line_added_to_a_copy_is_kept_or_asked_about(seat, added, is_saved):
    await seat.do("/sheet new Kit game:soterion stats:Strength 9, hp 9")
    text = "\n".join([*map(plain, await whole_sheet(seat)), added])
    assert (await pasted(seat, "/sheet new Twin", text)).ok == is_saved
    assert (added in (await seat.do("/sheet export")).result["sheet"]) == is_saved
