"""Above a public reply, Discord shows what was typed. For an NPC, that holds its figures."""

import pytest


@pytest.mark.parametrize(
    ("game", "stats", "words"),
    [
        ("d10", "STR 3, DEX 1, PER 1, STA 3, Brawl 2 (Hands)", "Brawl(Hands) weapon 7"),
        ("soterion", "hp 90, Health 12, Axe 5", "Axe dmg 7d4"),
    ],
)
async def test_an_npcs_attack_is_posted_apart_from_what_the_gm_typed(seat, game, stats, words):
    await seat.do(":as Gil", f"/fight start {game}", f"/fight add Orc init:9 stats:{stats}")
    await seat.do(":as Ann", f"/sheet new Mei game:{game} stats:{stats}", "/fight join init:1")
    assert not (await seat.do(f"/attack Orc with:{words}")).private
    attack = await seat.do(":as Gil", f"/attack Mei with:{words} who:Orc")
    assert attack.private
    assert "Orc hits Mei" in attack.public or "Orc misses Mei" in attack.public
