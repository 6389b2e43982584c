import pytest

from tests.support import reference_round
from tests.support.discord_limits import CHECKBOXES, RADIO_BUTTONS
from tests.support.evening import (
    components_of,
    controls_of,
    entries_of,
    fields_of,
    labels_of,
    menus_of,
    pings_of,
    text_of,
)
from tests.support.reference_round import Counts, gather

HITS = [5] * 300
D10_HERO = (
    "STR 3, DEX 4, STA 3, PER 3, COM 2, RES 2, Blade 3 (Longswords), Firearms 2 (Pistols), arrows 12/20"
)


def card(evening, name="Onlooker"):
    return evening.history(name)[-1]


def result(evening):
    return evening.history("Onlooker")[-2]


def tracker(evening):
    return text_of(evening.trackers()[0])


async def skip(evening, turns):
    for _ in range(turns):
        await evening.say("Gus", "/fight next")


@pytest.mark.parametrize(("by_boxes", "counts"), [(False, Counts(9, 5, 0, 0)), (True, Counts(9, 11, 0, 0))])
async def test_the_reference_round(evening, by_boxes, counts):
    assert await reference_round.play(evening, by_boxes=by_boxes) == counts
    assert tracker(evening).splitlines() == [
        "### Round 2: Mei's turn",
        "🟩🟩🟩🟩⬛ `30` ▶ **Mei**: 60/80 hp",
        "🟩🟩🟩🟩⬛ `29` Kit: 65/80 hp, crushed",
        "🟩🟩🟩🟩⬛ `28` Ren: 60/80 hp",
        "🟩🟩🟩🟩⬛ `27` Ox: 70/80 hp",
        "🟨🟨🟩🟩🟩🟩 `15` Bandit",
        "🟥🟩🟩 `14` Archer",
        "🟩🟩🟩 `13` Guard",
        "🟨🟨🟨⬛⬛ `12` Giant",
        "-# Attacks are easy (9)",
    ]
    *turns, _ = evening.history("Onlooker")[-9:]
    assert not any("Something else" in str(components_of(each)) for each in turns)
    assert [each for each in turns if "🟨🟨🟩🟩🟩🟩 Bandit" in text_of(each)] == turns[-1:]
    assert text_of(turns[4]).splitlines() == [
        "### Bandit 1-6 attack",
        "🟩🟩🟩🟩⬛ Mei −10: 70/80 hp",
        "🟩🟩🟩🟩⬛ Kit −10: 70/80 hp",
        "🟩🟩🟩🟩⬛ Ren −10: 70/80 hp",
        "-# 6 hits",
    ]
    assert pings_of(card(evening)) == {evening.member("Ann").mention}
    for secret in ("cleaver", "longbow", "halberd", "/14", "/90", "Brawling 30"):
        assert secret not in str([(text_of(each), menus_of(each)) for each in evening.history("Ann")])


async def test_only_standing_foes_in_sight_are_offered(evening):
    await gather(evening)
    await evening.say("Gus", "/damage Bandit 2-6, Guard, Ox amount:500")
    await evening.say("Gus", "/fight hide Archer")
    await skip(evening, 1)
    assert [*map(entries_of, menus_of(card(evening)).values())] == [["Bandit 1", "Giant"]]
    await skip(evening, 4)
    assert [*map(entries_of, menus_of(card(evening)).values())] == [["Mei", "Kit", "Ren"]]


async def test_the_fallen_can_only_end_their_turn(evening):
    await gather(evening)
    await evening.say("Gus", "/effect add unconscious who:Mei")
    await skip(evening, 1)
    assert (labels_of(card(evening)), menus_of(card(evening))) == (["End turn", "Undo"], {})


async def test_undo_takes_back_the_blow_and_the_turn(evening):
    await gather(evening)
    await skip(evening, 1)
    await evening.choose("Ann", "Attack", "Giant", dice=HITS)
    assert "🟨🟨🟨⬛⬛ `12` Giant" in tracker(evening)
    await evening.restart()
    await evening.press("Gus", "Undo")
    assert "🟩🟩🟩🟩🟩 `12` Giant" in tracker(evening)
    assert "▶ Round 1: Mei's turn" in text_of(card(evening))
    await evening.choose("Ann", "Attack", "Bandit 1", dice=HITS)
    log = text_of((await evening.say("Ann", "/log")).response)
    assert "Mei hits Bandit 1" in log
    assert "Kit's turn" not in log


