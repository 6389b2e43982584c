"""Keeps each tracker and roll request up to date, in the background. Nothing here can block a command."""

import asyncio
import logging
import time
from dataclasses import dataclass
from functools import partial

import discord
from msgspec.structs import replace

from bot.cogs import renderer, routes, sender
from bot.engine.replies.messages import Redraw
from bot.engine.table import Table
from bot.store.failures import StorageFailure
from bot.store.shapes import Post

log = logging.getLogger(__name__)

_SECONDS_SHUT_OUT = 600


@dataclass
class Update:
    interaction: discord.Interaction
    board: Redraw
    replied: asyncio.Event
    """Set once the command's own reply is out. That reply also wakes an archived thread."""
    home: int | None = None
    """The id of the reply's message that shows the board, if one does."""
    moves: bool = False
    """Whether the reply carries the board, which moves it to the bottom of the channel."""

    @property
    def here(self) -> bool:
        return self.board.channel == str(self.interaction.channel_id)

    @property
    def is_archived(self) -> bool:
        channel = self.interaction.channel
        return isinstance(channel, discord.Thread) and channel.archived

    @property
    def channel(self) -> discord.PartialMessageable:
        return self.interaction.client.get_partial_messageable(int(self.board.channel))

    @property
    def copy_key(self) -> str:
        return _copy_key(self.board)


def _copy_key(board: Redraw) -> str:
    return f"{board.key}/copy"


class Boards:
    """Edits the boards' messages.

    A pinned board never moves, as each pin posts a notice, so its newest copy is edited too.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._queues: dict[str, list[Update]] = {}
        self._shut_out: dict[str, float] = {}
        self.workers: set[asyncio.Task[None]] = set()

    def is_shut_out(self, channel: str) -> bool:
        """Whether a channel lately answered 403. It is left alone for a while, since too many bring a ban."""
        return self._shut_out.get(channel, 0) > time.monotonic()

    def can_edit(self, update: Update) -> bool:
        if self.is_shut_out(update.board.channel):
            return False
        # The bot's permissions in another channel are unknown until it tries.
        return not update.here or sender.sees_channel(update.interaction)

    def is_shown_by(self, board: Redraw, message: int) -> bool:
        posts = (self._table.post(board.server, key) for key in (board.key, _copy_key(board)))
        return any(post and post.message == message for post in posts)

    def submit(self, update: Update) -> None:
        """Queue a redraw, dropping any older one that still waits. Call this in the order of the commits."""
        key = update.board.key
        if key not in self._queues:
            self._queues[key] = []
            worker = asyncio.create_task(self._work(key))
            self.workers.add(worker)
            worker.add_done_callback(self.workers.discard)
        moves = [waiting for waiting in self._queues[key] if waiting.moves]
        self._queues[key] = [*moves, update]

    async def _work(self, key: str) -> None:
        try:
            while self._queues[key]:
                update = self._queues[key].pop(0)
                # Any other edit sets out with the reply, so that both arrive after one trip.
                if update.moves or update.is_archived:
                    await update.replied.wait()
                try:
                    await self._apply(update)
                except (*sender.FAILURES, StorageFailure) as error:
                    self._note_failure(update, error)
        finally:
            del self._queues[key]

    def _note_failure(self, update: Update, error: Exception) -> None:
        board = update.board
        log.warning("Couldn't update %s in channel %s: %s", board.key, board.channel, sender.reason(error))
        if isinstance(error, discord.Forbidden):
            self._shut_out[board.channel] = time.monotonic() + _SECONDS_SHUT_OUT

    async def _apply(self, update: Update) -> None:
        post = self._table.post(update.board.server, update.board.key)
        copy = self._table.post(update.board.server, update.copy_key)
        stays = False
        if post and (post.pinned or update.home is None):
            stays = await self._edit(update, post)
        if stays and update.home:
            await self._replace(update, copy, Post(update.copy_key, update.home))
        elif copy and copy.message and not await self._edit(update, copy):
            await self._replace(update, copy, Post(update.copy_key, 0))
        if not stays:
            home = update.home or await self._send_again(update, post)
            if home:
                moved = Post(update.board.key, home, language=update.board.message.language)
                await self._replace(update, post, moved)
                post = moved
        if post and post.pinned != update.board.pin:
            await self._set_pin(update, post)

    async def _edit(self, update: Update, post: Post) -> bool:
        """Edit a board's message, and return whether it now shows the board."""
        if not self.can_edit(update):
            return False
        client, channel = update.interaction.client, int(update.board.channel)
        fields = renderer.for_edit(update.board.message)
        try:
            await sender.retry(partial(routes.edit_post, client, channel, post.message, fields))
        except discord.NotFound:
            return False
        except sender.FAILURES as error:
            self._note_failure(update, error)
            return False
        return True

    async def _send_again(self, update: Update, post: Post | None) -> int | None:
        message = update.board.message
        if update.board.closed:
            return None
        await update.replied.wait()
        if not self.can_edit(update):
            return (await sender.follow_up(update.interaction, message)).id if update.here else None
        if update.here:
            return (await sender.post(update.interaction, message)).id
        if post is None:
            return None
        return (await sender.to_channel(update.interaction.client, int(update.board.channel), message)).id

    async def _replace(self, update: Update, old: Post | None, new: Post) -> None:
        await self._table.save_post(update.board.server, new)
        if old and old.message not in (0, new.message) and self.can_edit(update):
            try:
                await sender.retry(update.channel.get_partial_message(old.message).delete)
            except discord.NotFound:
                pass
            except sender.FAILURES as error:
                self._note_failure(update, error)

    async def _set_pin(self, update: Update, post: Post) -> None:
        allowed = update.interaction.app_permissions.pin_messages if update.here else post.pinned
        if allowed and self.can_edit(update):
            # Noted first, so that a pin that is refused isn't tried again.
            await self._table.save_post(update.board.server, replace(post, pinned=update.board.pin))
            message = update.channel.get_partial_message(post.message)
            try:
                await sender.retry(message.pin if update.board.pin else message.unpin)
            except discord.HTTPException as error:
                log.warning("Couldn't pin or unpin %s: %s", post.key, sender.reason(error))
