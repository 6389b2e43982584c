"""What each person may know and do where campaigns or GMs meet, or an NPC is out of sight."""

import pytest
from msgspec.structs import replace

from bot import limits
from bot.app import APP
from bot.engine import approval, campaigns, permissions, secrets, sight
from bot.engine.context import Context
from bot.engine.execution import Execution
from bot.engine.parameters.characters import CONTROLLED, OWNED, CharacterName, stored
from bot.engine.permissions import Readers
from bot.engine.replies.audiences import CALLER, GMS
from bot.engine.replies.blocks import Fall, InPlace, Line, Ping, Portrait
from bot.engine.replies.composer import _is_usable, compose
from bot.engine.replies.pages import Page
from bot.engine.request import Request
from bot.engine.selectors import defaults, names, reach
from bot.model.character import Character
from bot.store.buttons import Button, Call, Field, Form, MenuEntry
from bot.store.records import Tone
from bot.text import Figure, Refusal, Text
from tests.support.refusals import refusal
from tests.support.seat import Seat


def context(seat):
    """The context that the seat's next command would have."""
    session = seat.session
    return Context(APP, seat.table.database.reader, Request(id=0, person=session.person, place=session.place))


@pytest.fixture
async def imp(seat):
    """An NPC that Gil has prepared in his campaign, in the channel `dawn`."""
    await seat.do(":as Gil", ":in home/dawn", "/gm claim Dawn", "/sheet new Imp game:soterion stats:hp 10")
    ctx = context(seat)
    [who] = ctx.docs.owned(Character, ctx.user)
    return who


@pytest.fixture
async def imp_at_dusk(seat, imp):
    """Imp, fighting in a second campaign of Gil's, in the channel `dusk`. Mia is a GM of the first only."""
    await seat.do("/gm add Mia", ":in home/dusk", "/gm claim Dusk", "/fight start soterion")
    await seat.do("/fight add Imp init:9")
    return imp


async def rights(seat, who, *lines):
    await seat.do(*lines)
    return permissions.rights(context(seat), who)


async def test_an_npc_isnt_away_from_a_campaign_that_its_owner_runs(seat, imp_at_dusk):
    assert not (await rights(seat, imp_at_dusk, ":in home/dawn")).away


async def test_an_npc_that_is_away_shows_no_figures_even_to_the_campaign_it_was_made_for(seat, imp_at_dusk):
    found = await rights(seat, imp_at_dusk, ":in home/dawn", ":as Mia", "/gm remove Gil")
    assert (found.away, found.readers) == (True, Readers.NOBODY)


async def test_an_npc_that_is_away_isnt_its_owners_default(seat, imp_at_dusk):
    await seat.do(":in home/dawn", ":as Mia", "/gm remove Gil", ":as Gil")
    ctx = context(seat)
    assert defaults.chosen(ctx, ctx.user) is None


async def test_a_gm_doesnt_know_of_an_npc_hidden_in_a_strangers_fight(seat, imp_at_dusk):
    await seat.do("/fight hide Imp", ":in home/noon", ":as Ned", "/gm claim Noon")
    ctx = context(seat)
    assert not CALLER.sees(ctx, imp_at_dusk)
    assert not GMS.sees(ctx, imp_at_dusk)


async def test_a_gm_knows_of_an_npc_that_a_fellow_gm_has_hidden_elsewhere(seat, imp_at_dusk):
    await seat.do("/fight hide Imp", ":in home/noon", "/gm claim Noon", "/gm add Ned")
    found = await rights(seat, imp_at_dusk, ":as Ned")
    assert (found.known, found.keeps) == (True, False)


async def test_every_gm_of_a_fight_reads_an_npc_that_was_made_for_another_campaign(seat, imp_at_dusk):
    assert (await rights(seat, imp_at_dusk, "/gm add Ned", ":as Ann")).readers is Readers.GMS