async def test_blows_are_taken_back_from_the_latest(evening):
    await gather(evening)
    await skip(evening, 1)
    meis = (await evening.choose("Ann", "Attack", "Giant", dice=HITS)).response
    kits = (await evening.choose("Bob", "Attack", "Giant", dice=HITS)).response
    assert (await evening.press("Gus", "Undo", on=meis)).ephemeral
    for blow in (kits, meis):
        await evening.press("Gus", "Undo", on=blow)
    assert "🟩🟩🟩🟩🟩 `12` Giant" in tracker(evening)
    assert "Round 1: Mei's turn" in tracker(evening)


@pytest.mark.parametrize(
    ("game", "stats"),
    [
        ("d10", "STR 3, DEX 4, STA 3, PER 3, COM 2, RES 2, Blade 3 (Longswords); weapon w = longsword 2L"),
        ("d10", "STR 3, DEX 4, STA 3, PER 3, COM 2, RES 2, Firearms 2 (Pistols); weapon w = pistol 2L"),
        ("soterion", "Strength 12, hp 9, Axe 15; weapon axe = Axe dmg 1d6"),
        ("soterion", "Strength 12, hp 9, Bow 6; weapon bow = Bow dmg 1d6"),
    ],
)
async def test_every_circumstance_can_be_picked(evening, game, stats):
    await evening.say("Gus", f"/fight start {game}")
    await evening.say("Ann", f"/sheet new Mei stats:{stats}")
    await evening.say("Ann", "/fight join init:20")
    orc = "STR 2, DEX 2, STA 2, PER 2, RES 2" if game == "d10" else "Agility 10"
    await evening.say("Gus", f"/fight add Orc init:5 hp:900 stats:{orc}")
    await skip(evening, 1)
    offered = entries_of(fields_of(await evening.press("Ann", "Attack options"))["circumstances"])
    assert len(offered) > 5
    for each in offered:
        answers = {"circumstances": each, "ends_turn": "Keep the turn"}
        box = await evening.press("Ann", "Attack options")
        assert box.modal, (each, text_of(box.response))
        made = await evening.fill("Ann", box, answers, dice=HITS)
        assert not made.ephemeral, (each, text_of(made.response))
        await evening.press("Gus", "Undo")


async def test_the_box_has_weapons_and_circumstances_and_can_keep_the_turn(evening):
    await gather(evening)
    await skip(evening, 1)
    box = await evening.press("Ann", "Attack options")
    answers = {"target": "Giant", "with_": "bow", "circumstances": "behind", "ends_turn": "Keep the turn"}
    shot = await evening.fill("Ann", box, answers, dice=HITS)
    assert "Bow" in text_of(shot.response)
    assert "Round 1: Mei's turn" in tracker(evening)


async def test_an_npcs_box_opens_for_its_runner_and_no_other_player(evening):
    await gather(evening)
    await evening.say("Gus", "/fight give Bandit user:Bob")
    await skip(evening, 5)
    assert (await evening.press("Ann", "Attack options")).modal is None
    box = await evening.press("Bob", "Attack options")
    assert "with_" not in fields_of(box)
    await evening.fill("Bob", box, {"who": ["Bandit 1", "Bandit 2"], "target": "Giant"}, dice=HITS)
    assert "🟨🟨🟨⬛⬛ `12` Giant" in tracker(evening)
    assert "Archer's turn" in text_of(card(evening))
    assert "cleaver" not in evening.seen_by("Ann")


async def test_a_d10_card_has_the_players_figures(evening):
    await evening.say("Gus", "/fight start d10")
    await evening.say("Ann", f"/sheet new Mei stats:{D10_HERO}; weapon sword = Blade(Longswords) weapon 2")
    await evening.say("Ann", "/fight join init:20")
    await evening.say("Gus", "/fight add Orc init:5 hp:9 stats:DEX 2, PER 2, STA 2")
    await skip(evening, 1)
    assert "-# Defense 3 · Willpower 4 · arrows 12/20" in text_of(card(evening))
    await evening.fill(
        "Ann",
        await evening.press("Ann", "Attack options"),
        {"circumstances": "spend Willpower"},
        dice=[1] * 20,
    )
    await skip(evening, 1)
    assert "Willpower 3" in text_of(card(evening))


