"""What each person may know of an NPC where two campaigns, or two GMs, meet."""

import pytest

from bot.app import APP
from bot.engine import permissions
from bot.engine.context import Context
from bot.engine.execution import Execution
from bot.engine.permissions import Readers
from bot.engine.replies.audiences import CALLER, GMS
from bot.engine.replies.blocks import Line, Ping
from bot.engine.replies.composer import _is_usable, compose
from bot.engine.replies.pages import Page
from bot.engine.request import Request
from bot.engine.selectors import defaults
from bot.model.character import Character
from bot.store.buttons import Button, Call, MenuEntry
from bot.text import Text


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
