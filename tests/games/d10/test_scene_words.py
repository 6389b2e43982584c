"""Tasks as people say them, and what a scene leaves on a sheet."""

import pytest

from bot.games.d10.syntax import D10Notation, declare
from tests.games.d10.faces import pool

SU = (
    "INT 3, MAN 3, STR 2, RES 2, COM 2, Athletics 2, Science 2 (Physics), Medicine 2 (Diagnosis), Socialize 2"
)


def declared(words):
    return declare(D10Notation().read(words).check)


@pytest.fixture
async def su(seat):
    await seat.do(":as Gm", "/gm claim", f"/sheet new Guard game:d10 stats:{SU}")
    await seat.do(":as Bob", f"/sheet new 阿光 game:d10 stats:{SU}", "/party join")
    await seat.do(":as Ann", f"/sheet new Su game:d10 stats:{SU}", "/party join")
    return seat


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("listen 30m", "listen distance 30"),
        ("listen cat 30 metres away door", "listen cat distance 30 door"),
        ("聆听 交谈 30米", "listen conversation distance 30"),
        ("spot dc2 45 m", "spot dc2 distance 45"),
        ("balance 20cm", "balance width 20"),
        ("jump 5m runup", "jump runup 5"),
        ("decipher hard 20% damaged", "decipher hard damaged 20"),
        ("decipher hard 20%", "decipher hard damaged 20"),
        ("gather-information insider 2 weeks", "gather-information insider weeks 2"),
        ("收集情报 机密 2周前", "gather-information secret weeks 2"),
        ("monster-lore C", "monster-lore grade-c"),
        ("monster-lore ss +2", "monster-lore grade-ss +2"),
        ("monster-lore A wp", "monster-lore grade-a wp"),
        ("monster-lore a", "monster-lore grade-a"),
        ("黑客C", "hack grade-c"),
        ("hack a grade-d", "hack grade-d"),
        ("诊断 中毒 B", "diagnose poison grade-b"),
        ("治疗疾病", "treat disease"),
        ("知识 物理 困难", "knowledge Physics hard"),
        ("智力+科学 物理", "INT+Science Physics"),
    ],
)
def test_a_task_as_it_is_said(said, meant):
    assert declared(said) == declared(meant)


async def test_a_jumps_bare_metres_are_not_taken_for_its_run_up(su):
    await su.refused("/roll jump 5m")


@pytest.mark.parametrize("words", ["诊断 阿光", "诊断 阿光 中毒 C级", "给阿光诊断 中毒"])
async def test_a_patients_name_may_hold_a_word(su, words):
    assert "Done for 阿光" in (await su.do(f"/roll {words}", dice=pool(6))).text


async def test_diplomacy_is_for_npcs(su):
    for command in ("roll", "odds"):
        assert "up to their player" in await su.refused(f"/{command} diplomacy vs 阿光")
    await su.do("/roll diplomacy vs Guard", "/roll persuade vs 阿光")


async def test_help_is_on_the_sheet_while_it_waits(su):
    await su.do(":as Bob", "/roll assist STR+Athletics for Su", dice=pool(4, 2))
    assert (
        "Help from 阿光: 2 dice on the next Athletics check" in (await su.do(":as Ann", "/sheet show")).text
    )
    assert "Help from" not in (await su.do("/roll STR+Athletics", "/sheet show")).text


async def test_filling_in_gives_each_sub_skill_its_own_rank(seat):
    await seat.refused("/roll INT+Crafts-Cooking")
    assert (await seat.do(":press Fill in", "/fill Ann | 3 | 2 | Cooking")).result["pool"] == 6
    await seat.refused("/roll INT+Crafts-Pottery")
    assert (await seat.do(":press Fill in", "/fill 4 | Pottery")).result["pool"] == 8
    sheet = (await seat.do("/sheet show")).text
    assert "Crafts-Cooking 2" in sheet
    assert "Crafts-Pottery 4" in sheet


@pytest.mark.parametrize("first", [1, 3])
async def test_a_blind_job_is_carried_on_without_telling_whether_it_is_done(su, first):
    def faces(successes):
        return " ".join([":dice", *map(str, pool(5, successes))])

    rolled = await su.do(faces(first), "/roll INT+Science extended dc3 periods 1 secret:blind")
    again = await su.do(faces(2), ":press Carry on")
    assert again.text == rolled.text
    assert again.buttons == rolled.buttons
    seen = await su.do(":as Gm", ":press View")
    assert ("3 of 3" if first < 3 else "already over") in seen.text
    assert "Carry on" not in seen.buttons


async def test_a_pools_most_may_add_a_figure_to_its_attributes(su):
    assert "psi 9/9" in (await su.do("/sheet set counter psi RES+COM+5", "/sheet show")).text.splitlines()
    assert "psi 9/10" in (await su.do("/sheet set RES 3", "/sheet show")).text
    assert "psi 9/RES+COM+5" in (await su.do("/sheet export")).file["text"]


@pytest.mark.parametrize(
    ("topic", "page"),
    [("fire", "Damage"), ("银", "Damage"), ("咽喉", "Special attacks"), ("close", "Defense")],
)
async def test_a_word_of_an_attack_leads_to_its_page(su, topic, page):
    assert (await su.do(f"/rules {topic}")).text.startswith(page)


async def test_willpower_keeps_someone_up_for_an_hour_outside_a_fight(su):
    assert "for an hour" in (await su.do("/sheet set STA 1, lethal 6", "/maneuver stay-up")).text