@pytest.mark.parametrize(
    ("lines", "readers"),
    [
        ([":as Ann"], Readers.GMS),
        (["/gm add Ned"], Readers.GMS),
        (["/gm add Ned", ":as Ned"], Readers.NOBODY),
        (["/gm add Ned", ":as Ann"], Readers.NOBODY),
    ],
    ids=["the only GM", "the caller", "a second GM calls", "a player calls under two GMs"],
)
async def test_an_unshared_npc_is_read_only_if_its_owner_is_the_caller_or_the_only_gm(
    seat, imp, lines, readers
):
    found = await rights(seat, imp, ":in home/dusk", "/gm claim Dusk", *lines)
    assert found.readers is readers


@pytest.fixture
async def hidden_imp(seat, imp):
    await seat.do("/fight start soterion", "/fight add Imp init:9", "/fight hide Imp")
    return imp


async def test_nobody_is_pinged_about_a_hidden_npc(seat, hidden_imp):
    about_imp = Ping(["ann"], Text("card.to-apply", who=hidden_imp))
    page = Page(context(seat)).extend([about_imp, Ping(["bob"])])
    assert (page.pings, page.alerts) == (["bob"], [])


async def test_a_public_menu_has_no_entry_for_a_hidden_npc(seat, hidden_imp):
    entries = (MenuEntry(hidden_imp, "Imp"), MenuEntry("Orc", "Orc"))
    menu = Button("Attack", Call("attack"), entries=entries, fills="target")
    [shown] = Page(context(seat)).extend([menu]).buttons
    assert shown.entries == (MenuEntry("Orc", "Orc"),)


async def test_a_players_private_reply_has_no_button_that_is_for_others(seat, imp):
    await seat.do(":as Ann")
    ctx = context(seat)
    assert _is_usable(ctx, Button("Roll", Call("roll"), users=(ctx.user,)), private=True)
    assert not _is_usable(ctx, Button("Roll", Call("roll"), users=(imp.owner,)), private=True)


@pytest.mark.parametrize(("caller", "labels"), [("Gil", ["Roll"]), ("Ann", [])])
async def test_only_a_gms_answer_beside_a_public_reply_has_the_kept_buttons(seat, imp, caller, labels):
    await seat.do(f":as {caller}")
    ctx = context(seat)
    ctx.typed_a_secret = True
    execution = Execution(ctx)
    execution.page.extend([Line("Something stirs"), Button("Roll", Call("roll"), kept=True)])
    answer = compose(ctx, execution, undoable=False).reply.message
    assert answer.private
    assert [control.label for control in answer.controls] == labels


async def test_gms_know_of_an_npc_that_is_away_but_in_sight(seat, imp_at_dusk):
    await seat.do(":in home/dawn", ":as Mia", "/gm remove Gil")
    assert GMS.sees(context(seat), imp_at_dusk)


@pytest.mark.parametrize(("caller", "knows"), [("Gil", True), ("Ann", False)])
async def test_only_a_gm_knows_of_a_hidden_npc(seat, hidden_imp, caller, knows):
    await seat.do(f":as {caller}")
    assert bool(sight.known(context(seat), [hidden_imp])) is knows


@pytest.mark.parametrize(("caller", "finds"), [("Gil", True), ("Ann", False)])
@pytest.mark.parametrize(("note", "value"), [("answers_privately", True), ("may_guess", False)])
async def test_only_a_gm_finds_an_unshown_npc_where_no_gm_would_see_the_guess(
    seat, imp, caller, finds, note, value
):
    await seat.do(f":as {caller}")
    ctx = context(seat)
    assert reach.guessed(ctx, [imp]) == [imp]
    setattr(ctx, note, value)
    assert bool(reach.guessed(ctx, [imp])) is finds


async def test_a_former_gm_doesnt_act_as_the_copies_of_their_npc(seat, imp):
    await seat.do("/fight start soterion", "/fight add Imp count:2 init:9", "/gm add Mia")
    assert [who.name for who in defaults.unnamed(context(seat))] == ["Imp 1", "Imp 2"]
    await seat.do(":as Mia", "/gm remove Gil", ":as Gil")
    assert defaults.unnamed(context(seat)) == [imp]


