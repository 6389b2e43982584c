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


async def rolls(evening):
    await evening.say("Ann", "/sheet sample")
    evening.channel = evening.guild.create_text_channel("rolls")
    await evening.say("Ann", "/roll DEX+Athletics(Climbing) dc4", dice=[10, 9, 8, 5, 2, 2, 1, 3, 8])
    await evening.say("Ann", "/roll climb brick wall slippery", dice=[9, 8, 8, 6, 4, 2, 1])
    await evening.say("Ann", "/soterion 3d8 tn21 rank15", dice=[5, 8, 8, 8, 5])
    await evening.say("Ann", "/odds 7 dc3")


async def sheet(evening):
    await evening.say("Ann", "/sheet sample d10")
    await evening.say("Ann", "/sheet set gold 15, arrows 12/20, lethal 3, weapon sidearm = none")
    evening.channel = evening.guild.create_text_channel("sheet")
    await evening.say("Ann", "/sheet show")


async def fight(evening):
    evening.channel = evening.limited_channel("fight", pin_messages=False)
    await evening.say(
        "Gus", "/npc new Ghoul stats:STR 3, DEX 2, STA 1, PER 2, COM 1, Athletics 1, Brawl 2 (Hands)"
    )
    await evening.say("Gus", "/npc new Butcher stats:STR 5, DEX 2, STA 4, PER 2, COM 3, Blade 3, armor 2")
    await evening.say("Gus", "/fight start d10")
    await evening.say("Ann", "/sheet sample d10")
    await evening.say("Bob", "/sheet new Kit stats:DEX 3, PER 2, COM 2, STA 2")
    await evening.say("Ann", "/fight join init:15")
    await evening.say("Bob", "/fight join init:9")
    await evening.say("Gus", "/fight add Ghoul x4 init:12")
    await evening.say("Gus", "/fight add Butcher init:7")
    await evening.say("Gus", "/damage Ghoul 2 amount:4")
    await evening.say("Gus", "/effect add burning who:Butcher points:2")
    await evening.press("Gus", "Begin")
    await evening.choose("Ann", "Attack", "Ghoul 1", dice=[9, 9, 8, 8, 3, 2, 1, 1, 1])


async def panel(evening):
    await fight(evening)
    await evening.press("Gus", "GM view")


async def main(folder):
    shots = []
    for scene, viewer in ((rolls, "Ann"), (sheet, "Ann"), (fight, "Ann"), (panel, "Gus")):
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
