"""A fight of two, run by the GM."""

from tests.games.d10.faces import roll


async def begin(seat, mei, orc, *, ready=True):
    """It is Mei's turn. The Orc has had its first turn if `ready`, and is flat-footed if not."""
    await seat.do(":as gm", f"/sheet new Mei game:d10 stats:STA 5, {mei}", "/fight start d10")
    await seat.do("/fight join init:10", f"/fight add Orc init:{20 if ready else 5} hp:99 stats:{orc}")
    await seat.do(*["/fight next"] * (2 if ready else 1))


async def defense_met(seat, words="", target="Orc", who="Mei"):
    """The Defense that an attack meets, which counts as one attack suffered."""
    return 30 - (await roll(seat, f"/attack {target} with:30 {words} who:{who}")).result["pool"]


async def effects(seat, who):
    return (await seat.do(f"/sheet show {who}")).result["effects"]
