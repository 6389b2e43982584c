"""Gene lock at the table: its stake, its rounds and its price."""

from tests.games.d10.faces import pool

MEI = "STA 3, RES 3, COM 1, INT 6, PER 6, Survival 1, proficiency 2"


async def test_forcing_is_refused_before_the_dice_without_the_stake_or_the_stamina_to_lose(seat):
    await seat.do("/sheet new Mei game:d10 stats:willpower 2, proficiency 2, xp 3", ":dice 10")
    assert "STA" in await seat.refused("/use force gene lock")
    await seat.do("/sheet set STA 2, xp 2", ":dice 10")
    assert "xp" in (await seat.refused("/use force gene lock")).lower()


async def test_a_secret_failure_loses_its_stake_only_when_it_is_applied(seat):
    await seat.do(
        ":as gm", "/gm claim", ":as Ann", f"/sheet new Mei game:d10 stats:{MEI}, xp 3", "/party join"
    )
    await seat.do(":dice 1", "/roll gene-lock forced secret:blind")
    shown = (await seat.do("/sheet show")).result
    assert (shown["counters"], shown["willpower"], shown["effects"]) == ({"xp": 3}, 3, [])


async def test_the_lock_lends_nothing_to_the_save_against_its_own_pain(seat):
    await seat.do(f"/sheet new Mei game:d10 stats:{MEI}, pain 2 stacking", "/roll gene-lock", dice=[10])
    await seat.do("/use close gene lock", dice=pool(3 + 1))
    assert (await seat.do("/sheet show")).result["conditions"] == {"pain": 2 + 1}


async def test_rounds_count_for_a_hidden_npcs_lock_and_not_for_the_deads(seat):
    await seat.do("/fight start d10", "/fight add Kit init:9 hp:9", f"/fight add Imp init:1 stats:{MEI}")
    await seat.do(f"/fight add Orc init:1 hidden:true stats:{MEI}", "/fight next")
    for who in ("Imp", "Orc"):
        await seat.do(f"/roll gene-lock who:{who}", dice=[10])
    seen = await seat.do("/damage Imp amount:8A", "/fight next")
    assert ("Orc holds gene lock too long" in seen.text, "Imp holds" in seen.text) == (True, False)
