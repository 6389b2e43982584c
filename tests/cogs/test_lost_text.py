"""What someone gets when Discord has dropped the text that they typed with no option's name."""

import pytest

from bot.app import APP
from bot.cogs import lost_text
from bot.engine.replies.messages import Box, Control, Input, Message, Reply
from tests.support.evening import text_of

MEI = "/sheet new Mei game:d10 stats:STR 3, DEX 2, COM 2, gold 5"


@pytest.mark.parametrize(
    ("arrives", "option"), [("/sheet set", "stats"), ("/sheet set who:Mei", "stats"), ("/npc import", "text")]
)
async def test_an_empty_box_says_why_it_is_empty(evening, arrives, option):
    await evening.say("Ann", MEI)
    field = (await evening.say("Ann", arrives)).modal["components"][0]
    assert f"“{option}”" in field["description"]
    assert field["description"].endswith("again here.")


@pytest.mark.parametrize(("arrives", "option"), [("/npc delete", "who"), ("/maneuver guard", "negate")])
async def test_a_reply_names_the_option_to_tap(evening, arrives, option):
    await evening.say("Ann", MEI)
    await evening.say("Ann", arrives)
    assert f"first tap an option, such as `{option}:`" in evening.seen_by("Ann")


async def test_asking_which_game_gives_the_advice_but_the_tracker_doesnt(evening):
    asked = await evening.say("Ann", "/fight start")
    assert "such as `game:`" in text_of(asked.response)
    await evening.say("Ann", MEI)
    await evening.say("Ann", "/fight start")
    [tracker] = evening.trackers()
    assert "Discord drops" not in text_of(tracker)


async def test_nothing_is_said_when_nothing_was_lost_or_the_result_shows_it(evening):
    for line in (
        MEI,
        "/sheet set stats:gold+5",
        "/fight start game:d10",
        "/fight join",
        "/sheet show",
        "/undo",
    ):
        await evening.say("Ann", line)
    assert "Discord drops" not in evening.seen_by("Ann")


def test_advice_leaves_a_boxs_other_fields_and_a_replys_small_print():
    action, other = APP.actions["sheet set"], Input("notes", "Notes")
    box = Box("Sheet", (Input(action.options()[0].argument, "Stats"), other))
    asking, told = (
        Reply(Message([""]), opens=Control("1:0", "", box=box)),
        Reply(Message([""], small_print="Page 1")),
    )
    for reply in (asking, told):
        lost_text.explain(reply, action, given=())
    assert asking.opens.box.inputs[1:] == (other,)
    assert told.message.small_print.endswith(" · Page 1")
