"""Gets one reply to Discord, inside its three seconds."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import aiohttp
import discord
from msgspec.structs import replace

from bot.cogs import boxes, renderer, routes, sender, turn_cards
from bot.cogs.boards import Boards, Update
from bot.cogs.turn_cards import OpenCards, Posted
from bot.engine.replies.layout import remark
from bot.engine.replies.messages import Message, Redraw, Reply
from bot.text import Text

T = TypeVar("T")

_DEFER_AFTER_SECONDS = 1.5
_LAST_START_SECONDS = 2.2
"""How much of Discord's three seconds may pass before work starts.

The rest is for the work and the trip back.
"""
_ALREADY_ANSWERED = 40060
_LARGEST_DIRECT_FILE = 200_000


async def _acknowledge(respond: Callable[[], Awaitable[T]]) -> T | None:
    """Send the first response, retrying once. Return None if an earlier try did arrive.

    The retry is safe, since Discord takes only one first response.
    """
    try:
        with suppress(aiohttp.ClientConnectionError):
            return await respond()
        # A kept-alive connection may have been closed at the far end.
        return await respond()
    except discord.HTTPException as error:
        if error.code != _ALREADY_ANSWERED:
            raise
    return None


class Delivery:
    """Sends one interaction's reply. It is made as the interaction arrives, already `age` seconds old."""

    def __init__(
        self, interaction: discord.Interaction, boards: Boards, cards: OpenCards, age: float
    ) -> None:
        self._interaction = interaction
        self._boards = boards
        self._cards = cards
        self._sent_at = time.monotonic() - age
        self._deferral: asyncio.Task[bool] | None = None
        self._timer = asyncio.get_running_loop().call_later(_DEFER_AFTER_SECONDS - age, self.defer)
        self.held_back = False
        """Whether the work was stopped for being late."""
        self.forced_private = False
        """Whether Discord hid a message that was meant for the channel."""
        self.redrew_source = False
        """Whether the message whose control was used has been drawn afresh."""
        self._responded_with: Message | None = None

    def in_time(self) -> bool:
        """Whether the work may start. Once it is late, only a deferral can show that Discord still waits."""
        deferred = self._deferral is not None and self._deferral.done() and self._deferral.result()
        self.held_back = not deferred and time.monotonic() - self._sent_at > _LAST_START_SECONDS
        return not self.held_back

    def defer(self) -> asyncio.Task[bool]:
        if self._deferral is None:
            self._deferral = asyncio.create_task(self._defer())
        return self._deferral

    async def _defer(self) -> bool:
        """Defer in private, since it isn't known yet who may see the reply.

        Return whether Discord took it.
        """
        with suppress(*sender.FAILURES):
            await _acknowledge(lambda: self._interaction.response.defer(ephemeral=True, thinking=True))
            return True
        return False

    def cancel(self) -> None:
        self._timer.cancel()

    async def send(self, reply: Reply, *, replaces_card: bool = False) -> None:
        """Send a reply. With `replaces_card` it takes the tapped card's place, unless it was deferred."""
        if replaces_card and not self._deferral:
            turn_cards.move_pings_to_next_card(reply)
            reply.in_place = True
        # `answered` is set after the first response, and `replied` once every message is out.
        answered = asyncio.Event()
        replied = asyncio.Event()
        messages, pressed_board = self._arrange(reply, replied)
        retiring = self._retire_card(reply)
        homes = self._move_boards(messages, replied)
        first, *rest = messages
        failures: list[Exception] = []

        async def send(message: Message, sent: Awaitable[int | None]) -> None:
            try:
                home = await sent
            except sender.FAILURES as failure:
                # The channel should still get its other messages.
                failures.append(failure)
            else:
                self._note_home(message, home, homes.get(id(message)))

        async def send_the_rest() -> None:
            # Only public messages have an order to keep, so the channel needn't wait for a private answer.
            if not (first.private or reply.in_place):
                await answered.wait()
            for message in rest:
                await send(message, self._post(message, answered))

        notices = asyncio.create_task(send_the_rest()) if rest else None
        try:
            await send(first, self._respond(reply, first, pressed_board))
            answered.set()
            if self._responded_with:
                await sender.lay_out(self._responded_with, self._edit_response)
            await asyncio.gather(*filter(None, [notices, retiring]))
        finally:
            answered.set()
            replied.set()
        if failures:
            raise failures[0]

    def _move_boards(self, messages: list[Message], replied: asyncio.Event) -> dict[int, Update]:
        """Queue a move for each board that a message carries. Return the updates by their message's `id()`."""
        updates = {}
        for message in messages:
            if message.board:
                update = Update(self._interaction, message.board, replied, moves=True)
                self._boards.submit(update)
                updates[id(message)] = update
        return updates

    def _note_home(self, message: Message, home: int | None, update: Update | None) -> None:
        """Remember `home`, the id that Discord gave a message, if a board or a turn's card is in it."""
        if update:
            update.home = home
        if message.is_turn_card and home:
            posted = Posted(home, message, self._interaction, is_response=message is self._responded_with)
            self._cards.note(self._interaction, posted)

    def _retire_card(self, reply: Reply) -> asyncio.Task[None] | None:
        """Take the controls off the last turn's card, if this reply brings another or ends the fight."""
        interaction = self._interaction
        messages = (reply.message, *reply.notices)
        if not (reply.ends_fight or any(message.is_turn_card for message in messages)):
            return None
        posted = self._cards.take(interaction)
        if posted is None:
            return None
        is_pressed = interaction.message is not None and interaction.message.id == posted.id
        is_shut_out = self._boards.is_shut_out(str(interaction.channel_id))
        edit = turn_cards.editor(interaction, posted, is_shut_out=is_shut_out)
        if edit is None or (is_pressed and reply.in_place):
            return None
        self.redrew_source |= is_pressed
        return asyncio.create_task(turn_cards.retire(posted, edit))

    async def say_plainly(self, line: str) -> None:
        """Send a private line with no layout, for when Discord has rejected the reply itself."""
        fields = renderer.private_line(line)
        with suppress(*sender.FAILURES):
            try:
                await routes.respond(self._interaction, fields)
            except discord.HTTPException:
                await routes.follow_up(self._interaction, fields)

    async def _edit_response(self, fields: routes.Fields) -> None:
        await routes.edit_reply(self._interaction, routes.ORIGINAL, fields)

    async def _redraw_source(self, message: Message) -> None:
        await _acknowledge(partial(routes.respond_in_place, self._interaction, renderer.for_edit(message)))
        self.redrew_source = True

    async def _post(self, message: Message, answered: asyncio.Event | None = None) -> int:
        sent = await sender.post(self._interaction, message, answered)
        self._note_privacy(message, hidden=sent.is_private)
        return sent.id

    def _note_privacy(self, message: Message, *, hidden: bool) -> None:
        self.forced_private |= hidden and not message.private

    def _arrange(self, reply: Reply, replied: asyncio.Event) -> tuple[list[Message], Redraw | None]:
        """Queue the boards' redraws.

        Return the messages to send, and any board for the response to redraw.
        """
        messages = [reply.message, *reply.notices]
        pressed_board = None
        for board in reply.boards:
            update = Update(self._interaction, board, replied)
            if self._boards.can_edit(update):
                self._boards.submit(update)
                self.redrew_source |= board.pressed
            elif board.pressed and self._interaction.message and not self._deferral:
                pressed_board = board
            elif update.here and not (board.closed or any(each.is_turn_card for each in messages)):
                _attach_board(messages, board)
        return messages, pressed_board

    async def _respond(self, reply: Reply, message: Message, pressed_board: Redraw | None) -> int | None:
        """Send the first message. Return its id, if it is a board's home or a turn's card."""
        interaction = self._interaction
        self.cancel()
        # The deadline covers the upload too.
        if message.file and len(message.file.content) > _LARGEST_DIRECT_FILE:
            self.defer()
        if self._deferral and await self._deferral:
            return await self._after_deferring(reply, message)
        if opens := reply.opens:
            await _acknowledge(lambda: interaction.response.send_modal(boxes.modal(opens)))
            return None
        if reply.in_place and interaction.message:
            await self._redraw_source(message)
            return interaction.message.id
        if pressed_board:
            await self._redraw_source(pressed_board.message)
            follow_up = await sender.follow_up(interaction, message)
            self._note_privacy(message, hidden=follow_up.is_private)
            return follow_up.id
        return await self._respond_anew(message)

    async def _respond_anew(self, message: Message) -> int | None:
        interaction = self._interaction
        layout = renderer.Layout(message)
        file = await layout.file()
        # Discord hides a public reply only where the bot hasn't been added.
        echo = bool(message.board) or message.is_turn_card or not sender.is_member(interaction)
        sent = await _acknowledge(
            partial(routes.respond, interaction, layout.for_send(file), file, echo=echo)
        )
        self._responded_with = message
        if sent:
            self._note_privacy(message, hidden=sent.is_private)
            return sent.id
        if not (message.board or message.is_turn_card):
            return None
        original = await sender.retry(interaction.original_response)
        return original.id

    async def _after_deferring(self, reply: Reply, message: Message) -> int | None:
        language = sender.language(self._interaction)
        if reply.opens:
            # A box can only be the first response.
            message = replace(remark(Text("discord.tap-to-open"), language), controls=[reply.opens])

        layout = renderer.Layout(
            message if message.private else remark(Text("discord.posted-below"), language)
        )
        await sender.retry(partial(self._edit_response, layout.for_edit()))
        if not message.private:
            return await self._post(message)
        await sender.follow_with_file(self._interaction, layout, private=True)
        return None


def _attach_board(messages: list[Message], board: Redraw) -> None:
    """Add a board to the first public message, for a channel where the bot can't edit its messages."""
    place = next((place for place, message in enumerate(messages) if not message.private), None)
    if place is None:
        messages.append(board.message)
        return
    carrier = messages[place]
    labels = {control.label for control in carrier.controls}
    controls = carrier.controls + [each for each in board.message.controls if each.label not in labels]
    messages[place] = replace(carrier, lines=[*carrier.lines, "", *board.message.lines], controls=controls)
