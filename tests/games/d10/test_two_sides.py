"""Whatever has two sides: whose figures the channel sees, and whose leave a change needs."""

import pytest

from tests.games.d10.faces import roll

STATS = (
    "STR 3, DEX 2, STA 4, INT 1, PER 1, RES 3, MAN 2, COM 3, health 900, armor 1, dr 1, Blade 3 (Longswords), "
    "Brawl 2 (all specialties), Athletics 1 (Balance), Survival 2, Investigation 2, Empathy 1 (Sense Motive), "
    "Subterfuge 3 (Feint), Larceny 3 (Binding), Intimidation 2 (Roar), Medicine 3 (First Aid); "
    "weapon dart = Blade(Longswords) 1L guided"
)


async def seat_them(seat, hidden=False):
    """Ann's Mei, whose turn it is, and the GM's Orc, who have the same sheet."""
    await seat.do(":as gm", "/fight start d10", f"/fight add Orc init:1 hidden:{hidden} stats:{STATS}")
    await seat.do(":as Ann", f"/sheet new Mei game:d10 stats:{STATS}", "/fight join init:9")
    await seat.do(":as gm", "/fight next")


SWORD = "/attack {target} with:Longswords 1L"
# Each line with its successes, what it shows of the sheet of whoever acts, and what of the target's.
WORKINGS = [
    (f"{SWORD} +9 polearm on-hit 2L", 9, "Blade 3; capped at; Added to; polearm", "armor 1; takes off"),
    (f"{SWORD} all-out pierce 7", 0, "costs as much; Pierce 7", ""),
    (f"{SWORD} area", 2, "Blade 3", "Athletics 1"),
    (f"{SWORD} on-hit pain 1 save fortitude", 2, "Blade 3", "Survival 2"),
    (f"{SWORD} disarm", 2, "Longswords", "No Specialty"),
    ("/attack {target} with:Longswords 1L concealed-weapon", 0, "Blade 3", "Investigation 2"),
    ("/maneuver rush {target}", 0, "Brawl 2", "armor 1"),
    ("/maneuver rush {target}", 1, "Brawl 2", "Athletics 1"),
    ("/maneuver feint {target}", 0, "Subterfuge 3", "Empathy 1"),
    ("/maneuver lock-on {target}", 1, "Blade 3", "Athletics 1"),
    ("/maneuver catch {target} surface:rope", 0, "Brawl 2", ""),
    ("/maneuver bind {target}", 1, "Larceny 3", ""),
    ("/roll assist INT+Medicine for {target}", 1, "Medicine 3", ""),
    ("/grapple start {target}", 0, "Brawl 2", ""),
]


@pytest.mark.parametrize(("who", "target"), [("Mei", "Orc"), ("Orc", "Mei")])
async def test_the_channel_sees_a_players_working_and_not_the_npcs(seat, who, target):
    await seat_them(seat)
    # Once it has had a turn, the Orc is no longer flat-footed.
    await seat.do("/fight next")
    for line, hits, own, theirs in WORKINGS:
        seen = await roll(seat, f"{line.format(target=target)} who:{who}", hits)
        for whose, workings in ((who, own), (target, theirs)):
            for working in filter(None, workings.split("; ")):
                assert working in seen.text, line
                assert (working in seen.public) == (whose == "Mei"), (line, working)


@pytest.mark.parametrize(("who", "target"), [("Mei", "Orc"), ("Orc", "Mei")])
async def test_no_roll_by_or_against_the_hidden_is_shown(seat, who, target):
    await seat_them(seat, hidden=True)
    for line, hits, _, _ in WORKINGS:
        public = (await roll(seat, f"{line.format(target=target)} who:{who}", hits)).public
        assert [
            each for each in ("Orc", "dice", "success", "Defense", "For the GM") if each in public
        ] == [], line


async def test_what_an_npcs_own_state_adds_to_an_attack_on_it_is_the_gms(seat):
    await seat_them(seat)
    await seat.do("/attack Mei with:Longswords all-out who:Orc", "/sheet set pain 1, spirit who:Orc")
    seen = await roll(seat, "/attack Orc with:Longswords magic who:Mei", 1)
    for secret in ("their own attack", "less 1 for pain", "wounds the bodiless"):
        assert (secret in seen.text, secret in seen.public) == (True, False)


async def test_a_player_learns_neither_an_npcs_speed_nor_that_it_knows_a_lie(seat):
    await seat_them(seat)
    await seat.do(":as Ann")
    assert "deliberate" not in (await seat.do("/roll 1 bluff vs Orc", dice=[2, 8, 2, 2])).text
    await seat.do(":as gm", "/grapple start Mei who:Orc margin:1")
    assert "Up to 5 m" not in (await roll(seat, "/grapple drag Orc", 1)).public
    assert "Athletics 1" in (await roll(seat, "/grapple throw Orc obstacle:0", 1)).public


CHANGES = [
    "/maneuver trip {target}",
    "/maneuver rush {target}",
    "/maneuver lock-on {target}",
    "/maneuver bind {target}",
]
CHANGES_IN_A_HOLD = ["/grapple pin", "/grapple throw obstacle:0"]