async def test_a_crowd_is_reached_by_menus_and_its_attack_keeps_the_next_card(evening):
    await evening.say("Gus", "/fight start soterion")
    await evening.say("Ann", "/sheet new Mei stats:hp 900, Axe 9; weapon axe = Axe dmg 1d8")
    await evening.say("Ann", "/fight join init:20")
    await evening.say("Gus", "/fight add Rat count:99 init:5 stats:hp 9, Axe 1; weapon bite = Axe dmg 1")
    await skip(evening, 1)
    await evening.press("Ann", "Attack options")
    last = [*menus_of(card(evening, "Ann"))][-1]
    await evening.fill("Ann", await evening.choose("Ann", last, "Rat 99"), {}, dice=HITS)
    assert "#99 badly hurt" in tracker(evening)
    await evening.fill("Gus", await evening.press("Gus", "Attack options"), {}, dice=HITS)
    assert "Round 2: Mei's turn" in text_of(card(evening))
    assert "801/900" in text_of(card(evening))


async def test_with_no_saved_weapon_one_is_picked_and_then_remembered(evening):
    await evening.say("Gus", "/fight start soterion")
    await evening.say("Ann", "/sheet new Kit stats:hp 30, Swim 12, Bow 3, Axe 9")
    await evening.say("Ann", "/fight join init:9")
    await evening.say("Gus", "/fight add Orc init:1 hp:40")
    await skip(evening, 1)
    box = await evening.press("Ann", "Attack")
    assert entries_of(fields_of(box)["with_"]) == ["Axe", "Bow"]
    await evening.fill("Ann", box, {"damage": "dmg 1d8", "ends_turn": "Keep the turn"}, dice=HITS)
    assert "Damage: 1d8 (5) = 5" in text_of(result(evening))
    await evening.fill("Ann", await evening.press("Ann", "Attack options"), {"words": "+2"}, dice=HITS)
    assert "3d8 (5 5 5) + 2 = 17" in text_of(result(evening))
    assert "Damage: 1d8 (5) = 5" in text_of(result(evening))


async def test_a_grab_is_told_once_and_its_buttons_follow_the_turns(evening):
    await gather(evening)
    await evening.say("Gus", "/fight init Giant value:99")
    await skip(evening, 1)
    await evening.choose("Gus", "Grab", "Mei", dice=HITS)
    assert text_of(card(evening)).count("is crushing") == 1
    assert labels_of(card(evening))[:2] == ["Struggle (Mei)", "End turn"]
    assert "Release (Giant)" not in labels_of(card(evening))
    assert "Release (Giant)" in labels_of(result(evening))


async def test_the_fight_can_be_ended_once_no_enemy_in_sight_stands(evening):
    await gather(evening)
    await evening.say("Gus", "/fight hide Giant")
    await skip(evening, 1)
    assert "End fight" not in labels_of(card(evening))
    await evening.say("Gus", "/damage Bandit, Archer, Guard amount:500")
    await skip(evening, 1)
    assert "Only a GM" in text_of((await evening.press("Bob", "End fight")).response)
    await evening.press("Gus", "End fight")
    assert not evening.trackers()


async def test_a_full_menu_holds_some_of_every_turn_and_the_wounded(evening):
    await gather(evening)
    await evening.say("Gus", "/fight add Rat count:60 init:20 hp:9")
    await evening.say("Gus", "/damage Rat 59 amount:1")
    await skip(evening, 1)
    (menu,) = menus_of(card(evening)).values()
    assert {"Giant", "Guard 3", "Rat 1", "Rat 59 · hurt"} <= {*entries_of(menu)}


async def test_an_infinite_horror_grappler_grabs_an_enemy_by_taps(evening):
    await evening.say("Gus", "/fight start d10")
    await evening.say("Gus", "/fight add Orc init:1 stats:STR 1, DEX 1, STA 2, PER 1")
    await evening.say("Ann", "/sheet sample d10")
    await evening.say("Ann", "/fight join init:9")
    await evening.press("Gus", "Begin")
    await evening.fill("Ann", await evening.press("Ann", "Grab…"), {}, dice=[8] * 12 + [1] * 20)
    seen = evening.seen_by("Eve")
    assert "Mei grapples Orc" in seen
    assert "Round 1: Orc's turn" in seen


