"""The choices that `Delivery` makes when a reply is late, or the bot can't edit its own messages."""

from types import SimpleNamespace
from unittest.mock import AsyncMock, MagicMock

import discord
import pytest

from bot.cogs import delivery as module
from bot.cogs import sender, turn_cards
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
    made.response = AsyncMock(is_done=lambda: False)
    made.response.send_message.return_value = SimpleNamespace(message_id=1, is_ephemeral=lambda: False)
    made.followup = AsyncMock()
    made.edit_original_response = AsyncMock()
    return made


@pytest.fixture
def posted(monkeypatch):
    """The messages that follow the first response."""
    messages = []

    async def post(interaction, message, answered=None):
        messages.append(message)
        return SimpleNamespace(id=2, flags=SimpleNamespace(ephemeral=message.private))

    monkeypatch.setattr(sender, "post", post)
    monkeypatch.setattr(sender, "follow_up", post)
    return messages


@pytest.fixture
def responses(monkeypatch):
    """The messages that were laid out as a first response."""
    messages = []

    async def for_send(message):
        messages.append(message)
        return {}

    monkeypatch.setattr(module.renderer, "for_send", for_send)
    return messages


@pytest.fixture
async def delivery(interaction, posted, responses):
    boards = MagicMock(can_edit=lambda update: False)
    made = Delivery(interaction, boards, MagicMock(), age=0)
    yield made
    made.cancel()


def shown_late(interaction):
    return str(interaction.edit_original_response.call_args.kwargs["view"].to_components())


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


async def test_a_late_private_reply_is_never_posted(delivery, interaction, posted):
    await delivery.defer()
    await delivery.send(Reply(Message(["a secret"], private=True)))
    assert "a secret" in shown_late(interaction)
    assert posted == []


async def test_a_late_box_becomes_a_button(delivery, interaction):
    await delivery.defer()
    opens = Control("1:0", "Fill in", box=Box("Health", ()))
    await delivery.send(Reply(Message([""], private=True), opens=opens))
    assert "Fill in" in shown_late(interaction)


async def test_a_reply_is_sent_directly_if_its_deferral_failed(delivery, interaction, responses):
    interaction.response.defer.side_effect = refused(0, 500)
    await delivery.defer()
    await delivery.send(Reply(Message(["a roll"])))
    assert [each.lines for each in responses] == [["a roll"]]


async def test_a_failed_response_is_raised_after_the_notices_are_out(delivery, interaction, posted):
    interaction.response.send_message.side_effect = refused(0, 500)
    with pytest.raises(discord.HTTPException):
        await delivery.send(Reply(Message(["a roll"]), notices=[Message(["a notice"])]))
    assert [each.lines for each in posted] == [["a notice"]]


async def test_a_response_that_had_already_arrived_is_no_failure(delivery, interaction):
    interaction.response.send_message.side_effect = refused(ALREADY_ANSWERED)
    await delivery.send(Reply(Message(["a roll"])))
    interaction.original_response.assert_not_called()


async def test_a_reply_in_place_with_no_card_to_replace_is_sent_anew(delivery, responses):
    await delivery.send(Reply(Message(["a page"]), in_place=True))
    assert [each.lines for each in responses] == [["a page"]]


@pytest.mark.parametrize("was_answered", ["known", "unknown", "no"])
async def test_a_plain_line_follows_up_only_after_a_response(delivery, interaction, was_answered):
    interaction.response.is_done = lambda: was_answered == "known"
    if was_answered == "unknown":
        interaction.response.send_message.side_effect = refused(ALREADY_ANSWERED)
    await delivery.say_plainly("Sorry")
    assert interaction.followup.send.called == (was_answered != "no")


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
    delivery, interaction, posted, responses, pressed, late, redrawn
):
    interaction.message = MagicMock()
    if late:
        await delivery.defer()
    await delivery.send(Reply(Message(["a roll"]), boards=[tracker(pressed=pressed)]))
    assert interaction.response.edit_message.called == redrawn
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
    monkeypatch.setattr(module.turn_cards, "replaces_card", lambda *_: True)
    monkeypatch.setattr(module.turn_cards, "move_pings_to_next_card", lambda _: None)
    interaction.message = MagicMock()
    if late:
        await delivery.defer()
    reply = Reply(Message(["a hit"]))
    await delivery.send(reply)
    assert reply.in_place != late


def test_the_next_card_pings_its_own_player_and_those_of_the_result():
    result = Message(["Ren is down"], pings=("cy", "ann"))
    card = Message(["Mei's turn"], pings=("ann", "bob"), is_turn_card=True)
    turn_cards.move_pings_to_next_card(Reply(result, notices=[card]))
    assert (result.pings, card.pings) == ((), ("cy", "ann", "bob"))
