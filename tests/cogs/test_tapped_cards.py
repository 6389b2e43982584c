"""How the card whose control was used is brought up to date."""

from types import SimpleNamespace

import pytest

from bot.cogs import components, renderer
from bot.cogs.relay import Relay
from bot.engine.replies.messages import Control, Message, Redraw, Reply, Spent
from bot.store.shapes import Post
from bot.text.markup import WAITING
from tests.cogs.wire import HERE, LAID_OUT, PRIVATE, Request, refused, shown
from tests.support.discord_limits import check_message, text_in, walk

OFFER = Message(
    ["a hit", "", "a fall", f"{WAITING}Waiting for Ann"],
    controls=[Control("1:0", "Apply"), Control("1:1", "Undo")],
)
APPLIED = Spent(frozenset({"1:0"}), "Ann applies it")
DONE = Message(["done"], private=True)


def card(message=OFFER, flags=LAID_OUT):
    return shown(renderer.for_edit(message) | {"flags": flags})


@pytest.fixture
def posts():
    return {}


@pytest.fixture
def press(wire, posts):
    """Tap a card, have the table give this reply, and return the edits of the card that follow."""
    table = SimpleNamespace(
        delivered=lambda _: None, lost=lambda *_: None, post=lambda _, key: posts.get(key)
    )
    relay = Relay(table, SimpleNamespace(arrived=lambda _: 0))
    relay._boards.submit = lambda _: None

    async def tap(source, reply, **fields):
        async def handle(_):
            return reply

        table.handle = handle
        wire.requests.clear()
        await relay.relay(wire.tap(source, **fields), button="1:0")
        return [each for each in wire.requests if each.message == str(source.id)]

    return tap


async def test_a_spent_button_goes_and_a_note_says_why(wire, press):
    wire.fail("edit reply", refused(503))
    _, edit = await press(card(), Reply(DONE, spent=APPLIED))
    assert edit.labels == ["Undo"]
    assert edit.text == "a hit\na fall\n-# Ann applies it\n⏳ Waiting for Ann"
    assert (edit.fields["flags"], edit.fields["allowed_mentions"]["users"]) == (LAID_OUT, [])


@pytest.mark.parametrize(
    ("source", "spent"),
    [(card(), Spent()), (card(), Spent(frozenset({"2:0"}), "elsewhere")), (card(flags=0), APPLIED)],
    ids=["nothing spent", "another card's", "still plain"],
)
async def test_a_card_with_nothing_to_take_off_is_left_alone(press, source, spent):
    assert await press(source, Reply(DONE, spent=spent)) == []


async def test_a_menu_is_freed_after_every_pick(press):
    for _ in range(2):
        (edit,) = await press(card(), Reply(DONE), data={"values": ["0"]})
        assert edit.labels == ["Apply", "Undo"]


@pytest.mark.parametrize(
    "first", [Reply(DONE, spent=APPLIED), Reply(DONE, in_place=True)], ids=["spent", "redrawn"]
)
async def test_the_second_of_two_quick_taps_doesnt_put_the_old_card_back(press, first):
    await press(card(), first)
    assert await press(card(), Reply(DONE), data={"values": ["0"]}) == []


async def test_a_card_that_has_been_edited_since_is_updated_again(press):
    await press(card(), Reply(DONE, spent=APPLIED))
    edited, other, redrawn = card(), card(), card(Message(["page 2"], controls=OFFER.controls))
    edited.edited_at, other.id = 1, 51
    for source in (edited, other, redrawn):
        assert len(await press(source, Reply(DONE, spent=APPLIED))) == 1


async def test_a_card_that_was_redrawn_isnt_edited_back(wire, press):
    await press(card(), Reply(DONE, in_place=True, spent=APPLIED))
    assert wire.ways == ["in place"]


@pytest.mark.parametrize(("key", "message", "edits"), [("ask", 50, 0), ("ask/copy", 50, 0), ("ask", 49, 1)])
async def test_a_board_or_its_copy_is_left_to_its_redraw(press, posts, key, message, edits):
    posts[key] = Post(key, message)
    board = Redraw("ask", "1", str(HERE), OFFER)
    assert len(await press(card(), Reply(DONE, spent=APPLIED, boards=[board]))) == edits


async def test_a_pressed_board_that_is_being_redrawn_needs_no_freeing(press):
    boards = [Redraw("ask", "1", str(HERE), OFFER, pressed=True), Redraw("fight", "1", str(HERE), OFFER)]
    assert await press(card(), Reply(DONE, boards=boards), data={"values": ["0"]}) == []


@pytest.mark.parametrize(("has_expired", "token"), [(False, "undo"), (True, "redo")])
async def test_redo_restores_a_card_by_the_undos_token_while_that_lasts(wire, press, has_expired, token):
    undone = Spent(frozenset({"1:0", "1:1"}), "Ann took this back", undid=1)
    await press(card(), Reply(DONE, spent=undone), token="undo", is_expired=lambda: has_expired)
    await press(shown(renderer.for_edit(DONE), 51), Reply(DONE, spent=Spent(redid=1)), token="redo")
    (edit,) = wire.sent("edit reply")
    assert (edit.message, edit.token, edit.labels) == ("50", token, ["Apply", "Undo"])


async def test_a_tap_whose_reply_is_rejected_still_spends_its_button(wire, press):
    wire.fail("respond", refused(400))
    assert len(await press(card(), Reply(DONE, spent=APPLIED))) == 1


@pytest.mark.parametrize(
    ("status", "flags", "place", "ways"),
    [
        (404, LAID_OUT, {}, ["edit reply", "edit post"]),
        (404, LAID_OUT | PRIVATE, {}, ["edit reply"]),
        (404, LAID_OUT, {"guild_id": 4}, ["edit reply"]),
        (400, LAID_OUT, {}, ["edit reply"]),
    ],
)
async def test_the_channel_is_tried_only_for_a_card_that_it_holds(wire, press, status, flags, place, ways):
    wire.fail("edit reply", refused(status))
    edits = await press(card(flags=flags), Reply(DONE, spent=APPLIED), **place)
    assert [each.way for each in edits] == ways


def after(message, spent):
    fields = {"components": components.up_to_date(renderer.for_edit(message)["components"], spent)}
    check_message(fields)
    return Request("edit reply", fields)


def test_a_card_stops_waiting_with_its_last_button():
    edit = after(OFFER, Spent(frozenset({"1:0", "1:1"}), still_waits=False))
    assert (edit.text, edit.labels) == ("a hit\na fall", [])


@pytest.mark.parametrize(("spent", "left"), [({"1:0"}, [["1:1"]]), ({"1:0", "1:1"}, [])])
def test_a_menu_loses_its_spent_buttons_and_goes_with_the_last(spent, left):
    message = Message(["a hit"], controls=[Control(f"1:{n}", "Apply", under="Apply to…") for n in range(2)])
    assert components.has_any(renderer.for_edit(message)["components"], frozenset(spent))
    every = walk(after(message, Spent(frozenset(spent))).fields["components"])
    assert [[entry["value"] for entry in each["options"]] for each in every if "options" in each] == left


@pytest.mark.parametrize(("over", "is_noted"), [(0, True), (1, False)])
def test_a_note_is_left_off_a_card_with_no_room_for_it(over, is_noted):
    taken = len("⏳ Waiting") + len("\n-# Ann applies it")
    full = Message(["x" * (4000 - taken + over), f"{WAITING}Waiting"])
    assert ("applies" in text_in(after(full, APPLIED).fields["components"])) == is_noted
