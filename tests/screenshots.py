"""Draws the README's picture from the real cogs' replies, in simcord's preview: `make screenshots`."""

import asyncio
import io
import sys
import tempfile
from pathlib import Path

from PIL import Image

from tests.support.evening import open_evening

HEIGHT = 1130
GAP = 16
OPENING = (
    "The lights die. One after another, the steel drawers slide open, "
    "and something big is dragging a cleaver down the stairs."
)
KIT = "STR 2, DEX 4, STA 3, PER 3, COM 2, RES 2, Firearms 3 (Pistols); weapon revolver = pistol 2L"
REN = "STR 2, DEX 2, STA 2, PER 2, COM 3, RES 3, mana 6/6; trait Firebolt = use damage 1d4L fire spend 2 mana"
GHOUL = "STR 3, DEX 2, STA 1, PER 2, COM 1, Brawl 2 (Hands); weapon claws = Brawl(Hands) 1L"
BUTCHER = "STR 5, DEX 2, STA 4, PER 2, COM 3, Blade 3 (Longswords), armor 2; weapon cleaver = longsword 3L"


async def rolls(evening):
    await evening.say("Ann", "/sheet sample")
    evening.channel = evening.guild.create_text_channel("rolls")
    await evening.say("Ann", "/roll climb brick wall slippery", dice=[9, 8, 8, 6, 4, 2, 1])
    await evening.say("Ann", "/soterion 3d8 tn21 rank15", dice=[5, 8, 8, 8, 5])
    await evening.say("Ann", "/odds 7 dc3")


async def sheet(evening):
    await evening.say("Ann", "/sheet sample d10")
    await evening.say("Ann", "/sheet set gold 15, arrows 12/20, lethal 3, weapon sidearm = none")
    evening.channel = evening.guild.create_text_channel("sheet")
    await evening.say("Ann", "/sheet show")


async def gather(evening):
    evening.channel = evening.limited_channel("the-morgue", pin_messages=False)
    await evening.say("Gus", "/fight start d10")
    await evening.say("Ann", "/sheet sample d10")
    await evening.say("Bob", f"/sheet new Kit stats:{KIT}")
    await evening.say("Cy", f"/sheet new Ren stats:{REN}")
    for player, initiative in (("Ann", 15), ("Bob", 9), ("Cy", 7)):
        await evening.say(player, f"/fight join init:{initiative}")
    await evening.say("Gus", f"/fight add Ghoul x4 init:12 stats:{GHOUL}")
    await evening.say("Gus", f"/fight add Butcher init:5 stats:{BUTCHER}")
    await evening.member("Gus").send(evening.channel, OPENING)
    await evening.press("Gus", "Begin")


async def first_blows(evening):
    await gather(evening)
    await evening.choose("Ann", "Attack", "Ghoul 1", dice=[10, 9, 9, 8, 8, 8, 3, 2, 9, 1, 1, 1])
    await evening.choose("Gus", "All", ["Mei", "Kit"], dice=[9, 8, 2, 8, 1, 3, 2, 2, 1, 4, 5] + [1] * 30)


async def second_blow(evening):
    await first_blows(evening)
    await evening.choose("Bob", "Attack", "Ghoul 2", dice=[9, 8, 8, 2, 5] + [1] * 9)


async def next_round(evening):
    await second_blow(evening)
    await evening.fill(
        "Cy", await evening.press("Cy", "Firebolt"), {"target": ["Ghoul 2", "Ghoul 3"]}, dice=[4]
    )
    await evening.choose("Gus", "Attack", "Kit", dice=[9, 8, 8, 8, 2] + [1] * 12)


async def main(folder):
    shots = []
    for scene, viewer in ((first_blows, "Bob"), (next_round, "Ann"), (rolls, "Ann"), (sheet, "Ann")):
        with tempfile.TemporaryDirectory() as scratch:
            async with open_evening(Path(scratch) / "eightup.db") as evening:
                await scene(evening)
                shots.append(Image.open(io.BytesIO(await evening.screenshot(viewer, HEIGHT))))
    picture = Image.new("RGBA", (sum(shot.width + GAP for shot in shots) - GAP, shots[0].height))
    for place, shot in enumerate(shots):
        picture.paste(shot, (place * (shot.width + GAP), 0))
    folder.mkdir(exist_ok=True)
    picture.save(folder / "replies.png", optimize=True)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