async def test_the_messy_rounds(evening):
    assert await reference_round.play_messily(evening) == Counts(19, 20, 0, 1)
    seen = evening.seen_by("Onlooker")
    for told in (
        "### Mei uses Firebolt",
        "+2 high ground",
        "Gus skips Ox's turn",
        "💫 **Ren −10",
        "Bandit 2 misses Mei after all: 65/80 hp",
        "Hit points don't bring Ren round",
        "Kit uses Potion",
        "### Bandit 2 flees",
        "Thug 1-2 join",
        "### ▶ Round 3: Mei's turn",
    ):
        assert told in seen
    assert all(len(controls_of(each)) <= 5 for each in evening.history("Onlooker"))
    sent = [str(each.json) for each in evening.sent("POST", "/messages")]
    assert any(evening.member("Cy").mention in each and "Ren is down" in each for each in sent)


@pytest.mark.parametrize("restarts", [False, True])
async def test_once_the_talk_has_moved_on_the_result_is_posted_anew(evening, restarts):
    await gather(evening)
    await skip(evening, 1)
    await evening.member("Bob").send(evening.channel, "Go for the big one")
    if restarts:
        await evening.restart()
    await evening.choose("Ann", "Attack", "Giant", dice=HITS)
    meis, _, blow, kits = evening.history("Onlooker")[-4:]
    assert "Mei's turn" in text_of(meis)
    assert {*labels_of(meis), *menus_of(meis)} <= {"Undo"}
    assert text_of(blow).startswith("### Mei hits Giant for 5")
    assert "Kit's turn" in text_of(kits)


async def test_redo_leaves_an_old_turns_card_without_its_menus_of_names(evening):
    await gather(evening)
    await skip(evening, 2)
    kits = card(evening)
    # The bot then no longer knows the card as the latest, so [Undo] marks it like any other.
    await evening.restart()
    await evening.press("Gus", "Undo", on=kits)
    await evening.press("Gus", "Redo")
    assert "Kit's turn" in text_of(card(evening))
    assert [controls_of(each) for each in evening.history("Onlooker") if each.id == kits.id] == [[]]


@pytest.mark.parametrize("command", ["/fight next", "/fight end", "/fight show"])
async def test_a_card_that_a_command_outdates_loses_its_controls(evening, command):
    await gather(evening)
    await skip(evening, 1)
    meis = card(evening).id
    await evening.say("Gus", command)
    assert [controls_of(each) for each in evening.history("Onlooker") if each.id == meis] == [[]]


async def test_a_box_has_radio_buttons_and_checkboxes(evening):
    await gather(evening)
    await skip(evening, 1)
    assert fields_of(await evening.press("Ann", "Attack options"))["with_"]["type"] == RADIO_BUTTONS
    await skip(evening, 4)
    fields = fields_of(await evening.press("Gus", "Attack options"))
    assert [fields[name]["type"] for name in ("who", "target", "ends_turn")] == [
        CHECKBOXES,
        CHECKBOXES,
        RADIO_BUTTONS,
    ]


async def d10_duel(evening, stats):
    await evening.say("Gus", "/fight start d10")
    await evening.say("Gus", "/fight add Orc init:5 stats:STR 2, DEX 2, STA 5, PER 2")
    await evening.say("Ann", f"/sheet new Kit stats:{stats}")
    await evening.say("Ann", "/fight join init:9")


async def test_a_caster_with_no_weapon_casts_in_one_pick(evening):
    await d10_duel(evening, "STA 2, mana 4/4; trait Firebolt = use damage 2L spend 2 mana")
    await evening.press("Gus", "Begin")
    await evening.choose("Ann", "Attack with Firebolt", "Orc")
    assert "Orc takes 2 lethal" in text_of(result(evening))
    assert "Orc's turn" in text_of(card(evening))


async def test_a_spell_misses_an_npc_that_hid_after_its_menu_was_drawn(evening):
    await d10_duel(evening, "STA 2; trait Firebolt = use damage 2L")
    await evening.press("Gus", "Begin")
    box = await evening.press("Ann", "Firebolt")
    await evening.say("Gus", "/fight hide Orc")
    await evening.fill("Ann", box, {"target": ["Orc"]})
    await evening.press("Gus", "GM view", on=evening.trackers()[0])
    assert "10/10 boxes" in text_of(card(evening, "Gus"))


