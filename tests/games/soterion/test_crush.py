"""The grab, the struggles, concentration and the damage of each round."""

import pytest

FIGHT = (
    ":as gm",
    "/fight start soterion",
    "/fight add Raphad init:20 hp:90 stats:Strength 24 (+5), Health 20, size huge, Brawling 10",
    ":as Ann",
    "/sheet new Daqad game:soterion stats:Strength 12 (+1), Health 20, hp 60, ar 7, size small",
    "/fight join init:10",
    ":as gm",
)
GRAB = "/grapple start Daqad who:Raphad margin:15"
HELD = (*FIGHT, "/fight next", GRAB)
CROWD = (*FIGHT, "/fight add Guard init:5 hp:20 stats:Strength 10, Axe 4", "/fight next", GRAB)
NEXT = "/fight next"


async def hp(seat):
    return (await seat.do("/sheet show Daqad")).result["hp"]


async def test_the_books_crush_by_buttons_alone(seat):
    await seat.do(*FIGHT, NEXT)
    grab = await seat.do(":pick Daqad", dice=[8, 8, 6, 6, 6])
    assert (grab.result["target"], grab.result["margin"]) == (19, 15)
    rounds = [
        ([6, 6, 5, 3, 3, 2], "29 against 47", 55),
        ([7, 6, 6, 7, 7, 7], "31 against 60", 21),
        ([6, 6, 5, 5, 5, 5], "29 against 39", 6),
        ([8, 8, 8, 1, 1, 1], "breaks free", 6),
    ]
    for number, (dice, said, left) in enumerate(rounds, 1):
        if number == 3:
            await seat.do(":press Loses concentration")
        seen = await seat.do(":press Next round", dice=dice)
        assert said in seen.public
        assert "Strength" not in seen.public.replace("Strength 12", "")
        assert (seen.result["round"], await hp(seat)) == (number + 1, left)
    assert seen.result["hold"] == "none"


@pytest.mark.parametrize(("dice", "hold"), [([7, 6, 6], "crushed"), ([6, 6, 6], "none")])
async def test_the_grab_ignores_armor(seat, dice, hold):
    seen = await seat.do(*FIGHT, NEXT, "/grapple start Daqad", dice=dice)
    assert (seen.result["target"], seen.result["hold"]) == (9 + 20 - 10, hold)


@pytest.mark.parametrize(
    ("holder", "victim", "target"), [("medium", "tiny", 19), ("large", "small", 19), ("huge", "tiny", 39)]
)
async def test_a_grab_with_no_brawling_is_at_rank_0(seat, holder, victim, target):
    seen = await seat.do(
        "/fight start soterion",
        f"/fight add Big stats:Strength 20 (+3), size {holder}",
        f"/fight add Wee hp:5 stats:Strength 5, size {victim}",
        "/grapple start Wee who:Big",
    )
    assert seen.result["target"] == target


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ("/sheet set size large who:Daqad", "two sizes"),
        ("/sheet set size medium who:Raphad", "two sizes"),
        ("/damage Daqad amount:101", "dead"),
        ("/damage Raphad amount:110", "unconscious"),
        (GRAB, "already held"),
    ],
)
async def test_an_impossible_grab(seat, change, rule):
    await seat.do(*FIGHT, NEXT, change)
    assert rule in await seat.refused("/grapple start Daqad who:Raphad")


async def test_a_grab_needs_a_strength_modifier(seat):
    await seat.do(*FIGHT, "/fight add Troll stats:Strength 20, size huge")
    assert "Strength modifier" in await seat.refused("/grapple start Daqad who:Troll")


@pytest.mark.parametrize(
    ("rule", "dice", "hold"),
    [
        ("score", [7, 7, 7, 3, 3, 3], "crushed"),
        ("score", [8, 7, 7, 3, 3, 3], "none"),
        ("modifier", [5, 4, 4, 3, 3, 3], "crushed"),
        ("modifier", [5, 5, 4, 3, 3, 3], "none"),
    ],
)
async def test_the_victim_has_to_beat_the_holder(seat, rule, dice, hold):
    await seat.do(*HELD, f"/gm rule crush value:{rule}", "/grapple distract Raphad")
    assert (await seat.do("/grapple struggle Daqad", dice=dice)).result["hold"] == hold


@pytest.mark.parametrize(
    "line",
    [
        "/attack Raphad with:axe",
        "/soterion jump easy",
        "/soterion jump vs rank 1",
        "/soterion rank 3 behind",
        "/move travel 10",
        "/move fly 1",
    ],
)
async def test_the_victim_can_only_struggle(seat, line):
    await seat.do(*HELD, NEXT, ":as Ann")
    assert "nothing but `/grapple struggle`" in await seat.refused(line)


async def test_one_struggle_a_round(seat):
    await seat.do(*HELD, "/grapple struggle Daqad")
    assert "once a round" in await seat.refused("/grapple struggle Daqad")


