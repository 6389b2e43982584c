"""Contests against pools, NPCs and players, and each task's tie rule."""

import pytest

from tests.games.d10.faces import pool

# Kit rolls 3 dice for every task here. So does the Guard, but for Listening and Grappling (4), and for
# Spotting and Searching (2, with the rank halved to 0).
KIT = (
    "STR 1, DEX 1, STA 1, INT 1, PER 1, COM 1, Athletics 1 (Escape, Climbing), Stealth 1 (Hiding, Sneaking), "
    "Larceny 1 (Pickpocketing, Concealment), Investigation 1 (Spotting, Listening, Searching)"
)
GUARD = (
    "STR 1, DEX 1, STA 1, INT 1, PER 2, COM 1, Athletics 1 (Climbing), Brawl 2 (Grappling), "
    "Stealth 1 (Hiding, Sneaking), Larceny 1 (Pickpocketing, Concealment), Investigation 1 (Listening)"
)

# An NPC's pool shows its size, so one that the player picked waits for the GM.
CHOSEN_BY_THE_PLAYER = (
    "climb vs Guard",
    "3 climb vs Guard",
    "STR+Athletics +1 vs Guard",
    "3 vs Guard PER+Investigation",
    "spot vs Guard sneak",
    "sneak vs Guard sneak",
    "spot vs Guard pickpocket",
)


@pytest.fixture
async def kit(seat):
    await seat.do(":as gm", "/gm claim", f"/sheet new Guard game:d10 stats:{GUARD}")
    await seat.do(":as Ann", f"/sheet new Mei game:d10 stats:{KIT}", "/party join")
    await seat.do(":as Bo", f"/sheet new Kit game:d10 stats:{KIT}", "/party join")
    return seat


@pytest.mark.parametrize(
    ("words", "theirs", "tie"),
    [
        ("3 vs 5", 5, None),
        ("climb vs Guard", 3, None),
        ("3 climb vs Guard", 3, None),
        ("STR+Athletics +1 vs Guard", 2, None),
        ("3 vs Guard PER+Investigation", 3, None),
        ("escape vs Guard", 4, None),
        ("hide vs Guard", 2, None),
        ("spot vs Guard", 3, None),
        ("sneak vs 5", 5, "second"),
        ("listen vs Guard", 3, "first"),
        ("spot vs Guard sneak", 3, "first"),
        ("sneak vs Guard sneak", 3, None),
        ("pickpocket vs Guard", 2, "first"),
        ("spot vs Guard pickpocket", 3, "second"),
        ("search vs Guard", 3, "first"),
        ("spot concealed vs Guard", 3, "first"),
        ("conceal vs Guard", 2, "second"),
    ],
)
async def test_more_successes_win_and_the_task_settles_a_tie(kit, words, theirs, tie):
    for own, winner, margin in ((3, "first", 2), (1, tie, 0), (0, "second", 1)):
        if words in CHOSEN_BY_THE_PLAYER:
            assert (await kit.do(":as Bo", f"/roll {words}", dice=pool(3, own))).result["waiting"]
            assert "the GM" in await kit.refused(":press Roll")
            result = (await kit.do(":as gm", ":press Roll", dice=pool(theirs, 1))).result
        else:
            result = (await kit.do(f"/roll {words}", dice=pool(3, own) + pool(theirs, 1))).result
        assert (result["winner"], result["margin"]) == (winner, margin)


@pytest.mark.parametrize(("heard", "seen", "winner"), [(1, 1, "first"), (2, 0, "second"), (0, 2, "second")])
async def test_a_sneak_must_beat_listening_and_then_spotting(kit, heard, seen, winner):
    reply = await kit.do("/roll 潜行对抗Guard", dice=pool(3, 2) + pool(4, heard) + pool(2, seen))
    assert reply.result["winner"] == winner
    assert ("sneaks past Guard" in reply.text) == (winner == "first")


@pytest.mark.parametrize(
    ("hits", "watcher", "outcome", "noticed"),
    [(2, 2, "success", False), (2, 3, "success", True), (1, 1, "failure", False), (1, 2, "failure", True)],
)
async def test_a_watcher_must_beat_a_thief_and_never_stops_one(kit, hits, watcher, outcome, noticed):
    seen = await kit.do("/roll pickpocket unattended watched by 4", dice=pool(3, hits) + pool(4, watcher))
    assert (seen.result["outcome"], seen.result["noticed"]) == (outcome, noticed)