@pytest.mark.parametrize(
    ("target", "own_turn", "waits"), [("Orc", True, False), ("Orc", False, True), ("Lee", True, True)]
)
async def test_a_maneuver_waits_for_its_target_unless_that_is_an_npc_on_ones_own_turn(
    seat, target, own_turn, waits
):
    await seat_them(seat)
    await seat.do(":as Bob", f"/sheet new Lee game:d10 stats:{STATS}", "/fight join init:5", ":as gm")
    await seat.do(*["/fight next"] * (not own_turn), f"/grapple start {target} who:Mei margin:1", ":as Ann")
    for line in (*CHANGES_IN_A_HOLD, *CHANGES):
        seen = await roll(seat, line.format(target=target), 3)
        assert (f"Apply to {target}" in seen.buttons) == waits, line
    seen = await roll(seat, f"/roll roar vs {target}", 3)
    if target == "Lee":
        # Lee's player answers, and so agrees to the outcome.
        assert seen.result["waiting"]
    else:
        assert ("Apply to Orc" in seen.buttons) == waits


async def test_first_aid_waits_for_its_patient_even_on_ones_own_turn(seat):
    await seat_them(seat)
    await seat.do("/sheet set health 2, lethal 1, aggravated 1, bleeding 2 who:Orc", ":as Ann")
    for words in ("first-aid", "first-aid stanch"):
        assert "Apply to Orc" in (await roll(seat, f"/roll {words} for Orc", 1)).buttons


@pytest.mark.parametrize(("own_turn", "hold"), [(True, "none"), (False, "grappled")])
async def test_a_struggle_out_of_turn_waits_for_the_holder(seat, own_turn, hold):
    await seat_them(seat)
    await seat.do("/grapple start Mei who:Orc margin:1", *["/fight next"] * (not own_turn), ":as Ann")
    assert (await roll(seat, "/grapple struggle", 1)).result["hold"] == hold


async def test_a_player_cannot_type_or_weigh_an_npcs_figures(seat):
    await seat_them(seat)
    await seat.do(":as Ann", f"/sheet new Kai game:d10 stats:{STATS}", "/fight join Kai init:3")
    for line in ("/attack Orc with:Longswords negate 0", "/grapple start Orc with:defense 0"):
        assert "defender or the GM" in await seat.refused(f"{line} who:Mei")
    await seat.do(":as gm", "/grapple start Kai who:Orc margin:1", ":as Ann")
    assert "Orc's figures" in await seat.refused("/odds Longswords target:Kai who:Mei")


async def test_a_reroll_is_offered_only_to_whoever_plays_the_roller(seat):
    await seat_them(seat)
    await seat.do("/sheet set MAN 6 who:Orc", ":as Bob", "/sheet new Lee game:d10 stats:STR 1, DEX 1, MAN 6")
    await seat.do("/fight join init:5", ":as Ann")
    for target in ("Orc", "Lee"):
        assert "Reroll" not in " ".join((await roll(seat, f"/maneuver tumble {target}")).buttons)


async def test_no_button_tells_of_an_npcs_legends_willpower_or_gene_lock(seat):
    await seat_them(seat)
    for who, offered in (("Mei", True), ("Orc", False)):
        await seat.do(f"/sheet set RES 6, health 2 who:{who}")
        labels = (await seat.do(f"/effect add pain points:1 who:{who}")).buttons
        labels += (await seat.do(f"/damage {who} amount:2L")).buttons
        for label in ("Endure", "Spend Willpower", "Gene lock"):
            assert (f"{label}: {who}" in labels) == offered


async def test_an_npcs_standing_order_is_not_shown_with_the_command_that_gave_it(seat):
    await seat_them(seat)
    for order in ("negate:0", "wp:true"):
        await seat.do(f"/maneuver guard {order} who:Orc")
        assert seat.reply.message.private


async def test_a_request_names_no_hidden_opponent_and_has_to_be_a_roll_that_can_be_made(seat):
    await seat_them(seat, hidden=True)
    for words, why in (
        ("sneak vs Orc", "hidden"),
        ("STR dc2 vs 3", "the DC"),
        ("sneak passive", "needs someone"),
    ):
        assert why in await seat.refused(f"/ask {words}")


async def test_first_aid_reads_the_same_whether_an_npc_is_knocked_out_dying_or_dead(seat):
    await seat_them(seat)
    replies = set()
    for amount in ("900L", "1A", "900A"):
        await seat.do(":as gm", f"/damage Orc amount:{amount}", ":as Ann")
        replies.add((await roll(seat, "/roll first-aid for Orc", 1)).text)
    assert len(replies) == 1


async def test_a_coups_pool_is_its_npcs_secret_and_a_players_bleeding_is_none(seat):
    await seat_them(seat)
    await seat.do("/sheet set health 20, lethal 19, aggravated 1 who:Mei")
    assert "Blade 3" not in (await seat.do("/attack Mei with:Longswords 1L coup who:Orc")).public
    assert "Mei bleeds" in (await seat.do("/fight next")).public