async def test_no_struggle_in_the_grabs_round_once_the_victims_turn_has_passed(seat):
    await seat.do(*FIGHT, "/fight init Daqad value:30", NEXT, NEXT, GRAB)
    assert "next round" in await seat.refused("/grapple struggle Daqad")
    await seat.do(":press Next round", dice=[])
    assert await hp(seat) == 55


async def test_no_struggle_before_round_1(seat):
    await seat.do(*FIGHT, GRAB)
    assert "round 1 hasn't begun" in await seat.refused("/grapple struggle Daqad")


async def test_breaking_free_takes_the_rounds_action(seat):
    await seat.do(*HELD, "/grapple distract Raphad", NEXT)
    await seat.do("/grapple struggle Daqad", dice=[8, 8, 8, 1, 1, 1])
    assert "took Daqad's action" in await seat.refused("/attack Raphad with:axe who:Daqad")
    await seat.do(NEXT, NEXT, "/attack Raphad with:axe who:Daqad")
    assert await hp(seat) == 60


async def test_an_unrolled_struggle_is_rolled_as_each_later_round_ends(seat):
    seen = await seat.do(*CROWD, NEXT)
    assert "Next round" not in seen.buttons
    await seat.do(NEXT, NEXT, dice=[])
    assert await hp(seat) == 55
    await seat.do(NEXT, NEXT, NEXT, dice=[7, 7, 7, 1, 1, 1])
    assert await hp(seat) == 55 - 5 - (42 - 33)


async def test_a_negative_modifier_deals_nothing_by_itself(seat):
    await seat.do(*HELD, "/sheet set Strength 24 (-2) who:Raphad", NEXT, NEXT)
    assert await hp(seat) == 60
    await seat.do(NEXT, NEXT, dice=[7, 7, 7, 1, 1, 1])
    assert await hp(seat) == 60 - (42 - 33)


async def test_an_unconscious_victim_takes_the_modifier_alone_until_dead(seat):
    await seat.do(*HELD, "/damage Daqad amount:91")
    assert "can't struggle" in await seat.refused("/grapple struggle Daqad")
    assert (await seat.do(":press Next round", dice=[])).result["hold"] == "crushed"
    assert (await seat.do(":press Next round", dice=[])).result["hold"] == "none"
    sheet = (await seat.do("/sheet show Daqad")).result
    assert (sheet["health"], sheet["state"]) == (-21, "dead")


@pytest.mark.parametrize(
    "ending",
    [
        "/grapple release Raphad",
        "/damage Raphad amount:110",
        "/effect add unconscious who:Raphad",
        "/sheet set core 20 who:Raphad",
        "/fight remove Raphad",
    ],
)
async def test_nothing_lands_once_the_holder_is_down_or_lets_go(seat, ending):
    await seat.do(*CROWD, NEXT, NEXT, NEXT, ending)
    for _ in range(3):
        await seat.do(NEXT, dice=[])
    assert await hp(seat) == 55
    assert "isn't being held" in await seat.refused("/grapple struggle Daqad")


@pytest.mark.parametrize(
    ("line", "asked"),
    [
        ("/attack Raphad with:axe tn90 who:Guard", True),
        ("/attack Guard with:brawling who:Raphad", True),
        ("/damage Raphad amount:3", True),
        ("/soterion spot easy who:Raphad", True),
        ("/soterion rank3 target-ar 2 who:Raphad", True),
        ("/soterion health easy who:Raphad", False),
        ("/soterion health easy resist 6 who:Raphad", True),
        ("/damage Guard amount:3", False),
    ],
)
async def test_the_gm_is_asked_about_concentration(seat, line, asked):
    seen = await seat.do(*CROWD, line)
    assert ("Keeps" in seen.buttons) == asked


@pytest.mark.parametrize(("answer", "grip"), [("Keeps", 48), ("Loses concentration", 33)])
async def test_concentration_is_the_gms_to_settle_once(seat, answer, grip):
    await seat.do(*CROWD, "/damage Raphad amount:3", ":as Ann")
    assert "for the GM" in await seat.refused(f":press {answer}")
    await seat.do(":as gm", f":press {answer}")
    assert "already been used" in await seat.refused(":press Keeps")
    assert f"21 against {grip}" in (await seat.do("/grapple struggle Daqad", dice=[3] * 6)).text


async def test_a_lost_bonus_never_comes_back(seat):
    await seat.do(*CROWD, "/damage Raphad amount:3", "/grapple distract Raphad")
    assert "no grab bonus" in await seat.refused(":press Keeps")
    assert "Keeps" not in (await seat.do("/damage Raphad amount:3")).buttons


async def test_several_rolls_ask_about_concentration_once(seat):
    seen = await seat.do(*CROWD, "/soterion 3x spot easy who:Raphad")
    assert seen.buttons.count("Keeps") == 1


