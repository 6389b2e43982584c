"""[Edit]: a section in a box, and the boxes that add to a sheet."""

import pytest

RICH = {
    "d10": [
        'lethal 2, gold 15, counter lamp oil 3/6, STR 3+1, size 6, virtue Hope, note "A spy, STR 9"',
        'trait Serum = DEX+1, armor 2, "glows"',
        "item rope x2",
    ],
    "soterion": ['hp 20/28, gold 3, note "A spy"', "trait Belt = Strength+2, ar 1", "item rope x2"],
}


async def sample(seat, game="d10", language="en"):
    await seat.do(
        f":lang {language}", f"/sheet sample {game}", *(f"/sheet set {each}" for each in RICH[game])
    )


async def exported(seat):
    return (await seat.do("/sheet export")).result["sheet"]


async def opened(seat, section):
    await seat.do("/sheet show", ":press Edit", f":pick {section}")
    return seat.reply.opens.box.inputs[0].value


async def written(seat, text):
    # At the terminal a blank answer leaves the box as it was.
    return await seat.session.fill([text or "\u200b"])


async def rewritten(seat, section, old, new):
    text = await opened(seat, section)
    assert old in text
    return await written(seat, text.replace(old, new).strip())


@pytest.mark.parametrize("language", ["en", "zh-CN"])
@pytest.mark.parametrize("game", ["d10", "soterion"])
async def test_each_section_is_saved_unchanged_emptied_and_written_back(seat, game, language):
    await sample(seat, game, language)
    whole = await exported(seat)
    sections = next(iter((await seat.do("/sheet show", ":press Edit")).menus.values()))
    assert len(sections) == 8
    for section in sections:
        text = await opened(seat, section)
        assert (await written(seat, text)).ok
        assert await exported(seat) == whole
        await opened(seat, section)
        assert (await written(seat, "")).ok, section
        assert await exported(seat) != whole
        await opened(seat, section)
        assert (await written(seat, text)).ok, section
        assert sorted((await exported(seat)).splitlines()) == sorted(whole.splitlines()), section
        whole = await exported(seat)


@pytest.mark.parametrize(
    ("section", "old", "new", "has", "lacks"),
    [
        ("Attributes", "STR 3+1", "STR 2", "STR 2, DEX 4", "3+1"),
        ("Skills", "(Climbing, Jumping, Balance)", "(Swimming)", "Athletics 3 (Swimming),", "Climbing"),
        ("Skills", "Survival 1", "Drive 2", "Drive 2", "Survival"),
        ("Weapons", "weapon sword", "weapon sabre", "weapon sabre", "weapon sword"),
        ("Traits", ", armor 2/2", "", 'Serum = DEX+1, "glows"', "2/2"),
        ("Items", " x2", "", "item rope;", "x2"),
        ("Counters", "3/6", "4", '"lamp oil" 4;', "/6"),
        ("Notes", "A spy", "A cook", "A cook, STR 9", "spy"),
    ],
)
async def test_a_line_means_what_it_says_and_is_undone_whole(seat, section, old, new, has, lacks):
    await sample(seat)
    before = await exported(seat)
    assert (await rewritten(seat, section, old, new)).ok
    after = await exported(seat)
    assert has in after
    assert lacks not in after
    await seat.do("/undo", "/log")
    assert await exported(seat) == before


@pytest.mark.parametrize("slip", ["Survial 1", "good in the woods", "Survival lots", "Survival 9999999"])
async def test_a_line_that_cannot_be_read_takes_nothing_away(seat, slip):
    await sample(seat)
    before = await exported(seat)
    assert not (await rewritten(seat, "Skills", "Survival 1", slip)).ok
    assert await exported(seat) == before


async def test_what_changed_while_the_box_was_open_stands(seat):
    await sample(seat)
    text = await opened(seat, "Counters")
    box = seat.session.open_box
    await seat.do("/sheet set gold+5")
    seat.session.open_box = box
    assert (await written(seat, text.replace("3/6", "2/6"))).ok
    assert (await seat.do("/sheet show")).result["counters"] == {"gold": 20, "lamp oil": 2}


@pytest.mark.parametrize("language", ["en", "zh-CN"])
@pytest.mark.parametrize("game", ["d10", "soterion"])
async def test_every_kind_of_weapon_can_be_added_and_rolled(seat, game, language):
    await seat.do(
        f":lang {language}", f"/sheet sample {game}", "/sheet show", ":press Edit", ":pick New weapon"
    )
    for letter, kind in zip("ABCDEFGHIJKLMNOP", seat.reply.opens.box.inputs[1].entries, strict=False):
        await seat.do(":pick New weapon", f"/fill Relic {letter} | {kind} | | 2")
        assert (await seat.do("/sheet show", f":pick Relic {letter}")).dice


async def test_an_item_and_a_trait_are_added_through_boxes(seat):
    await seat.do("/sheet sample d10", "/sheet show", ":press Edit")
    await seat.do(":pick New item", "/fill 9mm rounds | ３０", ":pick New trait", "/fill Die Hard | health+2")
    facts = (await seat.do("/sheet show")).result
    assert (facts["items"]["9mm rounds"], facts["traits"], facts["intact"]) == (30, ["Die Hard"], 10)
    await seat.do(":pick New trait")
    assert "already has" in await seat.refused("/fill die hard")


async def test_a_stated_total_outlasts_the_attributes_being_retyped(seat):
    await seat.do("/sheet new Kit game:d10 stats:STR 4, DEX 5, STA 2, speed 21, health 11")
    attributes = await opened(seat, "Attributes")
    await written(seat, "")
    await opened(seat, "Attributes")
    await written(seat, attributes)
    shown = (await seat.do("/sheet show")).result
    assert (shown["speed"], shown["intact"]) == (21, 11)
