"""What the table is left with when Discord refuses one of the calls behind a reply."""

import pytest

from tests.support.evening import controls_of, labels_of, text_of

POSTS = "/channels/*/messages"
POST = "/channels/*/messages/*"


async def begin_fight(evening, channel=None):
    await evening.say("Gus", "/fight start d10", channel=channel)
    await evening.say("Gus", "/fight add Orc init:9", channel=channel)
    await evening.say("Gus", "/fight add Imp init:5", channel=channel)


def turn_cards(evening, channel=None):
    """Whose turn each card that still has controls is for."""
    cards = (each for each in evening.history("Ann", channel) if "End turn" in labels_of(each))
    return [text_of(each).splitlines()[0] for each in cards if "### ▶" in text_of(each)]


async def test_a_lost_tap_is_shown_later_under_its_buttons_label(evening):
    await evening.say("Ann", "/roll 1d6 # the lock")
    evening.env.inject_error("POST", "*/callback", status=404, code=10062)
    await evening.member("Ann").click(evening.history("Ann")[-1], label="Again")
    await evening.say("Ann", "/help")
    missed = text_of(evening.history("Ann")[-1])
    assert "[Again]" in missed.replace("\\", "")
    assert "the lock" in missed
    assert evening.seen_by("Bob").count("the lock") == 1


async def test_a_public_notice_follows_up_if_the_channel_refuses_it(evening):
    await evening.say("Gus", "/fight start d10")
    evening.env.inject_error("POST", POSTS, status=403, code=50013)
    await evening.say("Gus", "/fight add Orc init:9 hp:31")
    assert "Orc joins" in evening.seen_by("Ann")
    assert "31" not in evening.seen_by("Ann")


async def test_a_bot_that_cant_view_the_channel_only_replies(evening):
    channel = evening.limited_channel(view_channel=False)
    await begin_fight(evening, channel)
    for _ in range(3):
        await evening.say("Gus", "/fight next", channel=channel)
    assert [each.path for each in evening.env.http_requests if each.path.startswith("/channels/")] == []
    assert turn_cards(evening, channel) == ["### ▶ Round 2: Orc's turn"]


async def test_a_channel_that_forbade_an_edit_isnt_asked_to_retire_a_card(evening):
    await begin_fight(evening)
    evening.env.inject_error("PATCH", POST, status=403, code=50013, times=None)
    card = (await evening.say("Gus", "/fight next")).response
    # The tap's own response is the result, so the next card is a further message.
    await evening.press("Gus", "End turn", on=card)
    refused = len(evening.sent("PATCH", "/channels/"))
    await evening.say("Gus", "/fight next")
    assert len(evening.sent("PATCH", "/channels/")) == refused


async def test_a_card_that_cant_be_retired_doesnt_hold_up_the_next(evening):
    await begin_fight(evening)
    await evening.say("Gus", "/fight next")
    evening.env.inject_error("PATCH", "/webhooks/*", status=404, code=10008)
    await evening.say("Gus", "/fight next")
    assert turn_cards(evening)[-1] == "### ▶ Round 1: Imp's turn"
    assert "went through" not in text_of((await evening.say("Gus", "/roll 1d6")).response) + evening.seen_by(
        "Gus"
    )


async def test_a_fight_that_ends_elsewhere_leaves_this_channels_card_alone(evening):
    await begin_fight(evening)
    await evening.say("Gus", "/fight next")
    thread = await evening.thread("side")
    await evening.say("Gus", "/fight start d10", channel=thread)
    await evening.say("Gus", "/fight end", channel=thread)
    assert turn_cards(evening) == ["### ▶ Round 1: Orc's turn"]


@pytest.mark.parametrize(("method", "path"), [("PUT", "*/pins/*"), ("DELETE", POST)])
async def test_a_tracker_stays_current_after_a_refused_pin_or_deletion(evening, method, path):
    evening.env.inject_error(method, path, status=400, code=30003, times=None)
    await begin_fight(evening)
    for _ in range(2):
        await evening.say("Ann", "/fight show")
    await evening.say("Gus", "/fight next")
    assert "Round 1" in text_of(evening.trackers()[-1])
    assert len(evening.sent("PUT", "/pins/")) == 1


async def test_a_trackers_deleted_copy_is_tried_only_once(evening):
    await begin_fight(evening)
    copy = (await evening.say("Ann", "/fight show")).response
    await evening.member("Mod", manage_messages=True).delete(copy)
    for _ in range(3):
        await evening.say("Gus", "/fight next")
    assert len(evening.sent("PATCH", f"/messages/{copy.id}")) == 1


async def test_a_spent_button_is_taken_off_through_the_channel_if_the_interaction_cant(evening):
    await evening.say("Gus", "/gm claim")
    await evening.say("Gus", "/party lock")
    evening.env.inject_error("PATCH", "/webhooks/*", status=404, code=10008)
    card = evening.history("Ann")[-1]
    await evening.press("Gus", "Undo", on=card)
    [now] = [each for each in evening.history("Ann") if each.id == card.id]
    assert controls_of(now) == []


async def test_a_file_never_replaces_the_card_that_offered_it(evening):
    await evening.say("Ann", "/roll 1d6")
    await evening.say("Ann", "/log")
    await evening.press("Ann", "CSV")
    assert "Markdown" in labels_of(evening.history("Ann")[-2])


async def test_a_name_is_cleaned_before_it_is_shown(evening):
    said = await evening.say("\u202eAnn\u0002", "/roll 1d6")
    assert text_of(said.response).startswith("### Ann rolls")
