import re

import pytest

from bot.games.d10.rules.character import D10Character
from bot.model.character import Counter
from bot.model.counters import counter_value, plots_value
from bot.model.sources import Source
from bot.sheet_text.goods import GoodsReader
from bot.text import Refusal
from tests.support.undoing import button_of, press

MEI = D10Character(
    key="k",
    name="Mei",
    counters={"9mm": Counter(9), "gold": Counter(9)},
    sources=(Source("item", "Potion", count=3), Source("item", "CD"), Source("item", "药水", count=3)),
)


def read(typed):
    goods = GoodsReader(MEI, lambda dice: 7, has_points=True).read(typed, held=True)
    return goods.counters | {each.name: each.count for each in goods.sources}


@pytest.mark.parametrize(
    ("typed", "plots", "points"),
    [
        ("D+600", 1, 600),
        ("d+600", 1, 600),
        ("DD+4600", 2, 4600),
        ("C+2D", 5, 0),
        ("1C2D", 5, 0),
        ("C + 2D + 1,000", 5, 1000),
        ("AA+10800", 54, 10800),
        ("Ｄ＋１０００", 1, 1000),
        ("D+1000 points", 1, 1000),
        ("side-plots C, reward-points 5", 3, 5),
        ("side plots 2", 2, 0),
        ("2 D side plots", 2, 0),
        ("D级支线×2，1.5千分", 2, 1500),
        ("C支線1 D支線2", 5, 0),
        ("一个D级支线+500奖励点数", 1, 500),
        ("500点", 0, 500),
    ],
)
def test_a_price_is_read_as_the_book_writes_it(typed, plots, points):
    wanted = {"side-plots": plots, "reward-points": points}
    assert read(typed) == {key: amount for key, amount in wanted.items() if amount}


@pytest.mark.parametrize(
    ("typed", "goods"),
    [
        ("15 gold", {"gold": 15}),
        ("15gp", {"gold": 15}),
        ("gold+5 xp 2", {"gold": 5, "xp": 2}),
        ("5 gold and 2 xp", {"gold": 5, "xp": 2}),
        ("D+1000 xp 12", {"side-plots": 1, "reward-points": 1000, "xp": 12}),
        ("D+4 xp", {"side-plots": 1, "xp": 4}),
        ("2d6 gold", {"gold": 7}),
        ("9mm 5", {"9mm": 5}),
        ("5 9mm", {"9mm": 5}),
        ("potion", {"Potion": 1}),
        ("Potion x2", {"Potion": 2}),
        ("2x Potion", {"Potion": 2}),
        ("2 potions", {"Potion": 2}),
        ("item Potion x2", {"Potion": 2}),
        ("CD", {"CD": 1}),
        ("两瓶药水", {"药水": 2}),
        ("药水×2", {"药水": 2}),
    ],
)
def test_goods_are_read_in_either_order(typed, goods):
    assert read(typed) == goods


@pytest.mark.parametrize(
    "typed",
    [
        "gold 5 m",
        "5k gold",
        "gold",
        "5",
        "gold -5",
        "gold 0",
        "gold 1.5",
        "A potion",
        "bad",
        "D 600",
        "D-600",
        ",",
        "Potion, Potion",
        "item Potion = none",
        "gold 99999999999",
    ],
)
def test_no_word_is_dropped_or_guessed(typed):
    with pytest.raises(Refusal):
        read(typed)


def test_side_plots_read_back_as_they_are_shown():
    assert counter_value("side-plots", 119) == "S+A+B+2D"
    assert all(plots_value(counter_value("side-plots", count)) == count for count in range(300))


@pytest.mark.parametrize(
    ("deal", "later"),
    [
        ("/party give gold 5 to:Kit", "/sheet set gold 2 who:Kit"),
        ("/party give gold 5 to:Kit", "/sheet set gold-6 who:Kit"),
        ("/party give Vest to:Kit", "/sheet set item Vest = armor 5 who:Kit"),
        ("/party give Vest to:Kit", "/sheet set item Vest = none who:Kit"),
        ("/advance buy trait Ox = STR+1 price:5 gold who:Mei", "/sheet set trait Ox = STR+2 who:Mei"),
        ("/advance buy item Rope price:5 gold who:Mei", "/sheet set gold 3 who:Mei"),
    ],
)
async def test_a_deal_is_not_undone_once_its_goods_are_spent_or_written_over(seat, deal, later):
    assert not (await _undone_after(seat, deal, later)).ok


