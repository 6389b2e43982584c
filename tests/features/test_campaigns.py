"""What a transcript can't show of campaigns: the passing of time, exports, and how often rights are worked out."""

import json
from collections import Counter

from bot import limits
from bot.engine import permissions

NOOR = (":as Ann", "/sheet new Noor game:d10 stats:STR 3, DEX 3, STA 3, PER 2, COM 2")


async def test_a_silent_gms_channel_can_be_taken_but_not_their_campaign(seat, clock):
    await seat.do(":as gm", "/gm claim Ashes", "/fight start d10", "/fight add Shade hp:9 init:1 hidden:true")
    await seat.do(*NOOR, "/fight join init:3", ":as Eve")
    clock.now += limits.GM_SILENCE - 60
    assert "30 days" in await seat.refused("/gm claim")
    clock.now += 120
    assert "would end it" in await seat.refused("/gm claim")
    assert "Shade" not in (await seat.do(":press New campaign")).text
    await seat.refused("/sheet show Noor")
    await seat.refused("/undo")
    await seat.do(
        ":as gm", ":in home/other", "/gm link Ashes", "/sheet show Noor", ":in home/main", ":as Ann"
    )
    assert "Noor is in Ashes" in await seat.refused(":press Join")
    await seat.do(":press Move", ":as Eve", "/sheet show Noor")


async def test_an_export_lists_only_the_users_own_part_in_a_campaign(seat):
    await seat.do(":as gm", "/gm claim Ashes", *NOOR, "/party join", ":as gm", "/party remove Noor")
    for user, roles in (("gm", ["gm"]), ("Ann", ["removed"]), ("Ashes", [])):
        await seat.do(f":as {user}", "/privacy export")
        listed = json.loads(seat.reply.message.file.content)["campaigns"]
        assert [(each["name"], each["role"]) for each in listed] == [("Ashes", role) for role in roles]


async def test_a_command_that_changes_nothing_works_out_each_characters_rights_once(seat, monkeypatch):
    await seat.do(":as gm", "/fight start d10", "/fight add Orc count:5 hp:9 init:1")
    await seat.do(*NOOR, "/fight join init:3", ":as gm", "/fight next")
    times, work_out = Counter(), permissions._work_out

    def counted(ctx, who):
        times[who.key] += 1
        return work_out(ctx, who)

    monkeypatch.setattr(permissions, "_work_out", counted)
    await seat.do(":press GM view")
    assert set(times.values()) == {1}