async def test_a_secret_roll_is_unseen_and_wounds_nobody_at_once(seat, imp):
    ctx = context(seat)
    assert (secrets.is_unseen(ctx, imp), approval.lands_at_once(ctx, imp, imp)) == (False, True)
    secrets.make_secret(ctx, "gm")
    assert (secrets.is_unseen(ctx, imp), approval.lands_at_once(ctx, imp, imp)) == (True, False)


@pytest.fixture
async def lee(seat, imp):
    """Ann's sheet, which isn't in Gil's party."""
    await seat.do(":as Ann", "/sheet new Lee game:soterion stats:hp 10")
    [who] = reach.own(context(seat))
    return who


async def test_nobody_rolls_against_a_players_unshared_sheet(seat, lee):
    await seat.do(":as Bob")
    assert not permissions.may_oppose(context(seat), lee)


async def test_a_players_sheet_doesnt_give_way_to_npcs_of_its_name(seat, lee):
    await seat.do(":as Gil", "/fight start soterion", "/fight add Lee count:2 init:9 hp:5", ":as Ann")
    assert reach.controlled(context(seat)) == [lee]


async def test_a_locked_party_takes_a_character_that_a_gm_brings_or_owns(seat, imp, lee):
    await seat.do(":as Gil", "/party lock")
    as_gm = context(seat)
    await seat.do(":as Ann")
    as_player = context(seat)
    permissions.require_a_place(as_gm, as_gm.campaign, lee)
    permissions.require_a_place(as_player, as_player.campaign, imp)
    with pytest.raises(Refusal):
        permissions.require_a_place(as_player, as_player.campaign, lee)


@pytest.mark.parametrize("losing", ["/gm unlink", "/gm remove Gil"], ids=["no channels", "no GMs"])
async def test_a_campaign_with_a_gm_or_a_channel_left_still_holds_its_party(seat, lee, losing):
    await seat.do("/party join", ":as Gil", losing, ":in home/dusk", ":as Ann")
    ctx = context(seat)
    assert campaigns.is_elsewhere(ctx, ctx.current(lee))


async def test_an_npcs_roll_where_there_is_no_gm_doesnt_let_others_name_it(seat, imp):
    await seat.do(":in home/tavern", "/soterion spot average who:Imp", ":as Ann")
    assert reach.at_the_table(context(seat)) == []
    # Nor does that roll count later, once the sheet is no NPC.
    await seat.do(":as Gil", ":in home/dawn", "/party join Imp", ":in home/tavern", ":as Ann")
    assert reach.at_the_table(context(seat)) == []


async def test_a_sheet_that_has_become_an_npc_cant_be_named_for_its_old_rolls(seat, lee):
    await seat.do(":in home/tavern", "/soterion spot average")
    assert reach.at_the_table(context(seat)) == [lee]
    await seat.do(":in home/attic", "/fight start soterion", "/fight add Lee init:9", ":in home/tavern")
    assert reach.at_the_table(context(seat)) == []


@pytest.mark.parametrize(
    ("is_notice_private", "is_pressed_private", "replaces"),
    [(True, True, True), (True, False, False), (False, True, False)],
)
async def test_a_notice_replaces_the_pressed_message_only_if_both_are_private(
    seat, imp, is_notice_private, is_pressed_private, replaces
):
    ctx = context(seat)
    ctx.pressed = Button("Roll", Call("roll"), private=is_pressed_private)
    execution = Execution(ctx)
    execution.page.add(Line("Something stirs"))
    notice = Page(ctx, private=is_notice_private).extend([InPlace(), Line("It is Imp")])
    execution.notices.append((notice, None))
    assert compose(ctx, execution, undoable=False).reply.in_place is replaces


@pytest.mark.parametrize(("channel", "runs"), [("home/dawn", True), ("home/dawn/cellar", False)])
async def test_a_lent_npc_is_run_only_in_its_fights_own_channel(seat, imp, channel, runs):
    await seat.do("/fight start soterion", "/fight add Imp init:9", "/fight give Imp user:Ann")
    assert (await rights(seat, imp, ":as Ann", f":in {channel}")).controls is runs


