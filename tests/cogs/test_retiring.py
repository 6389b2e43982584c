"""What becomes of a turn's card: its result takes its place, or it loses its controls."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.cogs import renderer, turn_cards
from bot.cogs.delivery import Delivery
from bot.cogs.turn_cards import OpenCards
from bot.engine.replies.messages import Chart, Control, File, Message, Reply
from bot.text.markup import BOLD
from tests.cogs.wire import LAID_OUT, PRIVATE, refused, settle, shown

FIRST = 100
"""The id of the first message that is sent."""


def card(name="Mei", **fields):
    return Message([f"{name}'s turn"], controls=[Control("1:0", "End turn")], is_turn_card=True, **fields)


def result(*notices, **fields):
    return Reply(Message(["a hit"], **fields), notices=[*notices], is_turn_result=True)


def tap(wire, *, last=FIRST, flags=LAID_OUT):
    source = shown(renderer.for_edit(card()) | {"flags": flags}, FIRST)
    return wire.tap(source, channel=SimpleNamespace(last_message_id=last))


@pytest.fixture
def boards():
    return SimpleNamespace(is_shut_out=lambda _: False)


@pytest.fixture
def send(wire, boards):
    cards = OpenCards()

    async def deliver(reply, interaction=None):
        interaction = interaction or wire.interaction()
        delivery = Delivery(interaction, boards, cards, age=0)
        await delivery.send(reply, replaces_card=turn_cards.replaces_card(interaction, reply))
        return delivery

    return deliver


def edits(wire):
    return [(each.way, each.message) for each in wire.requests if each.message]


@pytest.mark.parametrize(
    ("reply", "tapped", "replaces"),
    [
        (result(), {}, True),
        (result(Message(["a fall"]), card(), pings=("11",)), {}, True),
        (result(Message(["a fall"]), pings=("11",)), {}, False),
        (result(private=True), {}, False),
        (result(file=File("log.csv", b"")), {}, False),
        (result(chart=Chart(())), {}, False),
        (Reply(Message(["a sheet"])), {}, False),
        (result(), {"last": FIRST + 1}, False),
        (result(), {"flags": 0}, False),
        (result(), {"flags": LAID_OUT | PRIVATE}, False),
    ],
)
def test_a_result_takes_its_cards_place_only_if_nothing_is_lost_or_given_away(wire, reply, tapped, replaces):
    assert turn_cards.replaces_card(tap(wire, **tapped), reply) == replaces


@pytest.mark.parametrize(
    ("alert", "pings", "lock_screen"),
    [
        ("Ren is down", ("12",), "Ren is down · Round 2: Mei"),
        ("Ren is down", (), "Ren is down"),
        ("", (), "Orc hits Ren"),
    ],
)
def test_a_results_pings_go_to_the_next_card_with_their_reason(alert, pings, lock_screen):
    hit = Message([f"{BOLD}Orc hits Ren{BOLD}", "5 dice"], pings=("11",), alert=alert)
    other, following = Message(["a fall"]), card(pings=pings, alert="Round 2: Mei")
    turn_cards.move_pings_to_next_card(Reply(hit, notices=[other, following]))
    assert (following.alert, following.pings, other.pings) == (lock_screen, ("11", *pings), ())


async def test_those_whom_a_result_in_place_concerns_are_pinged_by_the_next_card(wire, send):
    await send(result(card("Orc"), pings=("11",)), tap(wire))
    pinged = [(each.way, each.fields["allowed_mentions"]["users"]) for each in wire.requests[:2]]
    assert pinged == [("in place", []), ("post", ["11"])]


@pytest.mark.parametrize(
    "reply", [Reply(card("Orc")), result(card("Orc")), Reply(Message(["the end"]), ends_fight=True)]
)
async def test_an_outdated_card_keeps_its_text_and_loses_its_controls_and_pings(wire, send, reply):
    await send(Reply(card(pings=("11",))))
    wire.requests.clear()
    await send(reply)
    (edit,) = wire.sent("edit reply")
    assert (edit.text, edit.labels) == ("Mei's turn", [])


async def test_a_card_is_retired_once_and_only_by_its_own_channels_next(wire, send):
    await send(Reply(card()))
    await send(Reply(Message(["a roll"])))
    await send(Reply(card("Orc")), wire.interaction(channel_id=8))
    assert edits(wire) == []
    for _ in range(2):
        await send(Reply(Message(["the end"]), ends_fight=True))
    assert len(edits(wire)) == 1


@pytest.mark.parametrize(
    ("was_response", "has_expired", "channel", "edit"),
    [
        (True, False, "open", ("edit reply", "@original")),
        (True, False, "unseen", ("edit reply", "@original")),
        (True, True, "open", ("edit post", "100")),
        (True, True, "unseen", None),
        (False, False, "open", ("edit post", "101")),
        (False, False, "unseen", ("edit reply", "101")),
        (False, False, "shut", ("edit reply", "101")),
        (False, True, "shut", None),
    ],
)
async def test_a_card_is_retired_by_whichever_way_is_left(
    wire, send, boards, was_response, has_expired, channel, edit
):
    cause = wire.interaction(is_expired=lambda: has_expired)
    await send(Reply(card()) if was_response else result(card()), cause)
    boards.is_shut_out = lambda _: channel == "shut"
    await send(Reply(card("Orc")), wire.interaction(**{"guild_id": 4} if channel == "unseen" else {}))
    assert edits(wire) == ([edit] if edit else [])


async def test_a_card_that_its_result_replaced_isnt_drawn_over_it(wire, send):
    await send(Reply(card()))
    await send(result(card("Orc")), tap(wire))
    assert wire.ways == ["respond", "in place", "post"]


async def test_a_card_that_is_redrawn_in_place_is_retired_in_its_turn(wire, send):
    await send(Reply(card(), in_place=True), tap(wire))
    await send(Reply(card("Orc")))
    assert edits(wire) == [("edit post", str(FIRST))]


@pytest.mark.parametrize("on_the_card", [True, False])
async def test_retiring_redraws_the_tapped_message_only_if_that_is_the_card(wire, send, on_the_card):
    await send(Reply(card()))
    tapped = tap(wire, last=FIRST + 1)
    tapped.message.id = FIRST if on_the_card else FIRST - 1
    assert (await send(result(card("Orc")), tapped)).redrew_source == on_the_card
    assert edits(wire) == [("edit reply", "@original")]


async def test_a_tap_that_redraws_another_message_still_retires_the_card(wire, send):
    await send(Reply(card()))
    panel = Message(["the panel"], private=True)
    await send(Reply(panel, notices=[card("Orc")], in_place=True), wire.tap(shown(renderer.for_edit(panel))))
    assert edits(wire) == [("edit reply", "@original")]


async def test_a_reply_is_over_only_once_the_last_card_is_retired_even_through_an_outage(wire, send):
    await send(Reply(card()))
    gate = wire.hold("edit reply")
    wire.fail("edit reply", refused(503))
    sending = asyncio.create_task(send(Reply(card("Orc"))))
    await settle()
    assert (len(wire.sent("respond")), sending.done()) == (2, False)
    gate.set()
    await sending
    assert len(edits(wire)) == 2


async def test_a_card_whose_answer_was_lost_is_still_retired(wire, send):
    async def original_response():
        return SimpleNamespace(id=FIRST)

    wire.fail("respond", refused(400, 40060))
    await send(Reply(card()), wire.interaction(original_response=original_response))
    await send(Reply(card("Orc")))
    assert edits(wire) == [("edit reply", "@original")]


def test_the_quietest_channels_card_is_forgotten_first(wire, monkeypatch):
    monkeypatch.setattr(turn_cards, "_REMEMBERED", 2)
    cards, commands = OpenCards(), [wire.interaction(channel_id=each) for each in (1, 2, 3)]
    for command in commands:
        cards.note(command, command.channel_id)
    assert [cards.take(each) for each in commands] == [None, 2, 3]
