"""[Edit]: a section in a box, and the boxes that add to a sheet."""

import re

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


@pytest.mark.parametrize(
    ("section", "old", "new"),
    [
        ("Weapons", "item club = ar 1, use attack Axe dmg 1", "weapon club = Axe dmg 2"),
        ("Weapons", "item club x3 = use attack Axe dmg 1", "weapon club = Axe dmg 2"),
        ("Traits", "trait Belt = Strength+2", "trait Belt"),
        ("Traits", "trait Belt off = Strength+2", "trait Belt = Strength+2"),
        ("Items", "item tonic x2 = use heal 3", "item tonic x5"),
        ("Counters", "counter oil 3/6", "counter wax 3/6"),
    ],
)
async def test_a_rewritten_line_keeps_nothing_of_the_old_one(seat, section, old, new):
    await seat.do(f"/sheet new Kit game:soterion stats:hp 9; {new}")
    wanted = await exported(seat)
    await seat.do(":as Bob", f"/sheet new Kit game:soterion stats:hp 9; {old}")
    await opened(seat, section)
    assert (await written(seat, new)).ok
    assert await exported(seat) == wanted


async def test_a_skill_that_a_weapon_rolls_cannot_be_deleted(seat):
    await seat.do("/sheet new Kit game:soterion stats:Swim 1, skill Hexes 2; weapon wand = Hexes dmg 1")
    assert not (await rewritten(seat, "Skills", "skill Hexes 2", "")).ok


async def test_prose_is_not_taken_for_an_item(seat):
    await seat.do("/sheet new Kit game:soterion stats:hp 9; item rope x2")
    before = await exported(seat)
    assert not (await rewritten(seat, "Items", "item rope x2", 'note "a good rope"')).ok
    assert await exported(seat) == before


async def noted(seat, *lines):
    await seat.do("/sheet new Kit game:soterion stats:hp 9; " + "; ".join(f'note "{each}"' for each in lines))


async def notes(seat):
    return re.findall('note "(.*?)"', await exported(seat))


async def test_long_notes_are_edited_a_page_at_a_time_and_the_other_pages_stand(seat):
    first, second, third = (letter * 2000 for letter in "abc")
    await noted(seat, first, second, "short", third)
    assert await opened(seat, "Notes 2/3") == f"{second}\nshort"
    assert (await written(seat, "one\n\ntwo")).ok
    assert await notes(seat) == [first, "one", "two", third]


async def test_a_line_that_two_pages_share_is_changed_only_on_the_page_that_was_open(seat):
    first, second = "a" * 2000, "b" * 2000
    await noted(seat, "Rumours", first, second, "Rumours")
    assert (await rewritten(seat, "Notes 2/2", "Rumours", "Facts")).ok
    assert await notes(seat) == ["Rumours", first, second, "Facts"]


async def test_a_note_too_long_for_a_box_is_left_out_of_it_and_stays_in_its_place(seat):
    await noted(seat, "before", "a" * 4001, "after")
    assert await opened(seat, "Notes 1/2") == "before"
    assert (await written(seat, "sooner")).ok
    assert await opened(seat, "Notes 2/2") == "after"
    assert await notes(seat) == ["sooner", "a" * 4001, "after"]


@pytest.mark.parametrize(
    ("meanwhile", "left"),
    [('note "new"', ["one", "2", "new"]), ('notes = none; note "new"; note "two"', ["new", "one", "2"])],
)
async def test_a_note_made_while_the_box_was_open_stands(seat, meanwhile, left):
    await noted(seat, "one", "two")
    await opened(seat, "Notes")
    box = seat.session.open_box
    await seat.do(f"/sheet set {meanwhile}")
    seat.session.open_box = box
    assert (await written(seat, "one\n2")).ok
    assert await notes(seat) == left


LENT = (":as gm", "/fight start soterion", '/fight add Spy init:1 hp:9 stats:gold 1, note "A traitor"')


async def test_a_player_who_runs_an_npc_edits_its_figures_and_not_its_notes(seat):
    await seat.do(*LENT, "/fight give Spy user:Ann", ":as Ann", "/sheet show Spy")
    sections, _ = (await seat.do(":press Edit")).menus.values()
    assert ("Skills" in sections, "Notes" in sections) == (True, False)


async def test_a_player_who_runs_a_gms_lasting_sheet_is_offered_no_box(seat):
    await seat.do(*LENT[:2], "/sheet new Spy game:soterion stats:hp 9", "/fight add Spy init:1")
    await seat.do("/fight give Spy user:Ann", ":as Ann", "/sheet show Spy")
    assert not (await seat.do(":press Edit")).menus


@pytest.mark.parametrize(("pick", "answer"), [("Skills", "Swim 9"), ("New trait", "Fins | Swim+9")])
async def test_a_box_saves_nothing_once_its_user_may_only_run_the_sheet(seat, pick, answer):
    await seat.do(*LENT[:2], "/gm add user:Ann", "/sheet new Spy game:soterion stats:hp 9")
    await seat.do("/fight add Spy init:1", ":as Ann", "/sheet show Spy", ":press Edit", f":pick {pick}")
    box = seat.session.open_box
    await seat.do(":as gm", "/gm remove user:Ann", "/fight give Spy user:Ann", ":as Ann")
    seat.session.open_box = box
    await seat.refused(f"/fill {answer}")
