"""The real cogs on a simulated Discord. Nothing else in the tests knows simcord, which changes fast."""

import re
import shutil
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partialmethod
from itertools import pairwise
from unittest import mock

import discord
import simcord

from bot.app import APP
from bot.cogs.client import PERMISSIONS, Eightup
from bot.dice.roller import ScriptedDice
from bot.engine.table import Table
from bot.terminal.command_line import find_command, split_options
from tests.support import discord_limits
from tests.support.same_commands import same_commands

_QUIET_BROWSER = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
PHONE_HEIGHT = 735
_BOTTOMS = """[...document.querySelectorAll(".channel-message[data-message-id]")]
    .map(message => message.getBoundingClientRect().bottom)"""
_TYPES = {"integer": int, "number": float, "boolean": lambda text: text == "true"}


def components_of(message):
    return [each if isinstance(each, dict) else each.to_dict() for each in message.components]


def text_of(message):
    return discord_limits.text_in(components_of(message))


def controls_of(message):
    """Each button and menu that takes room on the card."""
    return [each for each in discord_limits.walk(components_of(message)) if "custom_id" in each]


def _folded(message):
    """The buttons that stand behind a menu, by label: each one's menu and value."""
    return {
        option["label"]: (menu["custom_id"], option["value"])
        for menu in controls_of(message)
        for option in menu.get("options", ())
        if not option["value"].isdecimal()
    }


def labels_of(message):
    """Of every button, with those behind a menu."""
    shown = [each["label"] for each in controls_of(message) if each["type"] == discord_limits.BUTTON]
    return [*shown, *_folded(message)]


def menus_of(message):
    menus = (each for each in controls_of(message) if each["type"] == discord_limits.MENU)
    return {
        each["placeholder"]: each
        for each in menus
        if each["placeholder"] not in ("More…", "更多…", "Something else…")
    }


def entries_of(menu):
    return [option["label"] for option in menu["options"]]


def fields_of(opened):
    return {label["component"]["custom_id"]: label["component"] for label in opened.modal["components"]}


def _values(menu, wanted):
    """An entry is known by its label, less whatever follows a dot."""
    values = {option["label"].partition(" · ")[0]: option["value"] for option in menu["options"]}
    return [values[each] for each in ([wanted] if isinstance(wanted, str) else wanted)]


def _answer(field, given):
    if "options" not in field:
        return field.get("value") if given is None else given
    usual = [option["value"] for option in field["options"] if option.get("default")]
    picked = usual if given is None else _values(field, given)
    return next(iter(picked), None) if field["type"] == discord_limits.RADIO_BUTTONS else picked


def colour_of(message):
    return components_of(message)[-1]["accent_color"]


def pings_of(message):
    return set(re.findall("<@[0-9]+>", text_of(message)))


def _keep_private_messages_out_of_the_channel(backend):
    """simcord counts one as the channel's last message, though Discord stores it nowhere."""
    commit = backend.commit_message

    def committed(message, **options):
        channel = backend.get_channel(message.channel_id)
        last, result = channel.last_message_id, commit(message, **options)
        if message.flags & discord.MessageFlags.ephemeral.flag:
            channel.last_message_id = last
        return result

    backend.commit_message = committed


