"""The requests behind one reply: their order, their deadline, and what follows when one fails."""

import asyncio
from types import SimpleNamespace

import aiohttp
import discord
import pytest

from bot.cogs import renderer
from bot.cogs.delivery import Delivery
from bot.cogs.turn_cards import OpenCards
from bot.engine.replies.messages import File, Message, Redraw, Reply
from tests.cogs.wire import HERE, refused, settle, shown

ALREADY_ANSWERED = refused(400, 40060)
ROLL, SECRET = Message(["a roll"]), Message(["a secret"], private=True)
TRACKER = Redraw("fight", "1", str(HERE), Message(["the order"]))


@pytest.fixture
def boards():
    updates = []
    return SimpleNamespace(updates=updates, submit=updates.append, can_edit=lambda _: True)


@pytest.fixture
def begin(wire, boards):
    return lambda age=0, **fields: Delivery(wire.interaction(**fields), boards, OpenCards(), age)


@pytest.mark.parametrize(("age", "ways"), [(1.0, []), (1.6, ["defer"])])
async def test_the_wait_before_a_deferral_counts_from_when_the_user_sent_it(wire, begin, age, ways):
    delivery = begin(age)
    await settle()
    delivery.cancel()
    assert wire.ways == ways


@pytest.mark.parametrize(("age", "starts"), [(1.8, True), (2.3, False)])
async def test_work_starts_only_while_there_is_time_to_answer(begin, age, starts):
    delivery = begin(age)
    assert (delivery.in_time(), delivery.held_back) == (starts, not starts)
    delivery.cancel()


async def test_a_response_under_way_isnt_deferred_as_well(wire, begin):
    await begin(age=2).send(Reply(ROLL))
    await settle()
    assert wire.ways == ["respond"]


async def test_a_deferral_whose_connection_drops_is_tried_again_and_may_have_arrived(wire, begin):
    wire.fail("defer", aiohttp.ServerDisconnectedError(), ALREADY_ANSWERED)
    delivery = begin()
    assert await delivery.defer()
    assert await delivery.defer()
    assert wire.ways == ["defer"] * 2


async def test_a_deferral_that_times_out_doesnt_count(wire, begin):
    wire.fail("defer", TimeoutError())
    assert not await begin().defer()


async def test_a_reply_waits_for_a_deferral_that_is_under_way(wire, begin):
    gate, delivery = wire.hold("defer"), begin()
    delivery.defer()
    sending = asyncio.create_task(delivery.send(Reply(ROLL, notices=[Message(["a notice"])])))
    await settle()
    assert wire.ways == ["defer"]
    wire.fail("edit reply", refused(503))
    gate.set()
    await sending
    assert [(each.way, each.text) for each in wire.requests[2:]] == [
        ("edit reply", "Done. It is posted below."),
        ("post", "a roll"),
        ("post", "a notice"),
    ]


async def test_a_deferral_is_closed_in_its_users_language_and_not_the_channels(wire, begin):
    delivery = begin(locale=discord.Locale.chinese)
    await delivery.defer()
    await delivery.send(Reply(ROLL))
    assert [each.text for each in wire.requests[1:]] == ["完成，已发布在下方。", "a roll"]


@pytest.mark.parametrize(
    ("size", "ways"), [(100_000, ["respond"]), (1_000_000, ["defer", "edit reply", "follow up"])]
)
async def test_a_large_file_is_uploaded_after_a_deferral(wire, begin, size, ways):
    await begin().send(Reply(Message(["the log"], private=True, file=File("log.csv", bytes(size)))))
    assert wire.ways == ways
    assert (len(wire.requests[-1].file), wire.requests[-1].is_private) == (size, True)


async def test_a_response_is_tried_twice_and_no_more(wire, begin):
    wire.fail("respond", *[aiohttp.ServerDisconnectedError()] * 2)
    with pytest.raises(aiohttp.ServerDisconnectedError):
        await begin().send(Reply(ROLL))
    assert wire.ways == ["respond"] * 2


async def test_a_redraw_in_place_outlasts_a_dropped_connection(wire, begin):
    wire.fail("in place", aiohttp.ServerDisconnectedError(), ALREADY_ANSWERED)
    delivery = begin(message=shown(renderer.for_edit(ROLL)))
    await delivery.send(Reply(Message(["page 2"]), in_place=True))
    assert (wire.ways, delivery.redrew_source) == (["in place"] * 2, True)


