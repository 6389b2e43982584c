"""One side's 3d8 against another's."""

import pytest

TABLE = (
    ":as gm",
    "/fight start soterion",
    "/fight add Bandit init:1 hp:9 stats:Strength 11, Cognizance 9 (+1), Spot 2, skill Riddles 3",
    ":as Ann",
    "/sheet new Lee game:soterion stats:hp 40, Strength 12, Sneak 4, skill Riddles 1",
    "/fight join init:5",
)


@pytest.mark.parametrize(
    ("own", "theirs"), [("strength", "Strength"), ("riddles", "Riddles"), ("rank 3", "Spot")]
)
async def test_an_opponent_with_no_roll_is_offered_a_fitting_one(seat, own, theirs):
    await seat.do(*TABLE)
    assert (await seat.send(f"/soterion {own} vs Bandit")).buttons == [f"{own} vs Bandit {theirs}"]


@pytest.mark.parametrize(("words", "added"), [("spot +cognizance -2", 2 + 1 - 2), ("riddles", 3)])
async def test_the_answer_is_rolled_from_the_opponents_sheet_with_all_its_words(seat, words, added):
    await seat.do(*TABLE, f"/soterion sneak vs Bandit {words}", dice=[3, 3, 3])
    result = (await seat.do(":as gm", ":press Roll", dice=[5, 5, 5])).result
    assert (result["target"], result["winner"], result["margin"]) == (15 + added, "second", 15 + added - 13)


async def test_an_opponent_who_has_fallen_since_the_challenge_cannot_answer(seat):
    await seat.do(*TABLE, "/soterion sneak vs Bandit spot", ":as gm", "/damage Bandit amount:9")
    assert "is down" in await seat.refused(":press Roll")


async def test_an_npcs_challenge_shows_its_total_and_not_its_rank(seat):
    seen = await seat.do(*TABLE, ":as gm", "/soterion spot vs Lee sneak who:Bandit", dice=[3, 3, 3])
    assert "Bandit challenges Lee with 11" in seen.public
    assert ("Spot 2" in seen.text, "Spot 2" in seen.public) == (True, False)


async def test_the_other_side_has_no_target_or_opponent_of_its_own(seat):
    await seat.do(*TABLE)
    for words in ("spot hard", "spot harder 1", "spot final", "strength resist 3", "spot vs rank 2"):
        assert "only target" in await seat.refused(f"/soterion sneak vs Bandit {words}")


async def test_a_contest_is_no_attack_in_the_odds_either(seat):
    await seat.do(*TABLE, ":as gm")
    assert "leave out `vs`" in await seat.refused("/odds axe vs rank 3 who:Lee target:Bandit")
