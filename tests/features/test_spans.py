"""The end of a scene, a session or an adventure."""

import pytest

from bot.model.spans import Span


async def temporary(seat, name):
    return "temporary" in (await seat.send(f"/sheet show {name}")).text.lower()


async def gather(seat):
    await seat.do(":as gm", ":in guild/story", "/gm claim Curse", ":in guild/combat", "/gm link Curse")
    for player, name in (("Ann", "Kit"), ("Bob", "Mei")):
        await seat.do(f":as {player}", f"/sheet new {name} game:d10 stats:STA 2, DEX 2, COM 2, temp-health 3")
        await seat.do("/party join")
    await seat.do(":as gm")


def test_a_longer_span_ends_the_shorter():
    assert [each for each in (*Span, None) if Span.SESSION.ends(each)] == [Span.SCENE, Span.SESSION]


@pytest.mark.parametrize("span", Span)
async def test_every_span_ends_temporary_health_until_it_is_undone(seat, span):
    await gather(seat)
    await seat.do(f"/gm end {span}")
    assert not await temporary(seat, "Kit")
    await seat.do("/undo")
    assert await temporary(seat, "Kit")


async def test_a_fights_end_is_a_scenes_for_the_whole_party(seat):
    await gather(seat)
    await seat.do("/fight start d10", "/fight add Kit", "/fight end")
    assert not await temporary(seat, "Kit")
    assert not await temporary(seat, "Mei")


async def test_a_fight_in_another_channel_is_its_own_scene(seat):
    await gather(seat)
    await seat.do("/fight start d10", "/fight add Kit", ":in guild/story", "/gm end scene")
    assert await temporary(seat, "Kit")
    assert not await temporary(seat, "Mei")
    await seat.do("/gm end session")
    assert not await temporary(seat, "Kit")
