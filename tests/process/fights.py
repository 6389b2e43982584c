from tests.loopback.waiting import until

FIGHT = ("/fight start game:d10", "/fight add Orc init:9 hp:5", "/fight add Elf init:3 hp:5")


def trackers(channel, turn):
    """Those that show this turn. A turn's card has the order too, but no way to join."""
    return [each for each in channel.showing(f"▶ **{turn}**") if "Join" in each.buttons]


async def tracker(channel, turn):
    """The pinned tracker, once it shows this turn."""
    found = await until(lambda: [each for each in trackers(channel, turn) if each.pinned])
    return found[-1]