async def test_a_player_who_is_down_gets_up_from_their_own_card(evening):
    await d10_duel(evening, f"{D10_HERO}; weapon sword = longsword 2L")
    await evening.say("Gus", "/damage Kit amount:8L")
    await evening.press("Gus", "Begin")
    assert labels_of(card(evening))[0] == "Spend Willpower: Kit"
    await evening.press("Ann", "Spend Willpower: Kit")
    assert "Attack with sword…" in menus_of(card(evening))


async def test_gene_lock_gets_one_try_a_wound(evening):
    await d10_duel(evening, D10_HERO)
    await evening.say("Gus", "/damage Kit amount:5L")
    await evening.press("Ann", "Gene lock: Kit", dice=[2])
    assert "fails to open" in text_of(card(evening))
    assert "Again" not in labels_of(card(evening))


@pytest.mark.parametrize(("spent", "is_offered"), [(0, False), (1, True)])
async def test_virtue_is_offered_only_when_it_would_restore_willpower(evening, spent, is_offered):
    await d10_duel(evening, f'{D10_HERO}, willpower-spent {spent}, virtue "Hope"')
    await evening.press("Gus", "Begin")
    assert ("virtue" in labels_of(card(evening))) == is_offered


async def test_a_player_who_is_healed_on_their_turn_gets_a_card_to_act_on(evening):
    await d10_duel(evening, f"{D10_HERO}; weapon sword = longsword 2L")
    await evening.say("Gus", "/damage Kit amount:8L")
    await evening.press("Gus", "Begin")
    stale = card(evening)
    await evening.say("Gus", "/heal Kit amount:3L")
    assert "Attack with sword…" in menus_of(card(evening))
    assert not controls_of(next(each for each in evening.history("Ann") if each.id == stale.id))


async def test_undo_comes_after_every_move(evening):
    await d10_duel(evening, D10_HERO)
    await evening.press("Gus", "Begin")
    assert labels_of(card(evening))[-2:] == ["Flee", "Undo"]


async def test_the_card_offers_the_end_however_the_last_foe_falls(evening):
    await d10_duel(evening, f"{D10_HERO}; weapon sword = longsword 2L")
    await evening.press("Gus", "Begin")
    await evening.say("Gus", "/damage Orc amount:30L")
    assert labels_of(card(evening))[0] == "End fight"
    assert not any("Attack with sword…" in menus_of(each) for each in evening.history("Ann"))


async def test_a_crushed_players_card_leads_with_their_struggle(evening):
    await evening.say("Gus", "/fight start soterion")
    await evening.say("Gus", "/fight add Giant init:9 stats:size huge, Strength 25 +6, hp 90, Brawling 10")
    await evening.say("Ann", "/sheet new Ox stats:hp 30, Agility 10 +0, Strength 10 +0")
    await evening.say("Ann", "/fight join init:5")
    await evening.press("Gus", "Begin")
    await evening.choose("Gus", "Grab", "Ox", dice=[8, 8, 8, 8, 8, 8, 8])
    assert labels_of(card(evening))[0] == "Struggle (Ox)"
    assert "Next round" in labels_of(card(evening))


async def test_a_gms_box_doesnt_open_for_anyone_else(evening):
    await d10_duel(evening, f"{D10_HERO}; weapon sword = longsword 2L")
    await evening.press("Gus", "Begin")
    await evening.choose("Ann", "Attack", "Orc", dice=[8] + [2] * 20)
    tapped = await evening.press("Ann", "Correct: Kit hits Orc for 1")
    assert tapped.modal is None
    assert "Only a GM" in text_of(tapped.response)


async def test_a_stunned_player_is_offered_nothing_that_would_be_refused(evening):
    await d10_duel(evening, f"{D10_HERO}; weapon sword = longsword 2L")
    await evening.say("Gus", "/effect add stunned who:Kit rounds:3")
    await evening.press("Gus", "Begin")
    assert "stunned" in text_of(card(evening))
    assert labels_of(card(evening)) == ["End turn", "Undo"]
    assert not menus_of(card(evening))


async def test_a_brief_state_says_when_it_ends(evening):
    await d10_duel(evening, D10_HERO)
    await evening.say("Gus", "/effect add stunned who:Kit")
    assert "stunned, until their next turn begins" in text_of(card(evening))
    await evening.press("Gus", "Begin")
    assert "stunned" not in text_of(card(evening))
