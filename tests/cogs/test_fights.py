import pytest

from tests.support.evening import labels_of, pings_of, text_of

PLAYERS = {"Ann": "Mei", "Bob": "Kit", "Cy": "Ren", "Di": "Ox"}
GOBLINS = "/fight add Goblin count:6 init:5 hp:4 stats:STR 2, DEX 2, PER 2, armor 1, Blade 2 (Longswords)"


async def gather(evening, players=("Ann",), channel=None):
    await evening.say("Gus", "/fight start d10", channel=channel)
    for place, player in enumerate(players):
        stats = "STR 3, DEX 4, STA 3, PER 3, COM 2, Blade 3 (Longswords); weapon sword = Blade(Longswords) weapon 2"
        await evening.say(player, f"/sheet new {PLAYERS[player]} stats:{stats}", channel=channel)
        await evening.press(player, "Join", dice=[9 - place], channel=channel)
    await evening.say("Gus", GOBLINS, channel=channel)


async def test_four_players_and_six_goblins_by_buttons(evening):
    await gather(evening, PLAYERS)
    await evening.press("Gus", "Begin")
    for number, player in enumerate(PLAYERS, 1):
        assert pings_of(evening.history(player)[-1]) == {evening.member(player).mention}
        box = await evening.press(player, "Attack options")
        await evening.fill(player, box, {"target": f"Goblin {number}"}, dice=[8] * number + [1] * 8)
        await evening.restart()
    box = await evening.press("Gus", "Attack")
    answers = {"who": "Goblin 5", "target": "Kit", "with_": "Blade(Longswords)", "damage": "weapon 1"}
    await evening.fill("Gus", box, answers, dice=[8, 8, 1])
    assert "Attack Goblin 1, and keep the turn" in labels_of(evening.history("Ann")[-1])
    (tracker,) = evening.trackers()
    assert text_of(tracker).splitlines() == [
        "### Round 2: Mei's turn",
        "🟩🟩🟩🟩🟩 `15` ▶ **Mei**: 8/8",
        "🟩🟩🟩🟩⬛ `14` Kit: 6/8",
        "🟩🟩🟩🟩🟩 `13` Ren: 8/8",
        "🟩🟩🟩🟩🟩 `12` Ox: 8/8",
        "🟨🟥🟥⬛🟩🟩 ` 5` Goblin: #4 down",
    ]
    assert [message.id for message in evening.channel.pinned_messages()] == [tracker.id]
    assert len(evening.sent("PUT", "/pins/")) == 1
    for figure in ("STR 2", "Blade 2", "/4 boxes", "weapon 1"):
        assert figure not in evening.seen_by("Bob")


async def test_npc_figures_are_typed_behind_a_private_reply(evening):
    await evening.say("Gus", "/fight start d10")
    assert (await evening.say("Gus", GOBLINS)).ephemeral
    notice = evening.history("Ann")[-1]
    assert (text_of(notice), notice.interaction_metadata) == ("### Goblin 1-6 join at 5", None)


async def test_a_deleted_tracker_comes_back(evening):
    await gather(evening)
    await evening.member("Mod", manage_messages=True).delete(evening.trackers()[0])
    await evening.say("Gus", "/fight next")
    (tracker,) = evening.trackers()
    assert "Round 1" in text_of(tracker)


async def test_show_keeps_the_pinned_tracker_and_one_copy_at_the_bottom(evening):
    await gather(evening)
    (pinned,) = evening.trackers()
    await evening.say("Ann", "/fight show")
    shown = await evening.say("Ann", "/fight show")
    await evening.say("Gus", "/fight next")
    assert [each.id for each in evening.trackers()] == [pinned.id, shown.response.id]
    assert all("Round 1" in text_of(each) for each in evening.trackers())
    await evening.say("Gus", "/fight end")
    assert evening.trackers() == []


async def test_show_moves_a_tracker_that_cannot_be_pinned(evening):
    channel = evening.limited_channel(pin_messages=False)
    await gather(evening, channel=channel)
    shown = await evening.say("Ann", "/fight show", channel=channel)
    assert [each.id for each in evening.trackers(channel)] == [shown.response.id]