@pytest.mark.parametrize(("sleight", "noticed"), [(2, False), (1, True)])
async def test_a_watched_escape_must_win_a_second_roll(kit, sleight, noticed):
    seen = await kit.do("/roll escape dc3 watched-by Guard", dice=pool(3, 3) + pool(3, sleight) + pool(2, 1))
    assert (seen.result["outcome"], seen.result["noticed"]) == ("success", noticed)


async def test_a_player_answers_with_a_button_that_is_theirs_alone(kit):
    assert (await kit.do("/roll hide vs Mei", dice=pool(3, 2))).result["winner"] is None
    assert "Ann" in await kit.refused(":press Roll")
    seen = await kit.do(":as Ann", ":press Roll", dice=pool(3, 3))
    assert seen.result == {"winner": "second", "margin": 1}


@pytest.mark.parametrize(("hiding", "faces"), [("conceal", pool(3, 2)), ("conceal vs 1", [8, 8, 2, 2])])
async def test_a_concealment_roll_is_kept_for_searches_but_not_for_hiding(kit, hiding, faces):
    await kit.do(f"/roll {hiding}", dice=faces)
    await kit.do(":as Ann")
    for words, hits, winner in (
        ("search vs Kit", 1, "second"),
        ("search vs Kit", 2, "first"),
        ("search vs Kit touch", 1, "first"),
        ("spot concealed vs Kit", 2, "first"),
    ):
        assert (await kit.do(f"/roll {words}", dice=pool(3, hits))).result["winner"] == winner
    assert "Roll" in (await kit.do("/roll spot vs Kit")).buttons


@pytest.mark.parametrize("words", ["sneak full speed vs 2", "sneak vs 2 full speed"])
async def test_a_condition_belongs_to_its_task_on_either_side_of_the_pool(kit, words):
    assert (await kit.do(f"/roll {words}", dice=pool(3, 3) + pool(2))).result["margin"] == 1


async def test_a_born_climber_still_rolls_in_a_race(kit):
    await kit.do("/sheet set spider-climb", "/roll climb vs Guard", dice=pool(3, 2))
    seen = await kit.do(":as gm", ":press Roll", dice=pool(3, 1))
    assert seen.result["winner"] == "first"


async def test_someone_who_is_down_rolls_nothing(kit):
    await kit.do(":as gm", "/damage Guard amount:6B", ":as Bo")
    assert (await kit.do("/roll sneak vs Guard", dice=pool(3, 1))).result["winner"] == "first"


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("5 dc2 vs 3", "Leave out"),
        ("5 vs 3 dc2", "Leave out"),
        ("pickpocket person vs Guard", "watched-by"),
        ("sneak vs Guard, Mei", "`;`"),
        ("sneak vs Mei spot wp", "no `wp`"),
        ("sneak vs Mei spot slipery", "slipery"),
        ("5 vs Guard", "vs Guard DEX+Athletics"),
        ("5 vs DEX+Athletics", "Whose ratings"),
        ("hide watched-by Guard", "use `vs`"),
        ("initiative vs 3", "no contest"),
        ("hide vs Kit", "own opponent"),
        ("Brawl(Hands) weapon 1 vs Guard", "/attack"),
        ("sneak vs Mei secret:gm", "in the open"),
    ],
)
async def test_refusals(kit, words, advice):
    # Until he is in sight, any refusal treats his name as unknown.
    await kit.do(":as gm", "/fight start d10", "/fight add Guard", ":as Bo")
    assert advice in await kit.refused(f"/roll {words}")


async def test_a_player_who_watches_answers_as_a_watcher(kit):
    seen = await kit.do("/roll pickpocket unattended watched-by Mei", dice=pool(3, 2))
    assert (seen.result["outcome"], seen.result["noticed"]) == ("success", None)
    assert (await kit.do(":as Ann", ":press Roll", dice=pool(3, 3))).result == {"noticed": True}


