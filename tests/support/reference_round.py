"""One round of Soterion, played on the simulated Discord, and what it costs the table.

Four players each attack. Groups of 6, 3 and 3 NPCs each attack several of them, and a giant grabs one. It is
counted from the GM's [Begin] to the first card of round 2, both included.
"""

from typing import NamedTuple

from tests.support.evening import fields_of

GM = "Gus"
PLAYERS = {"Ann": "Mei", "Bob": "Kit", "Cy": "Ren", "Di": "Ox"}
_HERO = "Strength 14, Health 16, hp 80, Defense 2, Axe 9, Bow 6; weapon axe = Axe dmg 1d8; weapon bow = Bow dmg 1d6"
_NPCS = {
    "Bandit count:6 init:15": "hp 14, Axe 6; weapon cleaver = Axe dmg 1d8",
    "Archer count:3 init:14": "hp 10, Bow 8; weapon longbow = Bow dmg 1d6",
    "Guard count:3 init:13": "hp 18, Axe 7; weapon halberd = Axe dmg 1d10",
    "Giant init:12": "hp 90, Strength 24 (+5), Health 20, size huge, Brawling 30",
}
_PLAYERS_TARGETS = ("Bandit 1", "Bandit 2", "Archer 1", "Giant")
_GROUPS_TARGETS = (("Mei", "Kit", "Ren"), ("Ren", "Ox"), ("Mei", "Ox"))
# Every attack hits and nobody falls, so that no turn is cheaper than it could be.
_FACES = [5] * 100


class Counts(NamedTuple):
    messages: int
    """New ones that the whole channel sees."""
    interactions: int
    """The GM's taps, picks and submitted boxes. Each menu that they use inside a box is a pick too."""
    typed: int
    """Commands and text fields, of anyone's."""


async def gather(evening):
    await evening.say(GM, "/fight start soterion")
    for place, (player, hero) in enumerate(PLAYERS.items()):
        await evening.say(player, f"/sheet new {hero} stats:{_HERO}")
        await evening.say(player, f"/fight join init:{30 - place}")
    for npc, stats in _NPCS.items():
        await evening.say(GM, f"/fight add {npc} stats:{stats}")


class _Counter:
    """Whatever is done to the evening goes through here."""

    def __init__(self, evening):
        self._evening = evening
        self.interactions = self.typed = 0

    async def press(self, name, label):
        self.interactions += name == GM
        return await self._evening.press(name, label)

    async def choose(self, name, menu, entries):
        self.interactions += name == GM
        await self._evening.choose(name, menu, entries, dice=_FACES)

    async def fill(self, name, opened, values):
        picks = sum("options" in fields_of(opened)[key] for key in values)
        self.interactions += (1 + picks) * (name == GM)
        self.typed += len(values) - picks
        await self._evening.fill(name, opened, values, dice=_FACES)


async def play(evening, *, by_boxes=False):
    """By the card's menus, or else by [Attack] and its box."""
    await gather(evening)
    before, table = len(evening.history("Onlooker")), _Counter(evening)

    async def attack(name, menu, targets):
        if by_boxes:
            await table.fill(name, await table.press(name, "Attack"), {"target": targets})
        else:
            await table.choose(name, menu, targets)

    await table.press(GM, "Begin")
    for player, target in zip(PLAYERS, _PLAYERS_TARGETS, strict=True):
        await attack(player, "Attack", target)
    for targets in _GROUPS_TARGETS:
        await attack(GM, "All", targets)
    await table.choose(GM, "Grab", "Kit")
    return Counts(len(evening.history("Onlooker")) - before, table.interactions, table.typed)
