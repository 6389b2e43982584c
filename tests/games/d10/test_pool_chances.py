import icepool
import pytest

from bot.games.d10.rules.check import rolled_chances

CLOSE = 1e-9


@pytest.mark.parametrize("pool", [1, 2, 7, 30, 45])
@pytest.mark.parametrize(("again", "depth"), [(8, 22), (9, 17), (10, 12), (11, 0)])
def test_d10_pools_agree_with_icepool(pool, again, depth):
    die = icepool.Die([0] * 7 + [1] * (again - 8) + [1 + icepool.Again] * (11 - again), again_depth=depth)
    own, oracle = dict(enumerate(rolled_chances(pool, again))), pool @ die
    errors = (own.get(n, 0) - oracle.quantity(n) / oracle.denominator() for n in {*own, *oracle.outcomes()})
    assert max(map(abs, errors)) < CLOSE


@pytest.mark.parametrize("again", [8, 9, 10, 11])
def test_the_largest_pool_keeps_its_precision(again):
    chances = rolled_chances(1000, again)
    assert min(chances) >= 0
    assert sum(chances) == pytest.approx(1, abs=CLOSE)
    assert sum(n * chance for n, chance in enumerate(chances)) == pytest.approx(
        300 / (1 - (11 - again) / 10), abs=1e-7
    )
