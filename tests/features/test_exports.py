"""Exports, from the command that writes them to the one that reads them back."""

import json

import pytest
from msgspec.structs import replace

from bot import limits
from bot.app import APP
from bot.games.soterion.rules.book import BOOK
from bot.model.character import Character
from bot.text.markup import clean, plain


async def imported(seat, tmp_path, text):
    path = tmp_path / "bestiary.txt"
    path.write_text(text, encoding="utf-8")
    return await seat.do(f"/npc import file:{path}")


async def parts(seat, command):
    seen = [await seat.do(command)]
    while "Next part" in seen[-1].buttons:
        seen.append(await seat.do(":press Next part"))
    return [each.file["text"] for each in seen]


@pytest.mark.parametrize("language", ["en", "zh-CN"])
async def test_a_bestiary_comes_back_with_its_encounters(seat, tmp_path, language):
    await seat.do(
        f":lang {language}",
        '/npc new name:The "Ox" game:d10 stats:STR 4, counter İx 2 unique:true',
        "/npc new name:强盗（头目） game:soterion stats:hp 9; weapon 3 = Axe dmg 1d4",
        "/npc new name:A：B game:d10 stats:STA 2",
        '/npc encounter name:a = "b" c text:The "Ox"; A：B x2',
    )
    exported = (await seat.do("/npc export")).file["text"]
    await seat.do(":in away/main")
    assert {*(await imported(seat, tmp_path, exported)).result["entries"]} == {
        'The "Ox"',
        "强盗（头目）",
        "A：B",
    }
    assert (await seat.do("/npc export")).file["text"] == exported
    assert "; A：B x2" in exported


async def test_an_export_names_its_game(seat):
    await seat.do(":lang zh-CN", "/sheet new Lee game:soterion stats:Brawling 3, armor 2")
    exported = (await seat.do("/sheet export")).result["sheet"].replace("\n", " ")
    await seat.do(":lang en", ":in away/main", "/sheet new Mei game:d10 stats:STR 3")
    assert "is for soterion" in await seat.refused(f"/sheet set {exported}")
    assert "Soterion" in (await seat.do(f"/sheet new Twin stats:{exported}")).text


async def test_a_fixed_state_keeps_its_rules_in_chinese(seat):
    await seat.do(":lang zh-CN", "/sheet new Mei game:d10 stats:PER 8", "/effect add blind")
    exported = (await seat.do("/sheet export")).result["sheet"].replace("\n", " ")
    await seat.do(f"/sheet new Twin stats:{exported}")
    assert (await seat.do("/sheet show")).result["effects"] == ["blind"]


async def test_an_export_from_a_fight_keeps_temporary_health_and_the_rounds_left(seat):
    await seat.do("/fight start d10", "/npc new Ox game:d10 stats:STA 3, temp-health 4 unique:true")
    await seat.do("/fight add Ox init:5", "/fight next", "/effect add ward rounds:3 who:Ox", "/fight next")
    exported = (await seat.do("/npc export")).file["text"]
    assert "temp-health 4" in exported
    assert 'effect "ward" rounds 2' in exported


async def test_the_form_of_earlier_exports_still_imports(seat, tmp_path):
    earlier = (
        '遭遇: "夜袭" = Imp x2, Lee;\n\n姓名: "Imp";\n游戏: d10; 唯一;\n力量 2;\n计数器 torches 3/5;\n效果 "目盲";\n\n'
        'Name: "Lee";\nGame: soterion;\nhp 9;\nweapon axe = Axe dmg 1d4;\nnote "Owes \\"Kit\\"";\n'
    )
    await imported(seat, tmp_path, earlier)
    assert (await seat.do("/npc export")).file["text"] == (
        'Encounter "夜袭" = "Imp x2, Lee";\n\n'
        'Name: "Imp";\nGame = d10; unique;\nSTR 2;\ncounter "torches" 3/5;\neffect "blind";\n\n'
        'Name: "Lee";\nGame = soterion;\nhp 9, size medium;\nweapon axe = Axe dmg 1d4;\nnote "Owes \\"Kit\\"";\n'
    )


async def test_a_large_bestiary_comes_in_parts_that_each_import(seat, tmp_path, monkeypatch):
    await imported(seat, tmp_path, "".join(f"Name: Imp{n}\nSTR {n}\n{'tale ' * 20}\n" for n in range(9)))
    await seat.do("/npc encounter name:Pit text:Imp1, Imp8")
    (whole,) = await parts(seat, "/npc export")
    monkeypatch.setattr(limits, "BESTIARY_PART_BYTES", 500)
    files = await parts(seat, "/npc export")
    assert len(files) > 2
    assert all(len(each.encode()) <= 500 for each in files)
    await seat.do(":in away/main")
    for each in files:
        await imported(seat, tmp_path, each)
    assert "\n".join(await parts(seat, "/npc export")) == whole


def test_the_largest_entry_fits_a_part_and_reads_back():
    game, kind = APP.games["soterion"], min(BOOK.skills_with_kinds)
    skills = {f"{kind} ({chr(0xAC00 + n) * limits.NAME_LENGTH})": 999 for n in range(200)}
    who = replace(
        game.character(key="k", name="Lee"),
        skills=skills,
        former_skills=frozenset(skills),
        failed_lessons=skills,
        notes="\n".join("😀" * (limits.NOTES_LENGTH // 2)),
    )
    exported = plain(game.sheets.export(who, "zh-CN"))
    assert limits.SHEET_FILE_BYTES < len(exported.encode()) < limits.BESTIARY_PART_BYTES
    assert game.sheets.reader(game.character(key="k", name="Lee")).read(clean(exported)).character == who


async def test_a_privacy_export_past_the_file_limit_comes_in_parts(seat, monkeypatch):
    await seat.do(*(f"/npc new Imp{n} game:d10 stats:STR {n}" for n in range(9)))
    (whole,) = map(json.loads, await parts(seat, "/privacy export"))
    handle = seat.table.handle
    monkeypatch.setattr(seat.table, "handle", lambda request: handle(replace(request, file_limit=900)))
    files = await parts(seat, "/privacy export")
    assert len(files) > 2
    assert all(len(each.encode()) <= 900 for each in files)
    held = [*map(json.loads, files)]
    assert [document for each in held for document in each["documents"]] == whole["documents"]
    commands = [command["command"] for each in held for command in each["commands"]]
    assert commands.count("/npc new") == 9


@pytest.mark.parametrize("language", ["en-US", "zh-CN"])
@pytest.mark.parametrize("held", ["Climbing", "Athletics (Climbing)", "隐藏 (隐藏)", "弓箭 (弓箭)"])
async def test_a_specialty_with_no_rank_comes_back_with_none(seat, language, held):
    await seat.do(f":lang {language}", f"/sheet new Mei game:d10 stats:STR 3, ask-for-skills, {held}")
    await seat.do("/sheet export")
    text = seat.reply.message.file.content.decode()
    await seat.do("/sheet delete Mei", f"/sheet new Mei stats:{text}", f"/sheet set {text}")
    (who,) = seat.table.database.reader.documents(seat.session.place.server).starting(Character, "")
    assert (who.ratings, len(who.specialties)) == ({"STR": 3}, 1)
