"""Awards, gifts and purchases: what changes hands, and what is refused whole."""

import pytest
from msgspec.structs import replace

from bot import limits
from bot.model.character import Counter
from bot.model.goods import Exchange, Goods
from bot.model.sources import ADD, Grant, Source, Use, UseKind
from bot.text import word
from bot.text.markup import plain
from tests.games.d10.rules.sheets import sheet
from tests.support.refusals import refusal

ROPE = Source("item", "Rope")
MAGIC_ROPE = replace(ROPE, grants=(Grant(ADD, "STR"),))
SWORD = Source("item", "Sword", use=Use(UseKind.ATTACK, "5 2L"))
OX = Source("trait", "Ox", (Grant(ADD, "STR"),))


def times(count, source=ROPE, **fields):
    return replace(source, count=count, **fields)


def outcome(exchange, who, field):
    return refusal(exchange.apply, who) or getattr(exchange.apply(who), field)


@pytest.mark.parametrize(
    ("occasion", "held", "gained", "after"),
    [
        ("gift", times(2), times(3), (times(5),)),
        ("award", MAGIC_ROPE, ROPE, (times(2, MAGIC_ROPE),)),
        ("gift", MAGIC_ROPE, ROPE, "has-another"),
        ("award", ROPE, MAGIC_ROPE, "has-another"),
        ("gift", times(0), MAGIC_ROPE, (MAGIC_ROPE,)),
        ("gift", times(1, off=True), ROPE, (times(2, off=True),)),
        ("gift", times(0, off=True), ROPE, (ROPE,)),
        ("gift", SWORD, SWORD, "has-it"),
        ("gift", SWORD, times(1, SWORD, counted=True), (times(2, SWORD, counted=True),)),
        ("gift", times(0, SWORD, counted=True), SWORD, (times(1, SWORD, counted=True),)),
        ("gift", times(limits.HIGHEST_FIGURE - 1), ROPE, (times(limits.HIGHEST_FIGURE),)),
        ("gift", times(limits.HIGHEST_FIGURE), ROPE, "many-of-one"),
        ("purchase", OX, OX, "has-it"),
        ("purchase", replace(OX, grants=()), OX, (OX,)),
        ("award", OX, replace(OX, kind="item"), "already-trait"),
    ],
)
def test_a_gain_meets_its_namesake(occasion, held, gained, after):
    assert (
        outcome(Exchange("mei", occasion, Goods(sources=(gained,))), sheet(sources=(held,)), "sources")
        == after
    )


@pytest.mark.parametrize(
    ("held", "after"),
    [(times(3), (ROPE,)), (times(2), ()), (ROPE, "short"), (times(2, kind="trait"), "short")],
)
def test_giving_two_ropes_away(held, after):
    gift = Exchange("mei", "gift", losses=Goods(sources=(times(2),)))
    assert outcome(gift, sheet(sources=(held,)), "sources") == after


@pytest.mark.parametrize(
    ("held", "gained", "lost", "after"),
    [
        (Counter(3, 5), 2, 0, Counter(5, 5)),
        (Counter(3, 5), 3, 0, "no-room"),
        (Counter(3, 5), 5, 3, Counter(5, 5)),
        (Counter(3, 5), 5, 4, "short"),
        (Counter(999_999_998), 1, 0, Counter(999_999_999)),
        (Counter(999_999_998), 2, 0, "no-room"),
    ],
)
def test_a_counter_pays_first_and_stays_between_nothing_and_its_maximum(held, gained, lost, after):
    purchase = Exchange("mei", "purchase", Goods({"gold": gained}), Goods({"gold": lost}))
    expected = after if isinstance(after, str) else {"gold": after}
    assert outcome(purchase, sheet(counters={"gold": held}), "counters") == expected


def numbered(count, source):
    return tuple(replace(source, name=str(number)) for number in range(count))


@pytest.mark.parametrize(
    ("most", "holding", "gain", "why"),
    [
        (limits.SOURCES, lambda n: {"sources": numbered(n, ROPE)}, Goods(sources=(ROPE,)), "too-many"),
        (limits.WEAPONS, lambda n: {"sources": numbered(n, SWORD)}, Goods(sources=(SWORD,)), "many-weapons"),
        (limits.COUNTERS, lambda n: {"counters": dict.fromkeys(map(str, range(n)), Counter(0))}, Goods({"gold": 1}), "many-counters"),
    ],
)  # fmt: skip
def test_a_gain_may_fill_the_last_place_on_a_sheet(most, holding, gain, why):
    award = Exchange("mei", "award", gain).apply
    assert [refusal(award, sheet(**holding(n))) for n in (most - 1, most)] == [None, why]


@pytest.mark.parametrize(
    ("field", "value", "counts"),
    [
        ("notes", "", True),
        ("counters", {"gold": Counter(9)}, False),
        ("sources", (times(3), SWORD), False),
        ("sources", (times(2), SWORD, OX), False),
        ("sources", (times(3), OX), False),
        ("sources", (times(3), SWORD, OX), True),
    ],
)
def test_a_purchase_counts_only_while_every_part_of_it_shows(field, value, counts):
    purchase = Exchange("mei", "purchase", Goods(sources=(SWORD, OX)), Goods({"gold": 4}, (times(2),)))
    before = sheet(counters={"gold": Counter(9)}, sources=(times(5),))
    assert purchase.still_counts(replace(purchase.apply(before), **{field: value}), before) == counts


def test_a_sheet_with_no_place_left_can_still_add_to_what_it_has():
    full = sheet(counters=dict.fromkeys(map(str, range(limits.COUNTERS)), Counter(0)))
    assert Exchange("mei", "award", Goods({"0": 1})).apply(full).counters["0"] == Counter(1)


def test_a_counter_that_a_sheet_lacks_pays_for_nothing():
    purchase = Exchange("mei", "purchase", Goods(sources=(ROPE,)), Goods({"xp": 1, "gold": 1}))
    assert refusal(purchase.apply, sheet(counters={"xp": Counter(5)})) == "short"


@pytest.mark.parametrize(
    ("counters", "written"),
    [({"side-plots": 4, "reward-points": 600}, "C+D+600"), ({"side-plots": 4}, "side-plots C+D")],
)
def test_side_plots_make_one_sum_with_any_reward_points(counters, written):
    assert plain(word(Goods(counters).phrase, "en")) == written