async def test_the_end_unpins_and_undo_brings_it_all_back(evening):
    await gather(evening)
    await evening.say("Gus", "/fight end")
    assert (evening.trackers(), evening.channel.pinned_messages()) == ([], [])
    await evening.press("Gus", "Undo")
    assert "Goblin" in text_of(evening.trackers()[0])
    assert len(evening.channel.pinned_messages()) == 1


@pytest.mark.parametrize(("may_pin", "pins"), [(True, 1), (False, 0)])
async def test_the_invite_links_permissions_are_enough_and_pins_optional(evening, may_pin, pins):
    channel = evening.limited_channel(pin_messages=may_pin)
    await gather(evening, channel=channel)
    await evening.say("Gus", "/fight next", channel=channel)
    assert "Round 1" in text_of(evening.trackers(channel)[0])
    assert len(evening.sent("PUT", "/pins/")) == pins


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (400, 50083), (429, 30046), (500, 0)])
async def test_a_refused_edit_never_blocks_a_command(evening, status, code):
    await gather(evening)
    evening.env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=code)
    assert "Round 1: Mei's turn" in text_of((await evening.say("Gus", "/fight next")).response)
    await evening.say("Gus", "/fight next")
    assert "Goblin's turn" in text_of(evening.history("Ann")[-1])


async def test_a_thread_has_its_own_fight_and_its_parents_gm(evening):
    await gather(evening)
    thread = await evening.thread("side")
    assert "Only a GM" in text_of((await evening.say("Ann", "/fight start d10", channel=thread)).response)
    await evening.say("Gus", "/fight start d10", channel=thread)
    await evening.say("Gus", "/fight add Rat init:3", channel=thread)
    assert "Rat" in text_of(evening.trackers(thread)[0])
    assert "Rat" not in text_of(evening.trackers()[0])


async def test_manage_channels_can_begin_a_campaign_in_a_taken_channel(evening):
    await evening.say("Gus", "/fight start d10")
    await evening.say("Gus", "/fight add Lurker init:1 hp:9 hidden:true")
    evening.member("Mod", manage_channels=True)
    assert "can add you" in text_of((await evening.say("Ann", "/gm claim")).response)
    assert "would end it" in text_of((await evening.say("Mod", "/gm claim")).response)
    await evening.press("Mod", "New campaign")
    shown = text_of((await evening.say("Mod", "/gm show")).response)
    assert "Gus" not in shown
    assert "<#" in shown
    assert "has left" in text_of((await evening.say("Mod", "/undo")).response)
    assert "Lurker" not in evening.seen_by("Mod")


async def test_a_hundred_combatants_fit(evening):
    await evening.say("Gus", "/fight start d10")
    for number in range(100):
        await evening.say("Gus", f"/fight add {'*_' * 18}n{number} init:{200 - number} hp:9")
    everyone = ", ".join(f"{'*_' * 18}n{number}" for number in range(9))
    for number in range(20):
        await evening.say("Gus", f"/effect add {'~' * 30}e{number} who:{everyone} mod:-1")
    for _ in range(30):
        await evening.say("Gus", "/fight next")
    tracker = text_of(evening.trackers()[0])
    assert "n29**" in tracker
    assert "… 27 turns above" in tracker
    assert "… 53 turns below" in tracker
    view = await evening.press("Gus", "GM view", on=evening.trackers()[0])
    assert "Page 2 of 5" in text_of(view.response)
    for _ in range(2):
        await evening.press("Gus", "Previous page")
    assert "n99: 9/9 boxes" in text_of(evening.history("Gus")[-1])