@pytest.mark.parametrize(
    ("reply", "meanwhile"),
    [
        (Reply(ROLL, notices=[ROLL]), ["respond"]),
        (Reply(SECRET, notices=[ROLL]), ["respond", "post"]),
        (Reply(SECRET, notices=[SECRET]), ["respond"]),
        (Reply(ROLL, notices=[ROLL], in_place=True), ["in place", "post"]),
    ],
    ids=["public", "private", "both private", "in place"],
)
async def test_a_notice_waits_for_the_response_only_if_it_must(wire, begin, reply, meanwhile):
    gate = wire.hold(meanwhile[0])
    sending = asyncio.create_task(begin(message=shown(renderer.for_edit(ROLL))).send(reply))
    await settle()
    assert wire.ways == meanwhile
    gate.set()
    await sending
    assert len(wire.ways) == 2


async def test_notices_go_one_at_a_time_and_a_failed_one_holds_up_no_other(wire, begin):
    gate = wire.hold("post")
    wire.fail("post", refused(400))
    sending = asyncio.create_task(begin().send(Reply(ROLL, notices=[Message(["one"]), Message(["two"])])))
    await settle()
    assert [each.text for each in wire.requests] == ["a roll", "one"]
    gate.set()
    with pytest.raises(discord.HTTPException):
        await sending
    assert [each.text for each in wire.requests] == ["a roll", "one", "two"]


async def test_the_first_failure_is_the_one_reported(wire, begin):
    wire.fail("respond", TimeoutError())
    wire.fail("post", refused(400))
    with pytest.raises(TimeoutError):
        await begin().send(Reply(ROLL, notices=[ROLL]))


async def test_a_ping_that_never_arrived_isnt_laid_out(wire, begin):
    wire.fail("respond", refused(404))
    with pytest.raises(discord.NotFound):
        await begin().send(Reply(Message(["your turn"], pings=("11",))))
    assert wire.ways == ["respond"]


async def test_a_ping_whose_answer_was_lost_is_still_laid_out(wire, begin):
    wire.fail("respond", ALREADY_ANSWERED)
    await begin().send(Reply(Message(["your turn"], pings=("11",))))
    assert [(each.way, each.message) for each in wire.requests[1:]] == [("edit reply", "@original")]


@pytest.mark.parametrize(
    ("reply", "is_noticed"),
    [
        (Reply(ROLL), True),
        (Reply(SECRET), False),
        (Reply(SECRET, notices=[ROLL]), True),
        (Reply(ROLL, notices=[SECRET]), True),
    ],
)
async def test_a_public_message_that_discord_hides_is_noticed(wire, begin, reply, is_noticed):
    wire.hides_replies = True
    delivery = begin(guild_id=4)
    await delivery.send(reply)
    assert delivery.forced_private == is_noticed


async def test_a_result_beside_a_pressed_board_may_be_hidden_too(wire, begin, boards):
    wire.hides_replies, boards.can_edit = True, lambda _: False
    delivery = begin(guild_id=4, message=shown(renderer.for_edit(TRACKER.message)))
    await delivery.send(Reply(ROLL, boards=[Redraw("fight", "1", str(HERE), TRACKER.message, pressed=True)]))
    assert [(each.way, each.text) for each in wire.requests] == [
        ("in place", "the order"),
        ("follow up", "a roll"),
    ]
    assert delivery.forced_private


@pytest.mark.parametrize("first", [ROLL, None], ids=["a notice", "the response"])
async def test_a_board_learns_which_message_carries_it(begin, boards, first):
    carrier = Message(["the order"], board=TRACKER)
    await begin().send(Reply(first, notices=[carrier]) if first else Reply(carrier))
    (update,) = boards.updates
    assert (update.moves, update.home, update.replied.is_set()) == (True, 101 if first else 100, True)


async def test_a_board_doesnt_wait_for_ever_on_a_reply_that_failed(wire, begin, boards):
    wire.fail("respond", refused(404))
    with pytest.raises(discord.NotFound):
        await begin().send(Reply(Message(["the order"], board=TRACKER)))
    (update,) = boards.updates
    assert (update.home, update.replied.is_set()) == (None, True)


async def test_every_board_of_a_reply_is_redrawn(begin, boards):
    request = Redraw("request", "1", str(HERE), Message(["who has rolled"]))
    await begin().send(Reply(ROLL, boards=[TRACKER, request]))
    assert [(each.board, each.moves) for each in boards.updates] == [(TRACKER, False), (request, False)]


async def test_a_plain_line_is_private_and_is_given_up_quietly(wire, begin):
    wire.fail("respond", ALREADY_ANSWERED)
    wire.fail("follow up", TimeoutError())
    await begin().say_plainly("Sorry")
    assert [(each.text, each.is_private) for each in wire.requests] == [("Sorry", True)] * 2
