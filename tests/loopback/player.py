"""Someone using Discord's client: typing commands, tapping buttons and filling in boxes."""

import re
from dataclasses import dataclass, replace

import discord

from tests.loopback import wire
from tests.loopback.channels import FILE_LIMIT, Channel
from tests.loopback.interactions import Interaction

_COMMAND, _COMPONENT, _AUTOCOMPLETE, _MODAL_SUBMIT = 2, 3, 4, 5
_SUBCOMMAND, _INTEGER, _BOOLEAN, _USER, _NUMBER, _ATTACHMENT = 1, 4, 5, 6, 10, 11
_FROM_TEXT = {_INTEGER: int, _NUMBER: float, _BOOLEAN: lambda text: text == "true"}
_AS_A_MEMBER = str(discord.Permissions.all().value)
_AS_A_GUEST = str(discord.Permissions(embed_links=True, attach_files=True).value)


@dataclass
class Player:
    stand_in: object
    user: dict
    channel: Channel

    def at(self, channel):
        return replace(self, channel=channel)

    async def send(self, line, **given):
        """Type a line such as `/fight add Orc hp:8`. A user or a file's bytes go in a keyword."""
        return await self._interact(_COMMAND, self._command(line, given))

    async def do(self, *lines, **given):
        """Type each line and wait for its reply. Gives the last."""
        for line in lines:
            reply = await (await self.send(line, **given)).reply()
        return reply

    async def complete(self, line):
        """Stop part-way through the line's last option."""
        return await self._interact(_AUTOCOMPLETE, self._command(line, {}, typing=True))

    async def pick(self, line, value):
        """The line once this choice is picked for its first option. Typing on sends it as it stands."""
        shown = await (await self.complete(line)).shown()
        return f"{line.partition(' ')[0]} {shown[value]}"

    async def press(self, message, label):
        """A button, or the entry of a menu that it stands behind."""
        if label not in message.buttons:
            return await self.choose(message, label)
        return await self._interact(
            _COMPONENT, {"custom_id": message.buttons[label], "component_type": 2}, message
        )

    async def choose(self, message, entry):
        """Pick the entry whose label starts so. None if it is still picked, since the client then sends nothing."""
        menu, value = next(
            (menu["custom_id"], option["value"])
            for menu in message.menus
            for option in menu["options"]
            if option["label"].startswith(entry)
        )
        if message.picked.get((self.user["id"], menu)) == value:
            return None
        message.picked[self.user["id"], menu] = value
        return await self._interact(
            _COMPONENT, {"custom_id": menu, "component_type": 3, "values": [value]}, message
        )

    async def use_on(self, message, name):
        """A command from a message's own menu."""
        command = next(each for each in self.stand_in.application.commands if each["name"] == name)
        target = {"target_id": message.id, "resolved": {"messages": {message.id: message.json()}}}
        return await self._interact(_COMMAND, {"id": command["id"], "name": name, "type": 3} | target)

    async def mention_bot(self):
        """Which adds it to a private thread."""
        self.channel.invited = True
        await self.stand_in.gateway.dispatch("THREAD_CREATE", self.channel.json(), self.channel.server)

    async def remove_bot(self):
        self.channel.invited = False
        update = {"id": self.channel.id, "guild_id": self.channel.server, "member_count": 1}
        await self.stand_in.gateway.dispatch(
            "THREAD_MEMBERS_UPDATE", update | {"removed_member_ids": [wire.BOT["id"]]}, self.channel.server
        )

    async def fill(self, opening, answers):
        """Answer the box that an interaction opened, field by field."""
        box = (await opening.answer())["data"]
        fields = [
            {
                "type": 18,
                "component": {"type": 4, "custom_id": label["component"]["custom_id"], "value": answer},
            }
            for label, answer in zip(box["components"], answers, strict=True)
        ]
        return await self._interact(
            _MODAL_SUBMIT, {"custom_id": box["custom_id"], "components": fields}, opening.pressed
        )

    async def deliver(self, interaction):
        await self.stand_in.gateway.dispatch("INTERACTION_CREATE", interaction.payload, self.channel.server)

    def _command(self, line, given, typing=False):
        name, _, rest = line.removeprefix("/").partition(" ")
        command = leaf = next(each for each in self.stand_in.application.commands if each["name"] == name)
        if any(option["type"] == _SUBCOMMAND for option in command["options"]):
            subcommand, _, rest = rest.partition(" ")
            leaf = next(each for each in command["options"] if each["name"] == subcommand)
        kinds = {option["name"]: option["type"] for option in leaf["options"]}
        resolved = {}
        options = [
            {"name": option, "type": kinds[option], "value": self._value(kinds[option], value, resolved)}
            for option, value in (_typed_options(rest, leaf["options"]) | given).items()
        ]
        if typing:
            options[-1]["focused"] = True
        if leaf is not command:
            options = [{"name": leaf["name"], "type": _SUBCOMMAND, "options": options}]
        return {"id": command["id"], "name": name, "type": 1, "options": options, "resolved": resolved}

    def _value(self, kind, value, resolved):
        if kind == _USER:
            resolved["users"] = {value.user["id"]: value.user}
            return value.user["id"]
        if kind == _ATTACHMENT:
            self.stand_in.attachments[key := wire.snowflake()] = value
            url = f"http://127.0.0.1:{self.stand_in.port}/attachments/{key}"
            resolved["attachments"] = {
                key: {"id": key, "filename": "sheet.txt", "size": len(value), "url": url, "proxy_url": url}
            }
            return key
        return _FROM_TEXT.get(kind, str)(value)

    async def _interact(self, kind, data, pressed=None):
        if self.channel.server and self.channel.has_bot:
            await self.stand_in.gateway.join(self.channel.server)
        interaction_id = wire.snowflake()
        payload = self._whereabouts() | {
            "id": interaction_id,
            "token": f"interaction-token-{interaction_id}",
            "application_id": wire.APPLICATION,
            "type": kind,
            "version": 1,
            "data": data,
            "locale": "en-US",
            "entitlements": [],
            "attachment_size_limit": FILE_LIMIT,
        }
        if pressed:
            payload["message"] = pressed.json()
        interaction = Interaction(payload, self.channel, pressed)
        self.stand_in.interactions.expect(interaction)
        await self.deliver(interaction)
        return interaction

    def _whereabouts(self):
        channel, server = self.channel, self.channel.server
        common = {
            "channel_id": channel.id,
            "channel": channel.json(),
            "app_permissions": _AS_A_MEMBER if server and channel.installed else _AS_A_GUEST,
            "authorizing_integration_owners": {"0": server or "0"}
            if channel.installed
            else {"1": self.user["id"]},
        }
        if server is None:
            return common | {"context": 1, "user": self.user}
        return common | {
            "context": 0,
            "guild_id": server,
            "guild": {"id": server, "locale": "en-US", "features": []},
            "member": {
                "user": self.user,
                "roles": [],
                "joined_at": wire.TIMESTAMP,
                "flags": 0,
                "permissions": str(discord.Permissions(use_external_apps=channel.external_apps).value),
            },
        }


def _typed_options(text, declared):
    """Text before the first `option:` is the first option, if that is required or alone. Otherwise it is dropped."""
    if not text:
        return {}
    names = [option["name"] for option in declared]
    takes_unnamed = len(declared) == 1 or declared[0].get("required")
    leading, *named = re.split(rf"(?:^| )({'|'.join(names)}):", text)
    return ({names[0]: leading} if leading and takes_unnamed else {}) | dict(
        zip(named[::2], named[1::2], strict=True)
    )
