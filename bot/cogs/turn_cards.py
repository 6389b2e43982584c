"""A turn's card on Discord: whether its result can take its place, and retiring one that stays behind."""

import logging
from functools import partial
from typing import NamedTuple

import discord
from msgspec.structs import replace

from bot.cogs import renderer, routes, sender
from bot.cogs.recent import Recent
from bot.cogs.sender import Editor
from bot.engine.replies.messages import Message, Reply
from bot.text import dotted, word
from bot.text.markup import plain

log = logging.getLogger(__name__)

_REMEMBERED = 500


class Posted(NamedTuple):
    id: int
    card: Message
    cause: discord.Interaction
    """The interaction that led to the card, whose token can edit it for a while."""
    is_response: bool


def replaces_card(interaction: discord.Interaction, reply: Reply) -> bool:
    """Whether a result replaces its card. It does only if that is the last message, where it will be seen."""
    card, result = interaction.message, reply.message
    if card is None or not reply.is_turn_result:
        return False
    if result.private or result.file or result.chart:
        return False
    # An edit pings nobody, so the result's pings need a next card to go on.
    if result.pings and not any(each.is_turn_card for each in reply.notices):
        return False
    # One that is still plain text is about to be laid out, which would overwrite the result.
    is_laid_out_in_public = card.flags.components_v2 and not card.flags.ephemeral
    return is_laid_out_in_public and getattr(interaction.channel, "last_message_id", None) == card.id


def move_pings_to_next_card(reply: Reply) -> None:
    """Move a result's pings to the next turn's card, since an edit pings nobody."""
    result = reply.message
    if not result.pings:
        return
    card = next(each for each in reply.notices if each.is_turn_card)
    alerts = [result.alert or plain(result.lines[0]), card.alert if card.pings else ""]
    card.alert = word(dotted(filter(None, alerts)), card.language)
    card.pings = tuple(dict.fromkeys([*result.pings, *card.pings]))
    result.pings = ()


class OpenCards:
    """Each channel's latest card. After a restart an old one keeps its controls, until one of them is tried."""

    def __init__(self) -> None:
        self._latest = Recent[Posted](_REMEMBERED)

    def note(self, interaction: discord.Interaction, posted: Posted) -> None:
        self._latest.add(interaction.channel_id, posted)

    def take(self, interaction: discord.Interaction) -> Posted | None:
        return self._latest.take(interaction.channel_id)


def editor(interaction: discord.Interaction, posted: Posted, *, is_shut_out: bool) -> Editor | None:
    """Return a way to edit a card, preferring its interaction, which spares the channel's rate limit."""
    has_token = not posted.cause.is_expired()
    if has_token and posted.is_response:
        return partial(routes.edit_reply, posted.cause, routes.ORIGINAL)
    if is_shut_out or not sender.sees_channel(interaction):
        return partial(routes.edit_reply, posted.cause, posted.id) if has_token else None
    return partial(routes.edit_post, interaction.client, interaction.channel_id or 0, posted.id)


async def retire(posted: Posted, edit: Editor) -> None:
    """Take a card's controls off, and leave its text."""
    fields = renderer.for_edit(replace(posted.card, controls=[], pings=()))
    try:
        await sender.retry(partial(edit, fields))
    except sender.FAILURES as error:
        log.info("Couldn't retire a turn's card (%s)", sender.reason(error))