async def test_the_books_crush_by_buttons_with_a_restart_and_an_undo(evening):
    await evening.say("Gus", "/fight start soterion")
    await evening.say("Ann", "/sheet new Daqad stats:Strength 12, Health 20, hp 60, size small")
    await evening.say("Gus", "/fight add Raphad init:30 hp:90 stats:Strength 24 (+5), size huge, Brawling 30")
    await evening.press("Ann", "Join", dice=[2, 3, 4])
    await evening.press("Gus", "Begin")

    async def tap(name, label, *dice):
        return text_of((await evening.press(name, label, dice=dice)).response)

    # Easy 9 + size 20 − Brawling 30 is −1, so 14 makes the book's margin of 15.
    assert "+15 from the grab" in text_of(
        (await evening.choose("Gus", "Grab", "Daqad", dice=[4, 5, 5])).response
    )
    assert "29 against 47" in await tap("Ann", "Struggle (Daqad)", 6, 6, 5, 3, 3, 2)
    assert "crushed for 5: 55/60 hp" in await tap("Gus", "Next round")
    await evening.restart()
    assert "crushed for 50" in await tap("Gus", "Next round", 2, 2, 2, 8, 8, 8)
    await tap("Gus", "Undo")
    assert "crushed for 34: 21/60 hp" in await tap("Gus", "Next round", 7, 6, 6, 7, 7, 7)
    await tap("Gus", "Loses concentration (Raphad)")
    assert "crushed for 15: 6/60 hp" in await tap("Gus", "Next round", 6, 6, 5, 5, 5, 5)
    freed = await tap("Gus", "Next round", 8, 8, 8, 1, 1, 1)
    assert "breaks free" in freed
    assert "Daqad: 6/60 hp" in text_of(evening.trackers()[0])
    assert "Round 5" in text_of(evening.trackers()[0])
    assert "Strength 24" not in evening.seen_by("Ann")


async def test_a_grapple_a_called_shot_and_a_fall_give_away_no_figures(evening):
    await evening.say("Gus", "/fight start d10")
    await evening.say("Ann", "/sheet sample d10")
    await evening.say("Ann", "/fight join init:20")
    ogre = "STR 7, DEX 2, PER 2, natural 1, size 6, Athletics 1, Brawl 4 (Grappling, Hands)"
    await evening.say("Gus", f"/fight add Ogre init:10 hp:47 stats:{ogre}")
    await evening.press("Gus", "Begin")
    shot = await evening.say("Ann", "/attack Ogre with:sword eyes", dice=[8, 8, 1, 1])
    assert "hits Ogre for 2" in text_of(shot.response)
    await evening.say("Ann", "/roll climb brick wall", dice=[1] * 7)
    await evening.fill("Ann", await evening.press("Ann", "Fall"), {"metres": "9"}, dice=[1] * 7)
    await evening.press("Ann", "End turn")
    await evening.say("Gus", "/grapple start Mei", dice=[8] * 28 + [1] * 9)
    await evening.press("Gus", "End turn")
    await evening.press("Ann", "Struggle (Mei)", dice=[1] * 30)
    assert "**Mei**: 6/8, grappled" in text_of(evening.trackers()[0])
    await evening.press("Ann", "View")
    for figure in ("STR 7", "Brawl 4", "natural 1", "/47", "legend"):
        assert figure not in evening.seen_by("Ann")
    assert "STR 7" in text_of((await evening.press("Gus", "View")).response)


async def test_the_tracker_keeps_its_language_until_a_gm_chooses_one(evening, monkeypatch):
    await evening.say("Gus", "/fight start game:soterion")
    monkeypatch.setattr("bot.engine.context.language_for", lambda _: "zh-CN")
    await evening.say("Ann", "/sheet new Kit game:soterion stats:hp 20")
    joined = await evening.say("Ann", "/fight join init:3")
    await evening.say("Ann", "/effect add prone")
    [tracker] = evening.trackers()
    assert "加入" in text_of(joined.response)
    assert "gathering" in text_of(tracker)
    assert "prone" in text_of(tracker)
    await evening.say("Gus", "/gm language zh-CN")
    [redrawn] = (each for each in evening.history("Gus") if each.id == tracker.id)
    assert "加入" in labels_of(redrawn)