class Evening:
    def __init__(self, env, stack, path):
        self.env, self._stack, self._path = env, stack, path
        env.backend.bot_user.name = "Eightup"
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.script = []
        self.commands_typed = 0
        self._members = {}
        _keep_private_messages_out_of_the_channel(env.backend)

    def dice(self):
        return ScriptedDice(self.script)

    def member(self, name, **permissions):
        if name not in self._members:
            roles = (
                [self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
                if permissions
                else []
            )
            self._members[name] = self.guild.add_member(self.env.create_user(name), roles=roles)
        return self._members[name]

    def limited_channel(self, name="limited", **overwrites):
        """A channel in which the bot has only what its invite link asks for, changed by `overwrites`."""
        # simcord guards pins with Manage Messages, where Discord asks only for Pin Messages.
        allowed = dict(PERMISSIONS) | {"manage_messages": True} | overwrites
        overwrite = discord.PermissionOverwrite(**allowed)
        return self.guild.create_text_channel(name, overwrites={self.guild.me: overwrite})

    async def thread(self, name):
        parent = self.env.bot.get_channel(self.channel.id)
        await parent.create_thread(name=name, type=discord.ChannelType.public_thread)
        await self.env.settle()
        return self.channel.threads[-1]

    async def say(self, name, line, *, dice=(), channel=None, **more):
        """Use a slash command, written as at the terminal table."""
        self.commands_typed += 1
        command, text = find_command(line)
        kinds = {option.name: option.parameter.widget for option in command.options()}
        read = _TYPES | {"user": self.member}
        options = {
            key: read.get(kinds[key], str)(value.strip())
            for key, value in split_options(command, text).items()
        }
        self.script = list(dice)
        return _answered(
            await self.member(name).slash(channel or self.channel, command.command, **options, **more)
        )

    async def press(self, name, label, *, on=None, dice=(), channel=None):
        """Tap a button on this message, or else the newest with this label that this user can see."""
        visible = reversed(self.history(name, channel))
        message = on or next(each for each in visible if label in labels_of(each))
        self.script = list(dice)
        if label in _folded(message):
            menu, value = _folded(message)[label]
            return _answered(await self.member(name).select(message, [value], custom_id=menu))
        return _answered(await self.member(name).click(message, label=label))

    async def choose(self, name, menu, entries, *, dice=()):
        """Pick from the menu whose label starts so, on the newest message that has one."""
        message, found = next(
            (message, each)
            for message in reversed(self.history(name))
            for label, each in menus_of(message).items()
            if label.startswith(menu)
        )
        self.script = list(dice)
        values = _values(found, entries)
        return _answered(await self.member(name).select(message, values, custom_id=found["custom_id"]))

    async def fill(self, name, opened, values, *, dice=()):
        """A menu is answered by its entries' labels. A field that isn't given stays as the box has it."""
        answers = {key: _answer(field, values.get(key)) for key, field in fields_of(opened).items()}
        assert values.keys() <= answers.keys()
        self.script = list(dice)
        filled = {key: answer for key, answer in answers.items() if answer}
        return _answered(await self.member(name).submit_modal(opened, filled))

    async def suggest(self, name, command, option, typed, **filled):
        return await self.member(name).autocomplete(self.channel, command, option, typed, **filled)

    def history(self, name, channel=None):
        return (channel or self.channel).history(viewer=self.member(name))

    def seen_by(self, name):
        return "\n".join(map(text_of, self.history(name)))

    def trackers(self, channel=None):
        """An NPC's card has [GM view] too."""
        return [
            message
            for message in self.history("Onlooker", channel)
            if "GM view" in labels_of(message) and "### ▶" not in text_of(message)
        ]

    def sent(self, method, path_part):
        return [each for each in self.env.http_requests if each.method == method and path_part in each.path]

    async def restart(self):
        """A new bot on a newly opened database: nothing in memory survives."""
        await self.env.settle()
        await self._stack.aclose()
        table = await self._stack.enter_async_context(Table.open(APP, self._path))
        with same_commands():
            await self.env.restart_bot(Eightup(table, shard_count=1))

    async def screenshot(self, name, height, width=390):
        """The channel as this user sees it, at a phone's width, as PNG. It needs Chromium on the PATH."""
        from playwright.async_api import BrowserType

        launch = partialmethod(
            BrowserType.launch, executable_path=shutil.which("chromium"), args=_QUIET_BROWSER
        )
        preview = self.env.preview(
            self.channel, viewers=[self.member(name)], layout="channel", width=width, height=height
        )
        with mock.patch.object(BrowserType, "launch", launch):
            async with preview:
                return (await preview.screenshot(mode="viewport", allow_incomplete=True)).png

    async def heights(self, name):
        """In pixels at a phone's width, for each message after the first that this user sees, with the gap above it."""
        from playwright.async_api import Page

        shoot, bottoms = Page.screenshot, []

        async def measured(page, **options):
            for frame in page.frames:
                bottoms.extend(await frame.evaluate(_BOTTOMS))
            return await shoot(page, **options)

        with mock.patch.object(Page, "screenshot", measured):
            await self.screenshot(name, PHONE_HEIGHT)
        return [lower - upper for upper, lower in pairwise(bottoms)]

    def check_every_payload(self):
        for request in self.env.http_requests:
            body = request.json
            if request.method == "PUT" and request.path.endswith("/commands"):
                discord_limits.check_commands(body)
            elif (
                request.path.endswith("/callback")
                and body["type"] == discord.InteractionResponseType.modal.value
            ):
                discord_limits.check_modal(body["data"])
            elif isinstance(body, dict):
                discord_limits.check_choices(body.get("data", {}).get("choices", []))
                discord_limits.check_message(body.get("data", body))


def _answered(result):
    """simcord raises nothing for an interaction that got no answer."""
    assert result.acknowledged
    return result


@asynccontextmanager
async def open_evening(path):
    async with AsyncExitStack() as stack:
        table = await stack.enter_async_context(Table.open(APP, path))
        env = simcord.Env(Eightup(table, shard_count=1), settle_timeout=30)
        with same_commands():
            await env.start()
        evening = Evening(env, stack, path)
        try:
            with (
                mock.patch("bot.engine.context.Dice", evening.dice),
                mock.patch("bot.engine.table.receipts._DELAY_SECONDS", 0),
                mock.patch("bot.cogs.sender._RETRY_WAITS_SECONDS", (0, 0)),
                # A scripted evening is faster than any table, and a busy machine is no fault.
                mock.patch("bot.engine.table.shares._REST_PER_SECOND_HELD", 0),
                mock.patch("bot.cogs.delivery._DEFER_AFTER_SECONDS", 3600),
                mock.patch("bot.cogs.delivery._LAST_START_SECONDS", 3600),
            ):
                yield evening
        finally:
            await env.shutdown()
        env.raise_errors()
        evening.check_every_payload()
