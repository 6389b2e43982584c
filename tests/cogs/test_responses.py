"""The choices that `Delivery` makes when a reply is late, or the bot can't edit its own messages."""

from types import SimpleNamespace
from unittest.mock import AsyncMock, MagicMock

import discord
import pytest

from bot.cogs import delivery as module
from bot.cogs import renderer, routes, sender, turn_cards
from bot.cogs.delivery import Delivery
from bot.engine.replies.messages import Box, Control, Message, Redraw, Reply

HERE = 7
ALREADY_ANSWERED = 40060


def refused(code, status=400):
    return discord.HTTPException(SimpleNamespace(status=status, reason=""), {"code": code, "message": ""})


def tracker(channel=HERE, **fields):
    controls = [Control("1:0", "Next"), Control("1:1", "Join")]
    return Redraw("fight", "1", str(channel), Message(["the order"], controls=controls), **fields)


@pytest.fixture
def interaction():
    made = MagicMock(channel_id=HERE, message=None, locale=discord.Locale.american_english)
    made.response = AsyncMock()
    return made


@pytest.fixture
def posted(monkeypatch):
    """The messages that follow the first response."""
    messages = []

    async def post(interaction, message, answered=None):
        messages.append(message)
        return routes.Sent(2, message.private)

    monkeypatch.setattr(sender, "post", post)
    monkeypatch.setattr(sender, "follow_up", post)
    return messages


@pytest.fixture
def requests(monkeypatch):
    """The requests that would go to Discord, by their names in `routes`."""
    made = AsyncMock()
    made.respond.return_value = routes.Sent(1, is_private=False)
    for name in ("respond", "respond_in_place", "follow_up", "edit_reply"):
        monkeypatch.setattr(routes, name, getattr(made, name))
    return made


@pytest.fixture
def responses(monkeypatch, requests):
    """The messages that were laid out as a first response."""
    messages = []
    monkeypatch.setattr(renderer.Layout, "for_send", lambda layout, file: messages.append(layout._message))
    return messages


@pytest.fixture
async def delivery(interaction, posted, responses):
    boards = MagicMock(can_edit=lambda update: False)
    made = Delivery(interaction, boards, MagicMock(), age=0)
    yield made
    made.cancel()


def shown_late(requests):
    return str(requests.edit_reply.call_args)


async def test_late_work_starts_only_once_discord_has_taken_a_deferral(interaction):
    late = Delivery(interaction, MagicMock(), MagicMock(), age=2.5)
    deferral = late.defer()
    assert not late.in_time()
    await deferral
    assert late.in_time()


async def test_late_work_doesnt_start_if_the_deferral_is_refused(interaction):
    interaction.response.defer.side_effect = refused(10062, 404)
    late = Delivery(interaction, MagicMock(), MagicMock(), age=2.5)
    assert not await late.defer()
    assert not late.in_time()


async def test_a_late_public_reply_is_posted_below_its_private_deferral(delivery, interaction, posted):
    await delivery.defer()
    await delivery.send(Reply(Message(["a roll"])))
    assert interaction.response.defer.call_args.kwargs["ephemeral"]
    assert [each.lines for each in posted] == [["a roll"]]


async def test_a_late_private_reply_is_never_posted(delivery, requests, posted):
    await delivery.defer()
    await delivery.send(Reply(Message(["a secret"], private=True)))
    assert "a secret" in shown_late(requests)
    assert posted == []


async def test_a_late_box_becomes_a_button(delivery, requests):
    await delivery.defer()
    opens = Control("1:0", "Fill in", box=Box("Health", ()))
    await delivery.send(Reply(Message([""], private=True), opens=opens))
    assert "Fill in" in shown_late(requests)


async def test_a_reply_is_sent_directly_if_its_deferral_failed(delivery, interaction, responses):
    interaction.response.defer.side_effect = refused(0, 500)
    await delivery.defer()
    await delivery.send(Reply(Message(["a roll"])))
    assert [each.lines for each in responses] == [["a roll"]]


