"""Carries each interaction to the table, and its reply back."""

import asyncio
import logging
import time
from collections.abc import Hashable
from contextlib import suppress
from typing import Any

import discord
from msgspec.structs import replace

from bot import limits
from bot.cogs import components, lost_text, sender, turn_cards
from bot.cogs.boards import Boards
from bot.cogs.clock import DiscordClock
from bot.cogs.delivery import Delivery
from bot.cogs.recent import Recent
from bot.cogs.turn_cards import OpenCards
from bot.engine.parameters.values import Attachment
from bot.engine.replies.layout import remark
from bot.engine.replies.messages import Reply, Spent
from bot.engine.request import Request
from bot.engine.table import Table, refusal
from bot.store.records import Tone
from bot.text import Refusal, Text, sentences, word

log = logging.getLogger(__name__)

_REMEMBERED = 5000
_UNDOS_REMEMBERED = 500
_FINISHING_SECONDS = 20
_SECONDS_BETWEEN_REMINDERS = 3600


def _version(message: discord.Message) -> Hashable:
    """Identify a message as it stood when it was tapped. Any edit makes a new version."""
    return message.id, message.edited_at, hash(repr(components.of_message(message)))


def request(interaction: discord.Interaction, **fields: Any) -> Request:
    return Request(
        id=interaction.id,
        person=sender.person(interaction.user, manages_channels=interaction.permissions.manage_channels),
        place=sender.place(interaction),
        locale=interaction.locale.value,
        throttled=True,
        wants_result=False,
        file_limit=interaction.filesize_limit,
        **fields,
    )


async def _download(file: discord.Attachment, parameter: Attachment) -> bytes:
    parameter.check_size(file.size)
    return await sender.retry(file.read)


async def _restore_card(undo: discord.Interaction, redo: discord.Interaction) -> None:
    """Draw a card as it was before its [Undo] was tapped: with its buttons, and without the note."""
    if undo.message:
        # Only the first tap's token reaches a private card. Any live one leads on to the channel's route.
        await sender.bring_up_to_date(redo if undo.is_expired() else undo, undo.message, Spent())


