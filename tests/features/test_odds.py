"""/odds of plain dice."""

import pytest

from bot.dice import odds


@pytest.mark.parametrize(
    "expression", ["1000d1000000", "1000d20kh500", "1d1000000*1d1000000", "100d1000!2", "400d10!kh200"]
)
async def test_costly_odds_are_refused_before_they_run(seat, monkeypatch, expression):
    monkeypatch.delattr(odds, "spread")
    assert "too long" in await seat.refused(f"/odds {expression}")


async def test_a_divisor_that_can_be_zero_has_no_odds(seat):
    assert "zero" in await seat.refused("/odds 1d6/(1d2-1)")


async def test_the_chart_is_text_bars_that_split_at_the_target(seat):
    lines = (await seat.do("/odds 1d100 dc38")).text.splitlines()
    assert lines[0].startswith("63.0% to succeed")
    assert [line.split()[1][0] for line in lines if line.lstrip().startswith(("33…37", "38…42"))] == [
        "░",
        "█",
    ]


async def test_words_of_both_games_follow_the_channel(seat):
    assert (await seat.do("/odds 3d8 tn6")).result["chance"] == pytest.approx(502 / 512)
    await seat.do("/gm claim", "/gm game soterion")
    assert (await seat.do("/odds 3d8 tn6")).result["chance"] == pytest.approx(501 / 512)
    assert (await seat.do("/odds 3d8 tn6 game:d10")).result["chance"] == pytest.approx(502 / 512)
    assert (await seat.do("/odds 1 dc1")).result["chance"] == pytest.approx(0.3)


async def test_the_chart_of_a_roll_under_marks_the_low_bars(seat):
    await seat.do("/odds 1d100<=38")
    bars = {bar.label: bar.succeeds for bar in seat.reply.message.chart.bars}
    assert (bars["34…38"], bars["39…43"]) == (True, False)


async def test_counted_dice_need_one_success_and_attack_nobody(seat):
    assert (await seat.do("/odds 2d6t5")).result["chance"] == pytest.approx(1 - (4 / 6) ** 2)
    await seat.do("/sheet new Mei game:d10 stats:STR 1")
    assert "don't attack" in await seat.refused("/odds 2d6 target:Mei")
