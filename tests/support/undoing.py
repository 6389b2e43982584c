"""Presses [Undo] and [Redo] on replies that are no longer the latest."""

from itertools import count

from bot.engine.request import Request

_IDS = count(1)


def button_of(reply, *labels):
    """The id of the reply's button with one of these labels, if it has one."""
    controls = (each for message in (reply.message, *reply.notices) for each in message.controls)
    return next((each.id for each in controls if each.label in labels), None)


async def press(seat, button):
    """As whoever is now seated."""
    session = seat.session
    request = Request(id=next(_IDS), person=session.person, place=session.place, button=button)
    reply = await seat.table.handle(request)
    seat.table.delivered(reply)
    return reply
