"""What a transcript can't show of the party: pings, limits, and how much is read."""

import pytest

from bot import limits
from bot.notation.normalize import lookalike_key


def pings(seat):
    return [user for message in (seat.reply.message, *seat.reply.notices) for user in message.pings]


async def join(seat, user, name):
    await seat.do(f":as {user}", f"/sheet new {name} game:d10 stats:STR 2, STA 2", "/party join")


@pytest.mark.parametrize("secret", ["", "secret:blind"])
@pytest.mark.parametrize("last", ["Roll", "Decline"])
async def test_the_gm_is_pinged_once_when_a_request_is_complete(seat, last, secret):
    await seat.do(":as gm", "/gm claim")
    await join(seat, "Ann", "Mei")
    await join(seat, "Bob", "Kai")
    await seat.do(":as gm", f"/ask STR {secret}", ":as Ann", ":press Roll")
    assert pings(seat) == []
    await seat.do(":as Bob", f":press {last}")
    assert pings(seat) == ["gm"]
    await join(seat, "Cat", "Late")
    await seat.do(":press Roll")
    assert pings(seat) == []


async def test_a_full_party_is_shown_whole_and_takes_no_more(seat):
    await seat.do(":as gm", "/gm claim")
    for number in range(limits.PARTY):
        await join(seat, f"P{number}", f"Hero {number}")
    await seat.do(":as Ann", "/sheet new Mei game:d10 stats:STR 2")
    assert "/party remove" in await seat.refused("/party join")
    assert len((await seat.do(":as gm", "/party show")).result["party"]) == limits.PARTY
    assert (await seat.do(":pick Hero 99")).result["name"] == "Hero 99"
    await seat.do("/party remove Hero 0", ":as Ann", "/party join")


async def test_a_gm_is_offered_only_this_channels_members(seat):
    for channel, name in (("other", "Kai"), ("main", "Mei")):
        await seat.do(f":in home/{channel}", ":as gm", "/gm claim")
        await join(seat, name, name)
    await seat.do(":as gm")
    assert [*seat.complete("/sheet show ")] == ["Mei"]


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Mei", "\u041cei"),
        ("Nora", "\u039d\u03bfr\u0430"),
        ("Eva", "\u0395\u03bd\u03b1"),
        ("BOB", "\u0412\u041e\u0412"),
    ],
    ids=ascii,
)
def test_look_alikes_have_one_outline(name, twin):
    assert lookalike_key(name) == lookalike_key(twin)


def test_other_names_stay_apart():
    names = ["Mei", "Мэй", "Ivan", "Иван", "Lyn", "Lun", "小梅"]
    assert len({*map(lookalike_key, names)}) == len(names)


async def test_joining_takes_a_sheet_of_the_campaigns_game_or_offers_to_build_one(seat):
    await seat.do(
        ":as Ann",
        "/sheet new Mei game:d10 stats:STR 2",
        ":as gm",
        "/gm claim",
        "/gm game soterion",
        ":as Ann",
    )
    assert "Soterion" in await seat.refused("/party join")
    await seat.do("/sheet new Lee game:soterion stats:hp 5", "/sheet use Mei")
    assert "Lee joins" in (await seat.do("/party join")).public


async def test_with_no_gm_a_thread_knows_who_rolled_in_its_channel_and_no_secret_roller(seat):
    for user, name, secret in (("Ann", "Mei", ""), ("Bob", "Kai", "secret:gm")):
        await seat.do(f":as {user}", f"/sheet new {name} game:d10 stats:STR 2", f"/roll STR {secret}")
    await seat.do(":as Cy", ":in home/main/aside")
    assert [*seat.complete("/attack target:")] == ["Mei"]


async def test_all_is_the_party_unless_it_begins_a_name(seat):
    await seat.do(":as gm", "/gm claim")
    await join(seat, "Ann", "Mei")
    await join(seat, "Bob", "Allan")
    assert "Award to Allan: xp 1" in (await seat.do(":as gm", "/party award xp 1 who:all")).text


async def test_a_players_first_member_becomes_their_character_here_and_a_second_doesnt(seat):
    await seat.do(":as Ann", *(f"/sheet new {name} game:d10 stats:STR 2" for name in ("Mei", "Lin")))
    for name in ("Mei", "Lin"):
        assert (await seat.do(f"/party join {name}", "/sheet show")).result["name"] == "Mei"


async def test_a_gm_isnt_kept_out_by_removing_their_own_character(seat):
    await seat.do(":as gm", "/gm claim", "/gm add Hal")
    await join(seat, "Hal", "Mei")
    await seat.do("/party remove Mei", "/gm remove Hal", "/party join Mei")
