"""What is read out of a tap, a message's menu and a picked choice."""

from types import SimpleNamespace
from unittest.mock import AsyncMock

import discord
import pytest

from bot.app import APP
from bot.cogs import renderer, slash
from bot.cogs.interactions import Buttons, MessageCommands
from bot.engine.completion import Completion
from bot.engine.replies.messages import Control, Message
from bot.text.markup import TYPED_BACKTICK, length
from tests.cogs.wire import shown


class Relay(list):
    table = SimpleNamespace(app=APP)

    async def relay(self, interaction, **fields):
        self.append(fields)


@pytest.mark.parametrize(
    ("values", "asked"),
    [
        ({}, {"button": "1:0", "picks": ()}),
        ({"values": ["12", "0"]}, {"button": "1:0", "picks": (12, 0)}),
        ({"values": ["1:5"]}, {"button": "1:5"}),
    ],
)
async def test_a_tap_names_its_button_and_its_picks_in_order(wire, values, asked):
    relay = Relay()
    await Buttons(relay).on_interaction(wire.tap(None, data={"custom_id": "1:0", **values}))
    assert relay == [asked]


@pytest.mark.parametrize(
    ("author", "controls", "reply_to", "interaction"),
    [
        ("us", [Control("20:0", "Undo")], 10, "20"),
        ("us", [], 10, "10"),
        ("us", [], None, "0"),
        ("another bot", [Control("20:0", "Undo")], 10, "0"),
    ],
)
async def test_a_message_command_is_about_whatever_last_drew_its_message(
    author, controls, reply_to, interaction
):
    relay, commands = Relay(), []
    await MessageCommands(SimpleNamespace(add_command=commands.append), relay).cog_load()
    message = shown(renderer.for_edit(Message(["a hit"], controls=controls)))
    message.author, message.interaction_metadata = author, reply_to and discord.Object(reply_to)
    await commands[0].callback(SimpleNamespace(client=SimpleNamespace(user="us")), message)
    assert relay == [{"command": "undo message", "options": {"reply": interaction}}]


@pytest.mark.parametrize("value", ["climb", "x" * 90, "x" * 96, "x" * 100], ids=len)
@pytest.mark.parametrize("hint", ["", "DC ⟨4⟩", "🐉" * 70], ids=len)
def test_a_choices_label_fits_and_reads_back_as_its_value(value, hint):
    label = slash.label(Completion(value, hint))
    assert length(label) <= 100
    assert slash.without_hints(label) == value


def test_a_word_typed_hard_against_a_hint_stays_a_word_of_its_own():
    assert slash.without_hints("climb ⟨STR⟩rope ⟨DC 1⟩+2") == "climb rope+2"


async def test_a_command_keeps_its_zeros_and_falses_and_loses_only_its_choices_hints():
    relay = Relay()
    adding = slash._slash(relay, APP.actions["fight add"])
    await adding.callback(None, name="Orc ⟨hp 9⟩", init=0, hidden=False, hp=None)
    assert relay == [{"command": "fight add", "options": {"name": "Orc", "init": 0, "hidden": False}}]


async def test_choices_are_sought_without_the_hints_left_in_any_field(wire):
    complete = AsyncMock(return_value=[Completion(f"pr{TYPED_BACKTICK}ne", "lying")])
    relay = SimpleNamespace(table=SimpleNamespace(complete_in_turn=complete))
    action = APP.actions["effect remove"]
    typing = wire.interaction(namespace=[("who", "Orc ⟨hp 9⟩")])
    (choice,) = await slash._autocomplete(relay, action, action.options()[0])(typing, "slow ⟨2⟩, pr")
    asking, option, typed = complete.call_args.args
    assert (asking.options, option, typed) == ({"who": "Orc"}, "name", "slow, pr")
    assert (choice.name, choice.value) == ("pr`ne ⟨lying⟩", "pr`ne")