async def test_a_failed_response_is_raised_after_the_notices_are_out(delivery, requests, posted):
    requests.respond.side_effect = refused(0, 500)
    with pytest.raises(discord.HTTPException):
        await delivery.send(Reply(Message(["a roll"]), notices=[Message(["a notice"])]))
    assert [each.lines for each in posted] == [["a notice"]]


async def test_a_response_that_had_already_arrived_is_no_failure(delivery, interaction, requests):
    requests.respond.side_effect = refused(ALREADY_ANSWERED)
    await delivery.send(Reply(Message(["a roll"])))
    interaction.original_response.assert_not_called()


async def test_a_reply_in_place_with_no_card_to_replace_is_sent_anew(delivery, responses):
    await delivery.send(Reply(Message(["a page"]), in_place=True))
    assert [each.lines for each in responses] == [["a page"]]


@pytest.mark.parametrize("was_answered", [True, False])
async def test_a_plain_line_follows_up_only_after_a_response(delivery, requests, was_answered):
    if was_answered:
        requests.respond.side_effect = refused(ALREADY_ANSWERED)
    await delivery.say_plainly("Sorry")
    assert requests.follow_up.called == was_answered


async def test_a_tracker_rides_on_the_first_public_message_with_no_button_twice(delivery, responses, posted):
    notice = Message(["a notice"], controls=[Control("2:0", "Next")])
    await delivery.send(Reply(Message(["a secret"], private=True), notices=[notice], boards=[tracker()]))
    assert [each.lines for each in responses + posted] == [["a secret"], ["a notice", "", "the order"]]
    assert [each.label for each in posted[0].controls] == ["Next", "Join"]


async def test_a_tracker_follows_a_private_reply_by_itself(delivery, posted):
    await delivery.send(Reply(Message(["a secret"], private=True), boards=[tracker()]))
    assert [(each.lines, each.private) for each in posted] == [(["the order"], False)]


@pytest.mark.parametrize("board", [tracker(channel=8), tracker(closed=True)], ids=["elsewhere", "closed"])
async def test_only_this_channels_open_tracker_rides_on_a_reply(delivery, responses, posted, board):
    await delivery.send(Reply(Message(["a roll"]), boards=[board]))
    assert [each.lines for each in responses + posted] == [["a roll"]]


@pytest.mark.parametrize(
    ("pressed", "late", "redrawn"), [(True, False, True), (False, False, False), (True, True, False)]
)
async def test_a_pressed_tracker_is_redrawn_by_a_prompt_response(
    delivery, interaction, requests, posted, responses, pressed, late, redrawn
):
    interaction.message = MagicMock()
    if late:
        await delivery.defer()
    await delivery.send(Reply(Message(["a roll"]), boards=[tracker(pressed=pressed)]))
    assert requests.respond_in_place.called == redrawn
    (message,) = responses + posted
    assert ("the order" in message.lines) != redrawn


async def test_a_turns_card_needs_no_tracker_beside_it(delivery, responses):
    delivery._cards.take.return_value = None
    await delivery.send(Reply(Message(["a turn"], is_turn_card=True), boards=[tracker()]))
    assert [each.lines for each in responses] == [["a turn"]]


@pytest.mark.parametrize("late", [True, False])
async def test_a_result_replaces_its_turns_card_only_if_it_is_prompt(
    delivery, interaction, monkeypatch, late
):
    monkeypatch.setattr(module.turn_cards, "move_pings_to_next_card", lambda _: None)
    interaction.message = MagicMock()
    if late:
        await delivery.defer()
    reply = Reply(Message(["a hit"]))
    await delivery.send(reply, replaces_card=True)
    assert reply.in_place != late


def test_the_next_card_pings_its_own_player_and_those_of_the_result():
    result = Message(["Ren is down"], pings=("cy", "ann"))
    card = Message(["Mei's turn"], pings=("ann", "bob"), is_turn_card=True)
    turn_cards.move_pings_to_next_card(Reply(result, notices=[card]))
    assert (result.pings, card.pings) == ((), ("cy", "ann", "bob"))
