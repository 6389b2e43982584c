from tests.support.evening import entries_of, fields_of, labels_of, menus_of, text_of
from tests.support.reference_round import gather


def panel(evening):
    (only,) = [message for message in evening.history("Gus") if "Refresh" in labels_of(message)]
    return only


async def open_panel(evening, *picked):
    await evening.press("Gus", "GM view")
    if picked:
        await evening.choose("Gus", "Pick", picked)


async def fill(evening, label, answers):
    await evening.fill("Gus", await evening.press("Gus", label, on=panel(evening)), answers)


async def test_damage_and_healing_redraw_it_in_place_and_tell_the_table(evening):
    await gather(evening)
    await open_panel(evening, "Bandit 1", "Bandit 2")
    assert "Heal" not in labels_of(panel(evening))
    await fill(evening, "Deal damage", {"given.amount": "7"})
    assert "🟥 `15` Bandit 2: 7/14 hp" in text_of(panel(evening))
    assert "Bandit 2" in text_of(evening.history("Ann")[-1])
    assert "/14" not in evening.seen_by("Ann")
    await evening.press("Gus", "Undo")
    await fill(evening, "Deal damage", {"given.amount": "1"})
    assert "🟨 `15` Bandit 2: 13/14 hp" in text_of(panel(evening))
    await fill(evening, "Heal", {})
    assert "🟩 `15` Bandit 2: 14/14 hp" in text_of(panel(evening))


async def test_effects_come_and_go(evening):
    await gather(evening)
    await open_panel(evening, "Giant")
    await fill(evening, "Effect", {"instead.name": "dazed", "given.rounds": "2", "given.mod": "-2"})
    assert "Giant: 90/90 hp, dazed" in text_of(panel(evening))
    await fill(evening, "Lift effect", {})
    assert "dazed" not in text_of(panel(evening))


async def test_hiding_revealing_and_removing_across_turns(evening):
    await gather(evening)
    await open_panel(evening, "Archer (all 3)", "Giant")
    for label, is_shown in (("Hide", False), ("Unhide", True), ("Remove", False)):
        await evening.press("Gus", label, on=panel(evening))
        order = text_of(evening.trackers()[0])
        assert ("Archer" in order, "Giant" in order) == (is_shown, is_shown)
    assert "Giant" not in text_of(panel(evening))


async def test_a_hidden_npc_comes_from_the_bestiary_and_attacks_unnamed(evening):
    await gather(evening)
    await evening.say("Gus", "/npc new Lurker stats:hp 9, Axe 9, initiative 90; weapon claw = Axe dmg 3")
    await open_panel(evening)
    box = await evening.press("Gus", "Add NPCs")
    answers = {"given.name": "Lurker", "given.count": "2", "given.hidden": "Hidden"}
    await evening.fill("Gus", box, answers, dice=[4] * 3)
    await evening.press("Gus", "Begin")
    assert "Mei's turn" in text_of(evening.history("Ann")[-1])
    await evening.fill("Gus", await evening.press("Gus", "Act for Lurker"), {"target": "Ox"}, dice=[5] * 6)
    assert "Ox: 74/80 hp" in text_of(evening.trackers()[0])
    assert "Lurker 2 hits Ox" in evening.seen_by("Gus")
    assert "Mei's turn" in text_of(panel(evening))
    assert "Picked" not in text_of(panel(evening))
    assert "Lurker" not in evening.seen_by("Ann")


async def test_a_hidden_npcs_hit_can_ask_for_its_damage(evening):
    await gather(evening)
    await evening.say("Gus", "/fight add Lurker init:99 hidden:true stats:hp 9, Bow 17")
    await evening.press("Gus", "Begin")
    await evening.fill("Gus", await evening.press("Gus", "Act for Lurker"), {"target": "Kit"}, dice=[4] * 3)
    await evening.fill("Gus", await evening.press("Gus", "Damage"), {"amount": "6"})
    assert "Kit: 74/80 hp" in text_of(evening.trackers()[0])
    assert "Lurker" not in evening.seen_by("Ann")


async def test_damage_is_picked_or_typed_and_takes_a_kind(evening):
    await gather(evening)
    await open_panel(evening, "Ox")
    await fill(evening, "Deal damage", {"given.amount": "5", "instead.amount": "33", "kind": "nonlethal"})
    assert "Ox: 47/80 hp (33 nonlethal)" in text_of(panel(evening))


async def test_any_entry_of_a_large_bestiary_can_be_picked(evening):
    await gather(evening)
    for number in range(27):
        await evening.say(
            "Gus", f"/npc new Imp{chr(97 + number // 5)}{chr(97 + number % 5)} stats:hp 9, Axe 1"
        )
    await open_panel(evening)
    await evening.press("Gus", "Add NPCs")
    box = await evening.choose("Gus", "Add NPCs: Impaa", "Impaa")
    await evening.fill("Gus", box, {"given.count": "2"}, dice=[4] * 3)
    assert "Impaa 2: 9/9 hp" in text_of(panel(evening))


async def test_an_npc_gets_its_stats_and_goes_to_a_player_and_back(evening):
    await gather(evening)
    await evening.say("Gus", "/fight add Wolf init:40")
    await open_panel(evening, "Wolf")
    await fill(evening, "Set stats", {"given.stats": "hp 77, Brawling 5"})
    assert "Wolf: 77/77 hp" in text_of(panel(evening))
    assert "77" not in text_of(evening.history("Ann")[-1])
    await fill(evening, "Give", {"user": "Ann"})
    await evening.press("Gus", "Begin", on=panel(evening))
    assert "Giant" in entries_of(fields_of(await evening.press("Ann", "Attack"))["target"])
    await fill(evening, "Give", {})
    assert (await evening.press("Ann", "Attack")).modal is None


async def test_it_moves_the_fight_on_and_ends_it(evening):
    await gather(evening)
    await open_panel(evening)
    for label in ("Begin", "End turn"):
        await evening.press("Gus", label, on=panel(evening))
    assert "Kit's turn" in text_of(panel(evening))
    await evening.press("Gus", "End fight")
    assert not evening.trackers()


async def test_every_one_of_a_hundred_can_be_picked(evening):
    await evening.say("Gus", "/fight start d10")
    for number in range(10):
        await evening.say("Gus", f"/fight add {'*_' * 17}{'abcdefghij'[number]} count:10 init:{number} hp:9")
    await open_panel(evening)
    offered = set()
    for _ in range(5):
        (menu,) = menus_of(panel(evening)).values()
        offered |= {entry for entry in entries_of(menu) if "(all" not in entry}
        assert text_of(panel(evening)).count("9/9") == 20
        await evening.press("Gus", "Next page")
    assert len(offered) == 100


async def test_it_is_for_gms_alone(evening):
    await gather(evening)
    assert "Only a GM" in text_of((await evening.press("Ann", "GM view")).response)