async def test_a_gift_is_undone_from_under_later_changes_that_leave_it_whole(seat):
    await _undone_after(seat, "/party give Vest, gold 5 to:Kit", "/sheet set gold+2 who:Kit")
    mei, kit = [(await seat.do(f"/sheet show {name}")).result for name in ("Mei", "Kit")]
    assert (mei["items"], mei["counters"]) == ({"Vest": 1}, {"gold": 9})
    assert (kit["items"], kit["counters"]) == ({}, {"gold": 3})


async def _undone_after(seat, deal, later):
    await seat.do("/sheet new Kit game:d10 stats:STR 2, gold 1")
    await seat.do("/sheet new Mei game:d10 stats:STR 2, gold 9; item Vest = armor 4")
    await seat.do(deal)
    undo = button_of(seat.reply, "Undo")
    await seat.do(later)
    return await press(seat, undo)


async def test_an_award_reaches_the_living_of_both_games_and_the_dead_only_by_name(seat):
    await seat.do(":as Gil", "/gm claim")
    await seat.refused("/party award gold 5")
    for name, sheet in (
        ("Mei", "d10 stats:STA 2"),
        ("Ren", "soterion stats:hp 5"),
        ("Kit", "d10 stats:STA 2"),
    ):
        await seat.do(f":as {name}", f"/sheet new {name} game:{sheet}", "/party join")
    awarded = (await seat.do(":as Gil", "/damage Kit amount:9A", "/party award gold 5")).public
    assert sorted(re.findall(r"(\w+) now has gold (\d+)", awarded)) == [("Mei", "5"), ("Ren", "5")]
    assert "Kit is dead" in awarded
    assert "Kit now has gold 2" in (await seat.do("/party award gold 2 who:Kit")).public


async def test_a_giver_is_offered_only_what_they_may_give_and_learns_nothing_of_the_receiver(seat):
    await seat.do(":as Gil", "/gm claim", ":as Bob", "/sheet new Kit game:d10 stats:gold 700; item Diary")
    await seat.do("/party join", ":as Ann")
    await seat.do(
        "/sheet new Mei game:d10 stats:RES 2, gold 9, xp 4, arrows 0, mana 3/3 rest, counter qi 2/RES;"
        " trait Lucky; item Rope; item Potion x0",
        "/party join",
    )
    assert [*seat.complete("/party give what:")] == ["Rope", "gold 1"]
    assert seat.complete("/party give who:Kit what:") == {}
    assert "can't be handed over" in await seat.refused("/party give qi 1 to:Kit")
    assert "701" not in repr(await seat.do("/party give gold 1 to:Kit"))


async def test_an_npcs_dealings_show_the_channel_neither_its_purse_nor_its_gear(seat):
    await seat.do(":as Ann", "/sheet new Mei game:d10 stats:gold 9", ":as Gil", "/fight start d10")
    await seat.do(
        "/fight add Orc, Spy init:1 stats:STR 2, gold 700", "/fight hide Spy", ":as Ann", "/party join"
    )
    assert "701" not in repr(await seat.do("/party give gold 1 to:Orc"))
    await seat.do(":as Gil")
    for deal in ("/advance buy {} price:1 gold who:Orc", "/party award {} who:Orc"):
        seen = await seat.do(deal.format("item Wand x2 = use heal 47 spend 1 venom"))
        assert "venom" in seen.text
        assert not re.search("venom|47|700", seen.public)
    assert "Spy is hidden" in await seat.refused("/party give gold 1 to:Mei who:Spy")
    assert "Spy is hidden" in await seat.refused("/party give gold 1 to:Spy who:Mei")