async def test_someone_with_no_sheet_can_challenge_a_player(kit):
    await kit.do(":as Cy", "/roll 2 vs Mei STR", dice=[8, 8])
    assert "Cy beats Mei by 1" in (await kit.do(":as Ann", ":press Roll", dice=[8])).text


async def test_a_contest_costs_its_willpower_and_a_typed_check_replaces_a_kept_result(seat):
    await seat.do("/sheet new Imp game:d10 stats:STR 2")
    await seat.do("/roll 3 conceal", "/roll 3 impersonate vs 1", dice=[8, 8, 8, 2])
    await seat.do("/sheet new Mei game:d10 stats:STR 1, willpower 2")
    assert (await seat.do("/roll 1 unmask vs Imp", dice=[8])).result["margin"] == 2
    for task in ("unmask", "search"):
        await seat.do(f"/roll 1 {task} vs Imp STR", dice=pool(1 + 2))
    await seat.do("/roll STR wp vs Imp", dice=pool(4 + 2))
    await seat.do("/roll assist STR+Athletics1 wp for Imp", dice=pool(5))
    assert (await seat.do("/sheet show")).result["willpower"] == 0


async def test_distractions_come_off_passive_spot_before_it_is_halved(seat):
    await seat.do("/sheet new Guard game:d10 stats:Investigation 9", "/sheet new Mei game:d10 stats:STR 1")
    seen = await seat.do("/roll 1 sneak vs Guard unwatched distractions 2", dice=[2])
    assert seen.result["margin"] == (9 - 2) // 2


async def test_an_escape_works_on_a_binding_even_when_watched_but_not_against_a_typed_check(seat):
    await seat.do("/sheet new Imp game:d10 stats:STR 2, PER 1, Investigation 1 (Spotting)")
    await seat.do(
        "/sheet new Mei game:d10 stats:DEX 1, Athletics 1 (Escape), Larceny 1", "/effect add bound dc:1"
    )
    assert (await seat.do("/roll escape vs Imp STR", dice=pool(3, 2) + pool(2))).result["winner"] == "first"
    assert (await seat.do("/odds 1")).result["chance"] == pytest.approx(0.3)
    # The DEX that is typed counts in covering it up too.
    seen = await seat.do("/roll DEX2 escape watched-by Imp", dice=pool(4, 2) + pool(2) + pool(3))
    assert (seen.result["noticed"], "slips the binding" in seen.text) == (True, True)


async def test_a_lost_contest_brings_nothing(seat):
    await seat.do("/gm claim", "/sheet new Imp game:d10 stats:STR 2", "/sheet new Mei game:d10 stats:STR 1")
    assert "fear" not in (await seat.do("/roll 1 roar vs Imp STR", dice=[2, 8, 2])).text.lower()
    assert "Surprise round" not in (await seat.do("/roll 1 sneak vs Imp STR", dice=[8, 8, 2])).buttons


async def test_words_that_fit_neither_side(seat):
    await seat.do("/sheet new Imp game:d10 stats:STR 2", "/sheet new Mei game:d10 stats:STR 1")
    for line, why in (
        ("/roll STR vs Imp STR+Athletics assist", "one plain roll"),
        ("/roll STR vs Imp endure hours 2", "one plain check"),
        ("/roll STR vs 3 2L", "one plain check"),
        ("/roll STR vs Imp STR harder 1", "the DC"),
        ("/roll 3 first-aid for Imp STR", "one other character"),
        ("/odds STR vs 3 target:Imp", "Leave one out"),
        ("/odds STR extended dc2 progress 2", "already over"),
        ("/attack Imp with:gene-lock", "no check"),
        ("/attack Imp with:5 passive", "needs someone"),
        ("/attack Imp with:5 easier 1", "no task or DC"),
        ("/attack Imp with:Brawl(Hands, Bull Rush)", "/maneuver rush"),
        ("/grapple start Imp with:coup", "no `vs`"),
        ("/grapple start Imp with:vs 3", "no `vs`"),
        ("/maneuver catch Imp surface:rope vs 3", "words of a climb"),
        ("/use virtue twice", "no more words"),
        ("/use force gene lock twice", "no more words"),
        ("/use close gene lock twice", "no more words"),
        ("/advance raise Athletics(Climbing) ranks:2", "rank"),
    ):
        assert why in await seat.refused(line), line