async def test_a_menu_of_nothing_but_the_hidden_is_kept_for_the_gms(seat, hidden_imp):
    menu = Button("Attack", Call("attack"), entries=(MenuEntry(hidden_imp, "Imp"),), fills="target")
    assert [button.kept for button in Page(context(seat)).extend([menu]).buttons] == [True]


@pytest.mark.parametrize(
    ("hides", "picture"), [([], "https://example.com/imp.png"), (["/fight hide Imp"], "")]
)
async def test_a_portrait_is_shown_only_while_its_npc_is_in_sight(seat, imp, hides, picture):
    await seat.do("/sheet set portrait https://example.com/imp.png who:Imp", "/fight start soterion")
    await seat.do("/fight add Imp init:9", *hides)
    ctx = context(seat)
    assert Page(ctx).extend([Portrait(ctx.current(imp))]).picture == picture


@pytest.mark.parametrize(("channel", "is_usable"), [("home/dawn", False), ("home/tavern", True)])
async def test_a_player_is_offered_a_fight_to_start_only_where_there_is_no_gm(seat, imp, channel, is_usable):
    await seat.do(":as Ann", f":in {channel}")
    assert _is_usable(context(seat), Button("Start", Call("fight start")), private=True) is is_usable


async def test_a_campaign_has_only_so_many_gms(seat, imp, monkeypatch):
    monkeypatch.setattr(limits, "GMS", 2)
    await seat.do("/gm add Mia")
    assert "2" in await seat.refused("/gm add Ned")