class Relay:
    def __init__(self, table: Table, clock: DiscordClock) -> None:
        self.table = table
        self._clock = clock
        self._boards = Boards(table)
        self._cards = OpenCards()
        # The journal stops a duplicate from acting. This stops it from racing its twin to answer.
        self._seen = Recent[None](_REMEMBERED)
        self._reminded = Recent[None](_REMEMBERED)
        self._replaced = Recent[None](_REMEMBERED)
        """The versions of cards that have been edited since."""
        self._undos = Recent[discord.Interaction](_UNDOS_REMEMBERED)
        """The taps on [Undo] that marked a card, by what they took back. Each has the card as it was."""
        self._marked = Recent[int](_UNDOS_REMEMBERED)
        """The keys of `_undos`, by the card's id."""
        self._running: set[asyncio.Task[Any]] = set()
        self._closing = False

    async def relay(self, interaction: discord.Interaction, **fields: Any) -> None:
        """Run an interaction and send its reply. `fields` are a `Request`'s: a `command` or a `button`."""
        if not self._seen.add(interaction.id):
            return
        delivery = Delivery(interaction, self._boards, self._cards, self._clock.arrived(interaction))
        task = asyncio.current_task()
        assert task is not None
        self._running.add(task)
        try:
            if reply := await self._ask_table(interaction, delivery, fields):
                if "options" in fields:
                    lost_text.explain(reply, self.table.app.actions[fields["command"]], fields["options"])
                await self._deliver(interaction, delivery, reply)
        finally:
            delivery.cancel()
            self._running.discard(task)

    async def _ask_table(
        self, interaction: discord.Interaction, delivery: Delivery, fields: dict[str, Any]
    ) -> Reply | None:
        language = sender.language(interaction)
        if self._closing:
            return refusal(Text("discord.restarting"), language)
        try:
            if "options" in fields:
                await self._fetch(fields["command"], fields["options"])
            if fields.get("upload"):
                fields["upload"] = await _download(fields["upload"], Attachment(limits.FILE_BYTES))
        except Refusal as refused:
            return refusal(sentences(refused.sentences), language)
        except sender.FAILURES:
            return refusal(Text("discord.no-file"), language)
        table_request = request(interaction, in_time=delivery.in_time, **fields)
        reply = await self.table.handle(table_request)
        if not delivery.held_back:
            return reply
        # It was too late to start, so nothing has changed. It may still run if Discord takes a deferral.
        if await delivery.defer():
            return await self.table.handle(table_request)
        log.warning("Interaction %s came too late to answer, so it changed nothing", interaction.id)
        return None

    async def _fetch(self, command: str, options: dict[str, Any]) -> None:
        """Swap Discord's own objects for the engine's."""
        for option in self.table.app.actions[command].options():
            value = options.get(option.name)
            if isinstance(value, discord.Attachment) and isinstance(option.parameter, Attachment):
                options[option.name] = await _download(value, option.parameter)
            elif isinstance(value, discord.User | discord.Member):
                options[option.name] = sender.person(value)

    async def _deliver(self, interaction: discord.Interaction, delivery: Delivery, reply: Reply) -> None:
        replaces_card = turn_cards.replaces_card(interaction, reply)
        if interaction.message and replaces_card:
            # Now, since a second tap may be answered before the next card is out.
            self._replaced.add(_version(interaction.message))
        try:
            await delivery.send(reply, replaces_card=replaces_card)
        except sender.FAILURES as error:
            log.warning(
                "The reply to interaction %s didn't arrive (%s)", interaction.id, sender.reason(error)
            )
            if not sender.is_rejection(error):
                self.table.lost(str(interaction.user.id), reply)
                return
            await self._report_rejection(interaction, delivery, reply)
        else:
            self.table.delivered(reply)
        if interaction.message:
            await self._update_source(interaction, interaction.message, reply, redrawn=delivery.redrew_source)
        if undo := self._undos.take(reply.spent.redid):
            await _restore_card(undo, interaction)
        if delivery.forced_private:
            period = time.monotonic() // _SECONDS_BETWEEN_REMINDERS
            occasion = (interaction.user.id, interaction.channel_id, period)
            await self._remind(interaction, Text("discord.forced-private"), occasion)
        if reply.to_gm and sender.is_uninvited(interaction):
            await self._remind(interaction, Text("discord.invite-to-thread"), interaction.channel_id)

    async def _update_source(
        self, interaction: discord.Interaction, source: discord.Message, reply: Reply, *, redrawn: bool
    ) -> None:
        """Take what is spent off the card whose control was used, and clear its menu."""
        if redrawn:
            # [Redo] mustn't bring back the older page, whose names may since have been erased or hidden.
            self._undos.take(self._marked.take(source.id))
        # A card that is still plain text may have been laid out since, and its old controls can't replace that.
        spent = reply.spent if source.flags.components_v2 else Spent()
        is_spent = bool(spent.controls) and components.has_any(components.of_message(source), spent.controls)
        if not (redrawn or is_spent or sender.is_pick(interaction)):
            return
        # The second of two quick taps comes with the card as it was, and mustn't put that back.
        version = _version(source)
        if version in self._replaced:
            return
        if redrawn or is_spent:
            self._replaced.add(version)
        is_board = is_spent and any(self._boards.is_shown_by(board, source.id) for board in reply.boards)
        if not (redrawn or is_board):
            if spent.undid is not None and not components.has_any(
                components.of_message(source), spent.of_play
            ):
                self._undos.add(spent.undid, interaction)
                self._marked.add(source.id, spent.undid)
            await sender.bring_up_to_date(interaction, source, spent)

    async def _report_rejection(
        self, interaction: discord.Interaction, delivery: Delivery, reply: Reply
    ) -> None:
        """Tell the user that Discord rejected the reply, and queue the result to be shown in private.

        AutoMod doesn't look at private messages. Earlier results that rode on this reply have had that second
        chance, and may be what was rejected.
        """
        own = tuple(each for each in reply.result_ids if each == interaction.id)
        earlier = tuple(each for each in reply.result_ids if each != interaction.id)
        self.table.lost(str(interaction.user.id), replace(reply, result_ids=own))
        self.table.delivered(replace(reply, result_ids=earlier))
        line = Text("discord.rejected.counts" if own else "discord.rejected")
        await delivery.say_plainly(word(line, sender.language(interaction)))

    async def _remind(self, interaction: discord.Interaction, reminder: Text, occasion: Hashable) -> None:
        """Send a private reminder, once for each occasion."""
        if self._reminded.add((reminder.key, occasion)):
            with suppress(*sender.FAILURES):
                await sender.follow_up(interaction, remark(reminder, sender.language(interaction), Tone.POOR))

    async def finish(self) -> None:
        """Turn new work away, and wait for the work in hand."""
        self._closing = True
        loop = asyncio.get_running_loop()
        deadline = loop.time() + _FINISHING_SECONDS
        # Twice, since the last commands leave trackers to redraw.
        for tasks in (self._running, self._boards.workers):
            if tasks:
                await asyncio.wait(set(tasks), timeout=max(0, deadline - loop.time()))