async def test_two_crushes_run_apart(seat):
    await seat.do(
        *CROWD,
        "/fight add Troll init:1 hp:50 stats:Strength 20 (+3), size huge",
        "/grapple start Guard who:Troll margin:4",
        "/damage Raphad, Troll amount:2",
        ":press Keeps",
    )
    assert "+4" in (await seat.do(":press Troll: Loses concentration")).text
    await seat.do(NEXT, NEXT, NEXT)
    assert (await hp(seat), (await seat.do("/sheet show Guard")).result["hp"]) == (55, 17)


async def test_the_fallen_are_not_offered_for_grabbing(seat):
    seen = await seat.do(*FIGHT, "/damage Daqad amount:101", NEXT)
    assert not [label for label in seen.buttons if label.startswith("Grab")]


FREED = (*HELD, "/grapple distract Raphad", ":dice 8 8 8 1 1 1", "/grapple struggle Daqad")


async def test_whoever_broke_free_cannot_grab_that_round_either(seat):
    await seat.do(
        *FREED, "/sheet set size medium who:Daqad", "/fight add Imp hp:5 stats:Strength 2, size tiny"
    )
    assert "took Daqad's action" in await seat.refused("/grapple start Imp who:Daqad")


async def test_breaking_free_costs_nothing_in_the_same_round_of_another_fight(seat):
    await seat.do(*FREED, "/fight end", *FIGHT[:3], ":as Ann", "/fight join init:30", ":as gm", NEXT)
    assert (await seat.do(":as Ann", "/attack Raphad with:axe")).dice


async def test_a_struggles_modifier_is_the_victims(seat):
    seen = await seat.do(*HELD, "/grapple struggle Daqad mod:4", dice=[3] * 6)
    assert f"{9 + 12 + 4} against {9 + 24 + 15}" in seen.text


async def test_a_grab_that_fails_or_just_succeeds_leaves_nothing_to_concentrate_on(seat):
    await seat.do(*FIGHT, NEXT, "/fight difficulty average")
    missed = await seat.do("/grapple start Daqad with:+30", dice=[2, 2, 2])
    assert (missed.result["target"], missed.result["hold"]) == (15 + 20 - 10, "none")
    assert "no grab bonus" in (await seat.do("/grapple start Daqad with:+4", dice=[7, 7, 7])).text
    assert "Keeps" not in (await seat.do("/damage Raphad amount:3")).buttons


async def test_nobody_is_asked_about_a_holder_whom_the_blow_fells(seat):
    assert "Keeps" not in (await seat.do(*HELD, "/damage Raphad amount:110")).buttons


@pytest.mark.parametrize("how", ["margin:1", "with:tn99"])
async def test_a_grab_at_a_holder_raises_the_question_of_concentration(seat, how):
    await seat.do(
        *FIGHT,
        "/sheet set size medium who:Daqad",
        "/fight add Imp hp:5 stats:Strength 2, size tiny",
        "/grapple start Imp who:Daqad margin:3",
    )
    assert "Does Daqad keep" in (await seat.do(f"/grapple start Daqad who:Raphad {how}")).text


async def test_a_grab_is_offered_only_on_the_small_and_unheld_and_not_to_a_holder(seat):
    def prey(seen):
        return [entry for name, menu in (seen.menus or {}).items() if "Grab" in name for entry in menu]

    await seat.do(*FIGHT, ":as Bo")
    for name, size in (("Lee", "medium"), ("Max", "large")):
        await seat.do(f"/sheet new {name} game:soterion stats:hp 9, size {size}")
        await seat.do(f"/fight join init:1 who:{name}")
    await seat.do(":as gm", "/fight add Troll init:30 hp:9 stats:Strength 20 (+3), size huge", GRAB)
    assert [each.split()[0] for each in prey(await seat.do(NEXT))] == ["Lee"]
    assert prey(await seat.do(NEXT)) == []


async def test_a_d10_grapple_has_no_concentration_to_lose(seat):
    await seat.do("/fight start d10", "/fight add Orc count:2 init:1 stats:STR 3, DEX 1, STA 1, Brawl 2")
    await seat.do("/grapple start Orc 2 who:Orc 1 margin:1")
    assert "Only a Soterion crush" in await seat.refused("/grapple distract Orc 1")


async def test_a_player_who_grabs_an_npc_reads_its_defenses_as_one_total(seat):
    await seat.do(*FIGHT, "/sheet set size medium who:Daqad", "/fight init Daqad value:30")
    await seat.do("/fight add Imp init:1 hp:5 stats:Strength 2, Agility 9 (+3), Defense 4, size tiny", NEXT)
    seen = await seat.do(":as Ann", "/grapple start Imp")
    assert ("defenses 17" in seen.text, "Defense 4" in seen.text) == (True, False)