async def test_a_full_request_still_takes_those_whom_it_expects(seat, lee, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_ANSWERS", 1)
    await seat.do("/party join", ":as Gil", "/ask 1d6", ":as Bob", ":press Roll", ":as Cy")
    await seat.refused(":press Roll")
    await seat.do(":as Ann", ":press Roll")


@pytest.mark.parametrize(("then", "pinged"), [([], ["gil"]), (["/gm add Mia", "/gm remove Gil"], [])])
async def test_a_finished_request_pings_its_asker_only_while_they_are_a_gm(seat, lee, then, pinged):
    await seat.do("/party join", ":as Gil", "/ask 1d6 who:Lee", *then, ":as Ann", ":press Roll")
    assert [user for notice in seat.reply.notices for user in notice.pings] == pinged


async def test_a_gms_request_doesnt_ping_them_for_their_own_character(seat, imp, lee):
    await seat.do("/party join", ":as Gil", "/party join Imp", "/ask 1d6 who:Imp, Lee")
    assert seat.reply.message.pings == ("ann",)


@pytest.mark.parametrize(("opens", "answer"), [("Skills", "Tumble 9"), ("Item", "Rope")])
async def test_an_editors_box_is_refused_to_a_gm_who_has_become_a_mere_runner(seat, imp, opens, answer):
    await seat.do("/fight start soterion", "/fight add Imp init:9", "/gm add Mia", "/fight give Imp user:Mia")
    await seat.do(":as Mia", "/sheet show Imp", ":press Edit", f":pick {opens}")
    await Seat(seat.table).do(":as Gil", ":in home/dawn", "/gm remove Mia")
    assert "only a GM can change" in await seat.refused(f"/fill {answer}")


@pytest.mark.parametrize(
    ("before", "last"),
    [
        ([], "/sheet new Kai game:soterion stats:hp 5"),
        ([":as Gil", "/sheet give Imp user:Ann", ":as Ann"], ":press Accept"),
        (["/party join", ":in home/dusk", ":as Ned", "/gm claim", ":as Ann", "/party join"], ":press Copy"),
    ],
    ids=["new", "handed over", "copied"],
)
async def test_nobody_comes_by_a_sheet_past_the_limit(seat, lee, monkeypatch, before, last):
    for line in before:
        await seat.send(line)
    monkeypatch.setattr(limits, "CHARACTERS", 1)
    assert "1 character" in await seat.refused(last)


@pytest.mark.parametrize("accepts", ["/party lock", "/gm claim"])
async def test_an_invited_gm_accepts_by_acting_as_one(seat, imp, accepts):
    await seat.do("/gm add Mia", ":as Mia")
    assert context(seat).campaign.invited == ("mia",)
    await seat.do(accepts)
    assert context(seat).campaign.invited == ()


async def test_a_place_in_the_party_depends_on_the_sheets_owner_and_not_on_who_asks(seat, lee, monkeypatch):
    await seat.do("/sheet new Kai game:soterion stats:hp 5", "/party join Kai", ":as Bob")
    monkeypatch.setattr(limits, "PLACES", 1)
    ctx = context(seat)
    assert refusal(permissions.require_a_place, ctx, ctx.campaign, lee) == "no-more-places"
    await seat.do(":as Gil", "/party remove Kai", ":as Bob")
    ctx = context(seat)
    assert refusal(permissions.require_a_place, ctx, ctx.campaign, lee) == "was-removed"


async def test_a_former_gm_can_neither_rename_the_campaign_nor_reveal_its_secrets(seat, imp):
    await seat.refused("/gm claim Noon")
    await seat.do("/roll 1d6 secret:gm", "/gm add Mia", "/gm remove Gil")
    for label in ("Rename", "Reveal"):
        assert "Only a GM" in await seat.refused(f":press {label}")


async def test_a_private_reply_pings_nobody(seat, lee):
    await seat.do("/party join", ":as Gil", "/sheet set hp 0/10 who:Lee")
    assert (seat.reply.message.private, seat.reply.message.pings) == (True, ())


async def test_a_sheet_that_has_become_an_entry_is_no_longer_among_the_callers_own(seat, imp):
    ctx = context(seat)
    assert [OWNED.includes(ctx, who) for who in (imp, replace(imp, entry=True))] == [True, False]


async def test_a_public_buttons_box_holds_no_npcs_figures(seat, imp):
    field = Field("amount", "Amount", hint=Figure(imp, "10 hp", "some"), value=Figure(imp, "10"))
    button = Button("Correct", Call("roll"), form=Form("Correct", (field,)))
    [shown] = Page(context(seat)).extend([button]).buttons
    assert [(each.hint, each.value) for each in shown.form.fields] == [("some", "")]


async def test_a_hidden_npc_shows_in_neither_a_replys_colour_nor_its_dice_nor_its_options(seat, hidden_imp):
    await seat.do("/sheet new Orc game:soterion stats:hp 10")
    ctx = context(seat)
    assert Page(ctx).extend([Fall(hidden_imp)]).tone is Tone.NEUTRAL
    with ctx.about(reach.named(ctx, ctx.user, "Orc"), hidden_imp):
        ctx.dice.throw(1, 6)
    assert (len(ctx.dice.faces), sight.public_faces(ctx)) == (1, [])
    names.target(ctx, "Imp")
    assert ctx.typed_a_secret


async def test_a_public_button_cant_act_as_an_npc_that_has_gone_to_a_strangers_fight(seat, imp_at_dusk):
    await seat.do(":in home/dawn", ":as Mia", "/gm remove Gil")
    read = CharacterName(CONTROLLED).value
    assert refusal(read, context(seat), stored(imp_at_dusk), {}, "who") == "npc-elsewhere"


@pytest.mark.parametrize(
    ("closing", "most", "reason"),
    [("/party lock", 9, "locked"), ("/party remove Kai", 9, "removed"), ("/gm show", 1, "make room")],
)
async def test_a_member_is_handed_over_on_its_own_partys_terms_wherever_that_happens(
    seat, lee, monkeypatch, closing, most, reason
):
    await seat.do("/party join", ":as Bob", "/sheet new Kai game:soterion stats:hp 5", "/party join")
    await seat.do(":as Gil", closing, ":in home/dusk", ":as Bob", "/gm claim", "/gm add Ann")
    monkeypatch.setattr(limits, "PARTY", most)
    await seat.do(":as Ann", "/sheet give Lee user:Bob", ":as Bob")
    assert reason in await seat.refused(":press Accept")
    assert not seat.reply.message.controls


async def test_an_npc_given_to_another_campaigns_gm_joins_its_own_campaigns_party(seat, imp):
    await seat.do(":in home/dusk", ":as Bob", "/gm claim", ":as Gil", "/sheet give Imp user:Bob")
    await seat.do(":as Bob", ":press Accept", ":in home/dawn")
    assert (await seat.do("/gm show")).result["party"] == ["Imp"]


async def test_an_npc_that_is_no_longer_shared_is_still_an_npc(seat, imp):
    await seat.do("/npc share Imp", ":press Stop sharing")
    who = context(seat).current(imp)
    assert (who.campaign, who.is_npc) == ("", True)


async def test_a_fellow_gm_isnt_listed_as_removed_with_their_character(seat, lee):
    await seat.do("/party join", ":as Gil", "/gm add Ann", "/party remove Lee")
    assert context(seat).campaign.removed == {}


async def test_a_threads_request_doesnt_pass_to_its_channels_next_campaign(seat, imp):
    await seat.do(":in home/dawn/cave", "/ask 1d6", ":in home/dawn", "/gm unlink", ":as Ned", "/gm claim")
    await seat.do(":in home/dawn/cave")
    await seat.refused(":press Roll")


async def test_a_fight_that_is_left_behind_in_a_thread_keeps_its_gms_buttons(seat, imp):
    await seat.do(":in home/dawn/cave", "/fight start soterion", "/fight add Imp init:9", "/fight next")
    await seat.do(":in home/dawn", "/gm unlink", ":in home/dawn/cave")
    assert "Round 2" in (await seat.do(":press End turn")).text


async def test_a_gm_takes_back_no_wound_on_a_member_who_fought_elsewhere_and_has_left(seat, lee):
    await seat.do(":as Gil", "/fight start soterion", ":as Ann", "/fight join init:1", ":as Gil")
    await seat.do(":in home/noon", "/gm link", "/damage Lee amount:1", ":as Ann", "/sheet leave", ":as Gil")
    assert "no longer" in await seat.refused(":press Undo")


@pytest.mark.parametrize("label", ["Roll", "Decline"])
async def test_a_gms_own_tap_on_a_request_doesnt_answer_for_a_player(seat, lee, label):
    await seat.do("/party join", ":as Gil", "/ask 1d6 who:Lee")
    await seat.refused(f":press {label}")


async def test_the_reroll_of_a_gms_own_npc_is_kept_from_the_channel(seat):
    await seat.do("/gm claim", "/sheet new Imp game:d10 stats:STR 1, MAN 11", "/roll STR")
    assert [button.kept for button in seat.session.in_view() if button.call.command == "reroll"] == [True]


async def test_a_fall_from_another_channel_ends_the_hold(seat, imp):
    await seat.do("/fight start soterion", "/fight add Elf init:1 hp:9 stats:Strength 10")
    await seat.do(
        "/sheet set Strength 24 (+5), Health 9, size huge, Brawling 30 who:Imp", "/fight add Imp init:9"
    )
    await seat.do("/fight next", "/grapple start Elf margin:5", ":in home/noon", "/gm link")
    await seat.do("/damage Imp amount:99", ":in home/dawn")
    assert not context(seat).fight.holds


async def test_a_former_gm_who_runs_their_own_npc_still_reads_its_notes(seat, imp):
    await seat.do("/sheet new Orc game:soterion stats:hp 9; note The mayor did it", "/fight start soterion")
    await seat.do("/fight add Orc init:9", "/gm add Mia", ":as Mia", "/gm remove Gil")
    await seat.do("/fight give Orc user:Gil", ":as Gil")
    assert "mayor" in (await seat.do("/sheet show Orc")).text


async def test_a_cards_box_for_new_npcs_expires_with_the_turn(seat, imp):
    await seat.do("/fight start soterion", "/fight add Imp init:9", "/fight next", ":pick Add")
    await Seat(seat.table).do(":as Gil", ":in home/dawn", "/fight next")
    assert "earlier turn" in await seat.refused("/fill Orc")
