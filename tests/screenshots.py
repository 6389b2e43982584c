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


async def sheet(evening):
    await evening.say("Ann", "/sheet sample d10")
    await evening.say("Ann", "/sheet set gold 15, arrows 12/20, lethal 3, weapon sidearm = none")
    evening.channel = evening.guild.create_text_channel("sheet")
    await evening.say("Ann", "/sheet show")


async def fight(evening):
    evening.channel = evening.limited_channel("fight", pin_messages=False)
    await evening.say("Gus", "/fight start d10")
    await evening.say("Ann", "/sheet sample d10")
    await evening.say("Bob", "/sheet new Kit stats:DEX 3, COM 2, STA 2")
    await evening.press("Ann", "Join", dice=[7])
    await evening.press("Bob", "Join", dice=[6])
    await evening.say("Gus", "/fight add Goblin count:6 init:17 hp:4 stats:DEX 2, PER 2, armor 1")
    await evening.say("Gus", "/damage goblin 1-2 amount:4")
    await evening.say("Gus", "/effect add dazed who:Kit rounds:2 mod:-2")
    await evening.press("Gus", "Begin")
    await evening.press("Gus", "End turn")
    await evening.say("Ann", "/attack goblin 3 with:sword", dice=[9, 8, 6, 5, 3, 1])
    await evening.say("Ann", "/fight show")


async def odds(evening):
    await evening.say("Ann", "/sheet sample d10")
    evening.channel = evening.guild.create_text_channel("odds")
    await evening.say("Gus", "/ask climb handholds")
    await evening.press("Ann", "Roll", dice=[9, 8, 7, 5, 4, 2, 2])
    await evening.say("Gus", "/odds 7 dc3")


async def main(folder):
    shots = []
    for scene, viewer in ((rolls, "Ann"), (sheet, "Ann"), (fight, "Ann"), (odds, "Gus")):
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
