"""Undo and Details, used on a message that isn't theirs to act on."""

from itertools import count

from bot.engine.request import Request

_IDS = count(1_000_000)


async def use_on(seat, command, reply_id):
    """Use a message command on the reply to an interaction, as whoever is now seated."""
    session = seat.session
    options = {"reply": str(reply_id)}
    request = Request(
        id=next(_IDS), person=session.person, place=session.place, command=command, options=options
    )
    reply = await seat.table.handle(request)
    return "\n".join(reply.message.lines)


async def test_details_of_a_private_reply_are_for_its_caller_and_its_channel(seat):
    await seat.do(":as Ann", "/sheet new Lee game:soterion stats:hp 10", "/sheet set gold 4321")
    (edit,) = seat.reply.result_ids
    assert "4321" in await use_on(seat, "details", edit)
    await seat.do(":as Eve")
    assert "no more to that message" in await use_on(seat, "details", edit)
    await seat.do("/gm claim")
    assert "no more to that message" in await use_on(seat, "details", edit)
    await seat.do(":as Ann", ":in home/study")
    assert "isn't a reply of mine" in await use_on(seat, "details", edit)


async def test_undo_says_why_a_message_has_nothing_to_take_back(seat):
    await seat.do("/roll 1d6")
    (roll,) = seat.reply.result_ids
    assert "changed nothing" in await use_on(seat, "undo message", roll)
    assert "isn't a reply of mine" in await use_on(seat, "undo message", 12345)


async def test_details_of_a_public_reply_are_for_anyone(seat):
    await seat.do(":as Ann", "/roll 1d6 # the vault")
    (roll,) = seat.reply.result_ids
    await seat.do(":as Eve")
    assert "the vault" in await use_on(seat, "details", roll)


async def test_details_of_a_silent_roll_are_for_the_gm_alone(seat):
    await seat.do(":as gm", "/gm claim", "/roll 1d6 # the vault secret:silent")
    (roll,) = seat.reply.result_ids
    assert "the vault" in await use_on(seat, "details", roll)
    await seat.do(":as Eve")
    assert "no more to that message" in await use_on(seat, "details", roll)
